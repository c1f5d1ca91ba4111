"""The adapters in verl's own classes. test_verl.py runs this file in an environment that has verl."""

import asyncio
import sys
import threading
from pathlib import Path

import numpy as np
import pytest
import ray
import torch
import yaml
from omegaconf import OmegaConf
from verl import DataProto
from verl.experimental.agent_loop import AgentLoopWorker
from verl.trainer import main_ppo
from verl.utils.dataset.rl_dataset import collate_fn

from apigym import Fault
from apigym.envs import NovelAPIEnv
from apigym.grading import Grader
from apigym.training import export
from manual import ROOT, commands
from starter import call
from tiny_model import CHAT_TEMPLATE, write_model
from toy import fenced, reference, write_toy
from verl_stand_ins import ABORT, Queue, Training, log_prob

TEMPLATE = (
    "{% if tools %}<|im_start|>system\n{{ tools | tojson }}<|im_end|>\n{% endif %}{{ motto }}"
    + CHAT_TEMPLATE.replace(
        "{{ message.content }}",
        "{{ message.content }}{% for each in message.tool_calls or [] %}"
        "<tool_call>{{ each.function | tojson }}</tool_call>{% endfor %}",
    )
)
MORE = [
    {"id": "drawn", "generator": "data = [rng.randint(10, 99) for _ in range(5)]"},
    {"id": "broken", "reference": "result = toylib.absent(data)"},
]
SEARCH, RUN = call("search", query="multiply each of the values"), call("run", code="print(data * 2)")
RIGHT, WRONG = fenced(reference("times-2")), fenced("result = toylib.triple(data)")
AGENTIC = {"delivery": "agentic", "retriever": "bm25"}
REWARDS = """
def seed(verdict):
    return int(verdict.evidence.rstrip(".").rpartition("seed ")[2]) % 100_000

def fragile(verdict):
    assert verdict.label != "WrongSyntax", "the reward broke"
    return float(verdict.status == "pass")
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = write_toy(tmp_path_factory.mktemp("toy"), {"test": ["times-5", "times-6"]}, MORE)
    write_model(folder / "model", words=["result"], chat_template=TEMPLATE)
    (folder / "rewards.py").write_text(REWARDS)
    return folder


@pytest.fixture
def runner():
    with asyncio.Runner() as runner:
        asyncio.set_event_loop(runner.get_loop())
        yield runner


@pytest.fixture(scope="module")
def config(folder, tmp_path_factory):
    """What the manual's command has composed and checked when it would start Ray, at a small size."""
    (command,) = (each for each in commands((ROOT / "docs/integrations.md").read_text()) if main_ppo.__name__ in each)
    small = f"""
        actor_rollout_ref.model.path={folder / "model"} actor_rollout_ref.actor.ppo_mini_batch_size=1
        data.train_batch_size=1 data.max_prompt_length=5000 +data.apply_chat_template_kwargs.motto=Look.
        data.dataloader_num_workers=0 data.filter_overlong_prompts_workers=null hydra/job_logging=none
    """
    composed = []
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("clone"))
        Path("examples").symlink_to(ROOT / "examples")
        patch.setattr(sys, "argv", [*command[2:], *small.split()])
        patch.setattr(main_ppo, "run_ppo", lambda config, **_: composed.append(config))
        main_ppo.main()
    return composed[0]


