"""Write the sheet for a blind solve: each task's id and its real prompt, with nothing that marks the target.

python benchmarks/blind.py starter --out sheet --sample 20
apigym grade starter answers.jsonl

With `--knowledge neighbours`, a prompt holds the target's Full bundle, shuffled among its four nearest neighbours.
"""

import argparse
import random
import sys
from pathlib import Path

from apigym.envs import Rules
from apigym.envs.prompts import write_prompt
from apigym.errors import ApigymError, InputError
from apigym.records import from_settings
from apigym.retrieval.conditions import Condition
from apigym.retrieval.knowledge import knowledge_base
from apigym.retrieval.rendering import render
from apigym.sandbox import Sandbox
from apigym.tasks import Selection, Suite, Task, load_suite
from apigym.threads import map_in_order

NEIGHBOURS = 4
INSTRUCTIONS = """\
Solve each task below from its own prompt alone. Run no code, and read nothing else.
Write one line of JSON for each: {"task_id": "...", "answer": "the new lines of Python"}
"""


def among_neighbours(suite: Suite, task: Task, sandbox: Sandbox, retriever: str | None, seed: int) -> str:
    base = knowledge_base(suite, task.environment, sandbox, retriever=retriever)
    target = base.canonical(task.targets[0])
    hits = base.search(f"{target.replace('.', ' ')}: {base.summary(target)}", NEIGHBOURS + 1)
    apis = [target, *[hit.api for hit in hits if hit.api != target][:NEIGHBOURS]]
    random.Random(f"{seed} {task.id}").shuffle(apis)
    bundles = filter(None, (base.bundle(api, task) for api in apis))
    return "\n\n---\n\n".join(render(bundle, Condition.parse("Full")) for bundle in bundles)


def write_sheet(options: argparse.Namespace) -> None:
    selection = from_settings(Selection, **{name: getattr(options, name) for name in Selection.model_fields})
    sandbox = Sandbox(workers=options.workers)
    suite = load_suite(options.suite, selection, sandbox)
    tasks = selection.apply(suite)
    # Neighbouring tasks often share a target, so even a whole suite is shuffled.
    tasks = random.Random(options.seed).sample(tasks, min(options.sample or len(tasks), len(tasks)))
    if any(options.out.glob("sheet-*.txt")):
        raise InputError(f"{options.out} already holds a sheet. Choose another --out.")

    def entry(task: Task) -> str:
        informed = options.knowledge == "neighbours"
        knowledge = among_neighbours(suite, task, sandbox, options.retriever, options.seed) if informed else ""
        prompt = write_prompt(suite, task, Rules(tools=("submit",)), knowledge)
        return f"\n======== task_id: {task.id} ========\n{prompt}\n"

    entries = list(map_in_order(entry, tasks, options.workers))
    options.out.mkdir(parents=True, exist_ok=True)
    for number, start in enumerate(range(0, len(entries), options.per_file), 1):
        file = options.out / f"sheet-{number:02}.txt"
        file.write_text(INSTRUCTIONS + "".join(entries[start : start + options.per_file]), "utf-8")
        print(file)


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("suite")
    parser.add_argument("--out", type=Path, required=True, help="The folder for sheet-01.txt and so on.")
    parser.add_argument("--knowledge", choices=["neighbours", "none"], default="neighbours")
    parser.add_argument("--sample", type=positive, help="Draw this many of the selected tasks at random.")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--per-file", type=positive, default=10, help="Tasks in a file. Default: 10.")
    parser.add_argument("--retriever", help="What finds the neighbours: hybrid (default), dense or bm25.")
    parser.add_argument("--workers", type=positive, default=Sandbox().workers)
    for name in Selection.model_fields:
        parser.add_argument(f"--{name.replace('_', '-')}", action="store" if name in ("after", "limit") else "append")
    try:
        write_sheet(parser.parse_args())
    except ApigymError as error:
        sys.exit(f"Error: {error}")


if __name__ == "__main__":
    main()
