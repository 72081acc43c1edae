"""Sharing a list of jobs among the machine's cores."""

import gc
import os
import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Shared = TypeVar("Shared")
Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST_PROCESSES = 8
_LONG_WAIT = 4000  # pages: about when a person starts to wonder


def spread(
    work: Callable[[Shared, Item], Result], shared: Shared, items: Sequence[Item], pages: int, label: str
) -> list[Result]:
    """`work(shared, item)` for each item, in order. `pages` says how much work it is in all, in ordinary pages."""
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    method = os.environ.get("MYTHWRIGHT_START_METHOD") or ("fork" if can_fork else "spawn")
    # A spawned process imports everything again, so it needs more work to pay its way.
    count = min(_cores(), len(items), 1 + pages // (60 if method == "fork" else 800))
    if count < 2:
        return [work(shared, item) for item in _with_progress(items, pages, label)]

    import multiprocessing

    context: Any = multiprocessing.get_context(method)
    helpers = []
    results: list[Any] = [None] * len(items)
    try:
        for share in range(1, count):
            receiver, sender = context.Pipe(duplex=False)
            arguments = (receiver, sender, work, shared, items[share::count])
            process = context.Process(target=_serve, args=arguments, daemon=True)
            process.start()
            sender.close()
            helpers.append((share, receiver, process))
        results[::count] = [work(shared, item) for item in _with_progress(items[::count], pages, label)]
        for share, receiver, _ in helpers:
            outcome = receiver.recv()
            if isinstance(outcome, BaseException):
                raise outcome
            results[share::count] = outcome
    except BaseException:
        for _, _, process in helpers:
            process.kill()
            process.join()
        raise
    return results


def _cores() -> int:
    available = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(available, _MOST_PROCESSES)


def _serve(
    receiver: "Connection", sender: "Connection", work: Callable[[Any, Any], Any], shared: Any, items: Sequence[Any]
) -> None:
    receiver.close()  # or a helper whose parent was killed would wait for ever to be heard
    gc.disable()
    with suppress(KeyboardInterrupt, BrokenPipeError):
        try:
            outcome: Any = [work(shared, item) for item in items]
        except Exception as error:
            outcome = error
        sender.send(outcome)


def _with_progress(items: Sequence[Item], pages: int, label: str) -> Iterable[Item]:
    if pages < _LONG_WAIT or not sys.stderr.isatty():
        return items
    from rich.console import Console
    from rich.progress import track

    return track(items, description=label, console=Console(stderr=True), transient=True)
