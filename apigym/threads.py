"""Spread work over threads."""

import asyncio
import contextvars
import inspect
import queue
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# How far ahead of the oldest unfinished item work may go. It bounds memory, and lets others pass a slow item.
_LEAD = 2048


def map_in_order(function: Callable[[Item], Result], items: Iterable[Item], workers: int) -> Iterator[Result]:
    """Like `map`, on `workers` threads. Closing the iterator cancels what hasn't started."""
    pending: deque[Future[Result]] = deque()
    threads = ThreadPoolExecutor(workers)
    try:
        for item in items:
            pending.append(threads.submit(function, item))
            while pending and (len(pending) >= _LEAD or pending[0].done()):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)


def wait_for(result: Any) -> Any:
    """What a plain or an async function returned. It is awaited on another thread, since this one may have a loop."""

    async def value() -> Any:
        return await result

    return in_background(lambda: asyncio.run(value())).result() if inspect.isawaitable(result) else result


def in_background(work: Callable[[], Result]) -> Future[Result]:
    """Start `work` on a daemon thread, so that neither an interrupt nor the exit waits for it."""
    outcome: Future[Result] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=contextvars.copy_context().run, args=(run,), daemon=True).start()
    return outcome


def map_as_done(function: Callable[[Item], Result], items: Iterable[Item], workers: int) -> Iterator[Result]:
    """Yield results as they come. An item is taken only when a worker is free and all earlier results were handled.

    The threads are daemons, so an interrupt doesn't wait for work that is under way.
    """
    finished: queue.SimpleQueue[Future[Result]] = queue.SimpleQueue()
    running = 0
    for item in items:
        in_background(partial(function, item)).add_done_callback(finished.put)
        running += 1
        if running == workers:
            running -= 1
            yield finished.get().result()
    for _ in range(running):
        yield finished.get().result()
