"""The dataset, the reward and the multi-turn environment, as other people's trainers use them."""

import json
import runpy
from pathlib import Path

import pytest
import torch
import transformers
import trl
from trl.chat_template_utils import qwen3_chat_template

from apigym import InputError
from apigym.envs import BatchReward
from apigym.envs.toolbox import TOOLS
from apigym.training import TrlReward, environment_factory, export, log_episodes, run_study, suite_dataset
from tiny_model import write_model
from toy import TRAIN, fenced, reference, write_toy


def call(name, **arguments):
    return f"<tool_call>\n{json.dumps({'name': name, 'arguments': arguments})}\n</tool_call>"


@pytest.fixture(scope="module")
def caller(tmp_path_factory):
    words = ["<think>", "</think>", "<tool_call>", "</tool_call>", "<tool_response>", "</tool_response>"]
    return write_model(tmp_path_factory.mktemp("caller"), words=words, chat_template=qwen3_chat_template)


def test_the_dataset_holds_the_training_tasks_and_feeds_the_reward(toy):
    dataset = suite_dataset(toy, knowledge="S")
    assert list(dataset["task_id"]) == TRAIN
    assert "`toylib.double` is a function" in dataset[0]["prompt"][0]["content"]
    completions = [[{"role": "assistant", "content": fenced(reference("times-2"))}]] * 3
    assert TrlReward(BatchReward(toy))(completions=completions, **dataset[:]) == [1.0, 0.0, 0.0]


def test_the_reward_logs_its_labels(toy):
    logged = {}
    TrlReward(BatchReward(toy))([reference("times-2"), "(("], task_id=["times-2"] * 2, log_metric=logged.__setitem__)
    assert {name: value for name, value in logged.items() if value} == {"apigym/acc": 0.5, "apigym/WrongSyntax": 0.5}


def test_the_reward_reads_every_form_of_a_completion(toy):
    right = reference("times-2")
    message, parts = {"role": "assistant", "content": right}, [{"type": "text", "text": each} for each in right]
    passing = [right, message, [{**message, "content": parts}], [message, {"role": "tool", "content": "No."}]]
    empty = [None, [], [{"role": "assistant", "tool_calls": []}], [{"role": "user", "content": right}]]
    assert TrlReward(BatchReward(toy))(passing + empty, task_id=["times-2"] * 8) == [1] * 4 + [0] * 4


@pytest.mark.parametrize(
    ("use", "message"),
    [
        (lambda toy: TrlReward(toy), "wraps a batched reward"),
        (lambda toy: TrlReward(BatchReward(toy))(["x"]), "needs a task_id column"),
        (lambda toy: TrlReward(BatchReward(toy))(None, task_id=["times-2"]), "a list of completions"),
        (lambda toy: TrlReward(BatchReward(toy))([[5, 6]], task_id=["times-2"]), "must be text"),
        (lambda toy: suite_dataset(toy, ["times-2"]), "select must be a Selection or a dict"),
        (lambda toy: suite_dataset(toy, limit=2), "select={'limit': 2}"),
        (lambda toy: environment_factory(toy, limit=2), "select={'limit': 2}"),
        (lambda toy: export(toy, "rows.jsonl", limit=2), "select={'limit': 2}"),
        (lambda toy: run_study(toy, "hf:model", "study", limit=2), "select={'limit': 2}"),
    ],
)
def test_a_misuse_is_explained(toy, use, message):
    with pytest.raises(InputError, match=message):
        use(toy)


def test_held_out_tasks_are_only_for_evaluation(toy):
    with pytest.raises(InputError, match="test split"):
        suite_dataset(toy, {"split": "test"})
    with pytest.raises(InputError, match="test split"):
        environment_factory(toy)().reset(task_id="times-5")
    assert list(suite_dataset(toy, {"split": "test"}, held_out=True)["task_id"]) == ["times-5", "times-6"]
    assert "Store 5 times" in environment_factory(toy, held_out=True)().reset(task_id="times-5")


def test_no_search_or_read_reveals_a_test_api(toy):
    env = environment_factory(toy, retriever="bm25")()
    env.reset(task_id="times-2")
    hits = env.search("quintuple sextuple multiply", k=20)
    assert "toylib.triple" in hits and "quintuple" not in hits and "sextuple" not in hits
    assert "There is no API" in env.read("toylib.quintuple")


