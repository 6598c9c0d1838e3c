"""Plans, which compile once and then take any samples of the same dtypes and layout."""

from collections.abc import Sequence
from typing import Any, Generic, Literal, TypeVar, overload

import numpy as np
from numpy.typing import DTypeLike

from histocl import _core
from histocl._arguments import refuse_type, text
from histocl._axes import Axes, core_axes, encoded, listed_axes
from histocl._exit import delays_exit
from histocl._group import Groups, MovedGroups, Order, groups_of
from histocl._histogram_class import Histogram, Statistic, statistic_names
from histocl._operations import count, find_bins, item_type, list_items
from histocl._place import awaited_by
from histocl._plan_base import PlanBase, capacity
from histocl._points import Points, Weighting, place_of
from histocl._types import Accumulation

AnyPlan = TypeVar("AnyPlan", _core.HistogramPlan, _core.GroupingPlan, _core.DigitizePlan)


def _parts_of(points: Points) -> list[str]:
    """What a plan's calls must share. The library would speak of its inputs and outputs."""
    count = len(points.columns)
    form = "separate arrays" if points.rows is None else "one C-contiguous array"
    return [
        "1 coordinate" if count == 1 else f"{count} coordinates in {form}",
        "samples without weights" if points.weights is None else "samples with weights",
        f"a moving list of length {len(points.payloads)}",
    ]


class _Plan(PlanBase, Generic[AnyPlan]):
    def __init__(
        self,
        kind: type[AnyPlan],
        points: Points,
        axes: Axes,
        max_items: int | None,
        max_bins: int | None,
        policy: str,
        *options: str,
    ) -> None:
        super().__init__(points.place)
        self._kind: type[AnyPlan] = kind
        self._options = options
        self._given_axes, self._axes = listed_axes(axes), core_axes(axes)
        capacities = capacity("max_items", max_items), capacity("max_bins", max_bins)
        self._make(points, *capacities, text("policy", policy))

    def _make(self, points: Points, max_items: int, max_bins: int, policy: str) -> None:
        data, _ = points.with_masked_values().dataset(packed=True)
        self._plan: AnyPlan = self._kind(
            self._place.runtime, data, self._axes, max_items, max_bins, policy, *self._options
        )
        self._plan.set_profiling(self._is_profiling)
        self._parts = _parts_of(points)
        self._dtypes, self._is_table, self._policy = points.dtypes, points.is_table, policy

    def _plan_for(self, points: Points) -> AnyPlan:
        """A table's column may be of integers in one batch and of floats in the next."""
        if points.size > self.max_items:
            raise ValueError(
                f"the input has {points.size} items, but the plan's max_items is {self.max_items}"
            )
        if (
            (self._is_table or points.is_table)
            and points.dtypes != self._dtypes
            and len(points.dtypes) == len(self._dtypes)
            and np.result_type(*points.dtypes) == np.result_type(*self._dtypes)
        ):
            self._make(points, self.max_items, self.max_bins, self._policy)
        for planned, given in zip(self._parts, _parts_of(points), strict=True):
            if planned != given:
                raise ValueError(f"the plan was made for {planned}, not for {given}")
        return self._plan

    @property
    def max_bins(self) -> int:
        return self._plan.max_bins

    @delays_exit
    def rebind(self, axes: Axes) -> None:
        """Takes other axes of the same kinds and outside rules, without compiling."""
        rebound = core_axes(axes)
        with self._lock:
            self._plan.rebind(rebound)
            self._given_axes, self._axes = listed_axes(axes), rebound

    def _warm_up(self, points: Points, *, resident: bool = False) -> None:
        place = points.place
        data, inputs = points.with_masked_values().dataset(packed=True, resident=resident)
        after, _events = awaited_by(place, inputs)
        with self._lock:
            self._plan_for(points).warm_up(place.runtime, place.queue, data, after)

    def _points(self, sample: Any) -> Points:
        return Points.of(self._place_of(sample), encoded(sample, self._given_axes))


