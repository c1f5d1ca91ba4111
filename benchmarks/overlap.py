"""How well a run overlaps model calls: episodes a second against a loopback server that takes 1 s to answer.

python benchmarks/overlap.py

The server answers each starter task with its reference, so every episode is graded in full.
"""

import argparse
import json
import multiprocessing
import tempfile
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from apigym.experiments import Experiment, run_experiment
from apigym.tasks import load_suite

LATENCY = 1.0
TASKS = list(load_suite("starter").tasks.values())


class SlowModel(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self) -> None:
        prompt = json.loads(self.rfile.read(int(self.headers["content-length"])))["messages"][0]["content"]
        time.sleep(LATENCY)
        answer = next(task.reference for task in TASKS if task.description.strip() in prompt)
        choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": answer}}
        body = json.dumps({"id": "1", "object": "chat.completion", "model": "slow", "choices": [choice]}).encode()
        self.send_response(200)
        self.send_header("content-type", "application/json")
        self.send_header("content-length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        """Requests aren't logged."""


class Server(ThreadingHTTPServer):
    request_queue_size = 1024


def episodes_a_second(address: str, samples: int, concurrency: int) -> float:
    """From the start of the first episode to the end of the last."""
    experiment = Experiment.model_validate({"suite": "starter", "samples": samples, "arms": [{"model": "slow"}]})
    moments: list[float] = []
    with tempfile.TemporaryDirectory() as out:
        run = run_experiment(
            experiment,
            out,
            api_base=address,
            concurrency=concurrency,
            on_progress=lambda _: moments.append(time.perf_counter()),
        )
    if failed := [episode for episode in run.episodes if episode.status != "pass"]:
        raise SystemExit(f"{len(failed)} episodes didn't pass: {failed[0].evidence}")
    return len(run.episodes) / (moments[-1] - moments[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--concurrency", type=int, default=64)
    parser.add_argument("--samples", type=int, default=64, help="episodes for each of the 30 tasks")
    options = parser.parse_args()
    with Server(("127.0.0.1", 0), SlowModel) as server:
        # In a process of its own, so that it doesn't compete for this interpreter's lock.
        process = multiprocessing.get_context("fork").Process(target=server.serve_forever, daemon=True)
        process.start()
        address = f"http://127.0.0.1:{server.server_port}/v1"
        episodes_a_second(address, 1, options.concurrency)
        rate = episodes_a_second(address, options.samples, options.concurrency)
        process.terminate()
    ideal = options.concurrency / LATENCY
    print(f"{options.samples * len(TASKS)} episodes, {rate:.1f} a second: {rate / ideal:.0%} of the ideal {ideal:g}")


if __name__ == "__main__":
    main()
