"""Plans, which compile once and then take any samples of the same dtypes and layout."""

import operator
import threading
from collections.abc import Sequence
from typing import Any, Generic, Literal, NamedTuple, TypeAlias

from histocl import _core
from histocl._axes import Axes, core_axes
from histocl._group import ArrayT, Groups
from histocl._operations import AnyPlan, count, find_bins, list_items
from histocl._points import Points, place_of

Statistic: TypeAlias = Literal["sum", "sum_of_squares", "mean", "variance", "minimum", "maximum"]


class Histogram(NamedTuple, Generic[ArrayT]):
    """The counts, with a dimension for each axis, and each statistic of the weights by name."""

    counts: ArrayT
    statistics: dict[str, ArrayT]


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
        self._place = points.place
        self._axes = core_axes(axes)
        data, _ = points.dataset(resident=True)
        capacities = _capacity("max_items", max_items), _capacity("max_bins", max_bins)
        self._plan: AnyPlan = kind(self._place.runtime, data, self._axes, *capacities, policy)
        # The library's plans are for one thread at a time, and calls release the GIL.
        self._lock = threading.Lock()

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

    def __call__(self, sample: Any, weights: Any = None) -> Histogram[Any]:
        points = self._weighted(self._points(sample), weights)
        with self._lock:
            results = count(points, self._axes, self._plan)
        return Histogram(results.pop("counts"), results)

    def accumulate(self, histogram: Histogram[Any], sample: Any, weights: Any = None) -> None:
        """Adds the samples to the result of an earlier call, in place."""
        points = self._weighted(self._points(sample), weights)
        given = {"counts": histogram.counts, **histogram.statistics}
        into = {name: points.place.asarray(array) for name, array in given.items()}
        with self._lock:
            count(points, self._axes, self._plan, into)

    def _weighted(self, points: Points, weights: Any) -> Points:
        if weights is None:
            return points
        return points.weighted(points.place.asarray(weights), self._statistics)


class GroupingPlan(_Plan[_core.GroupingPlan]):
    """Lists the samples in each bin, as `group` does, for samples like `sample`."""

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

    def __call__(self, sample: Any) -> Groups[Any]:
        points = self._points(sample)
        with self._lock:
            return Groups(*list_items(points, self._axes, self._plan))


class DigitizePlan(_Plan[_core.DigitizePlan]):
    """Finds each sample's bin in C order, or -1 if it is dropped, for samples like `sample`."""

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

    def __call__(self, sample: Any) -> Any:
        points = self._points(sample)
        with self._lock:
            return find_bins(points, self._plan)
