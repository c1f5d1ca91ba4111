"""Which answers may share a process between their runs, and which may have the altered run there too."""

import ast

import pytest

from apigym.grading.execution.screening import is_plain, is_stateless
from apigym.grading.labels.mentions import Names
from apigym.grading.trees import walk

CONTEXT = "import kit\nimport numpy as np\nlevels = kit.LEVELS"
LOGGER = "import logging\nlog = logging.getLogger(__name__)\n"

STATELESS = [
    "import os\nimport time\nresult = levels",
    LOGGER + "logging.basicConfig(level=logging.INFO)\nlog.info('start')",
    "import sys\nprint('start', file=sys.stderr)",
    "from operator import itemgetter, or_",
    "import re\nresult = re.compile('a')",
    "result = getattr(kit, 'clamp', None)",
    "raise TypeError(type(levels).__name__)",
    "def f(rows):\n    found: list = []\n    for row in rows:\n        found.append(row)",
    "total = 0\ntotal += 1",
    "starts = np.zeros(3)\nstarts[1:] = 1",
    "from collections import Counter\nseen = Counter()\nseen.update(levels)",
    "result = levels.copy()\nresult.name = 'a'",
    "from dataclasses import dataclass\n@dataclass\nclass Tally:\n    n: int\ntally = Tally(0)\ntally.n = 1",
]
PLAIN = [
    "import warnings\nwith warnings.catch_warnings():\n    warnings.simplefilter('ignore')",
    "levels.append(0)",
    "levels.append(0)\nlevels = []",
    "levels += [0]",
    "getattr(levels, 'append')(0)",
    "runs = []\nruns = levels\nruns.append(0)",
    "runs = []\nfor runs in [levels]:\n    runs.append(0)",
    "runs = []\n(runs := levels)\nruns.append(0)",
    "runs = []\ndef count(runs):\n    runs.append(0)",
    "runs = []\nmatch levels:\n    case runs:\n        runs.append(0)",
    "runs = [levels]\nruns[0].append(0)",
    "runs = [levels]\nruns[0] += [0]",
    "from kit import RUNS\nRUNS.append(0)\nRUNS = []",
    "from kit import *\nRUNS.append(0)\nRUNS = []",
    "def list():\n    return levels\nruns = list()\nruns.append(0)",
    "from kit import registry as dict\nruns = dict()\nruns[0] = 1",
    "left = 3\nwhile left:\n    left -= 1",
]
NEITHER = [
    "import os\nresult = os.getpid()",
    "import secrets\nsource = secrets",
    "import secrets as kit",
    "import sys\nprint(end=sys.argv)",
    "class Holder:\n    import secrets\nHolder.secrets.token_hex()",
    "from secrets import token_hex",
    "import unknown_package",
    "from operator import attrgetter",
    "import warnings\nwarnings.showwarning = None",
    LOGGER + "log.addFilter(levels.append)",
    "import logging\nlogging.getLogger().addFilter(levels.append)",
    "import logging\nlogging.basicConfig(stream=levels)",
    "getattr(np, 'random')",
    "getattr(kit.clamp, '__class__')",
    "getattr(np, 'ran' + 'dom')",
    "type(kit.clamp)",
    "compile('', '', 'exec')",
    "kit.clamp = None",
    "mine = kit\nmine.clamp = None",
    "mine = [kit]\nmine[0].clamp = None",
    "class Mine:\n    def __new__(cls):\n        return kit\nmine = Mine()\nmine.clamp = None",
    "class Mine:\n    def copy(self):\n        return kit\nmine = Mine().copy()\nmine.clamp = None",
]


@pytest.mark.parametrize("code", [*STATELESS, *PLAIN, *NEITHER])
def test_an_answer_is_sorted(code):
    names = Names(ast.parse(code), CONTEXT, [])
    plain = is_plain(names, frozenset({"kit", "numpy"}))
    assert (plain, plain and is_stateless(names)) == (code not in NEITHER, code in STATELESS)


def test_the_quick_walk_misses_only_contexts():
    tree = ast.parse("\n".join([*STATELESS, *PLAIN, *NEITHER, "global a\n{**a, 1: f'{b!r:>{c}}'}"]))
    assert walk(tree) == [node for node in ast.walk(tree) if not isinstance(node, ast.expr_context)]
