"""Only the values or bins that occur, in ascending order."""

from typing import Any, Generic, NamedTuple

import numpy as np

from histocl import _core
from histocl._axes import Axes, core_axes, encoded
from histocl._exit import delays_exit
from histocl._group import ArrayT, joined_unless_alike
from histocl._masks import without_masked
from histocl._place import awaited_by
from histocl._points import Points, Weighting, place_of
from histocl._types import Accumulation, Array, HostArray, widest_dtype


class UniqueCounts(NamedTuple, Generic[ArrayT]):
    values: ArrayT
    counts: ArrayT

    def __add__(self, other: Any) -> Any:
        return joined_unless_alike(self, other)


class SparseHistogram(NamedTuple, Generic[ArrayT]):
    """`keys` are values or, with axes, bin numbers in C order. `sums` are those of any weights."""

    keys: ArrayT
    counts: ArrayT
    sums: ArrayT | None

    def __add__(self, other: Any) -> Any:
        return joined_unless_alike(self, other)


class SparseGroups(NamedTuple, Generic[ArrayT]):
    """keys[k] has items[offsets[k] : offsets[k + 1]], which ascend."""

    keys: ArrayT
    offsets: ArrayT
    items: ArrayT

    def __add__(self, other: Any) -> Any:
        return joined_unless_alike(self, other)


def _find_keys(points: Points, axes: Axes, *, lists_items: bool = False) -> list[HostArray]:
    """The keys, the counts, and any sums or items."""
    place, bins = points.place, core_axes(axes)
    points, kept = points.unmasked()
    is_streamed = points.weights is None and not lists_items
    data, inputs = points.dataset(packed=not is_streamed, resident=not is_streamed)
    after, _events = awaited_by(place, inputs)
    found = _core.find_keys(place.runtime, place.queue, data, bins, lists_items, after)
    dtype = np.dtype(np.int64) if bins else points.dtypes[0]
    keys, rest = np.empty(found.size, widest_dtype(dtype)), [np.empty(found.size, np.int64)]
    rest += [np.empty(found.size, sums) for _, sums in data.statistic_types]
    rest += [np.empty(found.items, np.int64)] if lists_items else []
    found.copy_to([keys, *rest])
    if lists_items and kept is not None:
        rest[1] = np.flatnonzero(kept)[rest[1]]
    return [keys.astype(dtype), *rest]


@delays_exit
def unique_counts(x: Any) -> UniqueCounts[Any]:
    """As `numpy.unique(x, return_counts=True)`: all NaNs are one value, which comes last."""
    place = place_of(x)
    points = Points(place, [*without_masked(place.asarray(x))])
    return UniqueCounts(*map(place.from_host, _find_keys(points, [])))


@delays_exit
def sparse_histogram(
    sample: Any, axes: Axes = (), weights: Any = None, *, accumulation: Accumulation = "automatic"
) -> SparseHistogram[Any]:
    """The occupied bins of up to 2**63, or with no axes the distinct values.

    `sample` is as for `group`. `numpy.unravel_index` turns the keys into each axis's bins.
    """
    place = place_of(sample, weights)
    points = Points.of(place, encoded(sample, axes))
    if weights is not None:
        points = points.weighted(place.asarray(weights), Weighting.for_sums(accumulation))
    found: list[Array] = [place.from_host(each) for each in _find_keys(points, axes)]
    return SparseHistogram(found[0], found[1], None if weights is None else found[2])


@delays_exit
def sparse_group(sample: Any, axes: Axes = ()) -> SparseGroups[Any]:
    """The numbers of the samples in each occupied bin, or with no axes of each distinct value."""
    place = place_of(sample)
    keys, counts, items = _find_keys(
        Points.of(place, encoded(sample, axes)), axes, lists_items=True
    )
    offsets = np.concatenate([[0], np.cumsum(counts)])
    return SparseGroups(*map(place.from_host, (keys, offsets, items)))