@pytest.fixture
def start(folder, config, runner, tmp_path, monkeypatch):
    """Export one task and make a trainer. `loop` holds changes to the agent loop file, and `rules` the export's."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(ray, "init", lambda *_, **__: pytest.fail("Ray was started"))
    file = Path(config.actor_rollout_ref.rollout.agent.agent_loop_config_path)
    file.parent.mkdir()

    def start(*overrides, task="times-2", n=1, loop=(), **rules):
        export(folder, "train.parquet", "verl", select={"task": task}, **rules)
        file.write_text(yaml.safe_dump([yaml.safe_load((ROOT / file).read_text())[0] | dict(loop)]))
        changes = OmegaConf.from_dotlist([f"actor_rollout_ref.rollout.n={n}", *overrides])
        return Training(OmegaConf.merge(config, changes), Queue(monkeypatch), runner)

    return start


def through_gymnasium(folder, replies, **options):
    env = NovelAPIEnv(folder, task_id="times-2", reward="shaped", **options)
    env.reset(seed=0)
    return [env.step(reply)[1] for reply in replies][-1]


def text(training, row, mask):
    return training.engine.tokenizer.decode(row["responses"][row["response_mask"] == mask])


def scores(rows):
    return sorted(row["rm_scores"].sum().item() for row in rows)


def advantages(rows):
    return sorted(row["advantages"][0].item() for row in rows)


@pytest.mark.parametrize("tool_calls", [False, True])
def test_the_batch_holds_what_was_sampled_and_masks_the_rest(start, tool_calls):
    training = start(tool_calls=tool_calls, **AGENTIC)
    replies = [*(f"<tool_call>{each}</tool_call>" if tool_calls else each for each in (SEARCH, RUN)), RIGHT]
    (row,), _ = training.step(replies)
    engine, is_sampled = training.engine, row["response_mask"] == 1
    sampled = [token for reply in replies for token in engine.spelt(reply)]
    assert row["responses"][is_sampled].tolist() == sampled != engine.tokenizer.encode(text(training, row, 1))
    assert all(row["input_ids"][: len(prompt)].tolist() == prompt for prompt in engine.prompts)
    assert row["rollout_log_probs"][is_sampled].tolist() == [*map(log_prob, sampled)]
    assert not row["rollout_log_probs"][~is_sampled].any()
    prompt, shown = engine.tokenizer.decode(row["prompts"]), text(training, row, 0)
    assert f"Look.<|im_start|>user\n{row['raw_prompt'][0]['content']}" in prompt
    assert ('"parameters"' in prompt, "<|im_start|>tool" in shown) == (tool_calls, tool_calls)
    assert "toylib.double" in shown and "[1, 2, 1, 2]" in shown and "quintuple" not in shown
    assert (scores([row]), row["num_turns"]) == ([1], 6)
    assert [row["extra_fields"][f"{end}_global_steps"] for end in ("min", "max")] == [0, 0]


def test_episodes_get_gymnasiums_rewards_and_their_figures_are_logged(start, folder):
    scripts = [[SEARCH, RIGHT], [RUN, WRONG], ["What?"] * 3, [fenced("result = toylib.double(data[:2])")]]
    training = start(n=4, loop={"step_cost": 0.02}, max_steps=3, **AGENTIC)
    rows, logged = training.step(*scripts)
    expected = [through_gymnasium(folder, each, step_cost=0.02, max_steps=3, **AGENTIC) for each in scripts]
    assert scores(rows) == pytest.approx(sorted(expected)) and len(set(expected)) == 4
    figures = {"acc": 0.25, "WrongAPISelection": 0.25, "steps": 2, "hit_rate": 1, "stale": 0, "groups_with_faults": 0}
    assert {name: logged[f"apigym/{name}"] for name in figures} == figures


def test_validation_logs_the_figures_and_sets_a_fault_apart(start):
    sandbox = {"_target_": "apigym.sandbox.Sandbox", "workers": 1}
    training = start("actor_rollout_ref.rollout.val_kwargs.n=2", loop={"sandbox": sandbox}, **AGENTIC)
    logged = training.validate([SEARCH, RIGHT], [ABORT])
    assert logged["val-core/apigym/toy/acc/mean@2"] == 0.5
    assert [logged[f"val-aux/apigym/toy/{name}/mean@1"] for name in ("acc_success_only", "steps")] == [1, 2]


@pytest.mark.parametrize("path", ["pkg://apigym.integrations.verl", ROOT / "integrations/verl.py"])
def test_single_replies_get_gymnasiums_rewards(start, folder, path):
    replies = [RIGHT, WRONG, fenced("result = (")]
    rows, logged = start(f"reward.custom_reward_function.path={path}", n=3).step(*([each] for each in replies))
    assert scores(rows) == pytest.approx(sorted(through_gymnasium(folder, [each]) for each in replies))
    assert [logged[f"apigym/{name}"] for name in ("acc", "WrongSyntax")] == pytest.approx([1 / 3, 1 / 3])


@pytest.mark.parametrize("rules", [AGENTIC, {}], ids=["loop", "function"])
def test_a_group_shares_its_hidden_inputs_and_a_later_step_has_others(start, folder, rules):
    reward = f"{folder}/rewards.py:seed"
    override = f"reward.custom_reward_function.reward_kwargs.reward={reward}"
    training = start(override, task="drawn", n=2, loop={"reward": reward}, **rules)
    overfitted = [[fenced(f"result = toylib.double(data[:{count}])")] for count in (3, 4)]
    first, second = (scores(training.step(*overfitted)[0]) for _ in range(2))
    assert first[0] == first[1] != second[0] == second[1]


def test_a_fault_leaves_the_advantages_of_the_group_as_they_were(start, folder, caplog):
    loop = {"reward": f"{folder}/rewards.py:fragile"}
    alone, _ = start(n=2, loop=loop, **AGENTIC).step([RIGHT], [WRONG])
    rows, logged = start(n=4, loop=loop, **AGENTIC).step([RIGHT], [fenced("result = (")], [RUN, ABORT], [WRONG])
    assert advantages(rows) == advantages(alone) == pytest.approx([-(0.5**0.5), 0.5**0.5], abs=1e-4)
    assert (logged["apigym/acc"], logged["apigym/groups_with_faults"]) == (0.5, 1)
    assert "the reward broke" in caplog.text and "broke off a reply" in caplog.text
    assert advantages(start(n=2, loop=loop, **AGENTIC).step([WRONG], [ABORT])[0]) == [0]


@pytest.mark.parametrize(
    ("overrides", "options", "words"),
    [
        ([], {"task": "broken", **AGENTIC}, "broken couldn't be played"),
        ([], {"task": "broken"}, "broken couldn't be graded"),
        ([], {"loop": {"max_steps": 3}, **AGENTIC}, "Give an episode's rules to `apigym export`"),
        (["data.max_prompt_length=99", "data.filter_overlong_prompts=false"], AGENTIC, "Raise data.max_prompt_length"),
    ],
)
def test_a_step_with_nothing_to_learn_from_stops_and_says_why(start, caplog, overrides, options, words):
    training = start(*overrides, **options)
    with pytest.raises(RuntimeError, match="no materializable"):
        training.step([RIGHT])
    assert words in caplog.text


@pytest.mark.parametrize("limit", ["reply", "response", "context"])
def test_running_out_of_tokens_is_a_failure_that_is_named(start, limit):
    training = start(**AGENTIC)
    (whole,), _ = training.step([RUN, RIGHT])
    overrides = {
        "response": [f"data.max_response_length={len(whole['responses']) - 20}"],
        "context": [f"actor_rollout_ref.rollout.max_model_len={len(whole['input_ids']) - 20}"],
    }
    loop = {"reward": "binary", "max_tokens": 20 if limit == "reply" else None}
    (row,), logged = start(*overrides.get(limit, ()), loop=loop, **AGENTIC).step([RUN, RIGHT])
    assert row["responses"].tolist() == whole["responses"][: 20 if limit == "reply" else -20].tolist()
    assert (scores([row]), logged["apigym/cut_off"]) == ([0], 1)


def test_the_sampler_keeps_verls_filter_of_groups(start):
    training = start("algorithm.filter_groups.enable=true", n=2, **AGENTIC)
    rows, logged = training.step([RIGHT], [RIGHT], [RIGHT], [WRONG])
    assert (len(set(scores(rows))), logged["training/filter_groups/evicted_samples"]) == (2, 1)


def test_the_sampler_serves_the_asynchronous_trainers(start):
    training = start("trainer.v1.trainer_mode=colocate_async", n=2, **AGENTIC)
    rows, logged = training.step([RIGHT], [ABORT], [RIGHT], [WRONG])
    assert (len(rows), logged["apigym/acc"], logged["training/rollout_failure/evicted_samples"]) == (2, 0.5, 1)


def test_the_event_loop_is_free_while_the_sandbox_works(start, monkeypatch):
    """Each grading waits for the other episode's, so the two must overlap."""
    meeting, grade = threading.Barrier(2, timeout=60), Grader.grade
    monkeypatch.setattr(Grader, "grade", lambda *given: (meeting.wait(), grade(*given))[1])
    assert scores(start(n=2, **AGENTIC).step([RIGHT], [RIGHT])[0]) == [1, 1]


