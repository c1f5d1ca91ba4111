"""Make an API's documentation true of an invented release."""

import ast
import re
from collections.abc import Callable, Iterator

from apigym.sandbox.guest.invented.wording import is_plain_word, reword_parameters
from apigym.tasks.api import Parameter, format_parameters
from apigym.tasks.bundle import Bundle, Surface
from apigym.tasks.invented.changes import ApiChange, Changes, InventedParameter
from apigym.tasks.invented.code import Untranslatable, translate
from apigym.tasks.invented.uses import Uses
from apigym.tasks.task import parse

_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.) +(?=[A-Z`(*])")
_DEFAULT = re.compile(r"(?i)\bdefaults?\b|\b(not (given|provided|specified|set)|omitted)\b")
_DEFAULT_IN_A_TYPE = re.compile(r"(?i)[,;]? *\(?\bdefaults?\b.*")
_BRIEF_DEFAULT = re.compile(r"(?i) *\((the )?default\)")
_TRUTH = re.compile(r"\b([Tt]rue|[Ff]alse)\b")
_ORDER = re.compile(r"(?i)\b(order(ed|ing)?|sorted|first|second|last|ascending|descending|lexicographic\w*)\b")
_CODE_CALL = re.compile(r"((?:\w+\.)*)(\w+)\(")
_OPPOSITE = {"True": "False", "False": "True", "true": "false", "false": "true"}


def invented_outline(bundle: Bundle, changes: Changes) -> Bundle:
    """A real bundle's path, S and M, as the invented release has them."""
    change = changes.at(bundle.api)
    plain = change.plain if change else {}

    def reword(text: str) -> str:
        text = _without(text, lambda sentence: _shows_an_old_call(sentence, bundle.api, changes))
        text = changes.renaming.reword(text, bundle.api)
        return reword_parameters(text, plain)

    real = bundle.surface
    parameters = [
        each.model_copy(update={"annotation": reword(each.annotation), "description": reword(each.description)})
        for each in real.parameters
    ]
    surface = real.model_copy(update={"parameters": tuple(parameters), "returns": reword(real.returns)})
    prose = reword(bundle.mechanism)
    if change and change.parameters:
        surface = _with_signature(surface, change)
    if change and change.change == "behaviour":
        surface, prose = _with_behaviour(surface, prose, change)
    api, *aliases = dict.fromkeys(map(changes.new_path, (bundle.api, *bundle.aliases)))
    return bundle.model_copy(update={"api": api, "aliases": tuple(aliases), "surface": surface, "mechanism": prose})


def docstring(outline: Bundle) -> str:
    """What `help` shows of an API."""
    described = [each for each in outline.surface.parameters if each.annotation or each.description]
    listed = "\n".join(
        f"{each.name} : {each.annotation}".rstrip(" :") + f"\n    {each.description}" for each in described
    )
    sections = {"Parameters": listed, "Returns": outline.surface.returns}
    headed = [f"{title}\n{'-' * len(title)}\n{text}" for title, text in sections.items() if text]
    return "\n\n".join([outline.mechanism, *headed]).strip()


def invented_source(source: str, api: str, changes: Changes) -> str:
    """C, with the API's definition and its calls of other APIs rewritten. Empty if that can't be done."""
    try:
        tree = parse(source)
        uses = Uses(apis=dict(_guessed_uses(tree, api, changes)))
        tree = parse(translate(source, uses, changes))
    except (SyntaxError, Untranslatable):
        return source if not changes.renaming.by_name.keys() & re.findall(r"\w+", source) else ""
    if (change := changes.at(api)) and not _redefine(tree, change):
        return ""
    return changes.renaming.reword(ast.unparse(tree), api) if change or uses.apis else source


def _without(text: str, is_false: Callable[[str], object]) -> str:
    paragraphs = (
        " ".join(sentence for sentence in _SENTENCE_END.split(paragraph) if not is_false(sentence))
        for paragraph in text.split("\n\n")
    )
    return "\n\n".join(filter(None, paragraphs))


def _shows_an_old_call(sentence: str, about: str, changes: Changes) -> bool:
    """As in "The same as `stack(arrays, 0)`". Calls in prose can't be run, so they are cut and not translated."""
    for match in _CODE_CALL.finditer(sentence):
        change = changes.renaming.meant(match[1].split(".")[:-1], match[2], about)
        if change and change["change"] != "rename" and sentence[match.end() : match.end() + 1] != ")":
            return True
    return False


def _with_signature(surface: Surface, change: ApiChange) -> Surface:
    described = {each.name: each for each in surface.parameters}
    parameters = [
        described.pop(each.real_name, Parameter(name="")).model_copy(
            update={"name": each.name, "kind": each.kind, "default": each.default}
        )
        for each in change.parameters
    ]
    signature = format_parameters(tuple(each for each in parameters if not each.private))
    # What is left, only the docstring names: it is taken by `**kwargs`.
    shown = [each for each in (*parameters, *described.values()) if not each.private]
    return surface.model_copy(update={"signature": signature, "parameters": tuple(shown)})


def _with_behaviour(surface: Surface, prose: str, change: ApiChange) -> tuple[Surface, str]:
    """The change is stated in S and in M, since an agent may be given either alone."""
    altered = {each.name: each for each in change.parameters if each.inverted or each.real_default is not None}
    parameters = [_restated(each, altered[each.name]) if each.name in altered else each for each in surface.parameters]
    notes, returns = [f"`{each.name}` {_note(each)}" for each in altered.values()], surface.returns
    summary, _, rest = prose.partition("\n\n")
    if altered:
        mention = re.compile(rf"\b({'|'.join(altered)})\b|{_DEFAULT.pattern[4:]}", re.IGNORECASE)
        summary, rest = _without(summary, _DEFAULT.search), _without(rest, mention.search)
        returns = _without(
            returns, lambda each: mention.search(each) and (_TRUTH.search(each) or _DEFAULT.search(each))
        )
    if change.reverses:
        what = f"The {change.reverses} that it returns is reversed"
        if change.reverses == "array":
            what = "An array or a table that it returns is reversed along its first axis"
        notes.append(f"{what}: what came first in earlier releases comes last.")
        rest, returns = _without(rest, _ORDER.search), f"The reverse, last item first, of: {returns or 'its items.'}"
    summary = " ".join(filter(None, [summary, *notes]))
    update = {"parameters": tuple(parameters), "returns": returns}
    return surface.model_copy(update=update), "\n\n".join(filter(None, [summary, rest]))


def _restated(parameter: Parameter, altered: InventedParameter) -> Parameter:
    text = _BRIEF_DEFAULT.sub("", parameter.description)
    # The only sentence on what the parameter does may also give its default.
    text = _without(text, _DEFAULT.search) or _DEFAULT_IN_A_TYPE.sub(".", text)
    if altered.inverted and _TRUTH.search(text):
        text = _TRUTH.sub(lambda match: _OPPOSITE[match.group()], text)
    elif altered.inverted and text:
        text = f"False for yes, and True for no: {text}"
    # It goes first, since a long description is cut.
    description = f"It {_note(altered)} {text}".strip()
    annotation = _DEFAULT_IN_A_TYPE.sub("", parameter.annotation)
    return parameter.model_copy(update={"annotation": annotation, "description": description})


def _note(parameter: InventedParameter) -> str:
    if parameter.inverted:
        default = f" It defaults to {parameter.default}." if parameter.default else ""
        return f"is inverted: False does what True did in earlier releases, and True what False did.{default}"
    return f"defaults to {parameter.default}, and no longer to {parameter.real_default}."


def _guessed_uses(tree: ast.Module, about: str, changes: Changes) -> Iterator[tuple[int, str]]:
    """The uses of changed APIs. A library's source can't be run on its own, so they are told by their names."""
    nodes = list(ast.walk(tree))
    called = {id(node.func) for node in nodes if isinstance(node, ast.Call)}
    for place, node in enumerate(nodes):
        if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load):
            *qualifier, name = ast.unparse(node).split(".")
            if qualifier == ["self"]:
                qualifier = about.split(".")[:-1]
            change = changes.renaming.meant(qualifier, name, about)
            # A plain word that isn't called is more likely a variable.
            is_api = id(node) in called or not (is_plain_word(name) and name.islower())
            if change and is_api and (qualifier or change["kind"] in ("function", "class")):
                yield place, change["paths"][0]


def _redefine(tree: ast.Module, change: ApiChange) -> bool:
    """Rewrite the API's own definition. Returns whether there is one."""
    real_names = {path.rpartition(".")[2] for path in (*change.paths, *change.hidden)}
    definitions = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
    found = next((node for node in tree.body if isinstance(node, definitions) and node.name in real_names), None)
    if found is None:
        return False
    found.name = change.name or found.name
    if isinstance(found, ast.ClassDef):
        found = next((node for node in found.body if getattr(node, "name", "") == "__init__"), None)  # type: ignore[assignment]
    if not change.parameters and not change.reverses:
        return True
    if not isinstance(found, ast.FunctionDef | ast.AsyncFunctionDef) or change.reverses == "iterator":
        return False
    if change.parameters:
        _reparameterise(found, change)
    for node in ast.walk(found) if change.reverses else ():
        if isinstance(node, ast.Return) and node.value:
            node.value = ast.Subscript(node.value, ast.Slice(step=ast.Constant(-1)))
    return True


def _reparameterise(function: ast.FunctionDef | ast.AsyncFunctionDef, change: ApiChange) -> None:
    names = {each.real_name: each.name for each in change.parameters}
    options = {old: new for each in change.parameters for old, new in each.options.items()}
    for node in ast.walk(function):
        if isinstance(node, ast.Name):
            node.id = names.get(node.id, node.id)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = options.get(node.value, node.value)
    first = next(iter(function.args.posonlyargs + function.args.args), None)
    receiver = f"{first.arg}, " if first and first.arg not in names else ""
    shown = [Parameter(name=each.name, kind=each.kind, default=_as_code(each.default)) for each in change.parameters]
    header = parse(f"def f({receiver}{format_parameters(tuple(shown))[1:]}: pass").body[0]
    function.args = header.args  # type: ignore[attr-defined]
    function.body[:0] = [parse(f"{each.name} = not {each.name}").body[0] for each in change.parameters if each.inverted]


def _as_code(default: str | None) -> str | None:
    try:
        return default and ast.unparse(parse(default))
    except SyntaxError:
        return "..."
