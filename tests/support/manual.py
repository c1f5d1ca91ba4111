"""The README and the docs, and the snippets in them."""

import json
import re
import subprocess
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
# The other two show signatures and forms of usage, which can't be run.
WRITTEN = [page for page in PAGES if page not in (ROOT / "docs/api.md", ROOT / "docs/commands.md")]
PROGRAMS = ("apigym", "inspect", "make", "pip", "python", "vf-eval")


def name_of(page):
    """Such as `agents` and `guides/agents`."""
    return page.relative_to(ROOT).with_suffix("").as_posix().removeprefix("docs/")


def blocks(text):
    """The language and the content of each fenced block."""
    return [found[1:] for found in re.findall(r"^(`{3,})(\w*)\n(.*?)^\1$", text, re.DOTALL | re.MULTILINE)]


def snippets(text, *languages):
    return [content for language, content in blocks(text) if language in languages]


@cache
def commands(text):
    """The arguments of each command in the shell blocks, as bash expands them, and in any MCP settings."""
    recorders = "".join(f"{name}() {{ printf '%s\\0' {name} \"$@\"; printf '\\1'; }}\n" for name in PROGRAMS)
    # With no PATH, no program can be started.
    script = "\n".join(["set -eu; PATH=", recorders, *snippets(text, "sh", "bash")])
    printed = subprocess.run(["bash", "-c", script], capture_output=True, text=True, env={"HOME": "home"})
    assert printed.returncode == 0, printed.stderr
    servers = [each for found in snippets(text, "json") for each in json.loads(found)["mcpServers"].values()]
    lines = [line.split("\0")[:-1] for line in printed.stdout.split("\1")[:-1]]
    return [*lines, *([server["command"], *server["args"]] for server in servers)]
