"""What it costs to use ten tasks of a huge suite.

python benchmarks/selection.py --tasks 50000 --layout one-file
python benchmarks/selection.py --tasks 50000 --layout invented

The suite repeats the tasks of `starter` and `core`. `one-file` has them as JSON Lines. `invented` has an environment, a
release and a YAML file for every ten. Each use runs in a new process, beside the same use of a suite of those ten tasks
alone. The figures are the CPU time and the peak memory of that process, without the sandbox's.
"""

import argparse
import json
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from itertools import cycle, groupby, islice
from pathlib import Path

SELECTED = 10
AGENT = """def agent(episode):
    episode.step('{"name": "search", "arguments": {"query": "split an array"}}')
"""
USES = {
    "tasks --limit 10": "tasks {suite} --limit 10",
    "tasks --task": "tasks {suite} --task t7",
    "tasks --library --limit 10": "tasks {suite} --library numpy --limit 10",
    "tasks --split": "tasks {suite} --split sample",
    "grade": "grade {suite} {suite}/answers.jsonl",
    "run --limit 10": "run {suite} --limit 10 --agent {suite}/agent.py:agent --retriever bm25 --out {out}",
    "make, reset, search, submit": "episode {suite}",
    "BatchReward": "reward {suite}",
}


def write_suite(folder: Path, count: int, layout: str) -> None:
    from apigym.tasks import load_suite
    from apigym.tasks.writing import dump, fields_of, lines

    starter, core = load_suite("starter"), load_suite("core")
    places = {name: fields_of(each) for name, each in (starter.environments | core.environments).items()}
    tasks = [fields_of(task) for task in (*starter.tasks.values(), *core.tasks.values())]
    for part in ("locks", "knowledge"):
        for source in (core, starter):
            shutil.copytree(source.folder / part, folder / part, dirs_exist_ok=True)
    files = {"agent.py": AGENT.encode()}
    if layout == "one-file":
        rows = enumerate(islice(cycle(tasks), count))
        files["tasks/all.jsonl"] = lines(json.dumps(task | {"id": f"t{number}"}) for number, task in rows)
    else:
        real, places = places, {}
        # Writing YAML is slow, so each task is written once, with gaps.
        gaps = {"id": "$ID", "environment": "$PLACE", "origin": "invented"}
        texts = [(task["environment"], dump([task | gaps | {"real_api": task["api"]}]).decode()) for task in tasks]
        numbered = enumerate(islice(cycle(texts), count))
        for (seed, source), group in groupby(numbered, lambda row: (row[0] // SELECTED, row[1][0])):
            name = f"{source}-r{seed}"
            places[name] = json.loads(json.dumps(real[source])) | {"invented_from": source}
            filled = (text.replace("$ID", f"t{number}").replace("$PLACE", name) for number, (_, text) in group)
            files[f"tasks/{len(places):06}.yaml"] = lines(filled)
            release = {"format": 1, "library": real[source]["library"], "changes": []}
            files[f"releases/{name}.json"] = json.dumps(release).encode()
    ids = [f"t{number}" for number in range(count)]
    splits = {"sample": ids[:SELECTED], "test": ids[SELECTED : count // 5], "train": ids[count // 5 :]}
    files |= {f"splits/{name}.txt": lines(members) for name, members in splits.items()}
    answers = zip(ids[:SELECTED], tasks, strict=False)
    files["answers.jsonl"] = lines(json.dumps({"task_id": each, "answer": task["reference"]}) for each, task in answers)
    files["suite.yaml"] = dump({"format": 1, "name": folder.name, "environments": places})
    for name, data in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(data)


def use(words: list[str]) -> None:
    """Do one of the USES, and print what it cost."""
    if words[0] == "episode":
        import gymnasium

        env = gymnasium.make("apigym.envs:NovelAPI-v0", suite=words[1], select={"limit": SELECTED}, retriever="bm25")
        env.reset(seed=0)
        assert "numpy." in env.step('{"name": "search", "arguments": {"query": "split an array"}}')[0]
        assert env.step(f"```python\n{env.get_wrapper_attr('task').reference}\n```")[1] == 1
    elif words[0] == "reward":
        from apigym.envs import BatchReward

        answers = [json.loads(line) for line in Path(words[1], "answers.jsonl").read_text("utf-8").splitlines()]
        rewards = BatchReward(words[1], draws=False)(*zip(*(each.values() for each in answers), strict=True))
        assert rewards == [1] * SELECTED
    else:
        from apigym.cli import main

        sys.argv = ["apigym", *words]
        try:
            main()
        except SystemExit as ending:
            assert not ending.code
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    print(f"\n{time.process_time():.2f} s, {megabytes:.0f} MB")


def in_a_new_process(*arguments: object) -> str:
    """A child's peak memory starts at its parent's, so this process itself does no work."""
    done = subprocess.run([sys.executable, __file__, *map(str, arguments)], capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return done.stdout.strip().rpartition("\n")[2]


def cost(name: str, suite: Path) -> str:
    out = tempfile.mkdtemp(dir=suite.parent)
    return in_a_new_process("--use", *(word.format(suite=suite, out=out) for word in USES[name].split()))


def measure(count: int, layout: str, uses: list[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        huge, ten = Path(scratch, "huge"), Path(scratch, "ten")
        for folder, tasks in ((huge, count), (ten, SELECTED)):
            in_a_new_process("--write", folder, "--tasks", tasks, "--layout", layout)
        files = list(huge.glob("tasks/*"))
        print(f"Files of tasks: {len(files):,}, with {sum(file.stat().st_size for file in files) / 1e6:.0f} MB")
        print(f"First load: {cost('tasks --limit 10', huge)}", flush=True)
        print(f"| Later | {count:,} tasks | Ten tasks |\n|---|---|---|")
        for name in uses:
            # The small suite goes first, so that it pays for anything else that the cache lacks.
            small = cost(name, ten)
            print(f"| {name} | {cost(name, huge)} | {small} |", flush=True)
        if len(files) > 1:
            with files[0].open("a") as file:
                file.write("\n")
            print(f"After an edit to one file: {cost('tasks --limit 10', huge)}")
        forget(huge)


def forget(suite: Path) -> None:
    from apigym.cache import cache_dir, digest

    for file in cache_dir("suite-indexes").glob(f"{digest(str(suite.resolve()))}.*"):
        file.unlink()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--tasks", type=int, default=50_000)
    parser.add_argument("--layout", choices=["one-file", "invented"], default="one-file")
    parser.add_argument("--only", action="append", choices=USES, help="Measure only this use.")
    parser.add_argument("--write", type=Path, help="Only write the suite, to this folder.")
    parser.add_argument("--use", nargs=argparse.REMAINDER, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.use:
        use(options.use)
    elif options.write:
        write_suite(options.write, options.tasks, options.layout)
    else:
        measure(options.tasks, options.layout, options.only or list(USES))


if __name__ == "__main__":
    main()
