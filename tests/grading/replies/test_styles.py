"""Every shipped reference, dressed in the ways that models present an answer, is read as that reference."""

import ast
import textwrap
from functools import cache

import pytest

from apigym.grading.kinds.registry import read_reply
from apigym.tasks import load_suite

# CODE is the reference, TRIAL uses it, DATA replaces the inputs, and WRONG is another attempt. A line of one of these
# words gets that code at its own indentation.
STYLES = {
    "plain": "CODE",
    "whole program": "```python\nCONTEXT\nCODE\n```",
    "context in its own block": "Given:\n```python\nCONTEXT\n```\nwe continue with:\n```python\nCODE\n```",
    "usage block": "```python\nCODE\n```\n\n**Example usage:**\n\n```python\nDATA\nTRIAL\n```",
    "usage comment": "```python\nCODE\n\n# Example usage\nDATA\nTRIAL\n```",
    "main guard": '```python\nCODE\n\nif __name__ == "__main__":\n    DATA\n    TRIAL\n```',
    "all under the guard": '```python\nCONTEXT\nif __name__ == "__main__":\n    CODE\n```',
    "demo function": "```python\nCODE\n```\nTo try it:\n```python\ndef demo():\n    TRIAL\ndemo()\n```",
    "tests": "```python\nCODE\n\nimport pytest\n\ndef test_it():\n    TRIAL\n\npytest.main()\n```",
    "session": "```python\nCODE\n```\n```pycon\n>>> print(other)\n[1 2]\n```",
    "session in the block": "```python\nCODE\n\n>>> print(other)\n[1 2]\n```",
    "signature first": "It takes\n```python\nlib.thing(x, /, *, axis=0) -> tuple\n```\nso:\n```python\nCODE\n```",
    "stub first": "It is\n```python\ndef thing(x, *, axis=0): ...\n```\nso:\n```python\nCODE\n```",
    "call shape first": "The form is\n```python\nlib.thing(first, option=None)\n```\nHere:\n```python\nCODE\n```",
    "install first": "```bash\npip install -U lib\n```\n```python\nCODE\n```\n```text\nok\n```",
    "draft": "```python\nWRONG\n```\nWait, that's not right. Let me fix it:\n```python\nCODE\n```",
    "whole draft": "```python\nCONTEXT\nWRONG\n```\nCorrected:\n```python\nCONTEXT\nCODE\n```",
    "old way first": "In older releases you had to write:\n```python\nWRONG\n```\nNow it is:\n```python\nCODE\n```",
    "old way last": "```python\nCODE\n```\nOn older versions, use this instead:\n```python\nWRONG\n```",
    "alternative": "```python\nCODE\n```\n### Alternative\nThis also does it.\n```python\nWRONG\n```",
    "also works": "```python\nCODE\n```\nThis also works:\n```python\nWRONG\n```",
    "why not": "```python\nCODE\n```\n#### Why not the other call?\nIt sees other data:\n```python\nWRONG\n```",
    "note": "```python\nCODE\n```\n**Note:** it is easy to slip here:\n```python\nWRONG\n```",
    "crossed out": "```python\nCODE\n\n# ❌ raises\nWRONG\n```",
    "formula": "We want\n```\nresult[row] = left[row] + right[row]\n```\nwhich is:\n```python\nCODE\n```",
    "banner": "```python\nCODE\n\n# ----------\n# Let's see it in action\n# ----------\nTRIAL\n```",
    "sketch last": "```python\nCODE\n```\nIn a real app:\n```python\nif other:\n    return 406\n```",
    "said twice": "```python\nCODE\n```\nPutting it all together:\n```python\nCONTEXT\nCODE\n```",
    "numbered": "1. Write:\n\n   ```python\n   CODE\n   ```\n2. Check it:\n\n   ```python\n   assert other\n   ```",
    "quoted": "> ```python\n> CODE\n> ```",
    "reasoning": "[THINK]\n```python\nWRONG\n```\n[/THINK]```python\nCODE\n```",
    "cut off in the example": "```python\nCODE\n```\nFor example:\n```python\nprint(other[0",
}


@cache
def tasks():
    return [task for suite in ("starter", "core") for task in load_suite(suite).tasks.values()]


def spoilt(code):
    class Spoil(ast.NodeTransformer):
        def visit_Call(self, node):
            node.keywords.append(ast.keyword("mistake", ast.Constant(True)))
            return self.generic_visit(node)

    return ast.unparse(Spoil().visit(ast.parse(code)))


def dressed(style, task):
    *steps, value = ast.parse(task.observe).body
    parts = {
        "CODE": task.reference,
        "CONTEXT": task.context,
        "DATA": next((each.given for each in task.scenarios if each.given), "pass"),
        "TRIAL": "\n".join([*map(ast.unparse, steps), f"print({ast.unparse(value)})"]),
        "WRONG": spoilt(task.reference),
    }
    lines = []
    for line in style.split("\n"):
        word = line.lstrip("> ")
        margin = line.removesuffix(word)
        lines.append(textwrap.indent(parts[word].strip(), margin, lambda _: True) if word in parts else line)
    return "\n".join(lines)


def work(body):
    for node in body:
        if isinstance(node, ast.If) and "__main__" in ast.unparse(node.test):
            yield from work(node.body)
        elif not isinstance(node, ast.Pass | ast.Import | ast.ImportFrom):
            # A margin also moves the lines of a string.
            yield " ".join(ast.unparse(node).replace("\\n", " ").replace("> ", "").split())


def misread(style, chosen):
    return [
        task.id
        for task in chosen
        if [*work(read_reply(task, dressed(STYLES[style], task)).tree.body)] != [*work(ast.parse(task.reference).body)]
    ]


@pytest.mark.parametrize("style", STYLES)
def test_on_a_sample_of_tasks(style):
    assert not misread(style, tasks()[list(STYLES).index(style) :: 30])


@pytest.mark.slow
@pytest.mark.parametrize("style", STYLES)
def test_on_every_task(style):
    assert not misread(style, tasks())
