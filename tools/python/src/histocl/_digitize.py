"""numpy.digitize."""

import bisect
import math
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike

from histocl import _core
from histocl._edges import Comparison
from histocl._exit import delays_exit
from histocl._operations import label_samples
from histocl._points import on_host, place_of
from histocl._types import Array, DeviceArray, HostArray


@overload
def digitize(x: ArrayLike, bins: ArrayLike, right: bool = False) -> HostArray: ...
@overload
def digitize(x: DeviceArray, bins: ArrayLike | DeviceArray, right: bool = False) -> DeviceArray: ...
@delays_exit
def digitize(x: Any, bins: Any, right: bool = False) -> Array:
    """The index of each sample's bin, as from `numpy.digitize`."""
    place = place_of(x)
    x, edges = place.asarray(x), np.asarray(on_host(bins))
    np.digitize(np.empty(0, x.dtype), edges)  # For NumPy's verdict on the arguments.
    # NumPy tells the direction from the edges as doubles.
    decreases = len(edges) > 0 and float(edges[0]) > float(edges[-1])
    comparison = Comparison(edges[::-1] if decreases else edges, x.dtype)
    axis, passed = _axis_of(
        comparison.past_edges() if right else comparison.from_edges(), len(edges)
    )

    indices = label_samples(place, x, axis, len(edges) - passed if decreases else passed)
    return indices[()] if place.is_host and x.ndim == 0 else indices


def _axis_of(thresholds: list[float], edges: int) -> tuple[_core.Axis, HostArray]:
    """An axis that drops nothing, and how many of the edges the samples in each bin have passed.

    NaN passes them all. An axis has only one edge at each infinity, so that stands for any number.
    """
    first = bisect.bisect_right(thresholds, -math.inf)
    last = bisect.bisect_left(thresholds, math.inf)
    infinity_passes_all = len(thresholds) == edges
    if last < len(thresholds) < edges:
        raise ValueError("with right=True, bins can't hold both the largest float64 and infinity")
    axis = _core.variable(
        [-math.inf, *thresholds[first:last], math.inf], not infinity_passes_all, "flow"
    )
    return axis, np.concatenate([[0], np.arange(first, last + 1), [edges]], dtype=np.intp)
