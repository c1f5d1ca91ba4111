"""How many requests and episodes a run has under way."""

import threading
import time

from apigym.experiments import Experiment, run_experiment
from model_server import model_server
from starter import TASK

AGENT = """
import threading
started = threading.Barrier(5, timeout=60)
def agent(episode):
    started.wait()
    episode.model.invoke("Hello")
"""


def test_spare_episodes_wait_while_the_model_has_as_many_requests_as_it_may(tmp_path):
    arrived, full = [], threading.Event()

    def script(request):
        arrived.append(full.is_set())
        if len(arrived) == 4:
            time.sleep(0.3)
            full.set()
        full.wait(60)
        return "Hi"

    (tmp_path / "agent.py").write_text(AGENT)
    arm = {"agent": f"{tmp_path}/agent.py:agent", "model": "scripted", "knowledge": "none"}
    plan = Experiment(suite="starter", select={"task": TASK}, samples=5, arms=[arm])
    with model_server(script) as server:
        run = run_experiment(plan, tmp_path / "run", api_base=server.url, concurrency=4)
    assert [episode.usage.calls for episode in run.episodes] == [1] * 5
    assert arrived == [False] * 4 + [True]
