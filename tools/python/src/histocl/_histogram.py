"""numpy.histogram and numpy.histogram_bin_edges."""

import math
from dataclasses import replace
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike

from histocl import _core
from histocl._binning import (
    axes_for,
    edges_for,
    extremes,
    kept_samples,
    needs_extremes,
    require_samples,
)
from histocl._edges import is_single, require_bins
from histocl._exit import delays_exit
from histocl._points import Points, Weighting, on_host, place_of
from histocl._quick_bins import quick_bins, quick_histogram
from histocl._selection import selected
from histocl._totals import narrowed, totals
from histocl._types import Accumulation, Array, Bins, DeviceArray, Dimensions, HostArray, Range


@overload
def histogram(
    a: ArrayLike,
    bins: Bins = 10,
    range: Range | None = None,
    density: bool | None = None,
    weights: ArrayLike | None = None,
    *,
    axis: Dimensions | None = None,
    mask: ArrayLike | None = None,
    ignore_nan: bool = False,
    accumulation: Accumulation = "automatic",
) -> tuple[HostArray, HostArray]: ...
@overload
def histogram(
    a: DeviceArray,
    bins: Bins = 10,
    range: Range | None = None,
    density: bool | None = None,
    weights: DeviceArray | float | None = None,
    *,
    axis: Dimensions | None = None,
    mask: DeviceArray | None = None,
    ignore_nan: bool = False,
    accumulation: Accumulation = "automatic",
) -> tuple[DeviceArray, HostArray]: ...
@delays_exit
def histogram(
    a: Any,
    bins: Bins = 10,
    range: Range | None = None,
    density: bool | None = None,
    weights: Any = None,
    *,
    axis: Dimensions | None = None,
    mask: Any = None,
    ignore_nan: bool = False,
    accumulation: Accumulation = "automatic",
) -> tuple[Array, HostArray]:
    """The histogram of the samples and its edges, as from `numpy.histogram`.

    `axis` names the dimensions to count over, and the others come first in the result. Only items
    whose `mask` is true count, and with `ignore_nan` only those with no NaN.
    """
    has_options = weights is not None or mask is not None or axis is not None
    if not (has_options or density or ignore_nan) and (found := quick_histogram(a, bins, range)):
        return found
    bins = on_host(bins)
    points = _points_of(a, bins, weights, mask, axis, ignore_nan)
    place = points.place
    leaves_some_out = range is None and points.mask is not None
    quick = None if leaves_some_out else quick_bins(points.columns[0], bins, range)
    # Counts show whether any sample was not finite, which saves a pass.
    covers_all = (
        not quick and needs_extremes(bins, range) and points.weights is None and points.mask is None
    )
    edges = quick.edges.copy() if quick else _edges(points, bins, range, of_finite=covers_all)

    dtype = np.intp if points.weights is None else points.weights.dtype
    if points.size == 0 or len(edges) < 2:
        result = place.from_host(np.zeros((*points.segments, max(len(edges) - 1, 0)), dtype))
    else:
        points, axes = (points, [quick.axis]) if quick else with_axis(points, edges, bins, range)
        result = totals_of(points, axes, accumulation)
        if result.dtype == dtype or np.dtype(dtype).kind not in "iu":
            result = place.cast(result, dtype)
        elif not density:
            result = place.from_host(narrowed(place.to_host(result), np.dtype(dtype)))
    if covers_all and place.to_host(result).sum() < points.size:
        raise ValueError("the samples must be finite for an automatic range")
    if density:
        result = place.from_host(density_of(place.to_host(result), edges))
    return result, edges


@delays_exit
def histogram_bin_edges(
    a: Any,
    bins: Bins = 10,
    range: Range | None = None,
    weights: Any = None,
    *,
    mask: Any = None,
    ignore_nan: bool = False,
) -> HostArray:
    """The edges that `histogram` would use, as from `numpy.histogram_bin_edges`."""
    bins = on_host(bins)
    return _edges(_points_of(a, bins, weights, mask, None, ignore_nan), bins, range)


def _points_of(
    a: Any, bins: Any, weights: Any, mask: Any, axis: Dimensions | None, ignore_nan: bool
) -> Points:
    place = place_of(a, weights, mask)
    a = place.asarray(a)
    require_samples(Points(place, [a]))
    if weights is None and mask is None and axis is None and a.ndim > 1 and a.flags.f_contiguous:
        a = a.T  # Any order will do, and this one needs no copy.
    points = selected(place, [a], weights, mask, axis, ignore_nan)
    require_bins(bins, histograms=math.prod(points.segments))
    return points


def with_axis(
    points: Points, edges: HostArray, bins: Any, range: Any
) -> tuple[Points, list[_core.Axis]]:
    return axes_for(points, [edges], bounds=range if is_single(bins) else None)


def density_of(result: Array, edges: HostArray) -> Array:
    if result.dtype.kind in "iuO":
        result = result.astype(np.float64)  # Their total may be beyond 64 bits.
    return result / np.diff(edges).astype(np.float64) / result.sum(axis=-1, keepdims=True)


def _edges(points: Points, bins: Any, range: Any, *, of_finite: bool = False) -> HostArray:
    if isinstance(bins, str) and points.weights is None:
        stand_in = kept_samples(points)  # The estimators look at every sample.
    elif needs_extremes(bins, range):
        stand_in = extremes(points, of_finite=of_finite)
    else:
        stand_in = np.empty(0, points.dtypes[0])
    return edges_for(stand_in, bins, range, is_weighted=points.weights is not None)


def totals_of(points: Points, axes: list[_core.Axis], accumulation: str) -> Array:
    place, weights = points.place, points.weights
    if weights is None:
        return totals(points, axes)
    if weights.dtype.kind != "c":
        weighting = Weighting.for_sums(accumulation, weights.dtype)
        return totals(points.weighted(weights, weighting), axes)
    sums = np.empty((*points.segments, axes[0].bins), np.complex128)
    sums.real = place.to_host(totals_of(replace(points, weights=weights.real), axes, accumulation))
    sums.imag = place.to_host(totals_of(replace(points, weights=weights.imag), axes, accumulation))
    return place.from_host(sums.astype(weights.dtype))
