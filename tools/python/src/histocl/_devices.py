"""The device that NumPy arrays go to, and the runtime of each context and device."""

import operator
import os
import threading
from typing import SupportsIndex

from histocl import _core
from histocl._arguments import text
from histocl._exit import delays_exit

# A runtime keeps its context alive, so those that were used longest ago are let go.
_MOST_RUNTIMES = 8

_lock = threading.Lock()
_default: tuple[_core.Queue, _core.Runtime] | None = None
_runtimes: dict[tuple[int, int], _core.Runtime] = {}
_process: int | None = None


def claim_process() -> None:
    # A driver's threads don't survive a fork, so a child would wait for them for ever.
    global _process
    if _process not in (None, os.getpid()):
        raise _core.Error(
            "this process was forked after its parent used OpenCL, which does not survive a fork; "
            "start processes with multiprocessing's 'spawn' or 'forkserver' method"
        )
    _process = os.getpid()


def _open(choice: str) -> tuple[_core.Queue, _core.Runtime]:
    queue = _core.Queue.open(choice)
    return queue, _core.Runtime.of_queue(queue.int_ptr)


@delays_exit
def devices() -> list[str]:
    """The name of every OpenCL device, in the order that `use_device` numbers them."""
    claim_process()
    return _core.device_names()


@delays_exit
def use_device(choice: int | str | None = None) -> str:
    """Sends NumPy arrays to another device from now on, and returns its name.

    `choice` is an index into `devices()`, "cpu", "gpu" or part of a name. None is the default:
    the one in HISTOCL_DEVICE, or else the first GPU, or else the first device. Plans stay on the
    device that they were made on.
    """
    global _default
    if isinstance(choice, SupportsIndex):
        choice = str(operator.index(choice))
    choice = "" if choice is None else text("a choice that is not an index", choice)
    claim_process()
    with _lock:
        _default = _open(choice)
        return _default[0].device_name


def default_device() -> tuple[_core.Queue, _core.Runtime]:
    global _default
    claim_process()
    with _lock:
        _default = _default or _open("")
        return _default


def runtime_of(context: int, device: int, queue: int) -> _core.Runtime:
    claim_process()
    key = (context, device)
    with _lock:
        runtime = _runtimes.pop(key) if key in _runtimes else _core.Runtime.of_queue(queue)
        _runtimes[key] = runtime
        if len(_runtimes) > _MOST_RUNTIMES:
            del _runtimes[next(iter(_runtimes))]
        return runtime
