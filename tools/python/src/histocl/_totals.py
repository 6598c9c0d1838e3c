"""What NumPy's functions share: a count, or a sum of weights, for each bin."""

from typing import Any

import numpy as np

from histocl import _core
from histocl._operations import count
from histocl._place import Place
from histocl._points import Points
from histocl._types import Array, HostArray


def totals(points: Points, axes: list[_core.Axis]) -> Array:
    return count(points, axes)["counts" if points.weights is None else "sum"]


def without_overflow(place: Place, weights: Array) -> Array:
    """For sums that are returned as doubles, and so may be beyond 64-bit integers."""
    is_wide_integer = weights.dtype.kind in "iu" and weights.dtype.itemsize == 8
    return place.cast(weights, np.float64) if is_wide_integer else weights


def narrowed(sums: HostArray, dtype: np.dtype[Any]) -> HostArray:
    """Exact sums of integers in their weights' dtype, in which NumPy would let them wrap."""
    limits = np.iinfo(dtype)
    for extreme in (int(sums.min(initial=0)), int(sums.max(initial=0))):
        if not limits.min <= extreme <= limits.max:
            raise OverflowError(
                f"a bin's weights add up to {extreme}, which does not fit in their dtype, {dtype}; "
                "convert them to a wider one"
            )
    return sums.astype(dtype)
