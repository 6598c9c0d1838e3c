"""numpy.quantile and numpy.median, from the samples that the device finds on either side."""

import math
import operator
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike

from histocl import _core
from histocl._arguments import whole
from histocl._axes import Axis
from histocl._axis_kinds import variable
from histocl._exit import delays_exit
from histocl._masks import kept_by, without_masked
from histocl._place import Place, awaited_by
from histocl._points import Points, on_host, place_of
from histocl._selection import selected
from histocl._step_plan import Input, StepPlan
from histocl._types import Array, Dimensions, HostArray, stored_dtype, widest_dtype


class Neighbours(NamedTuple):
    """The samples just below and just above each quantile, as [segment, quantile]."""

    lower: HostArray
    upper: HostArray
    # Of each segment, without NaN.
    counts: HostArray

    def middle(self) -> HostArray:
        with np.errstate(all="ignore"):
            mean: HostArray = np.mean([self.lower, self.upper], axis=0)
        return np.where(self.lower == self.upper, self.lower.astype(mean.dtype), mean)

    def interpolated(self, shares: HostArray, dtype: np.dtype[Any]) -> HostArray:
        ranks = np.maximum(self.counts[:, None] - 1, 0) * shares
        share = ranks - np.floor(ranks)
        with np.errstate(all="ignore"):
            if self.lower.dtype.kind == "f":
                distance = self.upper - self.lower
            else:
                distance = self.upper.astype(np.uint64) - self.lower.astype(np.uint64)
            up = self.lower + distance * share.astype(dtype)
            down = self.upper - distance * (1 - share).astype(dtype)
        return np.where(self.lower == self.upper, self.lower, np.where(share < 0.5, up, down))


def neighbours(
    place: Place, data: _core.Dataset, inputs: Sequence[Array], segments: int, shares: list[float]
) -> Neighbours:
    """The first of the dataset's `inputs` has its samples."""
    dtype = inputs[0].dtype
    lower, upper = (np.empty((segments, len(shares)), widest_dtype(dtype)) for _ in range(2))
    counts = np.empty(segments, np.int64)
    after, _events = awaited_by(place, inputs)
    _core.find_quantiles(place.runtime, place.queue, data, shares, after, [lower, upper, counts])
    return Neighbours(lower.astype(dtype), upper.astype(dtype), counts)


def _along(
    a: Any,
    axis: SupportsIndex | None,
    shares: HostArray,
    ignore_nan: bool,
    dtype_of: Callable[[HostArray], Any],
    combine: Callable[[Neighbours, np.dtype[Any]], HostArray],
) -> Any:
    """`dtype_of` is NumPy's function, whose result for one sample says which dtype to give."""
    place = place_of(a)
    a = place.asarray(a)
    dtype = np.asarray(dtype_of(np.zeros(1, stored_dtype(a.dtype, "samples")))).dtype
    if axis is None:
        shape, length = (), a.size
    else:
        if not -a.ndim <= operator.index(axis) < a.ndim:
            raise np.exceptions.AxisError(operator.index(axis), a.ndim)
        others = list(range(a.ndim))
        along = others.pop(operator.index(axis))
        a = a.transpose([*others, along])
        shape, length = a.shape[:-1], a.shape[-1]

    rows = math.prod(shape)
    values = np.full((rows, shares.size), np.nan, dtype if dtype.kind == "f" else np.float64)
    if a.size > 0 and shares.size > 0:
        if (kept := kept_by([a])) is not None:
            a, length = np.asarray(a), kept.reshape(rows, -1).sum(axis=1)
        data, inputs = Points(place, [a], mask=kept, segments=shape).dataset(packed=False)
        found = neighbours(place, data, inputs, rows, shares.reshape(-1).tolist())
        is_known = (found.counts > 0) & (bool(ignore_nan) | (found.counts == length))
        values = combine(found, dtype).astype(dtype)
        if not is_known.all():
            values = values if dtype.kind == "f" else values.astype(np.float64)
            values[~is_known] = np.nan
    result = values.T.reshape((*shares.shape, *shape))
    return result[()] if place.is_host else place.from_host(result)


