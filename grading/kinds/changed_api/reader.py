"""Read a reply to a completion or a correction: bare arguments, the whole call, or the whole program."""

import ast
import re
from itertools import islice

from apigym.grading.gates.mutation_rules import called_name
from apigym.grading.kinds.changed_api.call_site import CallSite, api_calls, both_codes, call_site, span
from apigym.grading.labels.mentions import imports_in
from apigym.grading.replies.answer import Answer, read_answer, read_code
from apigym.grading.replies.blocks import has_code_block
from apigym.grading.replies.reasoning import after_reasoning, is_cut_off_thinking
from apigym.grading.replies.request import request_of
from apigym.grading.replies.solution import solution_code
from apigym.tasks.task import Task, parse

_LONGEST = 50_000
_MOST_TRIES = 50
_LEAD_IN = re.compile(r"^[A-Z*][\w ,'*]*:\**(?:\s+|$)")
_INLINE = re.compile(r"`([^`\n]+)`")
_IMPORTS = (ast.Import, ast.ImportFrom)


def read_call(task: Task, reply: str, shown: str, callee_may_change: bool) -> Answer:
    """`shown` is the code in the prompt, which a reply of less than a program is put into."""
    text, request = after_reasoning(reply), request_of(task)
    if len(text) > _LONGEST or is_cut_off_thinking(reply):
        return read_answer(reply, request)
    code, set_aside = solution_code(text, request, quoted=both_codes(task)[0])
    for piece in _pieces(text, code):
        try:
            program = _as_program(task, piece, shown, callee_may_change)
        except (SyntaxError, RecursionError, UnicodeError):
            break
        if program is not None:
            return read_code(program, set_aside, request)
    return read_answer(reply, request)


def _pieces(text: str, code: str) -> list[str]:
    """What may be the answer, likeliest first. In prose, code that has brackets is preferred, and then the last."""
    pieces = [code]
    # A reply that carries on from the prompt's open bracket may close a fence that it never opened.
    pieces += [text.partition("```")[0]] if text.count("```") == 1 and not pieces[0] else []
    if not has_code_block(text):
        pieces = [_LEAD_IN.sub("", pieces[0]), pieces[0]]
        quoted = _INLINE.findall(text)[::-1]
        lines = [_LEAD_IN.sub("", line.strip()) for line in text.split("\n")[::-1]]
        pieces += [each for each in [*quoted, *lines] if each.endswith(")")] + sorted(quoted, key=len, reverse=True)
    return [piece.strip() for piece in pieces[:_MOST_TRIES] if piece.strip() not in ("", "...")]


def _as_program(task: Task, code: str, shown: str, callee_may_change: bool) -> str | None:
    tree, site = _parsed(code), call_site(task, shown)
    if tree and not tree.body:
        return None
    # `a, b, method="x"` is an assignment as well as a list of arguments.
    sets_result = tree and _assigned(tree) & _assigned(parse(task.reference))
    is_program = tree and (sets_result or api_calls(task, tree) or (callee_may_change and _is_new_call(tree, site)))
    if site and not is_program and (arguments := _as_arguments(task, code)) is not None:
        return site.with_arguments(arguments)
    return _in_place(task, _without_quotation(task, code, tree), shown, site) if tree else None


def _is_new_call(tree: ast.Module, site: CallSite | None) -> bool:
    """In a correction a lone call replaces the legacy one, whatever its name, unless it is that one's argument."""
    match tree.body:
        case [ast.Expr(ast.Call() as call)]:
            return not site or called_name(call) not in map(called_name, site.node.args)
    return False


def _as_arguments(task: Task, code: str) -> str | None:
    """With both brackets, with neither, or as the rest of a line that ended in the opening one."""
    right = call_site(task, task.reference.strip())
    takes_tuple = right and not right.node.keywords and [type(each) for each in right.node.args] == [ast.Tuple]
    tries = [code[1:-1]] if code[0] + code[-1] == "()" and not takes_tuple else []
    tries += [code, *(code[: end.start()] for end in islice(re.finditer(r"\)", code), _MOST_TRIES))]
    tries += [code[1:-1]] if code[0] + code[-1] == "()" else []
    return next(filter(_is_argument_list, tries), None)


def _is_argument_list(text: str) -> bool:
    match _parsed(f"f({text}\n)"):
        case ast.Module([ast.Expr(ast.Call(ast.Name()))]):
            return True
    return False


def _without_quotation(task: Task, code: str, tree: ast.Module) -> str:
    """Models often show the legacy code before their own. It is dropped if what follows doesn't use its outcome."""
    legacy = parse(both_codes(task)[0])
    old_site = call_site(task, both_codes(task)[0])
    old_values = {ast.dump(value) for value in (_value(legacy.body[-1]), old_site and old_site.node) if value}
    for index, statement in enumerate(tree.body):
        rest = ast.Module(tree.body[index + 1 :], [])
        if (value := _value(statement)) and ast.dump(value) in old_values and rest.body:
            first = next((each for each in rest.body if _value(each) and not _is_print(each)), None)
            if first and not _read_names(first) & _assigned(statement) and _is_another_try(task, first, statement):
                kept = [each for each in tree.body[:index] if not _is_unused_import(each, rest)]
                return ast.unparse(ast.Module(kept + rest.body, []))
    return code


