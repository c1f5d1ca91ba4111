"""The environment: one task per episode, played through tools and scored by execution."""

import json
import os
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from typing import Any

import gymnasium
from pydantic_core import to_jsonable_python

from apigym.envs.actions import BadAction, parse_action, unmade_calls
from apigym.envs.feedback import Console, submission_feedback
from apigym.envs.history import TOOL_ERRORS, History, Reply, Turn, describe_fault
from apigym.envs.library import Library
from apigym.envs.prompts import write_prompt
from apigym.envs.rewards import Reward, charge_steps, load_reward
from apigym.envs.rules import Rules
from apigym.envs.space import Strings
from apigym.envs.toolbox import SEARCHES, TOOLS, load_tools, tool_name, with_tools_loaded
from apigym.errors import Fault, InputError, unknown
from apigym.grading import Grader, Verdict
from apigym.grading.execution.draws import seed_from
from apigym.grading.kinds.registry import kind_of, read_reply
from apigym.grading.replies.answer import MOST_CHARACTERS
from apigym.grading.replies.blocks import extract_code
from apigym.grading.replies.reasoning import after_reasoning, is_cut_off_thinking
from apigym.grading.replies.tool_calls import ToolCall, find_calls
from apigym.plugins import name_of
from apigym.records import from_settings
from apigym.sandbox import Sandbox
from apigym.tasks import Selection, Suite, Task, load_suite
from apigym.tasks.selection import selected
from apigym.text import clean

Select = Selection | dict[str, Any] | None

_OF_AN_EPISODE = ("knowledge", "draw_seed")
_LONGEST_OBSERVATION = 250_000
OVER = "The episode is over."
CUT_OFF = "The reply was cut off at its token limit."


