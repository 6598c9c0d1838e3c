"""Only the values or bins that occur, in ascending order."""

from functools import partial
from typing import Any, Generic, NamedTuple

import numpy as np

from histocl import _core
from histocl._axes import Axes, core_axes, encoded, listed_axes
from histocl._exit import delays_exit
from histocl._group import ArrayT, joined_unless_alike
from histocl._masks import without_masked
from histocl._place import Place, awaited_by
from histocl._plan_base import capacity
from histocl._points import Points, Weighting, place_of
from histocl._selection import selected_rows
from histocl._step_plan import Input, StepPlan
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


class SparseKeys(NamedTuple, Generic[ArrayT]):
    """There are `size[0]` keys. `bins` has the place among them of each sample's, or -1."""

    keys: ArrayT
    counts: ArrayT
    size: ArrayT
    bins: ArrayT | None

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


class SparsePlan(StepPlan):
    """Finds and counts up to `max_keys` keys, as `sparse_histogram` does, in samples like these."""

    @delays_exit
    def __init__(
        self,
        sample: Any,
        axes: Axes = (),
        *,
        max_keys: int | None = None,
        with_bins: bool = False,
        max_items: int | None = None,
        policy: str = "",
    ) -> None:
        self._axes, self._with_bins = listed_axes(axes), bool(with_bins)
        given, size = self._input(place_of(sample), sample)
        self._dtype = np.dtype(np.uint64) if self._axes else given.arrays[0].dtype
        self._room = capacity("max_keys", max_keys) or capacity("max_items", max_items) or size or 1
        make = partial(_core.plan_sparse, core_axes(axes), self._room, self._with_bins)
        super().__init__(make, given, policy, max_items)

    @delays_exit
    def __call__(self, sample: Any) -> SparseKeys[Any]:
        given, size = self._input(self._place_of(sample), sample)
        place = given.place
        keys, counts = (place.empty((self._room,), each) for each in (self._dtype, np.uint32))
        offsets = place.empty((2,), np.uint32)
        bins = place.empty((size if self._with_bins else 0,), np.int32)
        self._run(given, keys, counts, offsets, bins)
        keys = keys.view(np.int64) if self._axes else keys
        if place.is_host:
            keys, counts = keys[: offsets[1]], counts[: offsets[1]]
        return SparseKeys(keys, counts, offsets[1:], bins if self._with_bins else None)

    @delays_exit
    def warm_up(self, sample: Any) -> None:
        """Has the driver finish compiling now, for calls with up to as many samples. Blocks."""
        self._warm_up(self._input(self._place_of(sample), sample)[0])

    def _input(self, place: Place, sample: Any) -> tuple[Input, int]:
        """With its number of samples."""
        points = selected_rows(Points.of(place, encoded(sample, self._axes)), None, None)
        return Input(place, *points.dataset(packed=True, resident=True)), points.size

    def _refuse(self, status: int) -> None:
        raise OverflowError(f"there are more keys than the plan's max_keys, which is {self._room}")
