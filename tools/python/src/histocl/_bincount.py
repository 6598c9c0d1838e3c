"""numpy.bincount."""

import operator
from collections.abc import Sequence
from typing import Any, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike

from histocl import _core
from histocl._binning import extremes
from histocl._edges import require_bins
from histocl._exit import delays_exit
from histocl._masks import without_masked
from histocl._points import Points, Weighting, place_of
from histocl._totals import totals, without_overflow
from histocl._types import Accumulation, Array, DeviceArray, HostArray


@overload
def bincount(
    x: ArrayLike,
    /,
    weights: ArrayLike | None = None,
    minlength: SupportsIndex = 0,
    *,
    accumulation: Accumulation = "automatic",
) -> HostArray: ...
@overload
def bincount(
    x: DeviceArray,
    /,
    weights: DeviceArray | None = None,
    minlength: SupportsIndex = 0,
    *,
    accumulation: Accumulation = "automatic",
) -> DeviceArray: ...
@delays_exit
def bincount(
    x: Any,
    /,
    weights: Any = None,
    minlength: SupportsIndex = 0,
    *,
    accumulation: Accumulation = "automatic",
) -> Array:
    """How often each non-negative integer occurs, as from `numpy.bincount`."""
    place = place_of(x, weights)
    keys = place.asarray(x)
    if weights is not None:
        weights = place.asarray(weights)
    require_bins(operator.index(minlength))
    if keys.ndim == 1 and (weights is None or weights.shape == keys.shape):
        keys, weights = without_masked(keys, weights)
    if keys.size == 0:
        # NumPy takes an empty list, though its dtype is float64.
        empty = x if isinstance(x, Sequence) and not x else np.empty(keys.shape, keys.dtype)
        no_weights = None if weights is None else place.to_host(weights)
        return place.from_host(np.bincount(empty, no_weights, minlength))

    # For NumPy's verdict on the dtype, the dimensions and minlength.
    np.bincount(np.zeros((1,) * keys.ndim, keys.dtype), minlength=minlength)
    smallest, largest = extremes(Points(place, [keys])).tolist()
    if smallest < 0:
        raise ValueError(f"x must have no negative elements, but has {smallest}")
    axis = _core.integer(0, max(largest + 1, operator.index(minlength)), False, "drop")
    points = Points(place, [keys])
    if weights is None:
        return totals(points, [axis])
    points = points.weighted(without_overflow(place, weights), Weighting.for_sums(accumulation))
    return place.cast(totals(points, [axis]), np.float64)
