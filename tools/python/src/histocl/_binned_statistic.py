"""scipy.stats.binned_statistic, binned_statistic_2d and binned_statistic_dd."""

import math
import operator
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Generic, NamedTuple, overload

import numpy as np
from numpy.typing import ArrayLike

from histocl import _core
from histocl._arguments import refuse_type
from histocl._bin_reductions import Statistic, known_statistic, statistic_of
from histocl._binning import axes_for, common_dtype, extremes, require_samples
from histocl._edges import require_bins
from histocl._exit import delays_exit
from histocl._group import ArrayT, joined_unless_alike
from histocl._histogramdd import for_each_coordinate, for_pairs
from histocl._masks import kept_by
from histocl._operations import labels_of
from histocl._points import Points, on_host, place_of
from histocl._selection import selected, selected_rows
from histocl._times import is_time, time_edges
from histocl._types import Accumulation, Array, Bins, DeviceArray, HostArray, Range, Ranges


class BinnedStatistic(NamedTuple, Generic[ArrayT]):
    """`binnumber` is 0 below the edges, b + 1 in bin b, and one more above them or for NaN."""

    statistic: ArrayT
    bin_edges: HostArray
    binnumber: ArrayT

    def __add__(self, other: Any) -> Any:
        return joined_unless_alike(self, other)


class BinnedStatistic2d(NamedTuple, Generic[ArrayT]):
    """`binnumber` numbers the bins in C order, with one below and one above each axis."""

    statistic: ArrayT
    x_edge: HostArray
    y_edge: HostArray
    binnumber: ArrayT

    def __add__(self, other: Any) -> Any:
        return joined_unless_alike(self, other)


class BinnedStatisticdd(NamedTuple, Generic[ArrayT]):
    """`binnumber` is as in `BinnedStatistic2d`."""

    statistic: ArrayT
    bin_edges: list[HostArray]
    binnumber: ArrayT

    def __add__(self, other: Any) -> Any:
        return joined_unless_alike(self, other)


@overload
def binned_statistic(
    x: ArrayLike,
    values: ArrayLike | None,
    statistic: Statistic = "mean",
    bins: Bins = 10,
    range: Range | None = None,
    *,
    mask: ArrayLike | None = None,
    ignore_nan: bool = False,
    accumulation: Accumulation = "automatic",
) -> BinnedStatistic[HostArray]: ...
@overload
def binned_statistic(
    x: DeviceArray,
    values: DeviceArray | None,
    statistic: Statistic = "mean",
    bins: Bins = 10,
    range: Range | None = None,
    *,
    mask: DeviceArray | None = None,
    ignore_nan: bool = False,
    accumulation: Accumulation = "automatic",
) -> BinnedStatistic[DeviceArray]: ...
@delays_exit
def binned_statistic(
    x: Any,
    values: Any,
    statistic: Any = "mean",
    bins: Bins = 10,
    range: Range | None = None,
    *,
    mask: Any = None,
    ignore_nan: bool = False,
    accumulation: Accumulation = "automatic",
) -> BinnedStatistic[Any]:
    """A statistic of the values in each bin of `x`, as from `scipy.stats.binned_statistic`."""
    x = place_of(x, values, mask).asarray(x)
    if x.ndim != 1:
        raise ValueError(f"x must have 1 dimension, not {x.ndim}")
    result, edges, numbers = binned_statistic_dd(
        [x],
        values,
        statistic,
        *for_one_coordinate(bins, range),
        mask=mask,
        ignore_nan=ignore_nan,
        accumulation=accumulation,
    )
    return BinnedStatistic(result, edges[0], numbers)


@delays_exit
def binned_statistic_2d(
    x: Any,
    y: Any,
    values: Any,
    statistic: Statistic = "mean",
    bins: Bins | Sequence[Bins] = 10,
    range: Ranges | None = None,
    expand_binnumbers: bool = False,
    *,
    mask: Any = None,
    ignore_nan: bool = False,
    accumulation: Accumulation = "automatic",
) -> BinnedStatistic2d[Any]:
    """The same in bins of `x` and `y`, as from `scipy.stats.binned_statistic_2d`."""
    place = place_of(x, y, values, mask)
    columns = [place.asarray(x), place.asarray(y)]
    if columns[0].ndim != 1 or columns[1].ndim != 1:
        raise ValueError("x and y must have 1 dimension")
    result, edges, numbers = binned_statistic_dd(
        columns,
        values,
        statistic,
        for_pairs(bins),
        range,
        expand_binnumbers,
        mask=mask,
        ignore_nan=ignore_nan,
        accumulation=accumulation,
    )
    return BinnedStatistic2d(result, edges[0], edges[1], numbers)