class HistogramPlan(_Plan[_core.HistogramPlan]):
    """Counts samples like `sample`, and keeps `statistics` of weights like `weights`."""

    @delays_exit
    def __init__(
        self,
        sample: Any,
        axes: Axes,
        weights: Any = None,
        *,
        statistics: Sequence[Statistic] = ("sum",),
        accumulation: Accumulation | Literal["fixed_point"] = "automatic",
        step: float | None = None,
        keeps_nonzero: bool = False,
        max_items: int | None = None,
        max_bins: int | None = None,
        policy: str = "",
    ) -> None:
        names = statistic_names(statistics)
        self._weighting = Weighting(names, accumulation, step=step, keeps_nonzero=keeps_nonzero)
        points = Points.of(place_of(sample, weights), encoded(sample, axes))
        points = self._weighted(points, weights)
        super().__init__(_core.HistogramPlan, points, axes, max_items, max_bins, policy)

    @delays_exit
    def __call__(self, sample: Any, weights: Any = None) -> Histogram[Any]:
        points = self._weighted(self._points(sample), weights)
        with self._lock:
            results = count(points, self._axes, self._plan_for(points))
            return Histogram._of(results, self._given_axes, self._weighting)

    @delays_exit
    def accumulate(self, histogram: Histogram[Any], sample: Any, weights: Any = None) -> None:
        """Adds the samples to the result of an earlier call, in place: all of them, or none."""
        if not isinstance(histogram, Histogram):
            refuse_type("histogram", "the result of an earlier call", histogram)
        points = self._weighted(self._points(sample), weights)
        into = {name: points.place.asarray(array) for name, array in histogram._arrays().items()}
        with self._lock:
            count(points, self._axes, self._plan_for(points), into)

    @delays_exit
    def warm_up(self, sample: Any, weights: Any = None) -> None:
        """Has the driver finish compiling now, for calls with up to as many samples. Blocks."""
        self._warm_up(self._weighted(self._points(sample), weights))

    def _weighted(self, points: Points, weights: Any) -> Points:
        if weights is None:
            return points
        return points.weighted(points.place.asarray(weights), self._weighting)


class GroupingPlan(_Plan[_core.GroupingPlan]):
    """Lists the samples in each bin, as `group` does, for samples like `sample`."""

    @delays_exit
    def __init__(
        self,
        sample: Any,
        axes: Axes,
        *,
        max_items: int | None = None,
        max_bins: int | None = None,
        policy: str = "",
        moving: Sequence[Any] = (),
        order: Order = "stable",
        item_dtype: DTypeLike | None = None,
    ) -> None:
        points = Points.of(place_of(sample), encoded(sample, axes)).moving(moving)
        dtype = item_type(item_dtype, capacity("max_items", max_items) or points.size)
        kind = _core.GroupingPlan
        super().__init__(
            kind, points, axes, max_items, max_bins, policy, dtype, text("order", order)
        )

    @overload
    def __call__(self, sample: Any) -> Groups[Any]: ...
    @overload
    def __call__(self, sample: Any, *, moving: Sequence[Any]) -> MovedGroups[Any]: ...
    @delays_exit
    def __call__(self, sample: Any, *, moving: Sequence[Any] | None = None) -> Any:
        points = self._points(sample).moving([] if moving is None else moving)
        dtype, order = self._options
        with self._lock:
            outputs = list_items(points, self._axes, dtype, order, self._plan_for(points))
        return groups_of(outputs, were_moving=moving is not None)

    @delays_exit
    def warm_up(self, sample: Any, *, moving: Sequence[Any] = ()) -> None:
        """Has the driver finish compiling now, for calls with up to as many samples. Blocks."""
        self._warm_up(self._points(sample).moving(moving), resident=True)


class DigitizePlan(_Plan[_core.DigitizePlan]):
    """Finds each sample's bin in C order, or -1 if it is dropped, for samples like `sample`."""

    @delays_exit
    def __init__(
        self,
        sample: Any,
        axes: Axes,
        *,
        max_items: int | None = None,
        max_bins: int | None = None,
        policy: str = "",
    ) -> None:
        points = Points.of(place_of(sample), encoded(sample, axes))
        super().__init__(_core.DigitizePlan, points, axes, max_items, max_bins, policy)

    @delays_exit
    def __call__(self, sample: Any) -> Any:
        points = self._points(sample)
        with self._lock:
            return find_bins(points, self._axes, self._plan_for(points))

    @delays_exit
    def warm_up(self, sample: Any) -> None:
        """Has the driver finish compiling now, for calls with up to as many samples. Blocks."""
        self._warm_up(self._points(sample))
