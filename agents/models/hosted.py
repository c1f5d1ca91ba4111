"""Models behind an API, through litellm."""

import logging
from collections import defaultdict
from dataclasses import replace

import tenacity

from apigym.agents.models import provider_errors as errors
from apigym.agents.models.backend import Completion, OutOfTokens, Request, SpentCredit
from apigym.agents.models.exchange import Exchange, shows_reasoning
from apigym.agents.models.loops import loops
from apigym.agents.models.parameters import Lessons, Parameters
from apigym.agents.models.routes import route_of, routes_for
from apigym.agents.models.text_tools import with_calls_read
from apigym.errors import Fault, InputError
from apigym.model_settings import REPLY_TOKENS
from apigym.redaction import redact_urls

_LONGEST_WAIT, _JITTER = 60, 0.5
_BAD_KEY = "The model {name} refused the API key. Set its provider's key variable, such as OPENAI_API_KEY."
# By HTTP status, with 0 for no connection. Before any reply has come, these mean that the settings are wrong.
_SETUP_MISTAKES = {
    0: "Can't reach the model {name} at {place}. Check --api-base, the network, and that the server is up.",
    401: _BAD_KEY,
    403: _BAD_KEY,
    404: "There is no model {name} at {place}. Check its name, and that --api-base ends in /v1.",
}

_log = logging.getLogger(__name__)


class HostedModel:
    """This is the only layer that retries, since stacked layers multiply requests."""

    native_tools = True

    def __init__(self, name: str, api_base: str | None, retries: int) -> None:
        self._name, self._retries, self._has_answered = name, retries, False
        self._readings = [Parameters(name, route) for route in routes_for(name, api_base)]
        self._lessons: defaultdict[str, Lessons] = defaultdict(Lessons)
        address = self._readings[0].route.address
        self.server = redact_urls(address) if address else None

    def check(self, request: Request) -> None:
        self._readings[0].check(request)

    def complete(self, request: Request) -> Completion:
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception(errors.is_passing), wait=_wait, stop=self._gives_up, reraise=True
        )
        # What a model takes can depend on whether it is told to reason, so arms that differ in that learn apart.
        kind = repr([request.reasoning_effort, request.chat_template_kwargs, request.extra_body, request.options])
        lessons = self._lessons[kind]
        try:
            limit = self._readings[0].defaults(request, lessons).get("max_tokens")
            completion = retrying(self._negotiate, request, lessons)
            # Nothing says beforehand whether a served model reasons. A default limit mustn't decide its score.
            is_long = completion.usage.output_tokens >= REPLY_TOKENS and not loops(completion.text)
            lessons.reasons |= is_long or shows_reasoning(completion)
            wider = completion.cut_off and self._readings[0].defaults(request, lessons).get("max_tokens")
            if limit and wider and wider > limit:
                again = retrying(self._negotiate, request, lessons)
                completion = again.model_copy(update={"usage": completion.usage + again.usage})
        except InputError:
            raise
        except Exception as error:
            # The cause's own text isn't redacted.
            raise self._explain(error) from None
        return completion

    def _negotiate(self, request: Request, lessons: Lessons) -> Completion:
        """Send `request`, changing what the model refuses and nobody asked for. A change that works is kept."""
        trial = replace(lessons, lacks=set(lessons.lacks))
        while True:
            readings = self._readings
            parameters = readings[0]
            parameters.check(request)
            exchange = Exchange(parameters.route, request, parameters.arguments(request, trial))
            try:
                completion = exchange.complete()
            except Exception as error:
                if len(readings) > 1 and errors.lacks_model(error):
                    self._readings = readings[1:]
                elif not _adapt(error, parameters, request, trial):
                    raise
                continue
            if not (exchange.met_ollama and parameters.route.provider == "openai"):
                break
            # Ollama's OpenAI-compatible endpoint has no way to ask for a context, and cuts prompts to fit its own.
            address = str(parameters.route.address).rstrip("/").removesuffix("/v1")
            self._readings = [Parameters(self._name, route_of(f"ollama_chat/{parameters.route.model}", address))]
        if self._readings is readings:
            self._readings = readings[:1]
        self._has_answered = True
        for name in trial.lacks - lessons.lacks:
            _log.info("%s refuses the default %s, so it goes without.", self._name, name)
        lessons.lacks |= trial.lacks
        lessons.limit_name = trial.limit_name
        return with_calls_read(completion, request) if parameters.has_tools_in_prompt(request, trial) else completion

    def _gives_up(self, state: tenacity.RetryCallState) -> bool:
        """A server that has never been reached is more likely a wrong address than a passing fault."""
        never_reached = not self._has_answered and state.outcome and errors.is_unreachable(state.outcome.exception())
        return state.attempt_number > (min(1, self._retries) if never_reached else self._retries)

    def _explain(self, error: Exception) -> Exception:
        reason = errors.reason_of(error)
        if errors.is_too_long(error):
            return OutOfTokens(reason)
        if errors.is_spent(error) or errors.names_quota(error):
            return SpentCredit(
                f"The model {self._name} has no credit or quota left. Once it has, repeat the command. ({reason})"
            )
        advice = _SETUP_MISTAKES.get(0 if errors.is_unreachable(error) else errors.status_of(error) or -1)
        if advice and not self._has_answered:
            return InputError(f"{advice.format(name=self._name, place=self.server or 'its provider')} ({reason})")
        return Fault(f"The model {self._name} failed: {reason}")


def _adapt(error: Exception, parameters: Parameters, request: Request, trial: Lessons) -> bool:
    """Change `trial` to avoid `error`, and say whether that was possible. Raises InputError if a setting is refused."""
    asked, defaults = parameters.asked(request), parameters.defaults(request, trial)
    has_limit = trial.has_room_for_limit and "max_tokens" in asked | defaults
    if errors.is_too_long(error):
        # Many servers count the limit against the context. Without one, the reply gets the room that is left.
        trial.has_room_for_limit = False
        return has_limit
    if has_limit and trial.limit_name == "max_tokens" and errors.wants_newer_limit_name(error):
        trial.limit_name = "max_completion_tokens"
        return True
    if request.tools and errors.lacks_tools(error) and not parameters.has_tools_in_prompt(request, trial):
        if request.forces_a_call:
            raise parameters.refusal("tool_choice", errors.reason_of(error)) from None
        trial.lacks.add("tools")
        return True
    if blamed := errors.blamed(error, defaults):
        trial.lacks.update(blamed)
        return True
    others = [name for name in ("chat_template_kwargs", "prefill") if getattr(request, name)]
    if blamed := errors.blamed(error, [*asked, *request.extra_body, *others]):
        raise parameters.refusal(" and ".join(blamed), errors.reason_of(error)) from None
    return False


def _wait(state: tenacity.RetryCallState) -> float:
    if (seconds := errors.asked_wait(state.outcome.exception() if state.outcome else None)) is not None:
        return min(seconds, _LONGEST_WAIT)
    return (tenacity.wait_exponential(0.5, _LONGEST_WAIT) + tenacity.wait_random(0, _JITTER))(state)
