"""How alike an answer's call and the reference's are, as text. They go beside execution, and decide no verdict."""

import importlib.util
import re
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any, NamedTuple

from apigym.grading.kinds.registry import kind_of, read_reply
from apigym.tasks.task import Task, parse

_TOKEN = re.compile(r"\w+|[^\w\s]")
# ROUGE-L takes time and memory by the product of the two lengths.
_LONGEST = 2000


class Likeness(NamedTuple):
    """Each is from 0 to 1. `codebleu` is None without the extra of that name."""

    bleu: float
    rouge_l: float
    edit_distance: float
    codebleu: float | None


def likeness(task: Task, reply: str) -> Likeness | None:
    """None for the kinds of task that aren't scored so."""
    return _likeness(task, reply) if kind_of(task).has_text_metrics else None


@cache
def has_codebleu() -> bool:
    return all(map(importlib.util.find_spec, ("codebleu", "tree_sitter_python")))


@lru_cache(maxsize=16384)
def _likeness(task: Task, reply: str) -> Likeness:
    from rapidfuzz.distance import Levenshtein

    expected, given = _compared(task, task.reference.strip()), _compared(task, read_reply(task, reply).code)
    wanted, found = (" ".join(_TOKEN.findall(text)) for text in (expected, given))
    if wanted == found:
        return Likeness(1.0, 1.0, Levenshtein.normalized_distance(expected, given), 1.0 if has_codebleu() else None)
    return Likeness(
        bleu=_bleu().sentence_score(found, [wanted]).score / 100,
        rouge_l=float(_rouge().score(wanted, found)["rougeL"].fmeasure),
        edit_distance=Levenshtein.normalized_distance(expected, given),
        codebleu=_codebleu(expected, given) if has_codebleu() else None,
    )


def _compared(task: Task, code: str) -> str:
    try:
        return kind_of(task).scored_text(task, code)[:_LONGEST]
    except (SyntaxError, RecursionError, ValueError):
        return code[:_LONGEST].encode(errors="replace").decode()


def _codebleu(expected: str, given: str) -> float:
    """The mean of the four parts. The library's own total gives full marks for data flow where none of it matches."""
    from codebleu import calc_codebleu

    if not given:
        return 0.0
    # The assignment gives every pair a data flow to compare.
    wanted, found = (f"value = call({text})" for text in (expected, given))
    parts = calc_codebleu([wanted], [found], "python", tokenizer=lambda text: _TOKEN.findall(text)[4:-1])
    total = parts["ngram_match_score"] + parts["weighted_ngram_match_score"]
    with suppress(SyntaxError):
        parse(found)
        total += parts["syntax_match_score"] + parts["dataflow_match_score"]
    return float(total / 4)


@cache
def _bleu() -> Any:
    from sacrebleu.metrics.bleu import BLEU

    return BLEU(tokenize="none", effective_order=True, force=True)


@cache
def _rouge() -> Any:
    from rouge_score.rouge_scorer import RougeScorer

    class Spaces:
        tokenize = staticmethod(str.split)

    return RougeScorer(["rougeL"], tokenizer=Spaces())
