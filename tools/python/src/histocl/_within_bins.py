"""Order and running sums within each bin of a grouping."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from histocl import _core
from histocl._arguments import refuse_type
from histocl._exit import delays_exit
from histocl._group import Groups, MovedGroups
from histocl._place import Place, resident_views
from histocl._plan_base import capacity
from histocl._points import place_of
from histocl._selection import selected
from histocl._step_plan import Input, StepPlan
from histocl._times import is_time, without_nat
from histocl._types import Array, stored_dtype, widest_dtype

AnyGroups: TypeAlias = Groups[Any] | MovedGroups[Any] | Sequence[Any]


class _Lists(NamedTuple):
    place: Place
    values: Array
    offsets: Array
    items: Array

    @staticmethod
    def of(groups: AnyGroups, values: Any, find_place: Callable[..., Place] = place_of) -> "_Lists":
        if not isinstance(groups, Sequence) or isinstance(groups, str | bytes) or len(groups) < 2:
            refuse_type("groups", "the offsets and items that `group` returns", groups)
        place = find_place(values, groups[0])
        values, offsets, items = (place.asarray(each) for each in (values, groups[0], groups[1]))
        if values.ndim != 1:
            raise ValueError(
                f"there must be one value for each item, not an array of {values.shape}"
            )
        if np.ma.is_masked(offsets) or np.ma.is_masked(items):
            raise ValueError("the groups must have no masked or missing values")
        return _Lists(place, values, offsets, items)

    def input(self, *, sorts: bool) -> Input:
        place, values = self.place, self.values
        if sorts and place.is_host and is_time(values):
            values = without_nat(values).astype(np.int64)
        data, arrays = selected(place, [values]).dataset(packed=True, resident=True)
        (offsets, items), kept = resident_views(place, [self.offsets, self.items])
        return Input(place, _core.by_bin(data, offsets, items, sorts), [*arrays, *kept])

    def room(self, max_items: int | None, max_bins: int | None) -> tuple[int, int]:
        """Another grouping of as many values may list them all."""
        items = capacity("max_items", max_items) or max(self.values.size, self.items.size, 1)
        return items, capacity("max_bins", max_bins)

    def sum_dtype(self) -> np.dtype[Any]:
        dtype = stored_dtype(self.values.dtype)
        return np.result_type(dtype, np.float32) if dtype.kind == "f" else widest_dtype(dtype)

    def sorted_by(self, run: Callable[[Input, Array], None]) -> Groups[Any]:
        items = self.place.empty(self.items.shape, self.items.dtype)
        run(self.input(sorts=True), items)
        return Groups(self.offsets, items)

    def summed_by(self, run: Callable[[Input, Array], None]) -> Array:
        sums = self.place.empty(self.items.shape, self.sum_dtype())
        run(self.input(sorts=False), sums)
        if not np.ma.is_masked(self.values):
            return sums
        is_masked = self.values.mask.take(self.items, mode="clip")
        return np.ma.array(np.where(is_masked, 0, sums), mask=is_masked)


def _run_once(call: Callable[..., None], flag: bool, given: Input, result: Array) -> None:
    place = given.place
    enqueue = partial(call, place.runtime, place.queue, given.data, bool(flag))
    place.run(enqueue, given.arrays, [result], updates=False)


@delays_exit
def sort_groups(groups: AnyGroups, keys: Any, *, descending: bool = False) -> Groups[Any]:
    """The same bins, each with its items in the order of their `keys`.

    It is stable, with NaN and then masked keys and NaT last.
    """
    return _Lists.of(groups, keys).sorted_by(partial(_run_once, _core.sort_lists, descending))


@delays_exit
def cumsum_groups(groups: AnyGroups, values: Any, *, exclusive: bool = False) -> Array:
    """The running sum of `values[groups.items]`, which starts again in each bin.

    Integers are added in 64 bits, and float16 in float32. An `exclusive` sum omits its own value.
    A masked value adds nothing, and its sum is masked.
    """
    return _Lists.of(groups, values).summed_by(partial(_run_once, _core.scan_lists, exclusive))


class SortPlan(StepPlan):
    """Does what `sort_groups` does, for groups and keys like these."""

    @delays_exit
    def __init__(
        self,
        groups: AnyGroups,
        keys: Any,
        *,
        descending: bool = False,
        max_items: int | None = None,
        max_bins: int | None = None,
        policy: str = "",
    ) -> None:
        lists = _Lists.of(groups, keys)
        make = partial(_core.plan_sort, bool(descending))
        super().__init__(make, lists.input(sorts=True), policy, *lists.room(max_items, max_bins))

    @delays_exit
    def __call__(self, groups: AnyGroups, keys: Any) -> Groups[Any]:
        return _Lists.of(groups, keys, self._place_of).sorted_by(self._run)

    @delays_exit
    def warm_up(self, groups: AnyGroups, keys: Any) -> None:
        """Has the driver finish compiling now, for calls with up to as many items. Blocks."""
        self._warm_up(_Lists.of(groups, keys, self._place_of).input(sorts=True))


class CumsumPlan(StepPlan):
    """Does what `cumsum_groups` does, for groups and values like these."""

    @delays_exit
    def __init__(
        self,
        groups: AnyGroups,
        values: Any,
        *,
        exclusive: bool = False,
        max_items: int | None = None,
        max_bins: int | None = None,
        policy: str = "",
    ) -> None:
        lists = _Lists.of(groups, values)
        make = partial(_core.plan_scan, bool(exclusive), lists.sum_dtype().name)
        super().__init__(make, lists.input(sorts=False), policy, *lists.room(max_items, max_bins))

    @delays_exit
    def __call__(self, groups: AnyGroups, values: Any) -> Array:
        return _Lists.of(groups, values, self._place_of).summed_by(self._run)

    @delays_exit
    def warm_up(self, groups: AnyGroups, values: Any) -> None:
        """Has the driver finish compiling now, for calls with up to as many items. Blocks."""
        self._warm_up(_Lists.of(groups, values, self._place_of).input(sorts=False))
