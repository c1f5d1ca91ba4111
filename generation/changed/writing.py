"""Have a model write the updates that no rule gives. They are proven like any other."""

import ast
from collections.abc import Callable
from dataclasses import dataclass

from apigym.generation.changed.mapping import parameters_of, positions
from apigym.generation.changed.rules import Objection, Update
from apigym.generation.changed.scopes import Scope
from apigym.generation.changed.spellings import Spelling
from apigym.generation.reasons import Dropped, Reason
from apigym.generation.sites import RESULT, Argument
from apigym.generation.written.writer import Result, Writer, ask
from apigym.grading.replies.blocks import extract_code
from apigym.retrieval.conditions import Condition
from apigym.retrieval.rendering import render as render_bundle
from apigym.tasks.bundle import outline
from apigym.tasks.task import Breakage, parse
from apigym.templates import renderer

render = renderer(__file__)

_LONGEST_NOTES = 1200


@dataclass(frozen=True)
class Rewriter:
    """`old` and `new` are the versions, as the model is told them."""

    writer: Writer
    old: str
    new: str
    seed: int

    def update(self, objection: Objection, prove: Callable[[Update], Result]) -> Result:
        """What `prove` gives for the first reply that it accepts. Raises Dropped if the repairs run out."""

        def check(reply: str) -> Result:
            spelling = _read(reply, objection)
            return prove(Update(spelling, _change(objection, spelling)))

        return ask(self.writer, self._prompt(objection), self.seed, check)

    def _prompt(self, objection: Objection) -> str:
        before, after = (
            api and render_bundle(outline(api), Condition.parse("S+M"))
            for api in (objection.legacy.api, objection.current or objection.suspect.new)
        )
        return render(
            "update",
            library=objection.catalogue.library,
            old=self.old,
            new=self.new,
            context=objection.setting.context,
            legacy=objection.legacy.code,
            messages=objection.messages.strip(),
            notes=objection.suspect.notes[:_LONGEST_NOTES],
            before=before,
            after=after,
        )


def _read(reply: str, objection: Objection) -> Spelling:
    """The last statement of a reply, which may repeat the context."""
    context = parse(objection.setting.context).body
    try:
        known = set(map(ast.unparse, context))
        body = [each for each in parse(extract_code(reply)).body if ast.unparse(each) not in known]
    except SyntaxError as error:
        raise Dropped(Reason.NO_UPDATE, f"The reply is not valid Python: {error.msg}.") from None
    match body:
        case [*imports, ast.Assign([ast.Name(name)], ast.Call() as call)] if name == RESULT and all(
            isinstance(each, ast.Import | ast.ImportFrom) for each in imports
        ):
            path = Scope((objection.catalogue,)).after([*context, *imports]).path(call.func)
        case _:
            raise Dropped(Reason.NO_UPDATE, "Write only imports and one statement, `result =` with a call.")
    receiver, _, member = ast.unparse(call.func).rpartition(".")
    if receiver == objection.setting.site.receiver:
        path = f"{objection.legacy.path.rpartition('.')[0]}.{member}"
    api = objection.current if path == objection.legacy.path else objection.catalogue.get(path or "")
    if not (path and api):
        problem = f"The outermost call must be of an API that {objection.catalogue.library} now offers."
        raise Dropped(Reason.NO_UPDATE, problem)
    if any(isinstance(each, ast.Starred) for each in call.args) or not all(each.arg for each in call.keywords):
        raise Dropped(Reason.NO_UPDATE, "Write each argument out, with no * or **.")
    names: list[str | None] = [*positions(api), *[None] * len(call.args)]
    arguments = [Argument(ast.unparse(value), name, False) for value, name in zip(call.args, names, strict=False)]
    arguments += [Argument(ast.unparse(each.value), each.arg, True) for each in call.keywords]
    return Spelling(api, path, ast.unparse(call.func), tuple(arguments), tuple(map(ast.unparse, imports)))


def _change(objection: Objection, updated: Spelling) -> Breakage | None:
    legacy, current = objection.legacy, objection.current
    if current is None:
        return "moved" if updated.api == objection.suspect.new else "removed"
    gone = {name: each.code for name, each in legacy.passed.items() if name not in updated.passed}
    fresh = {name: each.code for name, each in updated.passed.items() if name not in legacy.passed}
    if gone or updated.api != current:
        is_renamed = updated.api == current and sorted(gone.values()) == sorted(fresh.values())
        return "renamed parameter" if is_renamed else "removed parameter"
    if any(parameters_of(current)[name].required for name in fresh if name in parameters_of(current)):
        return "required parameter"
    is_same = all(each.code == updated.passed[name].code for name, each in legacy.passed.items())
    return None if is_same else "changed value"
