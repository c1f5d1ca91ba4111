"""How well, and how fast, each retriever finds a task's target from the task's own text.

python benchmarks/recall.py core --split test
python benchmarks/recall.py core --split train --scope novel --fit
python benchmarks/recall.py core --parameters

Intervals are 95%, clustered by API. `--fit` prints the weights of `hybrid` that make the targets likeliest.
"""

import argparse
import statistics
import time
from collections import defaultdict

import numpy as np
from scipy import optimize, special

from apigym.errors import ApigymError
from apigym.experiments.report.statistics import Estimate, difference, rate
from apigym.retrieval.hybrid import WEIGHTS, Hybrid
from apigym.retrieval.knowledge import SCOPES, KnowledgeBase, knowledge_base
from apigym.retrieval.scoring import target_rank
from apigym.sandbox import Sandbox
from apigym.tasks import Selection, Task, load_suite

PENALTY = 1.0

Searches = list[tuple[KnowledgeBase, Task]]


def percent(estimate: Estimate) -> str:
    low, high = estimate.low, estimate.high
    interval = "" if low is None or high is None else f" ({100 * low:.0f} to {100 * high:.0f})"
    return f"{estimate.value:.0%}{interval}"


def milliseconds(base: KnowledgeBase, task: Task) -> float:
    start = time.perf_counter()
    base.search(task.query)
    return 1000 * (time.perf_counter() - start)


def report(scope: str, searches: dict[str, Searches]) -> None:
    found = {}
    for retriever, pairs in searches.items():
        apis = [task.targets[0] for _, task in pairs]
        ranks = np.array([target_rank(*pair) or np.inf for pair in pairs])
        times = [milliseconds(*pair) for pair in pairs]
        found[retriever] = (ranks <= 5).astype(float)
        cells = [percent(rate(ranks <= k, apis, len(apis))) for k in (1, 5, 10)]
        cells += [f"{np.mean(1 / ranks):.2f}", f"{statistics.median(times):.1f}", f"{max(times):.1f}"]
        print(f"| {scope} | {retriever} | {' | '.join(cells)} |", flush=True)
    if {"hybrid", "chunks"} <= found.keys():
        print(f"| {scope} | the gain | | {percent(difference(found['hybrid'] - found['chunks'], apis))} | | | | |")


def report_parameters(scope: str, bases: set[KnowledgeBase]) -> None:
    """Search for the name of each new parameter. Where several APIs gained it, any of them is a hit."""
    found = []
    for base in bases:
        gained = defaultdict(set)
        for entry in base.entries:
            for name in entry.change.parameters if entry.change else ():
                gained[name].add(entry.api)
        for name, apis in gained.items():
            found.append(any(apis & {hit.api, *hit.twins} for hit in base.search(name)))
    print(f"{scope}: {sum(found)} of {len(found)} new parameters find their API in the top 5.")


def fit(pairs: Searches, embedder: str | None) -> dict[str, float]:
    """A softmax over each index, with an L2 penalty."""
    retrievers, cases = {}, []
    for base, task in pairs:
        if base not in retrievers:
            retrievers[base] = [entry.api for entry in base.entries], Hybrid(base.entries, embedder)
        apis, retriever = retrievers[base]
        signals = retriever.signals(task.query)
        is_target = np.isin(apis, [base.canonical(api) for api in task.targets])
        cases.append((np.column_stack([signals[name] for name in WEIGHTS]), is_target))

    def loss(weights: np.ndarray) -> float:
        scored = ((signals @ weights, is_target) for signals, is_target in cases)
        surprise = sum(special.logsumexp(scores) - special.logsumexp(scores[is_target]) for scores, is_target in scored)
        return float(surprise + PENALTY * weights @ weights)

    return dict(
        zip(WEIGHTS, optimize.minimize(loss, list(WEIGHTS.values()), tol=0.01).x.round(2).tolist(), strict=True)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("suite")
    parser.add_argument("--split", nargs="+", default=[])
    parser.add_argument("--library", nargs="+", default=[])
    parser.add_argument("--scope", nargs="+", choices=SCOPES, default=SCOPES)
    parser.add_argument("--retriever", nargs="+", default=["chunks", "hybrid"])
    parser.add_argument("--embedder")
    parser.add_argument("--fit", action="store_true")
    parser.add_argument("--parameters", action="store_true", help="Search for the names of new parameters instead.")
    options = parser.parse_args()
    try:
        suite = load_suite(options.suite, {"library": options.library})
        tasks = [task for task in Selection(split=options.split, library=options.library).apply(suite) if task.targets]
        if not tasks:
            parser.error("none of these tasks has a target")

        def searches(scope: str, retriever: str) -> Searches:
            settings = (Sandbox(), scope, retriever, options.embedder)
            return [(knowledge_base(suite, task.environment, *settings), task) for task in tasks]

        if not (options.fit or options.parameters):
            print("| Scope | Retriever | hit@1 | hit@5 | hit@10 | MRR | Median ms | Most ms |\n|---|---|" + "--:|" * 6)
        for scope in options.scope:
            if options.fit:
                print(scope, fit(searches(scope, "hybrid"), options.embedder))
            elif options.parameters:
                report_parameters(scope, {base for base, _ in searches(scope, "hybrid")})
            else:
                report(scope, {retriever: searches(scope, retriever) for retriever in options.retriever})
    except ApigymError as error:
        parser.exit(2, f"{error}\n")


if __name__ == "__main__":
    main()
