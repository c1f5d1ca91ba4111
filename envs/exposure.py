"""Record the knowledge that an agent really had."""

from collections.abc import Sequence
from functools import lru_cache

from apigym.envs.history import Exposure
from apigym.retrieval.conditions import Condition
from apigym.retrieval.entries import Hit, Passage
from apigym.retrieval.needs import Needs, names
from apigym.retrieval.rendering import render
from apigym.tasks import Bundle, Task

# Budgets must mean the same for every model, so no model's tokenizer is used.
CHARACTERS_PER_TOKEN = 4

remembered_render = lru_cache(maxsize=4096)(render)


def count_tokens(text: str) -> int:
    return -(-len(text) // CHARACTERS_PER_TOKEN)


class Recorder:
    """Keeps an episode's `exposure` up to date."""

    def __init__(self, exposure: Exposure, task: Task, condition: Condition) -> None:
        self.exposure, self._task, self._condition = exposure, task, condition
        self._read: set[int] = set()

    def searched(self, hits: Sequence[Hit], needs: Needs) -> None:
        """Call it once the hits have been shown. With no target, a search is neither a hit nor a miss."""
        seen = self.exposure
        seen.ranks = [*seen.ranks, needs.ranks(hits)]
        seen.hits += [each for hit in hits for each in (hit.api, *hit.twins) if each not in seen.hits]
        if needs.paths and not seen.hit:
            seen.hit = all(any(ranks) for ranks in zip(*seen.ranks, strict=True))
            if seen.hit:
                seen.searches_to_hit, seen.tokens_to_hit = len(seen.ranks), seen.tokens

    def shown(self, text: str, is_cut: bool) -> None:
        seen = self.exposure
        seen.tokens += count_tokens(text)
        seen.cut |= is_cut
        seen.named_target |= any(names(text, api, False) for api in self._task.targets)

    def shown_bundle(self, bundle: Bundle, text: str, needs: Needs, brief: bool, scale: float) -> None:
        seen, met = self.exposure, needs.met_by(bundle.api)
        self.shown(text, scale < 1)
        seen.hits += [bundle.api] if bundle.api not in seen.hits else []
        # A passage is as whole in a list of results as when it is read.
        if scale == 1 if isinstance(bundle, Passage) else not brief:
            self._read |= met
        seen.read = bool(needs.paths) and len(self._read) == len(needs.paths)
        if 0 not in met or isinstance(bundle, Passage):
            return
        seen.named_target |= any(names(text, api, True) for api in self._task.targets)
        has = {"S": True, "E": bundle.examples, "M": bundle.mechanism, "C": bundle.source}
        seen.available = [part for part in has if has[part]]
        for part in sorted(self._condition.parts):
            alone = remembered_render(bundle, Condition(frozenset([part])), brief, scale)
            present = "\n".join(line for line in alone.split("\n") if line in text)
            if present.strip():
                seen.parts[part] = max(seen.parts.get(part, 0), count_tokens(present))
