"""Tell whether the program or the library is asking, from the stack."""

from __future__ import annotations

from opcode import opmap
from sys import _getframe
from types import FrameType

_GUEST = __package__.rpartition(".")[0] + "."
_STAND_INS = (_GUEST + "invented.", _GUEST + "monitoring.proxies")
# These look things up for their caller.
_CONSOLES_BUILTINS = _GUEST + "jobs.withholding"
_REFLECTIVE_MODULES = frozenset(
    "_frozen_importlib _sitebuiltins importlib inspect operator pkgutil pydoc rlcompleter traceback unittest".split()
)
_FORWARDERS = frozenset({"__dir__", "__get__", "__getattr__", "__getattribute__"})
_REFLECTIVE_NAMES = frozenset({"attrgetter", "getattr", "hasattr", "methodcaller", "vars", "__getattribute__"})
_LOOKUPS = frozenset(
    code for name, code in opmap.items() if name.startswith(("LOAD_ATTR", "LOAD_METHOD", "LOAD_SUPER", "IMPORT_"))
)

real_files: set[str] = set()
"""The parts of the program that see the real release, as an answer does when it is tried on the baseline."""


def program_looks_up(name: str | None) -> bool:
    """Whether the program is looking up the attribute `name`, or with None, a listing of attributes.

    Compiled code has no frame of its own. Its lookups are told by the program being in the middle of a call.
    """
    frame, reflected = _asker(_FORWARDERS)
    if frame is None or not _is_program(frame):
        return frame is None and reflected
    code = frame.f_code
    if reflected or name is None or not _REFLECTIVE_NAMES.isdisjoint(code.co_names):
        return True
    instructions, at = code.co_code, frame.f_lasti
    while at > 0 and not instructions[at]:
        # An instruction's inline cache.
        at -= 2
    return instructions[at] in _LOOKUPS and (name in code.co_names or name in ("__all__", "__dict__"))


def is_kept_to_the_real_release() -> bool:
    """Whether the asker is one of `real_files`. The library is not: it may look a new name up, as pickle does."""
    frame = _asker(_FORWARDERS)[0] if real_files else None
    return frame is not None and frame.f_code.co_filename in real_files


def program_constructs() -> bool:
    """Whether the program is building an instance, directly or through a metaclass or the monitor."""
    frame = _asker(frozenset({"__call__"}), through=(_GUEST,))[0]
    return frame is not None and _is_program(frame)


def _asker(forwarders: frozenset[str], through: tuple[str, ...] = _STAND_INS) -> tuple[FrameType | None, bool]:
    """The first frame that acts for itself, unless it is the guest's, and whether it asked through reflection."""
    frame: FrameType | None = _getframe(1)
    reflected = False
    while frame:
        module = frame.f_globals.get("__name__")
        if module == "__main__":
            return frame, reflected
        # Code that `exec` made has no module, and belongs to whoever runs it.
        if type(module) is str and module != "builtins" and not module.startswith(through):
            if module.startswith(_GUEST) and module != _CONSOLES_BUILTINS:
                break
            if module == _CONSOLES_BUILTINS or module.partition(".")[0] in _REFLECTIVE_MODULES:
                reflected = reflected or frame.f_code.co_name != "_handle_fromlist"
            elif frame.f_code.co_name not in forwarders:
                return frame, reflected
        frame = frame.f_back
    return None, reflected


def _is_program(frame: FrameType) -> bool:
    return frame.f_globals.get("__name__") == "__main__" and frame.f_code.co_filename not in real_files
