"""One of SciPy's statistics for each bin of axes that have flow bins."""

import itertools
import warnings
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal, TypeAlias

import numpy as np

from histocl import _core
from histocl._operations import count, item_type, list_items
from histocl._place import resident_views
from histocl._points import Points, Weighting
from histocl._quantile import neighbours
from histocl._totals import without_overflow
from histocl._types import Array, HostArray

Reducer: TypeAlias = Callable[[HostArray], Any]
Statistic: TypeAlias = Literal["count", "sum", "mean", "std", "min", "max", "median"] | Reducer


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


def known_statistic(statistic: Any) -> Any:
    statistic = _NAME_OF_FUNCTION.get(statistic, statistic)
    if not callable(statistic) and statistic not in ("count", *_ON_HOST):
        raise ValueError(
            f"statistic ({statistic!r}) must be count, {', '.join(_ON_HOST)} or callable"
        )
    return statistic


def statistic_of(
    points: Points, axes: list[_core.Axis], statistic: Any, accumulation: str
) -> HostArray:
    """Of the points' weights, with the bins in one dimension."""
    place, values = points.place, points.weights
    points = replace(points, weights=None)
    if statistic == "count" or values is None:
        return place.to_host(count(points, axes)["counts"]).reshape(-1).astype(np.float64)
    if callable(statistic):
        return _reduce_groups(points, axes, values, statistic, _of_nothing(statistic))
    empty = 0.0 if statistic == "sum" else np.nan
    if statistic == "median" and values.dtype.kind != "c":
        return _medians_of(points, axes, values)
    if statistic not in _ON_DEVICE or values.dtype.kind == "c":
        result = _reduce_groups(points, axes, values, _ON_HOST[statistic], empty)
        return result.real if statistic == "std" else result

    kept = "mean" if (statistic, accumulation) == ("mean", "exact") else _ON_DEVICE[statistic]
    weighting = replace(Weighting.for_sums(accumulation), statistics=[kept])
    results = count(points.weighted(without_overflow(place, values), weighting), axes)
    counts = place.to_host(results["counts"]).reshape(-1)
    result = place.to_host(results[kept]).reshape(-1).astype(np.float64)
    result[counts == 0] = empty
    if statistic == "min" and np.isnan(result[counts > 0]).any():
        # SciPy's minimum passes over NaN, and the library's does not.
        return _reduce_groups(points, axes, values, _ON_HOST[statistic], empty)
    if statistic == "mean" and kept == "sum":
        result /= np.maximum(counts, 1)
    return np.sqrt(result) if statistic == "std" else result


def _medians_of(points: Points, axes: list[_core.Axis], values: Array) -> HostArray:
    place = points.place
    offsets, items = list_items(points, axes, item_type(None, points.size), "any")
    samples, inputs = Points(place, [values]).dataset(packed=True, resident=True)
    (starts, numbers), lists = resident_views(place, [offsets, items])
    by_bin = _core.by_bin(samples, starts, numbers, False)
    found = neighbours(place, by_bin, [*inputs, *lists], offsets.size - 1, [0.5])
    if np.any(found.counts != np.diff(place.to_host(offsets))):
        # SciPy's median ranks NaN, and the library's passes over it.
        return _reduce_groups(points, axes, values, _median, np.nan)
    medians: HostArray = np.hstack([found.lower, found.upper]).astype(np.float64).mean(axis=1)
    medians[found.counts == 0] = np.nan
    return medians


def _of_nothing(reduce: Reducer) -> Any:
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        try:
            return reduce(np.empty(0))
        except Exception:  # SciPy's rule: whatever fails on an empty bin gives NaN.
            return np.nan


def _reduce_groups(
    points: Points, axes: list[_core.Axis], values: Array, reduce: Reducer, empty: Any
) -> HostArray:
    lists = list_items(points, axes, item_type(None, points.size), "stable")
    offsets, items = map(points.place.to_host, lists)
    grouped = points.place.to_host(values)[items[: offsets[-1]]]
    # A callable is not troubled with the values outside, which might make it fail.
    is_inside = np.pad(np.ones([each.bins for each in axes], bool), 1).reshape(-1)
    ends = itertools.compress(itertools.pairwise(offsets.tolist()), is_inside)
    inside = np.array(
        [reduce(grouped[first:last]) if first < last else empty for first, last in ends]
    )
    results = np.zeros(is_inside.size, np.result_type(inside, grouped, np.float64))
    results[is_inside] = inside
    return results