@delays_exit
def binned_statistic_dd(
    sample: Any,
    values: Any,
    statistic: Statistic = "mean",
    bins: Bins | Sequence[Bins] = 10,
    range: Ranges | None = None,
    expand_binnumbers: bool = False,
    binned_statistic_result: Any = None,
    *,
    mask: Any = None,
    ignore_nan: bool = False,
    accumulation: Accumulation = "automatic",
) -> BinnedStatisticdd[Any]:
    """The same for points of up to 8 coordinates, as from `scipy.stats.binned_statistic_dd`."""
    statistic = known_statistic(statistic)
    place = place_of(sample, values, mask)
    given = Points.of(place, sample)
    points = selected_rows(given, None, mask, ignore_nan)
    require_samples(points)
    if binned_statistic_result is not None:
        if not hasattr(binned_statistic_result, "bin_edges"):
            refuse_type("binned_statistic_result", "an earlier result", binned_statistic_result)
        bins, range = binned_statistic_result.bin_edges, None
    edges = _edges(points, bins, range)
    # With bins for what is outside, the same axes serve the statistic and the bin numbers.
    via = None if points.is_table else common_dtype(points.dtypes)
    points, axes = axes_for(points, edges, via=via, outside="flow")

    if values is None and statistic != "count":
        raise ValueError("values may be None only for the count")
    values = None if values is None else place.asarray(values)
    results = _statistics(points, axes, values, statistic, accumulation, ignore_nan)
    inner: Any = (..., *[slice(1, -1)] * len(axes))
    numbers = _bin_numbers(points, axes, expand_binnumbers)
    if (kept := kept_by(given.columns)) is not None:
        numbers = np.ma.array(numbers, mask=np.broadcast_to(~kept, numbers.shape), copy=True)
    return BinnedStatisticdd(place.from_host(results[inner].copy()), edges, numbers)


def for_one_coordinate(bins: Any, range: Any) -> tuple[Any, Any]:
    """`binned_statistic` takes its arguments both bare and in a list of one."""
    bins = on_host(bins)
    is_bare = np.ndim(bins) > 0 and len(bins) != 1
    return [bins] if is_bare else bins, [range] if range is not None and len(range) == 2 else range


def _edges(points: Points, bins: Any, range: Any) -> list[HostArray]:
    each_bins, ranges = for_each_coordinate(len(points.columns), bins, range)
    require_bins(*each_bins)
    # SciPy refuses samples that are not finite even with a range, if there is one number of bins.
    is_one_number = not hasattr(bins, "__len__")
    stand_ins = [
        extremes(points, k)
        if np.ndim(each_bins[k]) == 0 and (is_one_number or ranges[k] is None)
        else np.empty(0, dtype)
        for k, dtype in enumerate(points.dtypes)
    ]
    return edges_of(stand_ins, each_bins, ranges)


def edges_of(stand_ins: list[HostArray], bins: list[Any], ranges: list[Any]) -> list[HostArray]:
    common = common_dtype([each.dtype for each in stand_ins])
    dtype = common if common.kind == "f" else np.dtype(np.float64)
    return [_edges_along(*each, dtype) for each in zip(stand_ins, bins, ranges, strict=True)]


def _edges_along(found: HostArray, bins: Any, range: Any, dtype: np.dtype[Any]) -> HostArray:
    if np.ndim(bins) == 0 and range is None and found.size == 0:
        raise ValueError("there are no samples, so range must be given")
    if is_time(found):
        edges = time_edges(found, bins, range)
    elif np.ndim(bins) > 0:
        edges = np.asarray(bins, np.float64).astype(dtype)
    else:
        if not np.isfinite(found).all():
            raise ValueError("the samples must be finite when bins is a number")
        ends = (found.min(), found.max()) if range is None else range
        lo, hi = np.asarray(ends, np.float64).reshape(-1)
        if lo == hi:
            lo, hi = lo - 0.5, hi + 0.5
        edges = np.linspace(lo, hi, operator.index(bins) + 1, dtype=dtype)
    if edges.ndim != 1 or len(edges) < 2 or not np.all(edges[:-1] < edges[1:]):
        raise ValueError(f"the edges must be 2 or more increasing numbers, not {edges}")
    return edges


def _statistics(
    points: Points,
    axes: list[_core.Axis],
    values: Array | None,
    statistic: Any,
    accumulation: str,
    ignore_nan: bool,
) -> HostArray:
    """With a first dimension for the rows of the values, if they have rows."""
    extents = [each.extent for each in axes]
    leading = () if values is None else values.shape[:-1]
    if values is None or (statistic == "count" and not ignore_nan and kept_by([values]) is None):
        counts = statistic_of(points, axes, statistic, accumulation).reshape(extents)
        return np.broadcast_to(counts, (*leading, *extents)).copy()
    if values.ndim not in (1, 2) or values.shape[-1] != points.size:
        raise ValueError(f"values must be {points.size} long or rows of that, not {values.shape}")
    results = []
    for row in [values] if values.ndim == 1 else [values[k] for k in range(len(values))]:
        kept = selected(points.place, [row], None, points.mask, None, ignore_nan)
        weighted = replace(points, weights=kept.columns[0], mask=kept.mask)
        results.append(statistic_of(weighted, axes, statistic, accumulation))
    return np.array(results).reshape((*leading, *extents))


def _bin_numbers(points: Points, axes: list[_core.Axis], is_expanded: bool) -> Array:
    place, extents = points.place, [each.extent for each in axes]
    labels = np.arange(math.prod(extents), dtype=np.intp)
    numbers = labels_of(replace(points, mask=None), axes, None, labels)
    if is_expanded and len(axes) > 1:
        return place.from_host(np.array(np.unravel_index(place.to_host(numbers), extents)))
    return numbers
