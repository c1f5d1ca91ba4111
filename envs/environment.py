"""The environment: one task per episode, played through tools and scored by execution."""

import json
import os
import re
from collections import Counter
from typing import Any

import gymnasium

from apigym.envs.actions import BadAction, ToolCall, check_call, parse_action
from apigym.envs.feedback import run_code, submission_feedback
from apigym.envs.history import TOOL_ERRORS, History, Turn, describe_exception
from apigym.envs.library import Library
from apigym.envs.prompts import write_prompt
from apigym.envs.rewards import Reward, charge_steps, load_reward
from apigym.envs.rules import Rules
from apigym.envs.space import Strings
from apigym.envs.tools import Arguments, Read, Run, Search, Submit
from apigym.errors import ApigymError, Fault, InputError, unknown
from apigym.grading import Grader
from apigym.grading.kinds.registry import kind_of, read_reply
from apigym.grading.replies.answer import MOST_CHARACTERS
from apigym.grading.replies.blocks import extract_code
from apigym.records import from_settings
from apigym.sandbox import Sandbox
from apigym.tasks import Selection, Suite, Task, load_suite

Select = Selection | dict[str, Any] | None

_LONGEST_OBSERVATION = 250_000
_INTROSPECTION = re.compile(
    r"\b(help|dir|info|getsource|getdoc|getmembers|signature)\s*\(|__doc__|__all__|\bpydoc\b|__file__"
)
_OVER = "The episode is over."


