"""Record the calls that an answer makes to the target, and alter their outputs on request."""

from __future__ import annotations

from _thread import _local
from functools import partial
from types import CodeType, FrameType
from typing import Any, Callable, Iterable, Mapping

from ..program import ANSWER, CONTEXT, GIVEN, OBSERVE
from .alterations import alter_state
from .altered_calls import call_altered
from .arguments import bind, describe, is_default
from .wrappers import only_wrappers

_MOST_DESCRIBED = 8
_MOST_SPARED = 50
_CALL_FILE, _CALL_NAME = "<call>", "__watched_call__"
_CALL = compile(f"{_CALL_NAME}()", _CALL_FILE, "eval")
_NOT_THE_ANSWER = (CONTEXT, GIVEN, OBSERVE, _CALL_FILE)


class Monitor:
    """One child's monitor.

    `settings` holds the task's `parameters`, those of them that the answer has `written`, whether the answer
    `hands_over` the target to other code, the variables that are `sources` of its arguments, and how to `alter` it.
    """

    def __init__(self, settings: dict[str, Any], emit: Callable[[dict[str, Any]], None]) -> None:
        self._parameters = settings.get("parameters", [])
        self._sources = settings.get("sources", [])
        self._written = settings.get("written", [])
        self._hands_over = settings.get("hands_over", False)
        self._usual_alteration = settings.get("alter")
        self._emit, self._thread = emit, _local()
        self.begin(0, {})

    def begin(self, run: int, namespace: dict[str, Any], alteration: dict[str, Any] | None = None) -> None:
        """Forget the previous run. Calls count once `active` is set, which is after the context."""
        self.active = False
        self._run, self._namespace = run, namespace
        self._alteration = alteration or self._usual_alteration
        self._altered_calls = 0
        self._announced: set[Any] = set()
        self.calls: list[dict[str, Any]] = []
        self._raised: tuple[BaseException, dict[str, Any]] | None = None
        self._deferred: dict[CodeType, dict[str, Any]] = {}

    @property
    def alters_methods(self) -> bool:
        """A class has no effects to withhold, and may have no state to alter. Its methods' outputs stand for them."""
        return bool(self._alteration and self._alteration["how"] == "withhold" and not self._alteration["parameter"])

    def is_program(self, frame: FrameType) -> bool:
        return frame.f_globals is self._namespace

    def is_answer(self, frame: FrameType) -> bool:
        """The answer's own code, or code that it passed to `exec` or `eval`."""
        file = frame.f_code.co_filename
        return file == ANSWER or (self.is_program(frame) and file not in _NOT_THE_ANSWER)

    def call(
        self,
        plan: dict[str, Any],
        signature: dict[str, Any],
        function: Any,
        args: tuple[Any, ...],
        kwargs: dict[str, Any],
        caller: FrameType,
        instance: Any = None,
    ) -> Any:
        """Make a call for a stand-in. `instance` is the object being initialised, when the target is a class."""
        bound = bind(signature, args, kwargs)
        if not self._counts(plan, signature, bound, caller):
            return call_from(caller.f_globals, {}, function, args, kwargs)
        used = _used(self._parameters, signature, bound)
        self._announce(plan, used)
        # The host reads the arguments of a child's first run only: it repeats a later failure in a fresh child.
        detailed = self._run == 0 and len(self.calls) < _MOST_DESCRIBED and not self._alteration
        record = _record(plan, signature, bound) if detailed else None
        if record:
            self.calls.append(record)
        invoke = partial(call_from, caller.f_globals, caller.f_locals if self.is_program(caller) else {}, function)
        outer, self._thread.inside = getattr(self._thread, "inside", False), True
        try:
            if self._alteration and self._alteration.get("parameter") in (None, *used):
                if instance is None or self._alteration["how"] == "swallow":
                    alteration = self._next_alteration()
                    return call_altered(alteration, function, invoke, args, kwargs, bound, self._held(caller))
                invoke(args, kwargs)
                return alter_state(instance, self._alteration["how"])
            output = invoke(args, kwargs)
            if record:
                record["output"] = describe(output if instance is None else instance)
                record["returned"] = next((name for name, value in bound.items() if value is output), None)
                self._remember_deferred(output, record)
            return output
        except Exception as error:
            self._raised = (error, record or _record(plan, signature, bound))
            raise
        finally:
            self._thread.inside = outer

    def rejected(
        self, plan: dict[str, Any], error: Exception, args: tuple[Any, ...], kwargs: dict[str, Any], caller: FrameType
    ) -> None:
        """Note a call that failed before it reached the stand-in, as when a class's `__new__` raises."""
        bound = bind(plan["signature"], args, kwargs)
        if self._counts(plan, plan["signature"], bound, caller):
            self._announce(plan, [])
            self._raised = (error, _record(plan, plan["signature"], bound))

    def subclassed(self, plan: dict[str, Any]) -> None:
        if self.active and self._hands_over:
            self._announce(plan, [])

    def call_that_raised(self, error: BaseException, codes: list[CodeType]) -> dict[str, Any] | None:
        """The call that `error` came out of, at once or from its generator or coroutine. `codes` is the traceback."""
        if self._raised and (self._raised[0] is error or self._raised[0] is error.__cause__):
            return self._raised[1]
        return next((self._deferred[code] for code in codes if code in self._deferred), None)

    def _counts(
        self, plan: dict[str, Any], signature: dict[str, Any], bound: dict[str, Any], caller: FrameType
    ) -> bool:
        """Whether a call is the answer's own, or is made on its behalf."""
        if not self.active:
            return False
        if self.is_answer(caller):
            return True
        if getattr(self._thread, "inside", False):
            return False
        if self._hands_over and not _names_target(caller.f_code, plan):
            return True
        # A library function that takes the new parameter from the answer and passes it on is a wrapper too.
        return not self.is_program(caller) and (
            bool(_used(self._written, signature, bound)) or only_wrappers(caller, self.is_answer, plan)
        )

    def _announce(self, plan: dict[str, Any], used: list[str]) -> None:
        """Report a call at once, so that it is known even if the run never ends, or is a process the answer forked."""
        if (plan["api"], *used) not in self._announced and not self._alteration:
            self._announced.add((plan["api"], *used))
            self._emit({"event": "called", "run": self._run, "api": plan["api"], "parameters": used})

    def _next_alteration(self) -> dict[str, Any]:
        """Telling an idle call takes time, of which an altered run has little. So only the first calls are spared."""
        assert self._alteration is not None
        self._altered_calls += 1
        return self._alteration if self._altered_calls <= _MOST_SPARED else {**self._alteration, "spare": []}

    def _held(self, caller: FrameType) -> list[Any]:
        variables = {**self._namespace, **caller.f_locals} if self.is_program(caller) else {}
        return [variables[name] for name in self._sources if name in variables]

    def _remember_deferred(self, output: Any, record: dict[str, Any]) -> None:
        if type(output).__name__ == "_GeneratorContextManager":
            output = output.gen
        attribute = {"generator": "gi_code", "coroutine": "cr_code", "async_generator": "ag_code"}.get(
            type(output).__name__
        )
        if attribute:
            self._deferred[getattr(output, attribute)] = record


