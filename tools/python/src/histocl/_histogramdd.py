"""numpy.histogramdd and numpy.histogram2d."""

from collections.abc import Sequence
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike

from histocl._edges import Comparison, require_bins
from histocl._exit import delays_exit
from histocl._points import Points, extremes, on_host, place_of
from histocl._totals import totals, without_overflow
from histocl._types import Array, Bins, DeviceArray, HostArray, Ranges, stored_dtype


@overload
def histogramdd(
    sample: ArrayLike,
    bins: Bins | Sequence[Bins] = 10,
    range: Ranges | None = None,
    density: bool | None = None,
    weights: ArrayLike | None = None,
) -> tuple[HostArray, list[HostArray]]: ...
@overload
def histogramdd(
    sample: DeviceArray | Sequence[DeviceArray],
    bins: Bins | Sequence[Bins] = 10,
    range: Ranges | None = None,
    density: bool | None = None,
    weights: DeviceArray | None = None,
) -> tuple[DeviceArray, list[HostArray]]: ...
@delays_exit
def histogramdd(
    sample: Any,
    bins: Any = 10,
    range: Any = None,
    density: bool | None = None,
    weights: Any = None,
) -> tuple[Array, list[HostArray]]:
    """The histogram of points of up to 8 coordinates and its edges, as from `numpy.histogramdd`."""
    place = place_of(sample, weights)
    points = Points.of(place, sample)
    for column in points.columns:
        stored_dtype(column.dtype, "samples")
    if weights is not None:
        points = points.weighted(without_overflow(place, place.asarray(weights)))
    points, _ = points.unmasked()
    bins = [on_host(each) for each in bins] if isinstance(bins, list | tuple) else on_host(bins)
    require_bins(*([bins] * len(points.columns) if _length(bins) is None else bins))

    # NumPy would stack the columns into one array, of this type.
    common = np.result_type(*points.dtypes)
    zeros, found = np.histogramdd(_stand_in(points, common, bins, range), bins, range)
    edges = list(found)
    if points.size == 0 or zeros.size == 0:
        result = place.from_host(np.zeros(zeros.shape))
    else:
        axes = [
            Comparison(each, column.dtype, via=None if points.is_table else common).closed_axis()
            for each, column in zip(edges, points.columns, strict=True)
        ]
        result = place.cast(totals(points, axes, points.weights), np.float64)
    if density:
        result = place.from_host(_density_of(place.to_host(result), edges))
    return result, edges


@overload
def histogram2d(
    x: ArrayLike,
    y: ArrayLike,
    bins: Bins | Sequence[Bins] = 10,
    range: Ranges | None = None,
    density: bool | None = None,
    weights: ArrayLike | None = None,
) -> tuple[HostArray, HostArray, HostArray]: ...
@overload
def histogram2d(
    x: DeviceArray,
    y: DeviceArray,
    bins: Bins | Sequence[Bins] = 10,
    range: Ranges | None = None,
    density: bool | None = None,
    weights: DeviceArray | None = None,
) -> tuple[DeviceArray, HostArray, HostArray]: ...
@delays_exit
def histogram2d(
    x: Any,
    y: Any,
    bins: Any = 10,
    range: Ranges | None = None,
    density: bool | None = None,
    weights: Any = None,
) -> tuple[Array, HostArray, HostArray]:
    """The histogram of pairs and its edges along x and y, as from `numpy.histogram2d`."""
    if len(x) != len(y):
        raise ValueError(f"x and y must have one length, not {len(x)} and {len(y)}")
    bins = on_host(bins)
    if _length(bins) not in (None, 1, 2):
        bins = [bins, bins]
    place = place_of(x, y, weights)
    columns = [place.asarray(x), place.asarray(y)]
    if columns[0].ndim != 1 or columns[1].ndim != 1:
        raise ValueError("x and y must have 1 dimension")
    result, edges = histogramdd(columns, bins, range, density, weights)
    return result, edges[0], edges[1]


def _length(bins: Any) -> int | None:
    try:
        return len(bins)
    except TypeError:
        return None


def _stand_in(points: Points, dtype: np.dtype[Any], bins: Any, range: Ranges | None) -> HostArray:
    """Points for which NumPy picks the same edges, or raises the same error."""
    dimensions = len(points.columns)
    stand_in = np.zeros((2 if points.size > 0 else 0, dimensions), dtype)
    each_bins = [bins] * dimensions if _length(bins) is None else bins
    ranges = [None] * dimensions if range is None else range
    # Lists of the wrong length are for NumPy to refuse.
    for k, (column, given, bounds) in enumerate(
        zip(points.columns, each_bins, ranges, strict=False)
    ):
        if np.ndim(given) == 0 and bounds is None:
            stand_in[:, k] = extremes(points.place, column)
    return stand_in


def _density_of(result: HostArray, edges: list[HostArray]) -> HostArray:
    total = result.sum()
    for widths in np.meshgrid(*map(np.diff, edges), indexing="ij", sparse=True):
        result = result / widths
    result /= total
    return result