def test_trl_sees_the_tools_that_are_on_offer_as_the_environment_describes_them(toy):
    def public(**options):
        return [name for name in dir(environment_factory(toy, **options)()) if not name.startswith("_")]

    assert public(tools="run") == ["get_reward", "reset", "run", "submit"]
    env = environment_factory(toy)()
    for name in TOOLS:
        theirs, ours = transformers.utils.get_json_schema(getattr(env, name))["function"], TOOLS[name].schema
        assert (theirs["description"], theirs["parameters"]["required"]) == (
            ours["description"],
            ours["parameters"]["required"],
        )
        for argument, described in ours["parameters"]["properties"].items():
            assert theirs["parameters"]["properties"][argument] == {k: described[k] for k in ("type", "description")}


def test_a_malformed_tool_call_costs_a_step(toy):
    env = environment_factory(toy, tools="run", step_cost=0.1)()
    env.reset(task_id="times-2")
    assert "code" in env.submit(answer="1")
    env.submit(code=reference("times-2"))
    assert env.get_reward() == pytest.approx(0.9)


def test_our_own_fault_has_no_reward_and_the_instance_can_be_used_again(tmp_path):
    env = environment_factory(write_toy(tmp_path, {}, [{"id": "broken", "reference": "toylib.double(missing)"}]))()
    rewards = []
    for task_id in ("broken", "times-2"):
        env.reset(task_id=task_id)
        env.submit(reference("times-2"))
        rewards.append(env.get_reward())
    assert rewards == [None, 1.0]


def test_episodes_of_several_turns_train_a_model_in_a_real_grpo_trainer(toy, caller, tmp_path):
    """Only the draw is scripted, as a random model would never write a tool call."""
    model = transformers.AutoModelForCausalLM.from_pretrained(caller)
    tokenizer = transformers.AutoTokenizer.from_pretrained(caller, padding_side="left")
    right, wrong = call("submit", code=reference("times-2")), call("submit", code="result = data")
    turns, prompts = iter([[call("run", code="print(data * 2)")] * 2, [right, wrong], ["Done."] * 2]), []

    def generate(input_ids, **_):
        prompts.append(tokenizer.decode(input_ids[0]))
        replies = tokenizer([reply + tokenizer.eos_token for reply in next(turns)], padding=True, padding_side="right")
        return torch.cat([input_ids, torch.tensor(replies["input_ids"])], dim=1)

    def lead():
        with torch.no_grad():
            tokens = [torch.tensor([tokenizer(prompts[1] + reply)["input_ids"]]) for reply in (right, wrong)]
            losses = [model(each, labels=each).loss * (each.shape[1] - 1) for each in tokens]
        return losses[1] - losses[0]

    model.generate = generate
    settings = {"num_generations": 2, "per_device_train_batch_size": 2, "max_steps": 1, "learning_rate": 1e-3}
    trainer = trl.GRPOTrainer(
        model=model,
        processing_class=tokenizer,
        args=trl.GRPOConfig(tmp_path, use_cpu=True, bf16=False, logging_steps=1, report_to="none", **settings),
        train_dataset=suite_dataset(toy, {"limit": 1}, delivery="agentic"),
        environment_factory=environment_factory(toy, tools="run", reward="shaped", step_cost=0.05),
        reward_funcs=log_episodes,
    )
    trainer.train()

    assert prompts[0].count("Store 2 times") == 1 and "Only what you give to the submit tool" in prompts[0]
    assert "[1, 2, 1, 2]" in prompts[1] and "The answer passed." in prompts[2]
    assert trainer.state.log_history[0]["reward"] == pytest.approx((0.95 + 0.05) / 2)
    logged = {name: trainer.state.log_history[0][f"apigym/{name}"] for name in ("acc", "steps", "WrongAPISelection")}
    assert logged == {"acc": 0.5, "steps": 2, "WrongAPISelection": 0.5}
    trained = lead()
    model = transformers.AutoModelForCausalLM.from_pretrained(caller)
    assert trained > lead()


def test_the_vector_loop(capsys):
    runpy.run_path(str(Path(__file__).parents[2] / "examples" / "vector_loop.py"))
    results = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert len(results) == 12
    assert {(task_id == "numpy-colour-planes", reward == "1.0") for task_id, reward in results} == {
        (True, True),
        (False, False),
    }


def test_trl_sees_a_users_tool(toy):
    def notes(topics: list[str], lines: int = 2):
        """Read the team's notes."""
        return f"{len(topics) * lines} lines"

    env = environment_factory(toy, tools=[notes])()
    env.reset(task_id="times-2")
    described = transformers.utils.get_json_schema(env.notes)["function"]["parameters"]
    assert (described["required"], described["properties"]["topics"]["items"]) == (["topics"], {"type": "string"})
    assert (env.notes(topics=["a"]), env.notes(topics=1)[:10]) == ("2 lines", "Bad topics")
