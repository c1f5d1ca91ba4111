"""Decide whether an API's signature changed between releases, by CodeSync's mapping rules."""

import re
from typing import NamedTuple

from apigym.tasks.api import Api, Parameter

_POSITIONAL = ("positional-only", "positional or keyword")


class SignatureChange(NamedTuple):
    """`details` has a phrase for each broken rule, so it is empty if nothing changed."""

    new_parameters: tuple[str, ...] = ()
    details: tuple[str, ...] = ()


def compare_signatures(old: Api, new: Api) -> SignatureChange:
    """An API is unchanged if its parameters map one to one: same names, kinds, positions and need for a value."""
    if old.is_opaque or new.is_opaque or "property" in (old.kind, new.kind):
        return SignatureChange()
    before, after = _by_name(old), _by_name(new)
    unwrapped = {"*", "**"} & (before.keys() - after.keys())
    added = [name for name, each in after.items() if name not in before and not each.variadic]
    if "*" in before:
        # Callers could always pass these, as part of `*args`.
        added = [name for name in added if after[name].kind != "positional-only"]
    if old.declared or new.declared or unwrapped:
        # One signature isn't the whole truth, so the docstrings must bear the addition out.
        added = [name for name in added if _mentions(new, name) and not _mentions(old, name)]
    elif "**" in before:
        added = [name for name in added if not _mentions(old, name)]
    if old.declared or new.declared:
        # Stubs and docstrings are loose about kinds, order, and the names of positional parameters.
        added = [name for name in added if not after[name].required and after[name].kind != "positional-only"]
        return SignatureChange(tuple(added), tuple(f"added {name}" for name in added))
    if unwrapped == {"*", "**"}:
        return SignatureChange()
    renamed = _renamed_positional_only(before, after)
    added = [name for name in added if name not in renamed.values()]
    details = [f"added {name}" for name in added]
    details += [f"added {after[name]}" for name in ("*", "**") if name in after and name not in before]
    for name, was in before.items():
        now = after.get(renamed.get(name, name))
        if now is None:
            spelt_out = was.variadic and after.keys() - before.keys()
            details += [] if spelt_out else [f"removed {was if was.variadic else name}"]
        elif now.kind != was.kind:
            details.append(f"{name} became {now.kind}")
        elif now.required != was.required:
            details.append(f"{name} became {'required' if now.required else 'optional'}")
    shared = [name for name in _positions(before) if name in _positions(after)]
    if shared != [name for name in _positions(after) if name in shared]:
        details.append("reordered")
    return SignatureChange(tuple(added), tuple(details))


def _mentions(api: Api, name: str) -> bool:
    return bool(re.search(rf"\b{name}\b", api.doc))


def _by_name(api: Api) -> dict[str, Parameter]:
    """What `*args` and `**kwargs` are called means nothing to a caller, and neither do private parameters."""
    stars = {"variadic positional": "*", "variadic keyword": "**"}
    shown = [each for each in api.parameters or () if not each.private and each.name != "self"]
    return {stars.get(each.kind, each.name): each for each in shown}


def _positions(parameters: dict[str, Parameter]) -> list[str]:
    return [name for name, each in parameters.items() if each.kind in _POSITIONAL]


def _renamed_positional_only(before: dict[str, Parameter], after: dict[str, Parameter]) -> dict[str, str]:
    """No caller can pass these by name, so the new name is not a new parameter."""
    pairs = zip(_positions(before), _positions(after), strict=False)
    return {
        was: now for was, now in pairs if was not in after and now not in before and after[now].kind == _POSITIONAL[0]
    }
