"""Order and running sums within each bin of a grouping."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from histocl import _core
from histocl._arguments import refuse_type
from histocl._exit import delays_exit
from histocl._group import Groups, MovedGroups
from histocl._masks import refuse_masked
from histocl._place import Place, resident_views
from histocl._points import place_of
from histocl._types import Array, widest_dtype


def _lists_of(groups: Groups[Any] | MovedGroups[Any], values: Any) -> tuple[Place, list[Array]]:
    """The values, the offsets and the items."""
    if not isinstance(groups, Sequence) or isinstance(groups, str | bytes) or len(groups) < 2:
        refuse_type("groups", "the offsets and items that `group` returns", groups)
    place = place_of(values, groups[0])
    arrays = [place.asarray(each) for each in (values, groups[0], groups[1])]
    if arrays[0].ndim != 1:
        raise ValueError(
            f"there must be one value for each item, not an array of {arrays[0].shape}"
        )
    refuse_masked(arrays, "the values")
    return place, arrays


@delays_exit
def sort_groups(
    groups: Groups[Any] | MovedGroups[Any], keys: Any, *, descending: bool = False
) -> Groups[Any]:
    """The same bins, each with its items in the order of their `keys`. Stable, with NaN last."""
    place, arrays = _lists_of(groups, keys)
    (values, offsets, items), inputs = resident_views(place, arrays)
    result = place.empty(arrays[2].shape, arrays[2].dtype)
    sort = partial(
        _core.sort_lists, place.runtime, place.queue, values, offsets, items, bool(descending)
    )
    place.run(sort, inputs, [result], updates=False)
    return Groups(arrays[1], result)


@delays_exit
def cumsum_groups(
    groups: Groups[Any] | MovedGroups[Any], values: Any, *, exclusive: bool = False
) -> Array:
    """The running sum of `values[groups.items]`, which starts again in each bin.

    Integers are added in 64 bits, and float16 in float32. An `exclusive` sum omits its own value.
    """
    place, arrays = _lists_of(groups, values)
    (terms, offsets, items), inputs = resident_views(place, arrays)
    dtype = inputs[0].dtype
    result = place.empty(
        arrays[2].shape,
        np.result_type(dtype, np.float32) if dtype.kind == "f" else widest_dtype(dtype),
    )
    scan = partial(
        _core.scan_lists, place.runtime, place.queue, terms, offsets, items, bool(exclusive)
    )
    place.run(scan, inputs, [result], updates=False)
    return result
