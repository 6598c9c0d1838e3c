"""Items that are in every bin that they overlap: intervals, and boxes."""

import math
from functools import partial
from typing import Any

import numpy as np

from histocl import _core
from histocl._arguments import text
from histocl._axes import Axes, core_axes
from histocl._exit import delays_exit
from histocl._group import Groups, Order
from histocl._masks import followed_by_mask
from histocl._operations import item_type
from histocl._place import Place, resident_views
from histocl._points import Points, place_of
from histocl._types import Array


def _boxes_of(
    place: Place, lows: Any, highs: Any, half_open: bool
) -> tuple[_core.Dataset, list[Array]]:
    starts, ends = (Points.of(place, each).columns for each in (lows, highs))
    sides = [*starts, *ends]
    if len(lengths := sorted({each.size for each in sides})) > 1:
        raise ValueError(f"lows and highs must have one length, not {lengths}")
    views, arrays = resident_views(place, followed_by_mask(sides))
    boxes = _core.boxes(views[: len(starts)], views[len(starts) : len(sides)], bool(half_open))
    return _core.masked(boxes, views[-1]) if len(views) > len(sides) else boxes, arrays


@delays_exit
def count_boxes(lows: Any, highs: Any, axes: Axes, *, half_open: bool = False) -> Array:
    """How many boxes overlap each bin. `lows` and `highs` are as the `sample` of `group`.

    A box includes its high end, unless it is `half_open`.
    """
    place, bins = place_of(lows, highs), core_axes(axes)
    data, inputs = _boxes_of(place, lows, highs, half_open)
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
    data, inputs = _boxes_of(place, lows, highs, half_open)
    enqueue = partial(_core.enqueue_grouping, None, place.runtime, place.queue, data, bins)
    name = text("order", order)
    room, entries = 0, max(4 * inputs[0].size, 1024)
    while entries > room:
        # Nearby sizes then share a plan.
        room = 1 << (entries - 1).bit_length()
        dtype = item_type(None, room)
        offsets = place.empty((math.prod(axis.extent for axis in bins) + 1,), dtype)
        outputs = [offsets, place.empty((room,), dtype), place.empty((1,), np.uint64)]
        place.run(lambda views, after: enqueue(views, after, name), inputs, outputs, updates=False)
        entries = int(place.to_host(outputs[2])[0])
    return Groups(offsets, outputs[1][:entries])
