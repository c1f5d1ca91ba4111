"""Make the suite that docs/results.md trains on: mined tasks that are short enough for a small model on a CPU.

apigym build more-itertools --old 3.0.0 --new 11.2.1 --no-dates --out mined
apigym build shapely --old 2.0.2 --new 2.2.0 --no-dates --out mined
python benchmarks/adaptation.py mined

The last command replaces the suite's splits. Hard tasks are in none of them.
"""

import argparse
import random
from collections import defaultdict

from apigym.experiments.building.splits import split_by_api, write_splits
from apigym.tasks import load_suite

TEST_SHARE, MEMORY = 0.39, 16


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("suite")
    suite, draw = load_suite(parser.parse_args().suite), random.Random(0)
    short = [task for task in suite.tasks.values() if task.difficulty != "hard"]
    splits = split_by_api([task for task in short if task.environment != "shapely"], TEST_SHARE)
    by_api = defaultdict(list)
    for task_id in splits["train"]:
        by_api[suite.tasks[task_id].api].append(task_id)
    splits["memory"] = draw.sample([draw.choice(ids) for ids in by_api.values() if len(ids) > 1], MEMORY)
    splits["train"] = [task_id for task_id in splits["train"] if task_id not in splits["memory"]]
    splits["held-out-library"] = [task.id for task in short if task.environment == "shapely"]
    write_splits(suite.folder, splits)
    for name, ids in splits.items():
        print(f"{name}: {len(ids)} tasks on {len({suite.tasks[task_id].api for task_id in ids})} APIs")


if __name__ == "__main__":
    main()
