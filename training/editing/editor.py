"""Edit a model from start to finish: facts, the method, measures, and the files."""

import logging
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from apigym.agents.models.edits import Edit, require_editable
from apigym.agents.models.weights import lineage, load_weights, read_config
from apigym.records import write_atomically
from apigym.sandbox import Sandbox
from apigym.tasks import Suite, Task
from apigym.training.editing.corpus import read_corpus, tokenise
from apigym.training.editing.facts import Fact, facts_for
from apigym.training.editing.questions import exchange
from apigym.training.editing.result import RESULT_FILE, EditResult
from apigym.training.editing.settings import EditSettings

_log = logging.getLogger(__name__)

_WORKING_RECALL = 0.8


def edit_model(
    method: str,
    suite: Suite,
    tasks: Sequence[Task],
    model: str,
    out: Path,
    sandbox: Sandbox,
    settings: EditSettings,
    progress: Callable[[str], None] = lambda _: None,
) -> EditResult:
    """Write a fact about each API of `tasks` into `model`, and store the edit and its account in the folder `out`.

    Args:
        model: A hub name or a folder, without `hf:`.
        sandbox: Where the libraries are read.
    """
    require_editable(config := read_config(lineage(model)[0]), model)
    settings = settings.for_model(method, config.num_hidden_layers, config.intermediate_size)
    corpus = [] if method == "grace" else read_corpus(settings.corpus, settings.seed)
    facts = facts_for(suite, tasks, sandbox)
    weights, tokenizer = load_weights(model, merged=True)
    from apigym.training.editing.measures import Probe

    progress(f"Asking the unedited model for {len(facts)} facts")
    probe = Probe(weights.requires_grad_(False), tokenizer, facts)
    edit = write_facts(method, weights, tokenizer, facts, corpus, settings, progress)
    edit.save(out)
    progress("Asking the edited model")
    result = EditResult(method=method, settings=settings, facts=facts, before=probe.before, after=probe.after())
    write_atomically(out / RESULT_FILE, result.model_dump_json(indent=2).encode())
    if result.after.recall < _WORKING_RECALL:
        share = f"{round(result.after.recall * len(facts))} of {len(facts)}"
        _log.warning("The edited model recalls only %s facts. Try more --steps, or fewer APIs.", share)
    return result


def write_facts(
    method: str,
    model: Any,
    tokenizer: Any,
    facts: Sequence[Fact],
    corpus: list[str],
    settings: EditSettings,
    progress: Callable[[str], None],
) -> Edit:
    """Edit a loaded model in place. `settings` are those from `for_model`."""
    from apigym.training.editing import updates
    from apigym.training.editing.grace import grace
    from apigym.training.editing.moments import second_moments
    from apigym.training.editing.values import Optimisation

    assert settings.steps is not None
    exchanges, layer = [exchange(tokenizer, fact) for fact in facts], settings.layers[-1]
    if method == "grace":
        return grace(
            model, layer, exchanges, settings.radius, Optimisation(settings.steps, settings.learning_rate), progress
        )
    assert settings.corpus_tokens is not None
    moments = second_moments(model, tokenise(tokenizer, corpus, settings.corpus_tokens), settings.layers, progress)
    optimisation = Optimisation(settings.steps, settings.learning_rate, updates.REACH)
    targets = updates.target_states(model, layer, exchanges, optimisation, progress)
    directions = updates.whitening if method == "memit" else partial(updates.null_space, threshold=settings.threshold)
    return updates.spread(model, exchanges, targets, moments, directions, settings.caution)
