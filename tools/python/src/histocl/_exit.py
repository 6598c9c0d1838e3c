"""Holds up the interpreter's exit until no call and none of its work is under way.

Python ends a daemon thread when that next asks for the GIL, which aborts the process if it is in an
extension. And a driver that is still compiling crashes when its own objects are destroyed.
"""

import atexit
import functools
import os
import threading
import time
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

# Work may be waiting for a user event that nobody will set.
_LONGEST_WAIT = 30

_lock = threading.Lock()
_calling_threads: set[int] = set()
_exiting_thread: int | None = None
_events: list[Any] = []
_parents_events: list[list[Any]] = []
_next_sweep = 0


def leave_if_exiting() -> None:
    """SystemExit ends a thread without a word."""
    if _exiting_thread not in (None, threading.get_ident()):
        raise SystemExit


def delays_exit(function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """For every public function that lets go of the GIL."""

    @functools.wraps(function)
    def call(*arguments: Parameters.args, **keywords: Parameters.kwargs) -> Result:
        thread = threading.get_ident()
        is_outermost = thread not in _calling_threads
        try:
            _calling_threads.add(thread)
            leave_if_exiting()
            return function(*arguments, **keywords)
        finally:
            if is_outermost:
                _calling_threads.discard(thread)

    return call


def await_at_exit(events: list[Any]) -> None:
    """For PyOpenCL's events, of work that a call doesn't wait for."""
    global _next_sweep
    with _lock:
        if len(_events) >= _next_sweep:
            _events[:] = _unfinished()
            _next_sweep = 2 * len(_events)
        _events.extend(events)


def _unfinished() -> list[Any]:
    return [event for event in _events if event.command_execution_status > 0]


@atexit.register
def _wait_for_calls() -> None:
    global _exiting_thread
    _exiting_thread = threading.get_ident()
    deadline = time.monotonic() + _LONGEST_WAIT
    while (_calling_threads - {_exiting_thread} or _unfinished()) and time.monotonic() < deadline:
        time.sleep(0.005)


def _forget_parent() -> None:
    """Its threads and its work don't go on in a forked child, where OpenCL may not be called."""
    global _events
    _parents_events.append(_events)
    _events = []
    _calling_threads.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_parent)
