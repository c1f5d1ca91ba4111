"""Discovery in compiled libraries, and in those that put an object in their module's place."""

import pytest

from apigym.tasks import discover
from tiny import write_wheel

# What an extension leaves behind: modules that no file stands for, and objects that don't know where they are.
EXTENSION = """
import sys, types

def make(name, source, claimed):
    module = types.ModuleType(name)
    exec(source, vars(module))
    for value in vars(module).values():
        if isinstance(value, type):
            value.__module__ = claimed
    return module

shapes = make("shapes", 'class Ring:\\n    "A ring."\\n    def girth(self):\\n        "Its length."', "builtins")
shapes.flat = make("flat", 'class Disc:\\n    "A disc."', "flat")
solids = sys.modules[f"{__name__}.solids"] = make(f"{__name__}.solids", 'def cube():\\n    "A cube."', "")
"""
STUB = 'class Ring:\n    def width(self) -> int:\n        """How far it is across."""\n'

STAND_INS = {
    "a table that raises KeyError": """
class Lazy(types.ModuleType):
    def __getattr__(self, name):
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(importlib.import_module({"saw": "shed._tools"}[name]), name)
lazy = Lazy(__name__)
lazy.__path__, lazy.__all__ = __path__, ["saw"]
""",
    "an object that lists nothing": """
class Lazy:
    __slots__ = ()
    def __getattr__(self, name, held=globals()):
        if name == "saw":
            return importlib.import_module("shed._tools").saw
        if name not in held:
            raise AttributeError(name)
        return held[name]
lazy = Lazy()
""",
    "a property": """
class Lazy(types.ModuleType):
    saw = property(lambda self: importlib.import_module("shed._tools").saw)
lazy = sys.modules[__name__]
lazy.__class__ = Lazy
""",
}


def paths(found):
    return {each.api for each in found.novel}


def test_y_py_shows_its_classes_and_their_methods():
    found = discover("y-py", new="0.6.2", whole=True, python="3.11", sdist=False)
    assert sum(each.kind == "class" for each in found.changes if each.skipped != "private") == 13
    assert {"y_py.YDoc", "y_py.YText.insert", "y_py.apply_update"} <= paths(found)


def test_submodules_that_an_extension_makes_are_read_and_compared(tmp_path):
    def wheel(version, extension):
        files = {"geo/__init__.py": "from ._core import shapes, solids", "geo/_core.py": extension}
        return str(write_wheel(tmp_path, "geo", version, files | {"geo/shapes.pyi": STUB}))

    old = wheel("1", EXTENSION)
    expected = {"geo.shapes.Ring", "geo.shapes.Ring.girth", "geo.shapes.flat.Disc", "geo.solids.cube"}
    assert paths(discover(old)) == expected
    new = wheel("2", EXTENSION + "shapes.Ring.width = lambda self: 2\n")
    assert paths(discover(new, old=old)) == {"geo.shapes.Ring.width"}


@pytest.mark.parametrize("source", STAND_INS.values(), ids=STAND_INS)
def test_a_module_that_replaces_itself_is_read(tmp_path, source):
    def wheel(version, name):
        files = {
            "shed/__init__.py": f"import importlib, sys, types\n{source}sys.modules[__name__] = lazy\n",
            "shed/_tools.py": f'def {name}():\n    """Tool {version}."""\n',
            "shed/bench.py": 'def clamp():\n    """Hold."""\n',
        }
        files["shed/__init__.py"] = files["shed/__init__.py"].replace("saw", name)
        return str(write_wheel(tmp_path, "shed", version, files))

    assert paths(discover(wheel("2", "saw"))) == {"shed.saw", "shed.bench.clamp"}
    assert paths(discover(wheel("2", "saw"), old=wheel("1", "axe"))) == {"shed.saw"}


def test_a_listed_name_that_will_not_load_is_reported(tmp_path):
    source = "__all__ = ['drill']\ndef __getattr__(name):\n    if name == 'drill':\n        import absent_motor\n"
    found = discover(str(write_wheel(tmp_path, "shed", source=source + "    raise AttributeError(name)\n")))
    assert found.comparison.new_failures == {"shed.drill": "ModuleNotFoundError: No module named 'absent_motor'"}


def test_one_deprecated_parameter_does_not_retire_its_function(tmp_path):
    source = """
def _warn_deprecated(value): ...

def sand(grit=None):
    "Smooth."
    _warn_deprecated(grit)

def plane(depth=None):
    "Shave.\\n\\n.. deprecated:: 2.0\\n    ``depth`` is ignored."

def rasp():
    "File."
    _warn_deprecated("rasp")
"""
    assert paths(discover(str(write_wheel(tmp_path, "shed", source=source)))) == {"shed.sand", "shed.plane"}
