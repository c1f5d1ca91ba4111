"""Retrieval experiments from end to end: wrapped retrievers, the planner, recorded loops and the report."""

import json

import gymnasium
import pytest
from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.runnables import RunnableLambda

from apigym import InputError
from apigym.agents import load_agent, load_model, play
from apigym.experiments import Experiment, RecordRun, load_experiment, load_run, run_experiment
from apigym.experiments.report import build_report
from apigym.retrieval import Hybrid, Reranker, Rewriter
from depot import RIGHT, begun, words
from inline import apigym
from model_server import in_turn, model_server
from starter import call, fenced

AGENT = """
def agent(episode, queries=(), read=False, code="result = 0"):
    for query in queries:
        found = episode.call("search", query=query, k=1)
    if read:
        episode.call("read", api="pile_up")
    episode.call("submit", code=code if not queries or "pile_up" in found else "result = 0")
"""


def experiment(depot, *arms):
    arms = [{"embedder": "depot:words", **arm} for arm in arms]
    return Experiment(suite=str(depot), select={"task": "sums"}, arms=arms)


def test_the_exported_retriever_is_the_default_one(depot):
    default, exported = begun(depot), begun(depot, retriever=lambda entries: Hybrid(entries))
    for query in ("boxes", "running total", "heaviest_first"):
        assert default.library.base.search(query, 9) == exported.library.base.search(query, 9)


def test_a_reranker_reorders_by_the_hits_text(depot):
    def reranked(entries):
        return Reranker(Hybrid(entries), lambda query, texts: ["how many" in text for text in texts])

    assert begun(depot, retriever=reranked).library.search("running total", 2)[1] == [
        "depot.count_boxes",
        "depot.pile_up",
    ]


@pytest.mark.slow
def test_the_shipped_reranker_with_its_real_model(depot):
    assert (
        begun(depot, retriever="reranked").library.search("what number of boxes?", 5)[1].count("depot.count_boxes") == 1
    )


@pytest.mark.parametrize("arm", [{"agent": "repair"}, {"agent": "direct", "delivery": "retrieved"}])
def test_a_rewriter_asks_the_runs_model_and_the_episode_pays(depot, tmp_path, arm):
    def reply(request):
        return "Here:\n1. running total" if "is searching" in str(request["messages"]) else fenced(RIGHT)

    plan = experiment(depot, {"model": "scripted", "retriever": "rewritten", **arm}).overridden(samples=2)
    with model_server(reply) as server:
        episodes = run_experiment(plan, tmp_path, api_base=server.url).episodes
    assert [(each.status, each.usage.calls) for each in episodes] == [("pass", 2)] * 2


def test_a_rewriter_with_no_model_is_refused(depot, tmp_path):
    (tmp_path / "agent.py").write_text(AGENT)
    with pytest.raises(InputError, match="asks the run's model"):
        run_experiment(
            experiment(depot, {"agent": f"{tmp_path}/agent.py:agent", "retriever": "rewritten"}), tmp_path / "r"
        )


def test_a_loop_is_stored_as_a_run_with_what_its_retriever_used(depot, tmp_path):
    with model_server(lambda _: "running total") as server:
        model = load_model("scripted", server.url)

        def rewritten(entries):
            return Rewriter(Hybrid(entries), model)

        for _ in range(2):
            env = gymnasium.make("apigym.envs:NovelAPI-v0", suite=depot, retriever=rewritten, embedder=words)
            with RecordRun(env, tmp_path, "mine") as env:
                env.reset()
                for last in (call("submit", code=RIGHT), call("run", code="1")):
                    env.reset(options={"task_id": "sums"})
                    env.step(call("search", query="add up"))
                    env.step(last)
    episodes = load_run(tmp_path).episodes
    assert [(each.sample, each.status, each.usage.calls) for each in episodes] == [
        (sample, "fail" if sample % 2 else "pass", 1) for sample in range(4)
    ]
    assert build_report(tmp_path).records("pass_rates")[0]["pass_at_1"] == 0.5


def test_a_stored_loop_keeps_to_one_reward(depot, tmp_path):
    with RecordRun(begun(depot, knowledge="none"), tmp_path) as env:
        env.reset()
        env.step(fenced(RIGHT))
    with pytest.raises(InputError, match="reward"):
        RecordRun(begun(depot, knowledge="none", step_cost=0.1), tmp_path)


def test_the_planner_plans_reads_and_looks_into_a_crash(depot):
    replies = in_turn(
        "- send boxes\n- running total", "Result 1.", "1", fenced("result = dp.piles(data)"), fenced(RIGHT)
    )
    with model_server(replies) as server:
        history = play(
            begun(depot, max_searches=4), load_agent("planner", queries=2), load_model("scripted", server.url)
        )
    assert [turn.tool for turn in history.turns] == ["search", "read"] * 2 + ["run", "search", "run", "submit"]
    assert (history.status, history.turns[0].arguments["query"]) == ("pass", "send boxes")


@pytest.mark.parametrize("budget", [0, 1, 2])
def test_the_planner_keeps_to_the_budget(depot, budget):
    env = begun(depot, max_searches=budget, tools=["search", "read", "run", "list_changes"])
    with model_server(lambda _: fenced("result = dp.piles(data)")) as server:
        history = play(env, load_agent("planner"), load_model("scripted", server.url))
    assert sum(turn.tool in ("search", "list_changes") for turn in history.turns) == budget and history.submissions


