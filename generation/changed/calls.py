"""Find the real calls of an API, and cut each out with the code that it needs."""

import ast
import copy
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import islice

from apigym.generation.changed.corpus import Corpus, Document
from apigym.generation.changed.mapping import parameters_of
from apigym.generation.changed.passages import Passage, passages
from apigym.generation.changed.scopes import Scope
from apigym.generation.changed.suspects import Suspect
from apigym.generation.cutting import find_site
from apigym.generation.sites import RESULT, Site
from apigym.tasks import Example
from apigym.tasks.api import Api
from apigym.tasks.bundles.examples import assumed_import, example_id
from apigym.tasks.bundles.programs import ending_in, names_in
from apigym.tasks.bundles.snippets import Statement
from apigym.tasks.task import parse

_LONGEST_CONTEXT = 900
_MOST_FOLLOWING = 3
_MOST_IN_A_TEXT = 8
# For a parameter that has a type and no value anywhere in its file.
_SAMPLES = {
    r"bool": "True",
    r"int": "2",
    r"float": "1.5",
    r"str": "'sample text'",
    r"(?i:list|sequence|iterable|tuple)\[str.*": "['b', 'a', 'c']",
    r"(?i:list|sequence|iterable|tuple)(\[(int|float).*)?": "[3, 1, 2, 5]",
    r"(?i:dict|mapping)(\[str, (int|float)\])?": "{'a': 1, 'b': 2}",
}


@dataclass(frozen=True)
class Call:
    """A call as it was found.

    Attributes:
        path: What it calls, under the path that it uses. None if only running it can tell the receiver's class.
        api: The release's record that its arguments were bound by.
        site: None if it can't be cut out of its surroundings.
    """

    document: Document
    line: int
    path: str | None
    api: Api
    site: Site | None

    @property
    def place(self) -> str:
        return self.document.place(self.line)


def find_calls(suspect: Suspect, corpus: Corpus, keywords: Sequence[str] = ()) -> Iterator[Call]:
    """Calls of the API in either release's form. In each text, those that pass one of `keywords` come first."""
    old, new = suspect.old, suspect.new or suspect.old
    # No variable may be named after a parameter, since one of these names may be the answer.
    required = {name for name, each in parameters_of(old).items() if each.required} & parameters_of(new).keys()
    secret = ({*parameters_of(old), *parameters_of(new)} - required) | (new.names - old.names)
    wanted = rf"(?:{'|'.join(suspect.names)})\(.*(?:,\n.*)?\b(?:{'|'.join(keywords)})=" if keywords else ""
    for document in corpus.about(suspect, wanted):
        sought = (new, old) if document.is_new else (old, new)
        assume = partial(assumed_import, api=sought[0], catalogue=corpus.catalogues[1 if document.is_new else 0])
        found = passages(document.name, document.text, suspect.names, old.kind != "property", wanted)
        found = found if document.source == "your tree" else islice(found, _MOST_IN_A_TEXT)
        for passage in sorted(found, key=lambda each: not _passes(each.node, keywords)):
            scope = Scope(corpus.catalogues, assume).after(passage.before)
            path = scope.path(getattr(passage.node, "func", passage.node))
            api = next((each for each in sought if path in (*each.paths, *each.hidden)), None)
            if api or (old.is_member and _may_be_inherited(passage.node, scope)):
                path = path if api else None
                try:
                    site = _cut(passage, path, api or sought[0], scope, corpus, secret)
                except (SyntaxError, RecursionError):
                    # Out of its place, code may not be Python: `self._in` would become the variable `in`.
                    site = None
                yield Call(document, passage.node.lineno, path, api or sought[0], site)


def _passes(node: ast.expr, keywords: Sequence[str]) -> bool:
    return any(each.arg in keywords for each in getattr(node, "keywords", ()))


def _may_be_inherited(node: ast.expr, scope: Scope) -> bool:
    """Whether the receiver's class is unknown, or one of the library's that doesn't itself define the member."""
    member = getattr(node, "func", node)
    if not isinstance(member, ast.Attribute):
        return False
    if kind := scope.class_of(member.value):
        return scope.api(kind) is not None and scope.api(f"{kind}.{member.attr}") is None
    owner = scope.path(member.value)
    return owner is None or (scope.api(owner) is not None and scope.api(f"{owner}.{member.attr}") is None)


