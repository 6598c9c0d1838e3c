"""numpy.histogramdd and numpy.histogram2d."""

import math
from collections.abc import Sequence
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike

from histocl import _core
from histocl._binning import axes_for, common_dtype, extremes, needs_extremes, require_samples
from histocl._edges import require_bins
from histocl._exit import delays_exit
from histocl._place import Place
from histocl._points import Points, Weighting, on_host, place_of, table_columns
from histocl._selection import selected, selected_rows
from histocl._times import is_time, time_edges
from histocl._totals import totals, without_overflow
from histocl._types import Accumulation, Array, Bins, DeviceArray, Dimensions, HostArray, Ranges


@overload
def histogramdd(
    sample: ArrayLike,
    bins: Bins | Sequence[Bins] = 10,
    range: Ranges | None = None,
    density: bool | None = None,
    weights: ArrayLike | None = None,
    *,
    axis: Dimensions | None = None,
    mask: ArrayLike | None = None,
    ignore_nan: bool = False,
    accumulation: Accumulation = "automatic",
) -> tuple[HostArray, list[HostArray]]: ...
@overload
def histogramdd(
    sample: DeviceArray | Sequence[DeviceArray],
    bins: Bins | Sequence[Bins] = 10,
    range: Ranges | None = None,
    density: bool | None = None,
    weights: DeviceArray | float | None = None,
    *,
    axis: Dimensions | None = None,
    mask: DeviceArray | None = None,
    ignore_nan: bool = False,
    accumulation: Accumulation = "automatic",
) -> tuple[DeviceArray, list[HostArray]]: ...
@delays_exit
def histogramdd(
    sample: Any,
    bins: Any = 10,
    range: Any = None,
    density: bool | None = None,
    weights: Any = None,
    *,
    axis: Dimensions | None = None,
    mask: Any = None,
    ignore_nan: bool = False,
    accumulation: Accumulation = "automatic",
) -> tuple[Array, list[HostArray]]:
    """The histogram of points of up to 8 coordinates and its edges, as from `numpy.histogramdd`.

    The keywords are those of `histogram`. With `axis`, `sample` is a list of arrays that broadcast
    together, or one array whose last dimension holds the coordinates.
    """
    place = place_of(sample, weights, mask)
    if axis is None:
        points = selected_rows(Points.of(place, sample), weights, mask, ignore_nan)
    else:
        points = selected(place, _coordinates(place, sample), weights, mask, axis, ignore_nan)
    require_samples(points)
    if points.weights is not None:
        weighting = Weighting.for_sums(accumulation)
        points = points.weighted(without_overflow(place, points.weights), weighting)

    bins, ranges = for_each_coordinate(len(points.columns), bins, range)
    require_bins(*bins, histograms=math.prod(points.segments))
    stand_ins = [
        extremes(points, k) if needs_extremes(bins[k], ranges[k]) else np.empty(0, dtype)
        for k, dtype in enumerate(points.dtypes)
    ]
    edges = edges_of(stand_ins, bins, ranges)
    shape = (*points.segments, *(len(each) - 1 for each in edges))
    if points.size == 0 or 0 in shape:
        result = place.from_host(np.zeros(shape))
    else:
        result = place.cast(totals(*with_axes(points, edges)), np.float64)
    if density:
        result = place.from_host(density_of(place.to_host(result), edges))
    return result, edges


