"""scipy.stats.binned_statistic."""

import itertools
import operator
import warnings
from collections.abc import Callable
from typing import Any, Generic, Literal, NamedTuple, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike

from histocl import _core
from histocl._edges import Comparison, require_bins
from histocl._exit import delays_exit
from histocl._group import ArrayT, joined_unless_alike
from histocl._masks import kept_by, without_masked
from histocl._operations import count, label_samples, list_items
from histocl._place import Place
from histocl._points import Points, extremes, on_host, place_of
from histocl._totals import without_overflow
from histocl._types import Array, Bins, DeviceArray, HostArray, Range, stored_dtype

Reducer: TypeAlias = Callable[[HostArray], Any]
Statistic: TypeAlias = Literal["count", "sum", "mean", "std", "min", "max", "median"] | Reducer


class BinnedStatistic(NamedTuple, Generic[ArrayT]):
    """`binnumber` is 0 below the edges, b + 1 in bin b, and one more above them or for NaN."""

    statistic: ArrayT
    bin_edges: HostArray
    binnumber: ArrayT

    def __add__(self, other: Any) -> Any:
        return joined_unless_alike(self, other)


def _median(values: HostArray) -> Any:
    # Unlike numpy.median, SciPy ranks NaN as the largest value.
    ranks = [(len(values) - 1) // 2, len(values) // 2]
    return np.partition(values, ranks)[ranks].astype(np.result_type(values, np.float64)).mean()


_ON_HOST: dict[str, Reducer] = {
    "sum": np.sum,
    "mean": np.mean,
    "std": np.std,
    "min": np.fmin.reduce,
    "max": np.max,
    "median": _median,
}
_ON_DEVICE = {"sum": "sum", "mean": "sum", "std": "variance", "min": "minimum", "max": "maximum"}
_NAME_OF_FUNCTION = {getattr(np, name): name for name in _ON_HOST}


@overload
def binned_statistic(
    x: ArrayLike,
    values: ArrayLike | None,
    statistic: Statistic = "mean",
    bins: Bins = 10,
    range: Range | None = None,
) -> BinnedStatistic[HostArray]: ...
@overload
def binned_statistic(
    x: DeviceArray,
    values: DeviceArray | None,
    statistic: Statistic = "mean",
    bins: Bins = 10,
    range: Range | None = None,
) -> BinnedStatistic[DeviceArray]: ...
@delays_exit
def binned_statistic(
    x: Any, values: Any, statistic: Any = "mean", bins: Bins = 10, range: Range | None = None
) -> BinnedStatistic[Any]:
    """A statistic of the values in each bin of `x`, as from `scipy.stats.binned_statistic`."""
    statistic = _NAME_OF_FUNCTION.get(statistic, statistic)
    if not callable(statistic) and statistic not in ("count", *_ON_HOST):
        raise ValueError(
            f"statistic ({statistic!r}) must be count, {', '.join(_ON_HOST)} or callable"
        )
    place = place_of(x, values)
    x = place.asarray(x)
    if x.ndim != 1:
        raise ValueError(f"x must have 1 dimension, not {x.ndim}")
    edges = _edges(Points(place, [x]).unmasked()[0], on_host(bins), range)
    # With bins for what is outside, one axis serves the statistic and the bin numbers.
    axis = Comparison(edges, x.dtype).closed_axis("flow")

    values = None if values is None and statistic == "count" else place.asarray(values)
    leading = () if values is None else values.shape[:-1]
    if statistic == "count" and kept_by([values]) is None:
        result = np.broadcast_to(_counts_of(Points(place, [x]), axis), (*leading, axis.bins)).copy()
    else:
        if values.ndim not in (1, 2) or values.shape[-1] != x.size:
            raise ValueError(f"values must be {x.size} long or rows of that, not {values.shape}")
        rows = [values] if values.ndim == 1 else [values[k] for (k,) in np.ndindex(len(values))]
        results = [_statistic_of(place, statistic, axis, *without_masked(x, row)) for row in rows]
        result = np.array(results).reshape((*leading, axis.bins))
    numbers = label_samples(place, x, axis, np.arange(axis.extent, dtype=np.intp))
    return BinnedStatistic(place.from_host(result), edges, numbers)


def _edges(points: Points, bins: Any, range: Any) -> HostArray:
    samples = points.columns[0]
    dtype = stored_dtype(samples.dtype, "samples") if samples.dtype.kind == "f" else np.float64
    if np.ndim(bins) > 0 and len(bins) == 1:
        bins = bins[0]
    require_bins(bins)
    if np.ndim(bins) > 0:
        edges = np.asarray(bins, np.float64).astype(dtype)
    else:
        found = extremes(points.place, samples)
        if np.isnan(found).any():
            raise ValueError("x must be finite when bins is a number")
        if range is None and samples.size == 0:
            raise ValueError("x is empty, so range must be given")
        lo, hi = np.asarray(found if range is None else range, np.float64).reshape(-1)
        if lo == hi:
            lo, hi = lo - 0.5, hi + 0.5
        edges = np.linspace(lo, hi, operator.index(bins) + 1, dtype=dtype)
    if edges.ndim != 1 or len(edges) < 2 or not np.all(edges[:-1] < edges[1:]):
        raise ValueError(f"the edges must be 2 or more increasing numbers, not {edges}")
    return edges


def _counts_of(points: Points, axis: _core.Axis) -> HostArray:
    return points.place.to_host(count(points, [axis])["counts"])[1:-1].astype(np.float64)


def _statistic_of(
    place: Place, statistic: Any, axis: _core.Axis, x: Array, values: Array
) -> HostArray:
    points = Points(place, [x])
    if statistic == "count":
        return _counts_of(points, axis)
    if callable(statistic):
        return _reduce_groups(points, axis, values, statistic, _of_nothing(statistic))
    empty = 0.0 if statistic == "sum" else np.nan
    if statistic not in _ON_DEVICE or values.dtype.kind == "c":
        result = _reduce_groups(points, axis, values, _ON_HOST[statistic], empty)
        return result.real if statistic == "std" else result

    kept = _ON_DEVICE[statistic]
    results = count(points.weighted(without_overflow(place, values), [kept]), [axis])
    counts = place.to_host(results["counts"])[1:-1]
    result = place.to_host(results[kept])[1:-1].astype(np.float64)
    result[counts == 0] = empty
    if statistic == "min" and np.isnan(result[counts > 0]).any():
        # SciPy's minimum passes over NaN, and the library's does not.
        return _reduce_groups(points, axis, values, _ON_HOST[statistic], empty)
    if statistic == "mean":
        result /= np.maximum(counts, 1)
    return np.sqrt(result) if statistic == "std" else result


def _of_nothing(reduce: Reducer) -> Any:
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        try:
            return reduce(np.empty(0))
        except Exception:  # SciPy's rule: whatever fails on an empty bin gives NaN.
            return np.nan


def _reduce_groups(
    points: Points, axis: _core.Axis, values: Array, reduce: Reducer, empty: Any
) -> HostArray:
    offsets, items = map(points.place.to_host, list_items(points, [axis]))
    grouped = points.place.to_host(values)[items]
    results = np.array(
        [
            reduce(grouped[first:last]) if first < last else empty
            for first, last in itertools.pairwise(offsets[1:-1].tolist())
        ]
    )
    return results.astype(np.result_type(results, grouped, np.float64))
