"""The edges that NumPy would pick for points, and the axes that count into them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from histocl import _core
from histocl._edges import Comparison, is_single
from histocl._operations import count
from histocl._place import awaited_by
from histocl._points import Points
from histocl._times import in_even_unit, is_time, ticks_of, time_edges
from histocl._types import HostArray, stored_dtype

# Up to here NumPy finds the extremes before a device could have started.
FEW_SAMPLES = 2**16


def require_samples(points: Points) -> None:
    for column in points.columns:
        if not (points.place.is_host and is_time(column)):
            stored_dtype(column.dtype, "samples")


def needs_extremes(bins: Any, range: Any) -> bool:
    return range is None and is_single(bins)


def extremes(points: Points, k: int = 0, *, of_finite: bool = False) -> HostArray:
    """The minimum and the maximum of a column, which stand in for it when NumPy picks edges.

    There are none if it has no samples. They are not finite if any sample is not, which takes a
    second pass to find out; those `of_finite` samples may pass over that one.
    """
    place, samples = points.place, points.columns[k]
    if is_time(samples):
        ticks: HostArray = samples.astype(samples.dtype.newbyteorder("="), copy=False)
        found = extremes(Points(place, [ticks.view(np.int64)], mask=points.mask))
        return found.view(ticks.dtype)
    if samples.size == 0 or (place.is_host and samples.size <= FEW_SAMPLES):
        kept = kept_samples(points, k)
        return np.array([kept.min(), kept.max()] if kept.size else [], samples.dtype)

    column = Points(place, [samples], mask=points.mask)
    is_checked = samples.dtype.kind == "f" and not of_finite
    if is_checked and points.mask is not None and _has_non_finite(column):
        return np.full(2, np.nan, samples.dtype)
    data, inputs = column.dataset(packed=False)
    after, _events = awaited_by(place, inputs)
    ends = _core.extremes(
        place.runtime, place.queue, data, after, is_checked and points.mask is None
    )
    return np.array(ends or ((np.nan, np.nan) if points.mask is None else ()), samples.dtype)


def _has_non_finite(column: Points) -> bool:
    largest = float(np.finfo(np.float64).max)
    counts = count(column, [_core.variable([-largest, largest], True, "flow")])["counts"]
    return bool(column.place.to_host(counts)[::2].any())


def kept_samples(points: Points, k: int = 0) -> HostArray:
    samples = points.place.to_host(points.columns[k])
    return samples if points.mask is None else samples[points.place.to_host(points.mask) != 0]


def edges_for(stand_in: HostArray, bins: Any, range: Any, *, is_weighted: bool) -> HostArray:
    """Those of `numpy.histogram`."""
    if is_time(stand_in):
        return time_edges(stand_in, bins, range)
    if isinstance(range, tuple | list):
        # With lazy bounds, NumPy would leave the edges to Dask's arithmetic.
        range = tuple(each.compute() if hasattr(each, "compute") else each for each in range)
    return np.histogram_bin_edges(stand_in, bins, range, stand_in if is_weighted else None)


def axes_for(
    points: Points,
    edges: Sequence[HostArray],
    *,
    via: np.dtype[Any] | None = None,
    outside: str = "drop",
    bounds: Any = None,
) -> tuple[Points, list[_core.Axis]]:
    """Closed axes, and the points with their times as ticks. `Comparison` explains the rest."""
    columns, axes = [], []
    for column, each in zip(points.columns, edges, strict=True):
        if is_time(each):
            columns.append(ticks_of(column, each, closed=True))
            comparison = Comparison(in_even_unit(each).view(np.int64), np.dtype(np.int64))
            axes.append(comparison.closed_axis(outside))
        else:
            columns.append(column)
            axes.append(Comparison(each, column.dtype, via).closed_axis(outside, bounds))
    if any(map(is_time, edges)):
        points = replace(points, columns=columns, rows=None)
    return points, axes


def common_dtype(dtypes: Sequence[np.dtype[Any]]) -> np.dtype[Any]:
    """That of the one array into which NumPy would stack the columns that are numbers."""
    return np.result_type(np.bool, *(each for each in dtypes if each.kind not in "mM"))
