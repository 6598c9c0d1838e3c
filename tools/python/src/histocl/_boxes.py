"""Items that are in every bin that they overlap: intervals, and boxes."""

import math
from functools import partial
from typing import Any, Generic, NamedTuple

import numpy as np

from histocl import _core
from histocl._arguments import text, whole
from histocl._axes import Axes, core_axes
from histocl._exit import delays_exit
from histocl._group import ArrayT, Groups, Order, joined_unless_alike
from histocl._masks import followed_by_mask
from histocl._operations import item_type
from histocl._place import Place, resident_views
from histocl._points import Points, place_of
from histocl._step_plan import Input, StepPlan
from histocl._types import Array


class BoxGroups(NamedTuple, Generic[ArrayT]):
    """As `Groups`. `needed[0]` is the number of entries, even if they did not fit."""

    offsets: ArrayT
    items: ArrayT
    needed: ArrayT

    def __add__(self, other: Any) -> Any:
        return joined_unless_alike(self, other)


def _boxes_of(place: Place, lows: Any, highs: Any, half_open: bool) -> Input:
    starts, ends = (Points.of(place, each).columns for each in (lows, highs))
    sides = [*starts, *ends]
    if len(lengths := sorted({each.size for each in sides})) > 1:
        raise ValueError(f"lows and highs must have one length, not {lengths}")
    views, arrays = resident_views(place, followed_by_mask(sides))
    boxes = _core.boxes(views[: len(starts)], views[len(starts) : len(sides)], bool(half_open))
    data = _core.masked(boxes, views[-1]) if len(views) > len(sides) else boxes
    return Input(place, data, arrays)


def _room_for_lists(place: Place, axes: list[_core.Axis], entries: int) -> BoxGroups[Any]:
    dtype = item_type(None, entries)
    offsets = place.empty((math.prod(axis.extent for axis in axes) + 1,), dtype)
    return BoxGroups(offsets, place.empty((entries,), dtype), place.empty((1,), np.uint64))


@delays_exit
def count_boxes(lows: Any, highs: Any, axes: Axes, *, half_open: bool = False) -> Array:
    """How many boxes overlap each bin. `lows` and `highs` are as the `sample` of `group`.

    A box includes its high end, unless it is `half_open`.
    """
    place, bins = place_of(lows, highs), core_axes(axes)
    _, data, inputs = _boxes_of(place, lows, highs, half_open)
    counts = place.empty(tuple(axis.extent for axis in bins), np.int64)
    enqueue = partial(_core.enqueue_histogram, None, place.runtime, place.queue, data, bins)
    place.run(lambda views, after: enqueue(views, after, False), inputs, [counts], updates=False)
    return counts


@delays_exit
def group_boxes(
    lows: Any, highs: Any, axes: Axes, *, half_open: bool = False, order: Order = "stable"
) -> Groups[Any]:
    """The numbers of the boxes that overlap each bin. Blocks, to learn how many there are."""
    place, bins = place_of(lows, highs), core_axes(axes)
    _, data, inputs = _boxes_of(place, lows, highs, half_open)
    enqueue = partial(_core.enqueue_grouping, None, place.runtime, place.queue, data, bins)
    name = text("order", order)
    room, entries = 0, max(4 * inputs[0].size, 1024)
    while entries > room:
        # Nearby sizes then share a plan.
        room = 1 << (entries - 1).bit_length()
        lists = _room_for_lists(place, bins, room)
        place.run(lambda views, after: enqueue(views, after, name), inputs, lists, updates=False)
        entries = int(place.to_host(lists.needed)[0])
    return Groups(lists.offsets, lists.items[:entries])


class _BoxPlan(StepPlan):
    _half_open: bool

    @delays_exit
    def warm_up(self, lows: Any, highs: Any) -> None:
        """Has the driver finish compiling now, for calls with up to as many boxes. Blocks."""
        self._warm_up(self._input(lows, highs))

    def _input(self, lows: Any, highs: Any) -> Input:
        return _boxes_of(self._place_of(lows, highs), lows, highs, self._half_open)


class BoxCountPlan(_BoxPlan):
    """Does what `count_boxes` does, for boxes like these."""

    @delays_exit
    def __init__(
        self,
        lows: Any,
        highs: Any,
        axes: Axes,
        *,
        half_open: bool = False,
        max_items: int | None = None,
        policy: str = "",
    ) -> None:
        self._axes, self._half_open = core_axes(axes), half_open
        given = _boxes_of(place_of(lows, highs), lows, highs, half_open)
        super().__init__(partial(_core.plan_counts, self._axes), given, policy, max_items)

    @delays_exit
    def __call__(self, lows: Any, highs: Any) -> Array:
        given = self._input(lows, highs)
        counts = given.place.empty(tuple(axis.extent for axis in self._axes), np.int64)
        self._run(given, counts)
        return counts


class BoxGroupingPlan(_BoxPlan):
    """Does what `group_boxes` does, for boxes like these, in lists of `max_entries` in all."""

    @delays_exit
    def __init__(
        self,
        lows: Any,
        highs: Any,
        axes: Axes,
        *,
        max_entries: int,
        half_open: bool = False,
        order: Order = "stable",
        max_items: int | None = None,
        policy: str = "",
    ) -> None:
        self._axes, self._half_open = core_axes(axes), half_open
        self._room = whole("max_entries", max_entries, 1, _core.item_limit)
        options = self._room, item_type(None, self._room), text("order", order)
        given = _boxes_of(place_of(lows, highs), lows, highs, half_open)
        super().__init__(partial(_core.plan_lists, self._axes, *options), given, policy, max_items)

    @delays_exit
    def __call__(self, lows: Any, highs: Any) -> BoxGroups[Any]:
        given = self._input(lows, highs)
        lists = _room_for_lists(given.place, self._axes, self._room)
        self._run(given, *lists)
        return (
            lists._replace(items=lists.items[: lists.needed[0]]) if given.place.is_host else lists
        )

    def _refuse(self, status: int) -> None:
        raise OverflowError(
            f"the lists need {self._read(-2)} entries, but the plan's max_entries is {self._room}"
        )