@delays_exit
def quantile(
    a: Any,
    q: ArrayLike,
    axis: SupportsIndex | None = None,
    *,
    method: str = "linear",
    ignore_nan: bool = False,
) -> Any:
    """As `numpy.quantile`, or with `ignore_nan` as `numpy.nanquantile`. Nothing is sorted.

    `method` is "linear", "lower" or "higher".
    """
    if method not in ("linear", "lower", "higher"):
        raise ValueError(f"method ({method!r}) must be linear, lower or higher")
    given: Any = on_host(q)
    shares = np.asarray(given, np.float64)
    if np.asarray(given).dtype == object:  # Such as a Fraction.
        given = shares
    numpys: Any = np.quantile

    def combine(found: Neighbours, dtype: np.dtype[Any]) -> HostArray:
        # An integer `q` is 0 or 1, and NumPy then keeps the samples' dtype.
        if method == "linear" and dtype.kind == "f":
            return found.interpolated(shares.reshape(-1), dtype)
        return found.upper if method == "higher" else found.lower

    return _along(
        a, axis, shares, ignore_nan, lambda one: numpys(one, given, method=method), combine
    )


@delays_exit
def median(a: Any, axis: SupportsIndex | None = None, *, ignore_nan: bool = False) -> Any:
    """As `numpy.median`, or with `ignore_nan` as `numpy.nanmedian`."""
    return _along(a, axis, np.array(0.5), ignore_nan, np.median, lambda found, _: found.middle())


@delays_exit
def equal_frequency(a: Any, bins: SupportsIndex) -> Axis:
    """A closed axis whose bins hold equally many samples, as nearly as repeated values allow."""
    place = place_of(a)
    data, inputs = Points(place, [*without_masked(place.asarray(a))]).dataset(packed=False)
    after, _events = awaited_by(place, inputs)
    edges = _core.equal_frequency_edges(
        place.runtime, place.queue, data, whole("bins", bins, 1, _core.bin_limit), after
    )
    return variable(edges, closed=True)


class QuantilePlan(StepPlan):
    """As `numpy.nanquantile`, for arrays like `a`. It interpolates on the device, in float32 if
    that holds every sample, and otherwise in float64."""

    @delays_exit
    def __init__(
        self,
        a: Any,
        q: ArrayLike,
        axis: Dimensions | None = None,
        *,
        max_items: int | None = None,
        policy: str = "",
    ) -> None:
        self._axis, self._shares = axis, np.array(on_host(q), np.float64)
        given, _ = self._input(place_of(a), a)
        self._dtype = np.result_type(given.arrays[0].dtype, np.float32)
        make = partial(_core.plan_quantiles, self._shares.reshape(-1).tolist(), self._dtype.name)
        super().__init__(make, given, policy, max_items)

    @delays_exit
    def __call__(self, a: Any) -> Any:
        given, segments = self._input(self._place_of(a), a)
        place, shape = given.place, (*segments, *self._shares.shape)
        lower, upper = (place.empty(shape, given.arrays[0].dtype) for _ in range(2))
        values = place.empty(shape, self._dtype)
        self._run(given, lower, upper, place.empty(segments, np.uint64), values)
        values = values.transpose([*range(len(segments), len(shape)), *range(len(segments))])
        return values[()] if place.is_host else place.packed(values)

    @delays_exit
    def warm_up(self, a: Any) -> None:
        """Has the driver finish compiling now, for calls with up to as many samples. Blocks."""
        self._warm_up(self._input(self._place_of(a), a)[0])

    def _input(self, place: Place, a: Any) -> tuple[Input, tuple[int, ...]]:
        """With the shape of its segments."""
        points = selected(place, [place.asarray(a)], axis=self._axis)
        data, arrays = points.dataset(packed=True, resident=True)
        if points.segments and math.prod(points.segments) == 1:  # A plan for rows takes one too.
            data = _core.in_rows(data, 1)
        return Input(place, data, arrays), points.segments