def test_the_older_trainers_worker_pads_a_batch_and_stops_at_a_fault(start, folder, runner):
    training = start(**AGENTIC)
    engine, row = training.engine, training.trainer.train_dataset[0]
    row["raw_prompt"].insert(0, {"role": "system", "content": "Be brief."})
    worker = AgentLoopWorker(training.trainer.config, engine.client)

    def generate(*scripts):
        engine.scripts = list(scripts)
        batch = collate_fn([row] * len(scripts)) | {"uid": np.array(["group"] * len(scripts), dtype=object)}
        return runner.run(worker.generate_sequences(DataProto.from_single_dict(batch)))

    output = generate([SEARCH, RIGHT], [WRONG])
    batch, figures = output.batch, output.non_tensor_batch
    assert sorted(batch["rm_scores"].sum(1).tolist()) == pytest.approx([through_gymnasium(folder, [WRONG]), 1])
    assert (batch["responses"].shape, sorted(figures["steps"])) == ((2, 4096), [1, 2])
    assert torch.equal(batch["rollout_log_probs"], log_prob(batch["responses"]) * batch["response_mask"])
    assert "system\nBe brief." in engine.tokenizer.decode(batch["prompts"][0])
    with pytest.raises(Fault, match="broke off"):
        generate([ABORT])
