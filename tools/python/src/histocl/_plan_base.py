"""What all plans offer."""

from __future__ import annotations

import threading
from typing import Any, NamedTuple

from histocl import _core
from histocl._arguments import whole
from histocl._devices import claim_process
from histocl._exit import delays_exit
from histocl._host_place import HostPlace
from histocl._place import Place
from histocl._points import place_of


class StageTime(NamedTuple):
    """One kernel of a call, in seconds since the start of the first. Names are for people to read:
    the kernels differ between devices, sizes and releases."""

    name: str
    start: float
    duration: float


class CallProfile(NamedTuple):
    """`device_time` is the seconds from the start of the first kernel to the end of the last."""

    device_time: float
    stages: list[StageTime]


def capacity(name: str, value: int | None) -> int:
    return 0 if value is None else whole(name, value, 1, _core.item_limit)


class PlanBase:
    _plan: _core.Plan

    def __init__(self, place: Place) -> None:
        self._place = place
        self._is_profiling = False
        # The library's plans are for one thread at a time, and calls release the GIL.
        self._lock = threading.RLock()

    @property
    def max_items(self) -> int:
        return self._plan.max_items

    @property
    def policy(self) -> str:
        """The values in use, defaults included."""
        return self._plan.policy

    def set_profiling(self, is_on: bool) -> None:
        """Has later calls timed. A PyOpenCL array's queue then needs `PROFILING_ENABLE`."""
        with self._lock:
            if is_on and isinstance(self._place, HostPlace):
                claim_process()
                self._place = self._place.with_profiling()
            self._is_profiling = bool(is_on)
            self._plan.set_profiling(self._is_profiling)

    @delays_exit
    def last_profile(self) -> CallProfile:
        """Waits for the latest call. Of NumPy arrays that went in chunks, it times the last."""
        claim_process()
        with self._lock:
            try:
                device_time, stages = self._plan.last_profile()
            except ValueError:
                raise ValueError("last_profile: call the plan after set_profiling(True)") from None
        return CallProfile(device_time, [StageTime(*each) for each in stages])

    def _place_of(self, *arguments: Any) -> Place:
        place = place_of(*arguments, host=self._place if self._place.is_host else None)
        if place.is_host != self._place.is_host:
            kind = "NumPy" if self._place.is_host else "PyOpenCL"
            raise TypeError(f"the plan was made for {kind} arrays, and takes no others")
        return place