def _is_another_try(task: Task, statement: ast.stmt, quoted: ast.stmt) -> bool:
    return bool(_assigned(statement) & _assigned(quoted) or api_calls(task, statement))


def _in_place(task: Task, code: str, shown: str, site: CallSite | None) -> str:
    """A program that stores nothing where the task looks has its last expression put in the shown code."""
    tree, template = parse(code), parse(shown)
    if not _outputs(task) or _assigned(tree) & _outputs(task) or all(isinstance(each, _IMPORTS) for each in tree.body):
        return _with_other_lines(task, code, template, site)
    body = list(tree.body)
    while len(body) > 1 and _is_print(body[-1]) and not api_calls(task, body[-1]):
        body.pop()
    value, slot = _value(body[-1]), _value(template.body[-1])
    if isinstance(value, ast.Call) and _is_print(body[-1]) and value.args:
        value = value.args[-1]
    if not value or not (slot or site):
        return code
    wraps_alike = slot and (type(slot), called_name(slot)) == (type(value), called_name(value))
    if site and isinstance(value, ast.Call) and _abbreviates(task, value, site):
        filled = site.with_arguments(", ".join(map(ast.unparse, [*value.args, *value.keywords])))
    else:
        start, end = span(shown, slot if slot and (wraps_alike or not site) else site.node)  # type: ignore[union-attr]
        filled = f"{shown[:start]}({ast.unparse(value)}){shown[end:]}"
    rest, needed = parse(filled), set(map(ast.dump, parse(task.reference).body))
    rest.body = [each for each in rest.body if ast.dump(each) in needed or not _is_unused_import(each, rest)]
    return ast.unparse(ast.Module(body[:-1] + rest.body, []))


def _with_other_lines(task: Task, code: str, template: ast.Module, site: CallSite | None) -> str:
    """A reply of only the lines that it changes gets the rest of the shown code around them."""
    tree = parse(code)
    imports = [each for each in tree.body if isinstance(each, _IMPORTS)]
    own = [each for each in tree.body if each not in imports and not _is_print(each)]
    shown = [each for each in template.body if not isinstance(each, _IMPORTS)]
    changed = next((each for each in reversed(shown) if site and each.lineno <= site.node.lineno), None)
    if imports and not own:
        own = shown
    elif len(own) == 1 and changed and _shape(own[0]) == _shape(changed):
        own = [own[0] if each is changed else each for each in shown]
    known = imports_in([*imports, *ast.walk(parse(task.context))])
    lacking = [
        each
        for each in template.body
        if isinstance(each, _IMPORTS)
        and any((alias.asname or alias.name) not in known for alias in each.names)
        and not _is_unused_import(each, ast.Module(own, []))
    ]
    return ast.unparse(ast.Module([*lacking, *imports, *own], [])) if lacking or set(own) - set(tree.body) else code


def _shape(statement: ast.stmt) -> tuple[object, ...]:
    value = _value(statement)
    return _assigned(statement), type(value), value and called_name(value)


def _abbreviates(task: Task, call: ast.Call, site: CallSite) -> bool:
    """Whether the call means the shown one by its bare name, or by the path that the prompt gives."""
    receiver = site.callee.rpartition(".")[0]
    passes_receiver = bool(call.args) and ast.unparse(call.args[0]) == receiver
    same_name = called_name(call) == called_name(site.node) and not task.legacy_api
    return same_name and ast.unparse(call.func) in (called_name(call), task.api) and not passes_receiver


def _parsed(code: str) -> ast.Module | None:
    try:
        return parse(code)
    except SyntaxError:
        return None


def _outputs(task: Task) -> set[str]:
    """The variables that the reference sets and the task then observes."""
    return _assigned(parse(task.reference)) & _read_names(parse(task.observe or ""))


def _assigned(tree: ast.AST) -> set[str]:
    nodes = list(ast.walk(tree))
    local = {id(each) for node in nodes if isinstance(node, ast.comprehension) for each in ast.walk(node.target)}
    stored = (node for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
    names = {node.id for node in stored if id(node) not in local}
    return names | {node.name for node in nodes if isinstance(node, (ast.FunctionDef, ast.ClassDef))}


def _read_names(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}


def _value(statement: ast.stmt) -> ast.expr | None:
    return statement.value if isinstance(statement, (ast.Expr, ast.Assign)) else None


def _is_print(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and called_name(statement.value) == "print"


def _is_unused_import(statement: ast.stmt, tree: ast.AST) -> bool:
    if not isinstance(statement, _IMPORTS):
        return False
    read = {ast.unparse(node) for node in ast.walk(tree) if isinstance(node, (ast.Name, ast.Attribute))}
    return not {alias.asname or alias.name for alias in statement.names} & {"*", *read}