class NovelAPIEnv(gymnasium.Env[str, str]):
    """Observations and actions are strings. An action is a JSON tool call, or a reply with a code block to submit.

    Args:
        suite: A suite's folder, a shipped suite's name, or a loaded suite.
        task_id: The task of every episode. By default, `reset` draws one.
        select: Which tasks `reset` draws from: a `Selection`, or a dict of its fields.
        reward: `binary`, `shaped`, or a function of the verdict.
        step_cost: Taken from the reward for each step after the first.
        sandbox: A `Sandbox`, or the name of a back end. By default, the one that this machine has.
        **rules: The fields of `Rules`, such as `knowledge`, `delivery`, `max_steps` and `tools`.

    Attributes:
        tools: The tools on offer, by name. Each has a `schema` for function-calling interfaces.
        searches: How many searches the episode has made.
        retrievers_model: The chat model that a retriever may ask, as a query rewriter does. A run sets it.
    """

    def __init__(
        self,
        suite: str | os.PathLike[str] | Suite = "starter",
        *,
        task_id: str | None = None,
        select: Select = None,
        reward: str | Reward = "binary",
        step_cost: float = 0.0,
        sandbox: Sandbox | str = "auto",
        render_mode: None = None,
        **rules: Any,
    ) -> None:
        if wrong := set(rules) - set(Rules.model_fields):
            raise unknown("argument", min(wrong), Rules.model_fields)
        if not step_cost >= 0:
            raise InputError(f"step_cost must be 0 or more, not {step_cost}.")
        self.rules = with_tools_loaded(from_settings(Rules, **rules))
        self._usual_rules, self.tools = self.rules, load_tools(self.rules)
        sandbox, selection = Sandbox(sandbox) if isinstance(sandbox, str) else sandbox, as_selection(select)
        self.grader = Grader(load_suite(suite, selection if task_id is None else {"task": task_id}, sandbox), sandbox)
        self.suite = self.grader.suite
        self.tasks = selected(self.suite, selection) if task_id is None else [self.suite.task(task_id)]
        self.observation_space, self.action_space = Strings(_LONGEST_OBSERVATION), Strings(MOST_CHARACTERS)
        self.task: Task = self.tasks[0]
        self.history = History()
        self.last_reply: Reply | None = None
        self._reward, self._step_cost = load_reward(reward), step_cost
        self.retrievers_model: Any = None
        self._opening, self.searches = "", 0
        self._seed: int | None = None

    @property
    def done(self) -> bool:
        return self.history.status is not None

    @property
    def reward_terms(self) -> tuple[str, float]:
        """The reward's name, and the cost of a step."""
        return name_of(self._reward), self._step_cost

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[str, dict[str, Any]]:
        """Start an episode of `options["task_id"]`, or of a task drawn by the seed.

        The seed also draws hidden inputs, if the task has a generator. Each later reset without one gets new inputs.
        The options `knowledge` and `draw_seed` replace those rules for this episode.
        """
        if wrong := set(options or ()) - {"task_id", *_OF_AN_EPISODE}:
            raise unknown("option", str(wrong.pop()), ["task_id", *_OF_AN_EPISODE])
        self._adopt({name: value for name, value in (options or {}).items() if name in _OF_AN_EPISODE})
        super().reset(seed=seed)
        if seed is not None:
            self._seed = seed
        elif self._seed is not None:
            self._seed = seed_from(self._seed)
        draw_seed = self._seed if self.rules.draw_seed is None else self.rules.draw_seed
        task_id = (options or {}).get("task_id")
        self.task = (
            self.tasks[int(self.np_random.integers(len(self.tasks)))] if task_id is None else self.suite.task(task_id)
        )
        self.history, self.last_reply = History(draw_seed=draw_seed), None
        exposure, sandbox = self.history.exposure, self.grader.sandbox
        self.library = Library(self.suite, self.task, self.rules, sandbox, exposure, self.retrievers_model)
        self._console = Console(self.grader, self.task, self.rules, exposure, self.library)
        self._opening, self.searches = self.library.opening(), 0
        self.history.prompt = write_prompt(self.suite, self.task, self.rules, self._opening)[:_LONGEST_OBSERVATION]
        return self.history.prompt, self._info()

    def step(self, action: str) -> tuple[str, float, bool, bool, dict[str, Any]]:
        """Take one action. A malformed one costs a step and returns feedback."""
        history = self.history
        if history.status:
            return OVER, 0.0, not history.stop_reason, bool(history.stop_reason), self._info()
        if not history.prompt:
            raise gymnasium.error.ResetNeeded("Call reset() before step().")
        turn = Turn(action=_as_text(action))
        history.turns.append(turn)
        others: list[ToolCall] = []
        try:
            call, *others = self.read_action(turn.action)
            turn.observation = _as_text(self._act(turn, call))[:_LONGEST_OBSERVATION]
        except BadAction as problem:
            turn.observation = self._refuse(turn, problem)
        except (Exception, SystemExit) as fault:
            # Anything else, as from a user's tool or reward, would reach the agent and be scored as its crash.
            turn.observation = f"The environment failed. {OVER}"
            self.stop("error", describe_fault(fault))
        if others:
            notice = f"\n\n{unmade_calls(others)}"
            turn.observation = turn.observation[: _LONGEST_OBSERVATION - len(notice)] + notice
        if len(history.turns) >= self.rules.max_steps:
            self.stop("max_steps", f"No answer passed in {self.rules.max_steps} steps.")
        stopped = history.stop_reason is not None
        return turn.observation, history.reward, bool(history.status) and not stopped, stopped, self._info()

    def stop(self, reason: str, evidence: str) -> None:
        """End an episode that no verdict has ended. It scores 0, and the reason `error` marks a fault of ours."""
        if self.history.status:
            return
        verdicts = [turn.verdict for turn in self.history.turns if turn.verdict]
        if verdicts and reason != "error":
            self.history.take(verdicts[-1])
        else:
            self.history.evidence = clean(evidence)
        self.history.status, self.history.stop_reason = "error" if reason == "error" else "fail", reason
        self._count_tool_errors()

    def one_shot_prompt(self, knowledge: str = "", tools: Sequence[str] = ()) -> str:
        """The prompt with more `knowledge` and no word of tools but these, for agents whose own code calls the rest."""
        kept = [each for each in self.rules.tools or self.rules.offered if tool_name(each) in (*tools, "submit")]
        if len(kept) == len(self.tools) and not knowledge:
            return self.history.prompt
        rules = self.rules.model_copy(update={"tools": tuple(kept)})
        return write_prompt(self.suite, self.task, rules, "\n\n".join(filter(None, [self._opening, knowledge])))

    def read_action(self, action: str) -> list[ToolCall]:
        """The calls that an action holds, of which a step makes the first. Raises BadAction if there is none."""

        def is_bare_answer(reply: str) -> bool:
            return kind_of(self.task).bare and not read_reply(self.task, reply).problem

        tools = {name: tool.parameters["properties"] for name, tool in (TOOLS | self.tools).items()}
        return parse_action(action, tools, self.rules.actions == "free", is_bare_answer)

    def _adopt(self, changes: dict[str, Any]) -> None:
        if changes or self.rules is not self._usual_rules:
            checked = from_settings(Rules, **changes).model_dump(include=set(changes))
            self.rules = self._usual_rules.model_copy(update=checked) if changes else self._usual_rules
            self.tools = load_tools(self.rules)

    def _act(self, turn: Turn, call: ToolCall) -> object:
        """Check the action in ToolScan's order: format, tool name, argument names, types, values. Then take it."""
        turn.tool = call.short_name
        if not isinstance(call.arguments, dict):
            raise BadAction("IFE", 'The arguments must be a JSON object, as in {"argument": "value"}.')
        if (tool := self.tools.get(call.name)) is None:
            raise BadAction("IFN", f"There is no tool {call.short_name!r}. Tools: {', '.join(self.tools)}.")
        arguments = tool.check(call.arguments)
        turn.arguments = to_jsonable_python(arguments, fallback=str)
        if self._is_repeated(turn):
            turn.error = "RAC"
        if tool.is_built_in and tool.name in SEARCHES:
            if self.searches == self.rules.max_searches:
                return f"No search is left: the limit is {self.searches}. Go on with the other tools."
            self.searches += 1
        return tool.call(arguments, self)

    def _is_repeated(self, turn: Turn) -> bool:
        """A result's number means another API after each search."""
        is_numbered = turn.tool == "read" and str((turn.arguments or {}).get("api")).strip("`[] ").isdecimal()
        earlier = takewhile(lambda each: not is_numbered or each.hits is None, reversed(self.history.turns[:-1]))
        return any((each.tool, each.arguments) == (turn.tool, turn.arguments) for each in earlier)

    def _refuse(self, turn: Turn, problem: BadAction) -> str:
        """What is left of a reply that was cut off is no mistake in using the tools."""
        if turn.arguments is None and (
            (self.last_reply and self.last_reply.cut_off) or is_cut_off_thinking(turn.action)
        ):
            self.stop("max_tokens", f"{CUT_OFF} It held no complete action.")
            # Half a call is still shown as malformed, but only after the errors have been counted.
            turn.error = problem.code if turn.tool else None
            return f"{CUT_OFF} {OVER}"
        turn.error = problem.code
        return str(problem) if self.rules.tool_feedback else "The action failed."

    def _run(self, code: str) -> str:
        return self._console.run(extract_code(code[:MOST_CHARACTERS]))

    def _listed(self, lines: Sequence[tuple[str, str]], advice: str) -> str:
        text, self.history.turns[-1].hits = self.library.listing(lines, advice)
        return text

    def _submit(self, reply: str) -> str:
        history = self.history
        history.turns[-1].verdict = verdict = self.grader.grade(self.task, reply, history.draw_seed)
        if verdict.status == "error":
            raise Fault(verdict.evidence)
        left = self.rules.submissions - len(history.submissions)
        if verdict.status == "fail" and left and len(history.turns) < self.rules.max_steps:
            return submission_feedback(self._console, reply, verdict, left)
        history.reward = charge_steps(float(self._reward(verdict)), len(history.turns), self._step_cost)
        history.take(verdict)
        history.status = verdict.status
        if verdict.status == "fail" and self._was_cut_short(reply, verdict):
            history.label, history.stop_reason, history.evidence = None, "max_tokens", f"{CUT_OFF} {verdict.evidence}"
        self._count_tool_errors()
        return f"The answer {'passed' if verdict.status == 'pass' else 'failed'}. {OVER}"

    def _was_cut_short(self, answer: str, verdict: Verdict) -> bool:
        """A reply that was cut off only after a whole answer keeps that answer's label."""
        if not (self.last_reply and self.last_reply.cut_off):
            return is_cut_off_thinking(answer)
        text = after_reasoning(self.last_reply.text)
        fences = text.count("```")
        is_whole = find_calls(text).calls or (fences % 2 == 0 and (fences or kind_of(self.task).bare))
        return verdict.label == "WrongSyntax" or not is_whole

    def _count_tool_errors(self) -> None:
        """Too few calls: the agent never submitted, or failed without looking where it was meant to look."""
        history = self.history
        counts = Counter(turn.error for turn in history.turns)
        looked = history.exposure.ranks or history.exposure.hits
        never_looked = "search" in self.rules.offered and self.rules.delivery == "agentic" and not looked
        failed = history.status == "fail" and history.stop_reason != "max_tokens"
        counts["IAC"] = int(failed and (not history.submissions or never_looked))
        history.tool_errors = {code: counts[code] for code in TOOL_ERRORS}

    def _info(self) -> dict[str, Any]:
        """Every key is always there with one type or None, as vector environments need."""
        shown = ("status", "label", "evidence", "values_correct", "target_called", "stale", "weaker", "stop_reason")
        facts = {name: getattr(self.history, name) for name in shown}
        return {"task_id": self.task.id, "api": self.task.api, "steps": len(self.history.turns), **facts}


def as_selection(select: Select) -> Selection:
    """A `select` argument, which may be a dict of a `Selection`'s fields, or None for every task."""
    if not isinstance(select, Selection | dict | None):
        raise InputError(f'select must be a Selection or a dict, as in {{"split": "train"}}, not {select!r}.')
    return select if isinstance(select, Selection) else from_settings(Selection, **(select or {}))


def _as_text(value: object) -> str:
    """An action or a tool's result, as it enters the episode."""
    is_data = isinstance(value, dict | list)
    text: str = clean(json.dumps(value, default=str, skipkeys=True, ensure_ascii=False) if is_data else str(value))
    return text
