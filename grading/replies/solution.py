"""Join a reply's blocks into its solution, leaving out what only presents it."""

import ast
import re
from dataclasses import replace

from apigym.grading.replies.blocks import Block, code_blocks
from apigym.grading.replies.cues import Cue, cue_of_prose
from apigym.grading.replies.demonstrations import demonstrations
from apigym.grading.replies.drafts import outside_solution
from apigym.grading.replies.edits import edited, first_line, notes_on
from apigym.grading.replies.request import Request
from apigym.grading.replies.sections import Section, sections_of, statements_in
from apigym.grading.replies.statements import IMPORTS
from apigym.grading.trees import walk
from apigym.tasks.task import parse

# A reading takes time with the square of the code's size. Past these characters or sections, all the code is run.
MOST_CODE = 100_000
MOST_SECTIONS = 100

_MAY_PRESENT = re.compile(r"#|print|pp\(|display|help|(?i:assert)|logg|debug|plt|std(out|err)|__main__|pytest")
_FUTURE = re.compile(r"^from __future__ import [\w, ]+", re.MULTILINE)


def solution_code(text: str, request: Request, quoted: str = "") -> tuple[str, tuple[str, ...]]:
    """The code that a reply's blocks make without their presentation, and what that was.

    `quoted` is wrong code that the prompt shows, and that a reply may therefore show beside its own.
    """
    blocks, shown = code_blocks(text)
    notes = [f"printed output: {first_line(block.code)}" for block in shown]
    if quoted and (unquoted := [block for block in blocks if not _is_quotation(block, quoted, request)]):
        notes += [f"a quotation: {first_line(block.code)}" for block in blocks if block not in unquoted]
        blocks = unquoted
    if len(blocks) == 1 and _is_all_work(blocks[0].code, request):
        return blocks[0].code, tuple(notes)
    sections = sections_of(blocks, request) if sum(len(block.code) for block in blocks) <= MOST_CODE else None
    if sections is None or len(sections) > MOST_SECTIONS:
        return "\n".join(block.code for block in blocks), tuple(notes)
    if corrected := _with_corrected_lines(sections, request):
        blocks, drafts = corrected
        notes += drafts
        sections = sections_of(blocks, request)
    aside = _presentation(sections, request)
    parts = []
    for block in blocks:
        own = [section for section in sections if section.block is block]
        nodes = [each.node for each in statements_in(own)]
        if nodes and all(node in aside for node in nodes):
            notes.append(f"{aside[nodes[0]]}: {first_line(block.code)}")
        elif any(section.broken for section in own):
            parts.append(block.code)
        else:
            edits = {node: aside[node] for each in nodes for node in walk(each) if node in aside} if aside else {}
            for section in own:
                if section.guard and all(each.node in aside for each in section.statements):
                    edits[section.guard] = aside[section.statements[0].node]
            notes += notes_on(block.code, edits)
            parts.append(edited(block.code, dict.fromkeys(edits, "pass")))
    code = "\n".join(parts)
    if len(parts) > 1 and (futures := _FUTURE.findall(code)):
        code = "\n".join([*futures, _FUTURE.sub("pass", code)])
    return code, tuple(notes)


def _is_all_work(code: str, request: Request) -> bool:
    """A quick test for a terse answer: no comment, print or check, and only its last statement binds what is asked."""
    if _MAY_PRESENT.search(code):
        return False
    try:
        body = parse(code).body
    except SyntaxError:
        return True
    match body[-1:]:
        case [ast.Assign([ast.Name(name)]) | ast.FunctionDef(name) | ast.ClassDef(name)] if name in request.observed:
            earlier = "\n".join(code.split("\n")[: body[-1].lineno - 1])
            return not request.asked.intersection(re.findall(r"\w+", earlier))
    return False


def _presentation(sections: list[Section], request: Request) -> dict[ast.AST, str]:
    outside = outside_solution(sections, request)
    if outside is None:
        # Nothing does what is asked, so all that could be code is run, to show what it does instead.
        whole = [each for each in sections if not each.broken and not each.block.is_session]
        is_unknown = not request.observed and not request.objects
        lesser = [each for each in sections if each.block.is_session or (each.cue is Cue.EXAMPLE and each.broken)]
        if is_unknown:
            lesser += [each for each in sections[1:] if each.cue in (Cue.EXAMPLE, Cue.ALTERNATIVE) and not each.guard]
        has_other = bool(whole) or len(set(lesser)) < len(sections)
        return {each.node: "an example" for each in statements_in(lesser)} if has_other else {}
    aside: dict[ast.AST, str] = {each.node: reason for each, reason in outside.items()}
    kept = [each for each in statements_in(sections) if each not in outside]
    return aside | dict[ast.AST, str](demonstrations(kept, request).items())


def _with_corrected_lines(sections: list[Section], request: Request) -> tuple[list[Block], list[str]] | None:
    """A last block that corrects one earlier statement, and does nothing else, takes that statement's place."""
    if not sections:
        return None
    *earlier, last = sections
    if last.cue is not Cue.CORRECTION or last.broken or any(each.block is last.block for each in earlier):
        return None
    own = [each for each in last.statements if not each.is_import]
    if len(own) != 1 or not own[0].replaces or own[0].binds & (request.asked | own[0].reads):
        return None
    for section in reversed(earlier):
        for draft in reversed(section.statements):
            if draft.binds == own[0].binds and not section.broken and not section.guard:
                fixed = replace(section.block, code=edited(section.block.code, {draft.node: last.block.code}))
                blocks = dict.fromkeys(fixed if each.block is section.block else each.block for each in earlier)
                return list(blocks), notes_on(section.block.code, {draft.node: "a draft"})
    return None


def _is_quotation(block: Block, quoted: str, request: Request) -> bool:
    try:
        written = set(map(ast.dump, parse(block.code).body))
    except (SyntaxError, RecursionError):
        return False
    shown = parse(quoted).body
    needed = {ast.dump(node) for node in shown if not isinstance(node, IMPORTS)}
    allowed = {*map(ast.dump, shown), *(ast.dump(each.node) for each in request.context)}
    return needed <= written <= allowed and cue_of_prose(block.lead) is not Cue.CORRECTION