def call_from(
    namespace: dict[str, Any], variables: Mapping[str, Any], function: Any, args: Iterable[Any], kwargs: dict[str, Any]
) -> Any:
    """Call from a frame that has the real caller's names, which functions such as `DataFrame.query` look up."""
    return eval(_CALL, namespace, {**variables, _CALL_NAME: partial(function, *args, **kwargs)})


def _used(parameters: list[str], signature: dict[str, Any], bound: dict[str, Any]) -> list[str]:
    """Those of `parameters` that a call sets to other than their defaults."""
    given = [name for name in parameters if name in bound]
    return [name for name in given if not is_default(signature, name, describe(bound[name])["digest"])]


def _names_target(code: CodeType, plan: dict[str, Any]) -> bool:
    """A class's own code may name the class, as in `isinstance`, and still build the `cls` that it was handed."""
    own = getattr(code, "co_qualname", "").partition(".")[0] in plan["names"]
    if own and plan["kind"] == "class" and "cls" in code.co_freevars + code.co_varnames:
        return False
    return any(name in code.co_names for name in plan["names"])


def _record(plan: dict[str, Any], signature: dict[str, Any], bound: dict[str, Any]) -> dict[str, Any]:
    """A call's arguments, less those passed at their defaults."""
    described = {name: describe(value) for name, value in bound.items()}
    defaults = signature["defaults"]
    arguments = {
        name: facts
        for name, facts in described.items()
        if name not in defaults or not is_default(signature, name, facts["digest"])
    }
    return {"api": plan["api"], "arguments": arguments, "output": None}
