"""Have a model write the updates that no rule gives. They are proven like any other."""

import ast
from collections.abc import Callable
from dataclasses import dataclass

from apigym.generation.changed.mapping import parameters_of
from apigym.generation.changed.rules import BrokenCall, Update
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

    def update(self, broken_call: BrokenCall, prove: Callable[[Update], Result]) -> Result:
        """What `prove` gives for the first reply that it accepts. Raises Dropped if the repairs run out."""

        def check(reply: str) -> Result:
            spelling = _read(reply, broken_call)
            return prove(Update(spelling, _change(broken_call, spelling)))

        return ask(self.writer, self._prompt(broken_call), self.seed, check)

    def _prompt(self, broken_call: BrokenCall) -> str:
        before, after = (
            api and render_bundle(outline(api), Condition.parse("S+M"))
            for api in (broken_call.legacy.api, broken_call.current or broken_call.suspect.new)
        )
        return render(
            "update",
            library=broken_call.catalogue.library,
            old=self.old,
            new=self.new,
            context=broken_call.around.context,
            legacy=broken_call.legacy.code,
            messages=broken_call.messages.strip(),
            notes=broken_call.suspect.notes[:_LONGEST_NOTES],
            before=before,
            after=after,
        )


def _read(reply: str, broken_call: BrokenCall) -> Spelling:
    """The last statement of a reply, which may repeat the context."""
    context = parse(broken_call.around.context).body
    try:
        known = set(map(ast.unparse, context))
        body = [each for each in parse(extract_code(reply)).body if ast.unparse(each) not in known]
    except SyntaxError as error:
        raise Dropped(Reason.NO_UPDATE, f"The reply is not valid Python: {error.msg}.") from None
    match body:
        case [*imports, ast.Assign([ast.Name(name)], ast.Call() as call)] if name == RESULT and all(
            isinstance(each, ast.Import | ast.ImportFrom) for each in imports
        ):
            path = Scope((broken_call.catalogue,)).after([*context, *imports]).path(call.func)
        case _:
            raise Dropped(Reason.NO_UPDATE, "Write only imports and one statement, `result =` with a call.")
    receiver, _, member = ast.unparse(call.func).rpartition(".")
    if receiver == broken_call.around.site.receiver:
        path = f"{broken_call.legacy.path.rpartition('.')[0]}.{member}"
    api = broken_call.current if path == broken_call.legacy.path else broken_call.catalogue.get(path or "")
    if not (path and api):
        problem = f"The outermost call must be of an API that {broken_call.catalogue.library} now offers."
        raise Dropped(Reason.NO_UPDATE, problem)
    if any(isinstance(each, ast.Starred) for each in call.args) or not all(each.arg for each in call.keywords):
        raise Dropped(Reason.NO_UPDATE, "Write each argument out, with no * or **.")
    names: list[str | None] = [*api.positional, *[None] * len(call.args)]
    arguments = [Argument(ast.unparse(value), name, False) for value, name in zip(call.args, names, strict=False)]
    arguments += [Argument(ast.unparse(each.value), each.arg, True) for each in call.keywords]
    return Spelling(api, path, ast.unparse(call.func), tuple(arguments), tuple(map(ast.unparse, imports)))


def _change(broken_call: BrokenCall, updated: Spelling) -> Breakage | None:
    legacy, current = broken_call.legacy, broken_call.current
    if current is None:
        return "moved" if updated.api == broken_call.suspect.new else "removed"
    gone = {name: each.code for name, each in legacy.passed.items() if name not in updated.passed}
    fresh = {name: each.code for name, each in updated.passed.items() if name not in legacy.passed}
    if gone or updated.api != current:
        is_renamed = updated.api == current and sorted(gone.values()) == sorted(fresh.values())
        return "renamed parameter" if is_renamed else "removed parameter"
    if any(parameters_of(current)[name].required for name in fresh if name in parameters_of(current)):
        return "required parameter"
    is_same = all(each.code == updated.passed[name].code for name, each in legacy.passed.items())
    return None if is_same else "changed value"
