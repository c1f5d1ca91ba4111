"""Say how much an environment will download, before the download starts."""

import logging

from apigym.sandbox.locks import EnvironmentSpec, Lock

LARGE = 100 * 10**6

_log = logging.getLogger(__name__)


def announce(spec: EnvironmentSpec, lock: Lock, where: str = "") -> None:
    """Log an install and its size. A large one is a warning, which Python shows even where logging isn't set up."""
    total, count = sum(lock.sizes.values()), len(lock.pins) + len(lock.wheels)
    amount = "1 package" if count == 1 else f"{count} packages"
    if total:
        amount += f", {'' if len(lock.sizes) == len(lock.pins) else 'over '}{in_units(total)}"
    if total < LARGE:
        _log.info("Installing %s%s (%s)", spec, where, amount)
    else:
        name, size = max(lock.sizes.items(), key=lambda each: each[1])
        text = "Large download: installing %s%s (%s, of which %s is %s). Cached packages aren't fetched again."
        _log.warning(text, spec, where, amount, name, in_units(size))
    if lock.from_source:
        _log.info("Building %s from source, for want of a wheel", ", ".join(lock.from_source))


def in_units(size: int) -> str:
    return f"{size / 1e9:.1f} GB" if size >= 995e6 else f"{max(1, round(size / 1e6))} MB"
