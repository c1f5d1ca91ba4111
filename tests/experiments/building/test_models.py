"""The writer and the model gates, against a scripted server."""

import shutil
import uuid

import pytest

from apigym import Fault, InputError
from apigym.agents import load_model
from apigym.agents.models.replies import remembering
from apigym.experiments import Experiment, run_experiment
from apigym.experiments.building import NOVEL_FOR, Writer, build_suite, record_gate
from apigym.generation.reasons import Reason
from apigym.sandbox import Sandbox
from apigym.tasks import load_suite
from inline import apigym
from model_server import Failure, in_turn, model_server

TASK = """\
**Description:** {description}

Context:
```python
import kiln
label = "jug"
```
### Reference
```python
result = {call}
```
Scenario 1:
```python
label = "bowl"
```
"""
GOOD = TASK.format(description="Put a star on each side of `label`, in `result`.", call="kiln.glaze(label)")
EXAMPLE = "```python\nimport kiln\nprint(kiln.glaze('a vase'))\n```"
PROSE = "It puts one star in front of the text and one behind it, and returns the new text that this makes."


@pytest.fixture
def name():
    """Replies are cached by the model's name, so each test has a model of its own."""
    return f"openai/scripted-{uuid.uuid4().hex[:8]}"


def writer_script(tasks, examples=(EXAMPLE,)):
    scripts = {"programming task": in_turn(*tasks), "typical use": in_turn(*examples), "Explain": in_turn(PROSE)}
    return lambda request: next(
        script(request) for words, script in scripts.items() if words in request["messages"][0]["content"]
    )


def feedback(server):
    return [each["messages"][-1]["content"] for each in server.requests if len(each["messages"]) > 1]


def test_the_writer_fills_gaps_and_mends_its_task_and_a_rebuild_asks_nothing(kiln, name, tmp_path):
    tasks = [GOOD.replace("Put a star on", "Use glaze on"), GOOD.replace("(label)", "(label, 2)"), GOOD]
    with model_server(writer_script(tasks, ["```python\nimport kiln\nkiln.motto()\n```", EXAMPLE])) as server:
        options = {"writer": Writer(load_model(name, server.url)), "apis": ["kiln.glaze"], "per_api": 1}
        funnel = build_suite(kiln, tmp_path, **options)
        asked = len(server.requests)
        assert build_suite(kiln, tmp_path, **options) == funnel and len(server.requests) == asked
    reasons = ["never calls kiln.glaze", "gives away the target's name", "TypeError"]
    assert all(reason in text for reason, text in zip(reasons, feedback(server), strict=True))
    suite = load_suite(tmp_path)
    [knowledge] = suite.knowledge
    assert (knowledge.examples, knowledge.mechanism) == (("import kiln\nprint(kiln.glaze('a vase'))\n",), PROSE)
    written, mined = suite.tasks.values()
    assert (written.origin, written.scenarios[0].given) == ("written", 'label = "bowl"\n')
    assert mined.origin == "mined" and "a vase" in mined.context


@pytest.mark.parametrize(
    ("api", "reply", "reason"),
    [
        ("peaks", "I can't.", Reason.UNREADABLE),
        ("peaks", None, Reason.UNREADABLE),
        ("peaks", {"content": GOOD, "finish_reason": "length"}, Reason.CUT_OFF),
        ("peaks", GOOD.replace("(label)", "(label"), Reason.UNREADABLE),
        ("peaks", GOOD + "Observe:\n```python\nx = 1\n```", Reason.UNREADABLE),
        ("spread", GOOD.replace("glaze(label)", "spread([len(label), 1])"), Reason.PARAMETER_UNUSED),
        ("glaze", GOOD.replace("kiln.glaze(label)", "[kiln.glaze(label), label][1]"), Reason.DECOY),
        ("glaze", GOOD.replace("kiln.glaze(label)", "kiln.glaze(label).strip('*')"), Reason.ECHO),
    ],
)
def test_a_writer_that_fails_costs_only_its_repairs(kiln, name, tmp_path, api, reply, reason):
    with model_server(writer_script([reply or {"content": None}])) as server:
        writer = Writer(load_model(name, server.url, max_tokens=512), repairs=1)
        funnel = build_suite(kiln, tmp_path, writer=writer, mine=False, apis=[f"kiln.{api}"], per_api=1)
    assert (funnel.dropped, len(feedback(server))) == ({reason: 1}, 1)


