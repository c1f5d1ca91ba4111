"""The writer's updates, against a scripted server."""

import uuid

from apigym.agents import load_model
from apigym.experiments.building import Writer, build_changed_suite
from apigym.generation.reasons import Reason
from apigym.tasks import load_suite
from model_server import in_turn, model_server


def writer(server, repairs):
    """Replies are cached by the model's name, so each test has a model of its own."""
    return Writer(load_model(f"openai/scripted-{uuid.uuid4().hex[:8]}", server.url), repairs)


def block(code):
    return f"```python\n{code}\n```"


def test_the_writer_is_asked_only_where_no_rule_holds_and_its_update_is_proven(loom, tmp_path):
    replies = [
        "result = [5.0, 10.0, 20.0]",
        "result = loom.shrink(threads, share=5)",
        "result = loom.shrink([10, 20, 40], share=0.5)",
        "import loom\nthreads = [10, 20, 40]\nresult = loom.shrink(threads, share=0.5)",
    ]
    with model_server(in_turn(*map(block, replies))) as server:
        settings = {"writer": writer(server, 3), "apis": ["loom.shrink", "loom.stretch"], "per_api": 1}
        funnel = build_changed_suite(loom, tmp_path, **settings)
        assert build_changed_suite(loom, tmp_path, **settings) == funnel and len(server.requests) == 4
    assert "unexpected keyword argument 'percent'" in server.requests[0]["messages"][0]["content"]
    feedback = [each["messages"][-1]["content"] for each in server.requests[1:]]
    reasons = ["`result =` with a call", "wrong value", "No other input shows"]
    assert all(reason in text for reason, text in zip(reasons, feedback, strict=True))
    assert [(each.updated, each.made_by) for each in funnel.pairs] == [
        ("loom.shrink(threads, share=0.5)", "writer"),
        ("loom.stretch(threads, scale=2)", "rule"),
    ]
    assert {task.origin for task in load_suite(tmp_path).tasks.values() if task.api == "loom.shrink"} == {"written"}


def test_a_writer_that_never_gets_it_right_makes_no_task(loom, tmp_path):
    with model_server(in_turn("I don't know (sorry.", block("result = sorted(threads)"))) as server:
        funnel = build_changed_suite(loom, tmp_path, writer=writer(server, 1), apis=["loom.fray"])
    assert (funnel.tasks, funnel.dropped, len(server.requests)) == (0, {Reason.NO_UPDATE: 1}, 2)
    assert not (tmp_path / "suite.yaml").exists()
