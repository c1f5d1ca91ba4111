"""The fork server: import the library once, then run each job in a throwaway child."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import contextlib
import gc
import mmap
import os
import select
import signal
import sys
import tempfile
import time
import traceback
from typing import Any, NoReturn

from . import forking, memory, seeding, wire
from .isolation.confinement import KINDS, Unconfined, finish
from .isolation.watchdog import Watchdog
from .jobs import dispatch, rehearsal
from .relay import Host, Relay

_TICK = 0.05
# With what the guest itself imports, these are the standard modules that answers commonly do.
_OFTEN_IMPORTED = ["heapq", "logging", "pprint", "statistics"]
_THREAD_COUNTS = ["OMP", "OPENBLAS", "MKL", "NUMEXPR", "RAYON", "NUMBA"]


def main(settings: dict[str, Any]) -> None:
    host = Host()
    try:
        isolation = KINDS[settings["isolation"]](settings)
    except OSError as error:
        host.send_json(wire.HELLO, {"refused": error.strerror or str(error)})
        return
    # Process 1 receives only the signals that it has a handler for.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _set_variables(isolation.scratch[0].path)
    seeding.install()
    dispatch.preload(_OFTEN_IMPORTED)
    rehearsal.rehearse()
    host.send_json(wire.HELLO, {})
    with contextlib.suppress(EOFError, BrokenPipeError):
        _serve(host, isolation)
    os._exit(0)


def _set_variables(home: str) -> None:
    """Replace whatever variables the interpreter or a container's image brought."""
    libraries = {name: os.environ[name] for name in ["LD_LIBRARY_PATH"] if name in os.environ}
    os.environ.clear()
    os.environ.update({f"{name}_NUM_THREADS": "1" for name in _THREAD_COUNTS}, **libraries)
    os.environ.update(POLARS_MAX_THREADS="1")
    os.environ.update(HOME=home, TMPDIR=home, USER="sandbox", LANG="C.UTF-8", TZ="UTC", MPLBACKEND="agg")
    os.environ.update(PYTHONHASHSEED="0", PYTHONDONTWRITEBYTECODE="1", HF_HUB_OFFLINE="1")
    os.environ.update(PATH=os.path.dirname(sys.executable) + ":/usr/bin:/bin")
    # Arrow's allocator would start a thread on import, which makes the server unsafe to fork.
    os.environ.update(JE_ARROW_MALLOC_CONF="background_thread:false")
    time.tzset()
    tempfile.tempdir = None
    os.chdir(home)


def _serve(host: Host, isolation: Unconfined) -> None:
    """Run jobs for as long as the server is fit to. Most come with the same order as the one before."""
    last, watchdog = b"", None
    while True:
        text, job = host.receive()[:], host.receive()
        if watchdog is None or text != last:
            last, order = text, wire.from_json(text)
            if order["preload"] and not _preload(order["preload"], isolation):
                host.send_json(wire.END, {"fork_unsafe": True, "retired": True})
                return
            watchdog = Watchdog(order["limits"], isolation)
        if not _run(job, host, isolation, watchdog):
            return


def _run(job: mmap.mmap, host: Host, isolation: Unconfined, watchdog: Watchdog) -> bool:
    """Returns whether the server is fit for another job."""
    watchdog.start()
    (events, child_events), (output, child_output) = os.pipe(), os.pipe()
    child = forking.fork()
    if child == 0:
        host.close()
        os.close(events)
        os.close(output)
        _be_child(job, child_events, child_output, isolation, watchdog)
    job.close()
    os.close(child_events)
    os.close(child_output)
    relay, most = Relay(host), watchdog.limits["result"]
    try:
        limit = _follow(child, events, output, host, relay, watchdog, most)
    finally:
        status, cpu = finish(isolation, child)
    for pipe, read in ((events, relay.pass_events), (output, relay.pass_output)):
        os.set_blocking(pipe, False)
        with contextlib.suppress(BlockingIOError):
            while read(pipe):
                pass
        os.close(pipe)
    relay.send_tail()
    limit = limit or ("result" if relay.event_bytes > most else None)
    clean = _wipe(isolation)
    code = -os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)
    end = {"limit": limit, "code": code, "cpu": cpu, "printed": relay.output_bytes, "retired": not clean}
    host.send_json(wire.END, end)
    return clean


def _preload(modules: list[str], isolation: Unconfined) -> bool:
    """Import modules for all later children. Returns whether the server is still safe to fork."""
    with memory.compact_imports():
        dispatch.preload(modules)
        rehearsal.rehearse()
        # A collection in a child would touch, and so copy, every page that holds an older object.
        gc.collect()
        gc.freeze()
    sys.stdout.flush()
    sys.stderr.flush()
    _wipe(isolation)
    return _is_alone()


def _is_alone() -> bool:
    """Whether the server has no other thread, which a fork would lose, and no child, which a run's end would."""
    with contextlib.suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
        return False
    return not os.path.isdir("/proc/self/task") or len(os.listdir("/proc/self/task")) == 1


def _be_child(job: mmap.mmap, events: int, output: int, isolation: Unconfined, watchdog: Watchdog) -> NoReturn:
    try:
        os.dup2(output, 1)
        os.dup2(output, 2)
        os.close(output)
        isolation.confine_child()
        watchdog.limit_child()
        # `signal.signal` would copy a dozen pages, to turn the old handler into an enum.
        _signal.signal(_signal.SIGINT, _signal.default_int_handler)
        dispatch.perform(job, events)
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


def _follow(
    child: int, events: int, output: int, host: Host, relay: Relay, watchdog: Watchdog, most: int
) -> str | None:
    """Relay a run until it ends. Returns the name of the limit that it broke, if any."""
    watched = [events, output, host.requests]
    next_check = time.monotonic() + _TICK
    if _ends_within_a_tick(events):
        return None
    while True:
        ready = select.select(watched, [], [], _TICK)[0]
        if host.requests in ready:
            # The host sends nothing during a run, so it has gone.
            raise EOFError
        if output in ready and not relay.pass_output(output):
            watched.remove(output)
        if events in ready and not relay.pass_events(events):
            return None
        if relay.event_bytes > most:
            return "result"
        if time.monotonic() >= next_check:
            # A process that the child left behind can hold the pipes open after the child's end.
            if hasattr(os, "waitid") and os.waitid(os.P_PID, child, os.WEXITED | os.WNOHANG | os.WNOWAIT):
                return None
            limit = watchdog.broken_limit(child)
            if limit:
                return limit
            next_check = time.monotonic() + _TICK


def _ends_within_a_tick(events: int) -> bool:
    """Most runs are short and fit their pipes. Sleeping through one is cheaper than waking for each of its writes."""
    poll = select.poll()
    poll.register(events, select.POLLHUP)
    return bool(poll.poll(1000 * _TICK))


def _wipe(isolation: Unconfined) -> bool:
    try:
        for folder in isolation.scratch:
            folder.wipe()
    except OSError:
        return False
    return True
