"""A plan that reads nothing back, so that its faults wait on the device for `check`."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from histocl import _core
from histocl._arguments import text
from histocl._exit import delays_exit
from histocl._place import Place, awaited_by
from histocl._plan_base import PlanBase, capacity
from histocl._types import Array


class Input(NamedTuple):
    """A dataset on the device, with the arrays that must be kept while it is in use."""

    place: Place
    data: _core.Dataset
    arrays: list[Array]


class StepPlan(PlanBase):
    def __init__(
        self,
        make: Callable[[_core.Runtime, _core.Dataset, _core.Planning], _core.Plan],
        given: Input,
        policy: str,
        max_items: int | None = None,
        max_segments: int = 0,
    ) -> None:
        super().__init__(given.place)
        self._make, self._policy = make, text("policy", policy)
        self._outputs: list[Array] = []
        self._fit(given, capacity("max_items", max_items), max_segments)

    @delays_exit
    def check(self) -> None:
        """Waits for the latest call, and raises its fault if it had one."""
        with self._lock:
            if self._outputs and (status := self._read(-1)) != 0:
                self._refuse(status)

    def _refuse(self, status: int) -> None:
        _core.check_status(status)

    def _read(self, output: int) -> int:
        word = self._outputs[output]
        return int(self._place_of(word).to_host(word)[0])

    def _fit(self, given: Input, max_items: int, max_segments: int) -> None:
        planning = max_items, max_segments, self._policy
        self._plan = self._make(self._place.runtime, given.data, planning)
        self._plan.set_profiling(self._is_profiling)
        self._array_count = len(given.arrays)

    def _plan_for(self, given: Input) -> _core.Plan:
        """NumPy arrays may have masked values in one call and none in the next."""
        if given.place.is_host and len(given.arrays) != self._array_count:
            self._fit(given, self.max_items, self._plan.max_segments)
        return self._plan

    def _run(self, given: Input, *outputs: Array) -> None:
        place = given.place
        with_status = [*outputs, place.empty((1,), np.uint32)]
        with self._lock:
            enqueue = partial(_core.enqueue_step, self._plan_for(given), place.queue, given.data)
            place.run(enqueue, given.arrays, with_status, updates=False)
            # Only the small ones, so that results are freed when their user drops them.
            self._outputs = [each for each in with_status if each.size == 1]
            if place.is_host:
                self.check()

    def _warm_up(self, given: Input) -> None:
        place = given.place
        after, _events = awaited_by(place, given.arrays)
        with self._lock:
            self._plan_for(given).warm_up(place.runtime, place.queue, given.data, after)
