"""A blind solve: a model answers each task from its real prompt, with nothing that marks the target.

python benchmarks/blind.py starter --out sheet --sample 20 --model openai/gpt-6-sol

With `--knowledge neighbours`, a prompt holds the Full bundles that the task needs, shuffled among their nearest
neighbours. With `--audit`, the model writes a right answer in a chatty style, and a plausible wrong one.

With no `--model`, the prompts are written as sheets, for a model that has no API. Put its answers in `answers.jsonl`
beside them, and repeat the command to grade them.
"""

import argparse
import json
import random
import sys
from pathlib import Path
from typing import Any

from apigym.agents import load_model
from apigym.envs import Rules
from apigym.envs.prompts import write_prompt
from apigym.errors import ApigymError, InputError
from apigym.experiments.report.statistics import rate
from apigym.grading import Grader
from apigym.records import from_settings, read_text
from apigym.retrieval.conditions import Condition
from apigym.retrieval.knowledge import knowledge_base
from apigym.retrieval.rendering import render
from apigym.sandbox import Sandbox
from apigym.tasks import Selection, Suite, Task, load_suite
from apigym.threads import map_in_order

NEIGHBOURS = 4
REQUESTS = {
    "answer": "Solve the task.",
    "chatty": "Solve the task correctly, in a chatty reply as an assistant would give, with any explanation, drafts, "
    "usage examples, expected output or self-checks that you like.",
    "wrong": "Write a plausible answer that calls the right API, but has one subtle mistake, which breaks something "
    "that the task states.",
}
INSTRUCTIONS = "Answer each task below from its own prompt alone. Run no code, and read nothing else.\n"


def among_neighbours(suite: Suite, task: Task, sandbox: Sandbox, retriever: str | None, seed: int) -> str:
    base = knowledge_base(suite, task.environment, sandbox, retriever=retriever)
    needed = [base.canonical(api) for api in (task.targets[0], *task.lookups)]
    hits = base.search(f"{needed[0].replace('.', ' ')}: {base.summary(needed[0])}", NEIGHBOURS + len(needed))
    apis = needed + [hit.api for hit in hits if hit.api not in needed][:NEIGHBOURS]
    random.Random(f"{seed} {task.id}").shuffle(apis)
    bundles = filter(None, (base.bundle(api, task) for api in apis))
    return "\n\n---\n\n".join(render(bundle, Condition.parse("Full")) for bundle in bundles)


def solve(options: argparse.Namespace) -> None:
    selection = from_settings(Selection, **{name: getattr(options, name) for name in Selection.model_fields})
    sandbox = Sandbox(workers=options.workers)
    suite = load_suite(options.suite, selection, sandbox)
    tasks = selection.apply(suite)
    # Neighbouring tasks often share a target, so even a whole suite is shuffled.
    tasks = random.Random(options.seed).sample(tasks, min(options.sample or len(tasks), len(tasks)))
    fields, answers = ["chatty", "wrong"] if options.audit else ["answer"], options.out / "answers.jsonl"

    def prompt(task: Task) -> str:
        informed = options.knowledge == "neighbours"
        knowledge = among_neighbours(suite, task, sandbox, options.retriever, options.seed) if informed else ""
        return write_prompt(suite, task, Rules(tools=("submit",)), knowledge)

    if not answers.exists():
        if any(options.out.glob("sheet-*.txt")):
            raise InputError(f"{options.out} already holds sheets. Add {answers.name}, or choose another --out.")
        prompts = dict(zip((task.id for task in tasks), map_in_order(prompt, tasks, options.workers), strict=True))
        options.out.mkdir(parents=True, exist_ok=True)
        if not options.model:
            write_sheets(prompts, fields, options.out, options.per_file)
            return
        model = load_model(options.model, options.api_base)

        def ask(task_id: str) -> str:
            replies = {name: model.invoke(f"{prompts[task_id]}\n\n{REQUESTS[name]}").text for name in fields}
            return json.dumps({"task_id": task_id, **replies}) + "\n"

        answers.write_text("".join(map_in_order(ask, prompts, 8)), "utf-8")
    given = {each["task_id"]: each for each in map(json.loads, filter(None, read_text(answers).split("\n")))}
    if missing := [task.id for task in tasks if not set(fields) <= set(given.get(task.id, ()))]:
        raise InputError(f"{answers} lacks {len(missing)} tasks' answers, such as {missing[0]}'s.")
    for name in fields:
        grade(Grader(suite, sandbox), tasks, name, [given[task.id][name] for task in tasks])


def write_sheets(prompts: dict[str, str], fields: list[str], folder: Path, per_file: int) -> None:
    form = json.dumps({"task_id": "...", **{name: REQUESTS[name] for name in fields}})
    entries = [f"\n======== task_id: {task_id} ========\n{prompt}\n" for task_id, prompt in prompts.items()]
    for number, start in enumerate(range(0, len(entries), per_file), 1):
        file = folder / f"sheet-{number:02}.txt"
        opening = f"{INSTRUCTIONS}Write one line of JSON for each: {form}\n"
        file.write_text(opening + "".join(entries[start : start + per_file]), "utf-8")
        print(file)


def grade(grader: Grader, tasks: list[Task], name: str, replies: list[str]) -> None:
    """Print each surprise, and then the pass rates with their 95% intervals, clustered by API."""
    graded = list(zip(tasks, grader.grade_many(zip(tasks, replies, strict=True)), strict=True))
    for task, verdict in graded:
        if verdict.status != ("fail" if name == "wrong" else "pass"):
            print(f"{task.id}: {verdict.label or 'error'}. {verdict.evidence}")
    for change in (None, *sorted({task.change for task in tasks if task.change})):
        part = [each for each in graded if change in (None, each[0].change) and each[1].status != "error"]
        passes = [verdict.status == "pass" for _, verdict in part]
        found = rate(passes, [task.subject or task.id for task, _ in part], len(part))
        interval = f"{found.low or 0:.0%} to {found.high or 1:.0%}"
        stale = sum(verdict.stale for _, verdict in part)
        print(f"{name}, {change or 'all'}: {sum(passes)} of {len(part)} pass ({interval}), and {stale} are stale")


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("suite")
    parser.add_argument("--out", type=Path, required=True, help="The folder for sheet-01.txt and so on.")
    parser.add_argument("--knowledge", choices=["neighbours", "none"], default="neighbours")
    parser.add_argument("--audit", action="store_true", help="Ask for a chatty right answer and a wrong one.")
    parser.add_argument("--model", help="Who answers. By default, sheets are written.")
    parser.add_argument("--api-base")
    parser.add_argument("--sample", type=positive, help="Draw this many of the selected tasks at random.")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--per-file", type=positive, default=10, help="Tasks in a file. Default: 10.")
    parser.add_argument("--retriever", help="What finds the neighbours: hybrid (default), dense or bm25.")
    parser.add_argument("--workers", type=positive, default=Sandbox().workers)
    actions: dict[str, Any] = {"after": "store", "limit": "store", "guessable": argparse.BooleanOptionalAction}
    parser.add_argument("--split", action="append", help="Only this split. The other selection flags work too.")
    for name in (name for name in Selection.model_fields if name != "split"):
        parser.add_argument(f"--{name.replace('_', '-')}", action=actions.get(name, "append"))
    try:
        solve(parser.parse_args())
    except ApigymError as error:
        sys.exit(f"Error: {error}")


if __name__ == "__main__":
    main()
