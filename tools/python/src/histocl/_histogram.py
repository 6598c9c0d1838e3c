"""numpy.histogram."""

from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike

from histocl import _core
from histocl._edges import Comparison, require_bins
from histocl._exit import delays_exit
from histocl._masks import without_masked
from histocl._place import Place
from histocl._points import Points, extremes, on_host, place_of
from histocl._totals import narrowed, totals
from histocl._types import Array, Bins, DeviceArray, HostArray, Range, stored_dtype


@overload
def histogram(
    a: ArrayLike,
    bins: Bins = 10,
    range: Range | None = None,
    density: bool | None = None,
    weights: ArrayLike | None = None,
) -> tuple[HostArray, HostArray]: ...
@overload
def histogram(
    a: DeviceArray,
    bins: Bins = 10,
    range: Range | None = None,
    density: bool | None = None,
    weights: DeviceArray | None = None,
) -> tuple[DeviceArray, HostArray]: ...
@delays_exit
def histogram(
    a: Any,
    bins: Bins = 10,
    range: Range | None = None,
    density: bool | None = None,
    weights: Any = None,
) -> tuple[Array, HostArray]:
    """The histogram of the flattened samples and its edges, as from `numpy.histogram`."""
    place = place_of(a, weights)
    a, bins = place.asarray(a), on_host(bins)
    stored_dtype(a.dtype, "samples")
    require_bins(bins)
    if weights is not None:
        weights = place.asarray(weights)
        if weights.shape != a.shape:
            raise ValueError(f"the weights must have shape {a.shape}, not {weights.shape}")
    elif a.flags.f_contiguous:
        a = a.T  # Any order will do, and this one needs no copy.
    a, weights = without_masked(a, weights)
    points = Points(place, [place.flatten(a)])

    edges = _edges(place, points.columns[0], a.dtype, bins, range, weights)
    dtype = np.intp if weights is None else weights.dtype
    if points.size == 0 or len(edges) < 2:
        result = place.from_host(np.zeros(max(len(edges) - 1, 0), dtype))
    else:
        axis = Comparison(edges, a.dtype).closed_axis(bounds=range if np.ndim(bins) == 0 else None)
        result = _totals(points, axis, weights)
        if result.dtype == dtype or np.dtype(dtype).kind not in "iu":
            result = place.cast(result, dtype)
        elif not density:
            result = place.from_host(narrowed(place.to_host(result), np.dtype(dtype)))
    covers_all = range is None and np.ndim(bins) == 0 and weights is None
    if covers_all and place.to_host(result).sum() < points.size:
        raise ValueError("the samples must be finite for an automatic range")
    if density:
        result = place.from_host(density_of(place.to_host(result), edges))
    return result, edges


def density_of(result: Array, edges: HostArray) -> Array:
    if result.dtype.kind in "iuO":
        result = result.astype(np.float64)  # Their total may be beyond 64 bits.
    return result / np.diff(edges).astype(np.float64) / result.sum()


def _edges(
    place: Place,
    samples: Array,
    dtype: np.dtype[Any],
    bins: Any,
    range: Any,
    weights: Array | None,
) -> HostArray:
    if isinstance(bins, str) and weights is None:
        stand_in = place.to_host(samples)  # The estimators look at every sample.
    elif np.ndim(bins) == 0 and range is None:
        # Counts show whether any sample was not finite, and sums of weights don't.
        stand_in = extremes(place, samples, of_finite=weights is None)
    else:
        stand_in = np.empty(0, dtype)
    stand_in = stand_in.astype(dtype, copy=False)
    return np.histogram_bin_edges(stand_in, bins, range, None if weights is None else stand_in)


def _totals(points: Points, axis: _core.Axis, weights: Array | None) -> Array:
    place = points.place
    if weights is None:
        return totals(points, [axis], None)
    if weights.dtype.kind != "c":
        stored_dtype(weights.dtype, "weights")
        return totals(points, [axis], place.flatten(weights))
    sums = np.empty(axis.bins, np.complex128)
    sums.real = place.to_host(_totals(points, axis, weights.real))
    sums.imag = place.to_host(_totals(points, axis, weights.imag))
    return place.from_host(sums.astype(weights.dtype))