@overload
def histogram2d(
    x: ArrayLike,
    y: ArrayLike,
    bins: Bins | Sequence[Bins] = 10,
    range: Ranges | None = None,
    density: bool | None = None,
    weights: ArrayLike | None = None,
    *,
    axis: Dimensions | None = None,
    mask: ArrayLike | None = None,
    ignore_nan: bool = False,
    accumulation: Accumulation = "automatic",
) -> tuple[HostArray, HostArray, HostArray]: ...
@overload
def histogram2d(
    x: DeviceArray,
    y: DeviceArray,
    bins: Bins | Sequence[Bins] = 10,
    range: Ranges | None = None,
    density: bool | None = None,
    weights: DeviceArray | float | None = None,
    *,
    axis: Dimensions | None = None,
    mask: DeviceArray | None = None,
    ignore_nan: bool = False,
    accumulation: Accumulation = "automatic",
) -> tuple[DeviceArray, HostArray, HostArray]: ...
@delays_exit
def histogram2d(
    x: Any,
    y: Any,
    bins: Any = 10,
    range: Ranges | None = None,
    density: bool | None = None,
    weights: Any = None,
    *,
    axis: Dimensions | None = None,
    mask: Any = None,
    ignore_nan: bool = False,
    accumulation: Accumulation = "automatic",
) -> tuple[Array, HostArray, HostArray]:
    """The histogram of pairs and its edges along x and y, as from `numpy.histogram2d`.

    The keywords are those of `histogram`. With `axis`, `x` and `y` broadcast together.
    """
    place = place_of(x, y, weights, mask)
    columns = [place.asarray(x), place.asarray(y)]
    if axis is None and len(x) != len(y):
        raise ValueError(f"x and y must have one length, not {len(x)} and {len(y)}")
    if axis is None and (columns[0].ndim != 1 or columns[1].ndim != 1):
        raise ValueError("x and y must have 1 dimension, unless there is an axis to count over")
    result, edges = histogramdd(
        columns,
        for_pairs(bins),
        range,
        density,
        weights,
        axis=axis,
        mask=mask,
        ignore_nan=ignore_nan,
        accumulation=accumulation,
    )
    return result, edges[0], edges[1]


def _coordinates(place: Place, sample: Any) -> list[Array]:
    if isinstance(sample, list | tuple) or table_columns(sample):
        return [place.asarray(each) for each in table_columns(sample) or sample]
    array = place.asarray(sample)
    return [array] if array.ndim < 2 else [array[..., k] for k in range(array.shape[-1])]


def _length(bins: Any) -> int | None:
    try:
        return len(bins)
    except TypeError:
        return None


def for_pairs(bins: Any) -> Any:
    """Edges that are given once serve both coordinates."""
    return bins if _length(bins) in (None, 1, 2) else [bins, bins]


def for_each_coordinate(dimensions: int, bins: Any, range: Any) -> tuple[list[Any], list[Any]]:
    bins = on_host(bins)
    each_bins = [bins] * dimensions if _length(bins) is None else [on_host(each) for each in bins]
    ranges = [None] * dimensions if range is None else list(range)
    for name, given in [("bins", each_bins), ("range", ranges)]:
        if len(given) != dimensions:
            raise ValueError(
                f"{name} must have an entry for each of {dimensions} coordinates, not {len(given)}"
            )
    return each_bins, ranges


def edges_of(stand_ins: list[HostArray], bins: list[Any], ranges: list[Any]) -> list[HostArray]:
    if any(_length(each) == 0 for each in bins):
        raise ValueError("each coordinate's bins must be a number or edges, not an empty list")
    common = common_dtype([each.dtype for each in stand_ins])
    return [
        time_edges(found, given, bounds)
        if is_time(found)
        else np.histogramdd(found.astype(common)[:, None], [given], [bounds])[1][0]
        for found, given, bounds in zip(stand_ins, bins, ranges, strict=True)
    ]


def with_axes(points: Points, edges: list[HostArray]) -> tuple[Points, list[_core.Axis]]:
    return axes_for(points, edges, via=None if points.is_table else common_dtype(points.dtypes))


def density_of(result: Array, edges: list[HostArray]) -> Array:
    total = result.sum(axis=tuple(range(-len(edges), 0)), keepdims=True)
    for widths in np.meshgrid(*map(np.diff, edges), indexing="ij", sparse=True):
        result = result / (widths.astype(np.float64) if is_time(widths) else widths)
    return result / total
