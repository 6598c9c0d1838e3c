"""Plans, which compile once and then take any samples of the same dtypes and layout."""

import operator
import threading
from collections.abc import Sequence
from typing import Any, Generic, Literal, NamedTuple, NoReturn, TypeAlias

import numpy as np

from histocl import _core
from histocl._axes import Axes, core_axes
from histocl._exit import delays_exit
from histocl._group import ArrayT, Groups
from histocl._operations import AnyPlan, count, find_bins, list_items, require_fit
from histocl._points import Points, on_host, place_of
from histocl._types import HostArray

Statistic: TypeAlias = Literal["sum", "sum_of_squares", "mean", "variance", "minimum", "maximum"]


class Histogram(NamedTuple, Generic[ArrayT]):
    """The counts, with a dimension for each axis, and each statistic of the weights by name."""

    counts: ArrayT
    statistics: dict[str, ArrayT]

    @delays_exit
    def __add__(self, other: Any) -> Any:
        """The histogram of the samples of both, which must have the same axes."""
        if not isinstance(other, Histogram):
            return tuple(self) + other
        total, more = _on_host(self), _on_host(other)
        dtypes = {name: array.dtype.name for name, array in total.items()}
        require_fit(more, total["counts"].shape, dtypes)
        _core.add_histograms(list(self.statistics), [*total.values()], [more[k] for k in total])
        if not isinstance(self.counts, np.ndarray):
            total = {name: place_of(self.counts).from_host(each) for name, each in total.items()}
        return Histogram(total.pop("counts"), total)

    def __radd__(self, other: Any) -> Any:
        """For `sum`, which starts from 0."""
        return self if isinstance(other, int) and other == 0 else other + tuple(self)

    def __mul__(self, times: Any) -> NoReturn:
        raise TypeError("a Histogram can't be multiplied; multiply its counts")

    def __rmul__(self, times: Any) -> NoReturn:
        self.__mul__(times)


def _on_host(histogram: Histogram[Any]) -> dict[str, HostArray]:
    """Copies."""
    arrays = {"counts": histogram.counts, **histogram.statistics}
    return {name: np.array(on_host(array), order="C") for name, array in arrays.items()}


def _capacity(name: str, value: int | None) -> int:
    if value is not None and operator.index(value) < 1:
        raise ValueError(f"{name} ({value}) must be at least 1")
    return 0 if value is None else operator.index(value)


class _Plan(Generic[AnyPlan]):
    def __init__(
        self,
        kind: type[AnyPlan],
        points: Points,
        axes: Axes,
        max_items: int | None,
        max_bins: int | None,
        policy: str,
    ) -> None:
        self._kind: type[AnyPlan] = kind
        self._place = points.place
        self._axes = core_axes(axes)
        self._make(
            points, _capacity("max_items", max_items), _capacity("max_bins", max_bins), policy
        )
        # The library's plans are for one thread at a time, and calls release the GIL.
        self._lock = threading.Lock()

    def _make(self, points: Points, max_items: int, max_bins: int, policy: str) -> None:
        data, _ = points.with_masked_values().dataset(resident=True)
        runtime = self._place.runtime
        self._plan: AnyPlan = self._kind(runtime, data, self._axes, max_items, max_bins, policy)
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
        return self._plan

    @property
    def max_items(self) -> int:
        return self._plan.max_items

    @property
    def max_bins(self) -> int:
        return self._plan.max_bins

    @property
    def policy(self) -> str:
        """The values in use, defaults included."""
        return self._plan.policy

    @delays_exit
    def rebind(self, axes: Axes) -> None:
        """Takes other axes of the same kinds and outside rules, without compiling."""
        rebound = core_axes(axes)
        with self._lock:
            self._plan.rebind(rebound)
            self._axes = rebound

    def _points(self, sample: Any) -> Points:
        place = place_of(sample, host=self._place if self._place.is_host else None)
        if place.is_host != self._place.is_host:
            kind = "NumPy" if self._place.is_host else "PyOpenCL"
            raise TypeError(f"the plan was made for {kind} arrays, and takes no others")
        return Points.of(place, sample)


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
        max_items: int | None = None,
        max_bins: int | None = None,
        policy: str = "",
    ) -> None:
        self._statistics = [statistics] if isinstance(statistics, str) else list(statistics)
        points = self._weighted(Points.of(place_of(sample, weights), sample), weights)
        super().__init__(_core.HistogramPlan, points, axes, max_items, max_bins, policy)

    @delays_exit
    def __call__(self, sample: Any, weights: Any = None) -> Histogram[Any]:
        points = self._weighted(self._points(sample), weights)
        with self._lock:
            results = count(points, self._axes, self._plan_for(points))
        return Histogram(results.pop("counts"), results)

    @delays_exit
    def accumulate(self, histogram: Histogram[Any], sample: Any, weights: Any = None) -> None:
        """Adds the samples to the result of an earlier call, in place: all of them, or none."""
        points = self._weighted(self._points(sample), weights)
        given = {"counts": histogram.counts, **histogram.statistics}
        into = {name: points.place.asarray(array) for name, array in given.items()}
        with self._lock:
            count(points, self._axes, self._plan_for(points), into)

    def _weighted(self, points: Points, weights: Any) -> Points:
        if weights is None:
            return points
        return points.weighted(points.place.asarray(weights), self._statistics)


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
    ) -> None:
        points = Points.of(place_of(sample), sample)
        super().__init__(_core.GroupingPlan, points, axes, max_items, max_bins, policy)

    @delays_exit
    def __call__(self, sample: Any) -> Groups[Any]:
        points = self._points(sample)
        with self._lock:
            return Groups(*list_items(points, self._axes, self._plan_for(points)))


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
        points = Points.of(place_of(sample), sample)
        super().__init__(_core.DigitizePlan, points, axes, max_items, max_bins, policy)

    @delays_exit
    def __call__(self, sample: Any) -> Any:
        points = self._points(sample)
        with self._lock:
            return find_bins(points, self._plan_for(points))