@pytest.mark.parametrize("through_tools", [False, True])
def test_callbacks_see_each_tool_call_once(depot, through_tools):
    seen = []

    class Handler(BaseCallbackHandler):
        def on_tool_start(self, serialized, input_str, **_):
            seen.append(serialized["name"])

        def on_tool_end(self, output, **_):
            seen.append(output)

    def agent(episode):
        tool = next(each for each in episode.tools if each.name == "run")
        tool.invoke({"code": "7"}) if through_tools else episode.call("run", code="7")
        episode.step(fenced(RIGHT))

    RunnableLambda(lambda env: play(env, agent, timeout=60)).invoke(begun(depot), {"callbacks": [Handler()]})
    assert seen == ["run", "7", "submit", "The answer passed. The episode is over."]


@pytest.mark.parametrize(("draft", "tool"), [("dp.piles(data)", "list_members"), ("dp.pile_up(data, 2)", "grep")])
def test_the_planner_looks_into_a_crash_with_the_optional_tools(depot, draft, tool):
    env = begun(depot, tools=["search", "run", "list_members", "grep"])
    with model_server(in_turn("send", fenced(f"result = {draft}"), fenced(RIGHT))) as server:
        history = play(env, load_agent("planner", queries=1), load_model("scripted", server.url))
    assert (history.turns[2].tool, "depot.pile_up" in history.turns[2].hits, history.status) == (tool, True, "pass")


def test_arguments_that_an_agent_lacks_are_refused():
    with pytest.raises(InputError, match="can't take these `agent_args`"):
        load_agent("repair", page=1)
    with pytest.raises(InputError, match="of type int"):
        load_agent("planner", queries="2")


def test_the_report_of_searches(depot, tmp_path):
    (tmp_path / "agent.py").write_text(AGENT)
    twice = {"queries": ["send", "running total"]}
    arms = {
        "skims": twice,
        "reads": {**twice, "read": True},
        "misses": {"queries": ["send"]},
        "remembers": {"read": True, "code": RIGHT},
    }
    arms = [{"name": name, "agent_args": each} for name, each in arms.items()]
    arms.append({"agent_args": {**twice, "code": RIGHT}, "max_searches": [1, 2]})
    run_experiment(
        experiment(depot, *({"agent": f"{tmp_path}/agent.py:agent", **arm} for arm in arms)), tmp_path / "run"
    )
    report = build_report(tmp_path / "run")

    def of(table, arm, *keys):
        return [row[key] for row in report.records(table) if arm in (None, row["arm"]) for key in keys]

    assert [of("retrieval", arm, "hit") for arm in ("skims", "misses", "remembers")] == [[1], [0], [None]]
    stages = {"skims": "found_but_not_read", "reads": "read_but_misused", "misses": "never_found"}
    assert [of("search_stages", arm, stage) for arm, stage in stages.items()] == [[1]] * 3
    assert of("by_search", "skims", "search", "recall", "mrr") == [1, 0, 0, 2, 1, 1]
    assert of("search_effort", "skims", "rank", "mrr", "searches_to_hit") == [1, 1, 2]
    assert of("by_budget", None, "max_searches", "pass_at_1") == [1, 0, 2, 1]
    for _ in range(2):
        assert apigym("report", tmp_path / "run", "--charts", "svg", "--charts", "pdf").code == 0
    charts = tmp_path / "run/report/charts"
    assert (charts / "written-by_budget.pdf").read_bytes().startswith(b"%PDF")
    assert "searches allowed" in (charts / "written-by_budget.svg").read_text()


def test_a_corpus_is_found_beside_its_experiment_file_and_a_changed_one_is_not_resumed(depot, tmp_path):
    (tmp_path / "agent.py").write_text(AGENT)
    (tmp_path / "notes.md").write_text("Lunch.")
    (tmp_path / "library").mkdir()
    arm = {"agent": "agent.py:agent", "retriever": "bm25", "corpus": ["library", "notes.md"]}
    (tmp_path / "plan.json").write_text(json.dumps({"suite": str(depot), "arms": [arm]}))
    plan = load_experiment(tmp_path / "plan.json")
    assert run_experiment(plan, tmp_path / "run").manifest.arms[0].corpus == ("library", str(tmp_path / "notes.md"))
    (tmp_path / "notes.md").write_text("Dinner.")
    with pytest.raises(InputError, match="digest of the index"):
        run_experiment(plan, tmp_path / "run")


def test_recall_takes_a_users_queries(depot, tmp_path):
    def recall(*lines):
        (tmp_path / "queries.jsonl").write_text("\n".join(map(json.dumps, lines)))
        return apigym("recall", depot, "--retriever", "bm25", "--queries", tmp_path / "queries.jsonl", "--json")

    miss = {"task_id": "sums", "query": "vehicle"}
    assert recall(miss).records == [{"task_id": "sums", "rank": None}]
    assert recall(miss, {"task_id": "sums", "query": ["zebra"]}).records == [{"task_id": "sums", "rank": 1}]
    assert "line 2" in recall(miss, {"task_id": "summs", "query": "zebra"}).err
