"""Order and running sums within each bin of a grouping."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from histocl import _core
from histocl._arguments import refuse_type
from histocl._exit import delays_exit
from histocl._group import Groups, MovedGroups
from histocl._place import Place, resident_views
from histocl._points import place_of
from histocl._selection import selected
from histocl._times import is_time, without_nat
from histocl._types import Array, stored_dtype, widest_dtype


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
    if any(map(np.ma.is_masked, arrays[1:])):
        raise ValueError("the groups must have no masked or missing values")
    return place, arrays


def _run(
    call: Callable[..., None], place: Place, arrays: list[Array], flag: bool, result: Array
) -> None:
    values, inputs = selected(place, arrays[:1]).dataset(packed=True, resident=True)
    lists, kept = resident_views(place, arrays[1:])
    enqueue = partial(call, place.runtime, place.queue, values, *lists, bool(flag))
    place.run(enqueue, [*inputs, *kept], [result], updates=False)


@delays_exit
def sort_groups(
    groups: Groups[Any] | MovedGroups[Any], keys: Any, *, descending: bool = False
) -> Groups[Any]:
    """The same bins, each with its items in the order of their `keys`.

    It is stable, with NaN and then masked keys and NaT last.
    """
    place, arrays = _lists_of(groups, keys)
    if place.is_host and is_time(arrays[0]):
        arrays[0] = without_nat(arrays[0]).astype(np.int64)
    result = place.empty(arrays[2].shape, arrays[2].dtype)
    _run(_core.sort_lists, place, arrays, descending, result)
    return Groups(arrays[1], result)


@delays_exit
def cumsum_groups(
    groups: Groups[Any] | MovedGroups[Any], values: Any, *, exclusive: bool = False
) -> Array:
    """The running sum of `values[groups.items]`, which starts again in each bin.

    Integers are added in 64 bits, and float16 in float32. An `exclusive` sum omits its own value.
    A masked value adds nothing, and its sum is masked.
    """
    place, arrays = _lists_of(groups, values)
    dtype = stored_dtype(arrays[0].dtype)
    result = place.empty(
        arrays[2].shape,
        np.result_type(dtype, np.float32) if dtype.kind == "f" else widest_dtype(dtype),
    )
    _run(_core.scan_lists, place, arrays, exclusive, result)
    if not np.ma.is_masked(arrays[0]):
        return result
    is_masked = arrays[0].mask.take(arrays[2], mode="clip")
    return np.ma.array(np.where(is_masked, 0, result), mask=is_masked)