def test_a_written_task_without_scenarios_gets_mined_ones(kiln, name, tmp_path):
    with model_server(writer_script([GOOD.partition("Scenario 1")[0]])) as server:
        build_suite(
            kiln, tmp_path, writer=Writer(load_model(name, server.url)), mine=False, apis=["kiln.glaze"], per_api=1
        )
    [task] = load_suite(tmp_path).tasks.values()
    assert task.scenarios


def answering(suite, knows, learns):
    """A model that solves the tasks of `knows` at its last try, and those of `learns` only with documentation."""
    tries = []

    def script(request):
        prompt = request["messages"][0]["content"]
        task = next(each for each in suite.tasks.values() if each.description.strip() in prompt)
        tries.append(task.id)
        informed = task.api in prompt
        solves = task.api in learns if informed else task.api in knows and tries.count(task.id) == 3
        return f"```python\n{task.reference if solves else 'result = 0'}\n```"

    return script


def test_the_gates_record_lists_in_an_existing_suite_that_a_run_can_select(built, name, tmp_path):
    ids = {task.api: task.id for task in built[0].tasks.values()}
    easy, learnt, beyond = (ids[f"kiln.{api}"] for api in ("peaks", "spread", "quantile"))
    short = name.replace("/", "-")
    with model_server(answering(built[0], knows={"kiln.peaks"}, learns={"kiln.peaks", "kiln.spread"})) as server:
        chosen = [word for each in (easy, learnt, beyond) for word in ("--task", each)]
        models = ["--novel-for", name, "--solver", name, "--api-base", server.url]
        result = apigym("verify", built[0].folder, *chosen, *models, "--out", tmp_path / "copy")
        assert result.code == 0 and f"2 of 3 tasks are novel for {name}" in result.err
        assert {each["temperature"] for each in server.requests} == {0.8}
        splits = load_suite(tmp_path / "copy").splits
        assert (splits[f"novel-for-{short}"], splits[f"solved-by-{short}"]) == ({learnt, beyond}, {easy, learnt})
        assert set(load_suite(built[0].folder).splits) == {"train", "test"}

        select = {"split": [f"novel-for-{short}", f"solved-by-{short}"]}
        plan = Experiment(suite=str(tmp_path / "copy"), select=select, arms=[{"model": name}])
        run = run_experiment(plan, tmp_path / "run", api_base=server.url)
    assert [(each.task_id, each.status) for each in run.episodes] == [(learnt, "pass")]


def test_a_provider_s_fault_makes_no_task_novel_and_a_second_list_adds_to_the_first(built, name, tmp_path):
    suite = load_suite(shutil.copytree(built[0].folder, tmp_path / "suite"))
    first, second, *_ = suite.tasks.values()
    with model_server(in_turn("result = 0", Failure(500), "result = 0")) as server:
        model = load_model(name, server.url, retries=0)
        with pytest.raises(Fault, match="got no verdict"):
            record_gate(NOVEL_FOR, model, suite, [first], Sandbox())
        assert NOVEL_FOR.split(model) not in load_suite(suite.folder).splits
        for task in (first, second):
            record_gate(NOVEL_FOR, model, suite, [task], Sandbox())
    assert len(server.requests) == 7
    assert load_suite(suite.folder).splits[NOVEL_FOR.split(model)] == {first.id, second.id}


def test_two_servers_that_use_one_name_share_no_replies(name):
    for text in ("one", "two"):
        with model_server(in_turn(text)) as server:
            assert remembering(load_model(name, server.url), draw=0).invoke("Say it.").text == text


def test_a_shipped_suite_is_never_written_to():
    with pytest.raises(InputError, match="Give --out FOLDER"):
        record_gate(NOVEL_FOR, None, load_suite("starter"), [], Sandbox())
