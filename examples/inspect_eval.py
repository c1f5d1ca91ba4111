"""Evaluate a model on three tasks with Inspect: python examples/inspect_eval.py openai/gpt-6-sol"""

import sys

import inspect_ai

(log,) = inspect_ai.eval(
    "apigym/novel_api",
    task_args={"suite": "starter", "library": "numpy", "retriever": "bm25"},
    model=sys.argv[1],
    limit=3,
)
for sample in log.samples:
    print(sample.id, sample.scores["verdict"].explanation)