def _cut(passage: Passage, path: str | None, api: Api, scope: Scope, corpus: Corpus, secret: set[str]) -> Site | None:
    node, before = passage.node, _with_samples(passage.before, scope, corpus)
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and path and not api.is_member:
        # A bare name may come from a star, or stand for the API under another name.
        module, _, name = path.rpartition(".")
        node = copy.copy(node)
        node.func = ast.Name(name, ast.Load())
        before.append(ast.ImportFrom(module, [ast.alias(name)], 0))
    endings: list[list[ast.stmt]] = [[ast.Expr(node)]]
    match passage.statement:
        case ast.Assign([ast.Name(name) as target], value) if value is passage.node and api.kind == "class":
            # An object's attributes may differ between releases where its behaviour doesn't.
            if uses := _uses_of(name, passage.after):
                endings.insert(0, [ast.Assign([target], node, lineno=0), *uses])
    for ending in endings:
        if code := ending_in([_statement(each) for each in (*before, *ending)], scope.assume):
            site = find_site(Example(id=example_id(code), code=code, origin="library"), api, (), secret)
            if site and site.excerpt == ast.unparse(node) and len("".join(site.context)) <= _LONGEST_CONTEXT:
                return site if len(ending) > 1 else replace(site, after=(), later=())
    return None


def _uses_of(name: str, following: Sequence[ast.stmt]) -> list[ast.stmt]:
    """The next plain statements, up to the last of them that reads an object."""
    plain = [each for each in following[:_MOST_FOLLOWING] if isinstance(each, ast.Assign | ast.Expr)]
    reading = [index for index, each in enumerate(plain) if name in names_in(each).reads]
    return list(plain[: reading[-1] + 1]) if reading else []


@lru_cache(maxsize=4096)
def _statement(node: ast.stmt) -> Statement:
    return Statement(node, ast.unparse(node))


def _with_samples(statements: Sequence[ast.stmt], scope: Scope, corpus: Corpus | None) -> list[ast.stmt]:
    """The statements, with a value of its type for each parameter that has only an annotation."""
    kept: list[ast.stmt] = []
    for previous, statement in zip((None, *statements), statements, strict=False):
        match statement:
            case ast.AnnAssign(ast.Name(name), annotation, None):
                if corpus and not (isinstance(previous, ast.Assign) and name in names_in(previous).binds):
                    kept += parse(_sample(name, annotation, scope, corpus)).body
            case ast.ImportFrom(names=[ast.alias("*")]):
                pass
            case _:
                kept.append(statement)
    return kept


def _sample(name: str, annotation: ast.expr, scope: Scope, corpus: Corpus) -> str:
    kind = scope.api(scope.annotated(annotation))
    if kind and kind.kind == "class":
        return _instance_code(kind, corpus).replace(f"\n{RESULT} = ", f"\n{name} = ")
    text = re.sub(r"\btyping\.| \| None$", "", ast.unparse(annotation))
    return next((f"{name} = {code}" for pattern, code in _SAMPLES.items() if re.fullmatch(pattern, text)), "")


@lru_cache(maxsize=256)
def _instance_code(kind: Api, corpus: Corpus) -> str:
    """A program that puts an instance of a class in `result`, built as the library's own texts build one."""
    assume = partial(assumed_import, api=kind, catalogue=corpus.catalogues[0])
    for document in corpus.constructing(kind.path):
        for passage in passages(document.name, document.text, kind.names):
            scope = Scope(corpus.catalogues, assume).after(passage.before)
            built = ast.Assign([ast.Name(RESULT, ast.Store())], passage.node, lineno=0)
            run = [_statement(each) for each in (*_with_samples(passage.before, scope, None), built)]
            if scope.class_of(passage.node) in kind.paths and (code := ending_in(run, assume)):
                return code
    return "from {0} import {1}\n{2} = {1}()".format(*kind.path.rsplit(".", 1), RESULT)