class NovelAPIEnv(gymnasium.Env[str, str]):
    """Observations and actions are strings. An action is a JSON tool call, or a reply with a code block to submit.

    Args:
        suite: A suite's folder, a shipped suite's name, or a loaded suite.
        task_id: The task of every episode. By default, `reset` draws one.
        select: Which tasks `reset` draws from: a `Selection`, or a dict of its fields.
        reward: `binary`, `shaped`, or a function of the verdict.
        step_cost: Taken from the reward for each step after the first.
        sandbox: A `Sandbox`, or the name of a back end.
        **rules: The fields of `Rules`, such as `knowledge`, `delivery`, `max_steps` and `tools`.
    """

    def __init__(
        self,
        suite: str | os.PathLike[str] | Suite = "starter",
        *,
        task_id: str | None = None,
        select: Select = None,
        reward: str | Reward = "binary",
        step_cost: float = 0.0,
        sandbox: Sandbox | str = "local",
        render_mode: None = None,
        **rules: Any,
    ) -> None:
        if wrong := set(rules) - set(Rules.model_fields):
            raise unknown("argument", min(wrong), Rules.model_fields)
        if not step_cost >= 0:
            raise InputError(f"step_cost must be 0 or more, not {step_cost}.")
        self.rules = from_settings(Rules, **rules)
        sandbox, selection = Sandbox(sandbox) if isinstance(sandbox, str) else sandbox, as_selection(select)
        self.grader = Grader(load_suite(suite, selection if task_id is None else {"task": task_id}, sandbox), sandbox)
        self.suite = self.grader.suite
        self.tasks = selection.apply(self.suite) if task_id is None else [self.suite.task(task_id)]
        self.observation_space, self.action_space = Strings(_LONGEST_OBSERVATION), Strings(MOST_CHARACTERS)
        self.task: Task = self.tasks[0]
        self.history = History()
        self._reward, self._step_cost = load_reward(reward), step_cost
        self._opening = ""

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[str, dict[str, Any]]:
        """Start an episode of `options["task_id"]`, or of a task drawn by the seed."""
        if wrong := set(options or ()) - {"task_id"}:
            raise unknown("option", str(wrong.pop()), ["task_id"])
        super().reset(seed=seed)
        task_id = (options or {}).get("task_id")
        self.task = (
            self.tasks[self.np_random.integers(len(self.tasks))] if task_id is None else self.suite.task(task_id)
        )
        self.history = History()
        self._library = Library(self.suite, self.task, self.rules, self.grader.sandbox, self.history.exposure)
        self._opening = self._library.opening()
        self.history.prompt = write_prompt(self.suite, self.task, self.rules, self._opening)[:_LONGEST_OBSERVATION]
        return self.history.prompt, self._info()

    def step(self, action: str) -> tuple[str, float, bool, bool, dict[str, Any]]:
        """Take one action. A malformed one costs a step and returns feedback."""
        history = self.history
        if history.status:
            return _OVER, 0.0, not history.stop_reason, bool(history.stop_reason), self._info()
        if not history.prompt:
            raise gymnasium.error.ResetNeeded("Call reset() before step().")
        turn = Turn(action=_as_text(action))
        history.turns.append(turn)
        try:
            turn.observation = self._act(turn)[:_LONGEST_OBSERVATION]
        except BadAction as problem:
            turn.error = problem.code
            turn.observation = str(problem) if self.rules.tool_feedback else "The action failed."
        except Exception as fault:
            # Anything else, as from a user's retriever or reward, would reach the agent and be scored as its crash.
            turn.observation = f"The environment failed. {_OVER}"
            expected = isinstance(fault, ApigymError)
            self.stop("error", str(fault) if expected else f"The environment raised {describe_exception(fault)}")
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
            self.history.evidence = evidence
        self.history.status, self.history.stop_reason = "error" if reason == "error" else "fail", reason
        self._count_tool_errors()

    def one_shot_prompt(self, knowledge: str = "") -> str:
        """The prompt with no word of tools, and with more `knowledge`, for agents whose own code calls the tools."""
        if self.rules.offered == ("submit",) and not knowledge:
            return self.history.prompt
        rules = self.rules.model_copy(update={"tools": ("submit",)})
        return write_prompt(self.suite, self.task, rules, "\n\n".join(filter(None, [self._opening, knowledge])))

    def _act(self, turn: Turn) -> str:
        call = read_action(self.task, self.rules, turn.action)
        turn.tool = call.short_name
        arguments = check_call(call, self.rules.offered)
        turn.arguments = arguments.model_dump()
        if any((earlier.tool, earlier.arguments) == (turn.tool, turn.arguments) for earlier in self.history.turns[:-1]):
            turn.error = "RAC"
        return self._use_tool(arguments, turn)

    def _use_tool(self, arguments: Arguments, turn: Turn) -> str:
        match arguments:
            case Search(query=query, k=k):
                text, turn.hits = self._library.search(query, k if "k" in arguments.model_fields_set else None)
                return text
            case Read(api=api):
                if (page := self._library.read(api)) is None:
                    raise BadAction(
                        "IAV", f"There is no API {api[:100]!r}. Give a full path, or a search result's number."
                    )
                return page
            case Run(code=code):
                self.history.exposure.introspected |= bool(_INTROSPECTION.search(code))
                return run_code(self.grader, self.task, extract_code(code[:MOST_CHARACTERS]))
        assert isinstance(arguments, Submit)
        return self._submit(arguments.code, turn)

    def _submit(self, reply: str, turn: Turn) -> str:
        history = self.history
        turn.verdict = verdict = self.grader.grade(self.task, reply)
        if verdict.status == "error":
            raise Fault(verdict.evidence)
        left = self.rules.submissions - len(history.submissions)
        if verdict.status == "fail" and left and len(history.turns) < self.rules.max_steps:
            return submission_feedback(self.grader, self.task, self.rules, reply, verdict, left)
        history.reward = charge_steps(float(self._reward(verdict)), len(history.turns), self._step_cost)
        history.take(verdict)
        history.status = verdict.status
        self._count_tool_errors()
        return f"The answer {'passed' if verdict.status == 'pass' else 'failed'}. {_OVER}"

    def _count_tool_errors(self) -> None:
        """Too few calls: the agent never submitted, or failed without looking where it was meant to look."""
        history = self.history
        counts = Counter(turn.error for turn in history.turns)
        looked = history.exposure.hit is not None or (not self.task.api and history.exposure.hits)
        never_looked = "search" in self.rules.offered and self.rules.delivery == "agentic" and not looked
        counts["IAC"] = int(history.status == "fail" and (not history.submissions or never_looked))
        history.tool_errors = {code: counts[code] for code in TOOL_ERRORS}

    def _info(self) -> dict[str, Any]:
        """Every key is always there with one type or None, as vector environments need."""
        shown = ("status", "label", "evidence", "values_correct", "target_called", "stale", "weaker", "stop_reason")
        facts = {name: getattr(self.history, name) for name in shown}
        return {"task_id": self.task.id, "api": self.task.api, "steps": len(self.history.turns), **facts}


def read_action(task: Task, rules: Rules, action: str) -> ToolCall:
    """The call that an action stands for. Raises BadAction if there is none."""

    def is_bare_answer(reply: str) -> bool:
        return kind_of(task).bare and not read_reply(task, reply).problem

    return parse_action(action, rules.actions == "free", is_bare_answer)


def as_selection(select: Select) -> Selection:
    """A `select` argument, which may be a dict of a `Selection`'s fields, or None for every task."""
    if not isinstance(select, Selection | dict | None):
        raise InputError(f'select must be a Selection or a dict, as in {{"split": "train"}}, not {select!r}.')
    return select if isinstance(select, Selection) else from_settings(Selection, **(select or {}))


def _as_text(action: object) -> str:
    text = json.dumps(action, default=str, skipkeys=True) if isinstance(action, dict) else str(action)
    # A lone surrogate couldn't be stored or sent on.
    return text.encode(errors="replace").decode()
