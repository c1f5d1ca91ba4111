"""Write a proven pair up as tasks. A description fixes the answer's values, and never tells how they are now passed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from apigym.cache import digest
from apigym.generation.changed.distractors import distractors
from apigym.generation.changed.mapping import parameters_of
from apigym.generation.changed.pairing import Proof
from apigym.generation.changed.proofs import Prover
from apigym.generation.changed.spellings import Spelling
from apigym.generation.mined.goals import SENTENCE_END
from apigym.generation.mined.rewording import without
from apigym.generation.sites import Argument
from apigym.tasks import Task
from apigym.tasks.api import Api
from apigym.tasks.bundle import outline
from apigym.tasks.bundles.examples import example_id
from apigym.tasks.releases.catalogue import Catalogue
from apigym.tasks.task import Pair
from apigym.templates import renderer

render = renderer(__file__)

KINDS = ("completion", "correction", "choice")

_LONGEST_SENTENCE = 220
_FEWEST_WORDS = 2
_TELLING = re.compile(r"(?i)deprecat|no longer|removed|renamed|keyword.only|positional|^see\b|\w=")


def drafts(pair: Proof, kinds: Sequence[str], catalogue: Catalogue, prover: Prover) -> Iterator[Task]:
    """The tasks of `kinds` that a pair can make. They have yet to pass the gates."""
    legacy, updated, site = pair.legacy, pair.update.spelling, pair.around.site
    stays = legacy.callee == updated.callee and legacy.imports == updated.imports
    shared = updated.imports if legacy.imports == updated.imports else ()

    def code(spelling: Spelling) -> str:
        return replace(spelling, imports=tuple(each for each in spelling.imports if each not in shared)).code

    for kind in kinds:
        options: tuple[Spelling, ...] = ()
        if kind == "choice":
            if not (wrong := distractors(pair, catalogue, prover)):
                continue
            options = (legacy, updated, *wrong)
        # Where the callee is given, a new name is no question. Nor can a description tell a value and hold it back.
        elif kind == "completion" and (not stays or pair.update.change in ("changed value", None)):
            continue
        context = pair.around.context + "".join(f"{line}\n" for line in shared)
        yield Task(
            id=f"{prover.environment}-{digest(context, code(legacy), code(updated))[:8]}-{kind}",
            kind=kind,
            environment=prover.environment,
            api=updated.path,
            difficulty="easy",
            description=_describe(pair, kind, prover),
            context=context,
            reference=code(updated),
            observe=pair.around.observe,
            scenarios=pair.scenarios,
            pair=Pair(
                legacy=code(legacy),
                legacy_api=None if legacy.path == updated.path else legacy.path,
                change=pair.update.change,
            ),
            options=tuple(map(code, options)),
            origin="written" if pair.is_written else "mined",
            mined_from=tuple(dict.fromkeys([site.example.id, example_id(site.excerpt), example_id(updated.call)])),
        )


def _describe(pair: Proof, kind: str, prover: Prover) -> str:
    legacy, updated = pair.legacy, pair.update.spelling
    environment = prover.grader.suite.environments[prover.environment]
    was = f"{environment.library} {environment.release(baseline=True)}"
    needed = [each for each in updated.arguments or () if each.parameter not in legacy.passed]
    needed = needed if pair.update.change == "required parameter" else []
    listed = [_argument(each, legacy.api, updated.api, was) for each in legacy.arguments or ()]
    hidden = {updated.path.rpartition(".")[2]} - {legacy.path.rpartition(".")[2]}
    if pair.update.change == "renamed parameter":
        hidden |= {str(each.parameter) for each in updated.arguments or () if each.by_keyword}
        hidden -= {str(each.parameter) for each in legacy.arguments or () if each.by_keyword}
    text = render(
        "changed",
        kind=kind,
        was=was,
        summary=_opening(outline(updated.api).summary),
        is_replaced=legacy.path != updated.path,
        arguments=listed,
        needed=[_argument(each, updated.api, updated.api, was) for each in needed],
        in_place=pair.around.is_in_place,
    )
    return without(text, hidden, "one", inflect=False)


def _argument(argument: Argument, api: Api, current: Api, was: str) -> str:
    """By what its parameter is for, where the docstring tells that from the others, and else by name."""
    name, roles = argument.parameter, {key: _opening(each.description) for key, each in parameters_of(api).items()}
    role = roles.get(name or "", "")
    if name is None:
        return f"`{argument.code}` by position."
    if len(role.split()) >= _FEWEST_WORDS and list(roles.values()).count(role) == 1:
        return f'`{argument.code}` for the parameter described as "{role}"'
    return f"`{argument.code}` for " + (f"`{name}`." if api is current else f"what {was} calls `{name}`.")


def _opening(text: str) -> str:
    """The first sentence, unless it is long or tells of the change."""
    sentence = SENTENCE_END.split(" ".join(text.split()))[0]
    if len(sentence) > _LONGEST_SENTENCE or _TELLING.search(sentence) or not re.match(r"[\w`].*[^:]$", sentence):
        return ""
    return sentence.removesuffix(".") + "."
