"""Dates and durations, which a device counts as ticks: whole numbers of one unit."""

import datetime
from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np

from histocl import _core
from histocl._arguments import whole
from histocl._masks import as_host_array
from histocl._types import Array, HostArray

Time: TypeAlias = np.datetime64 | np.timedelta64 | datetime.date | datetime.timedelta


def is_time(value: Any) -> bool:
    """For a single value, or an array of NumPy's or PyOpenCL's."""
    if hasattr(value, "dtype"):
        return getattr(value.dtype, "kind", None) in ("m", "M")
    return isinstance(value, datetime.date | datetime.timedelta)


def _as_numpy(value: Any) -> Any:
    if hasattr(value, "to_numpy"):
        return value.to_numpy()  # pandas' own, which may have nanoseconds.
    if isinstance(value, datetime.timedelta):
        return np.timedelta64(value)
    if isinstance(value, datetime.datetime) and value.tzinfo is not None:
        value = value.astimezone(datetime.UTC).replace(tzinfo=None)
    return np.datetime64(value) if isinstance(value, datetime.date) else value


def time_samples(values: Any) -> HostArray:
    """NumPy leaves those of `datetime` and pandas' single values as objects."""
    array = as_host_array(values)
    if array.dtype.hasobject and all(map(is_time, array.flat)):
        return np.array([_as_numpy(each) for each in array.flat]).reshape(array.shape)
    return array


def as_times(values: Iterable[Any]) -> HostArray:
    """Bounds or edges, in the finest of their units. Those with a time zone are in UTC."""
    listed = [_as_numpy(each) for each in values]
    kinds = {type(each) for each in listed}
    if kinds not in ({np.datetime64}, {np.timedelta64}):
        names = ", ".join(sorted(each.__name__ for each in kinds))
        raise TypeError(f"bounds and edges must be all dates or all durations, not {names}")
    times = np.array(listed)
    if np.isnat(times).any():
        raise ValueError("bounds and edges must not be NaT")
    return times


def in_even_unit(times: HostArray) -> HostArray:
    """Months and years differ in length, so dates are in days at most."""
    dtype = np.promote_types(times.dtype, "M8[D]") if times.dtype.kind == "M" else times.dtype
    return times.astype(dtype.newbyteorder("="), copy=False)


def _converted(times: HostArray, dtype: np.dtype[Any]) -> HostArray | None:
    """In a finer unit, unless they would overflow it."""
    try:
        finer = times.astype(dtype)
    except OverflowError:
        return None
    return finer if np.array_equal(finer.astype(times.dtype), times, equal_nan=True) else None


def even_edges(bins: int, bounds: Iterable[Any]) -> HostArray:
    """In the first unit that makes the bins equal. If none does, the edges are rounded up."""
    ends = in_even_unit(as_times(bounds))
    if ends.shape != (2,) or not ends[0] < ends[1]:
        raise ValueError(f"the bounds must be a time and a later one, not {ends}")
    for unit in ("h", "m", "s", "ms", "us"):
        lo, hi = ends.view(np.int64).tolist()
        if bins < 1 or (hi - lo) % bins == 0:
            break
        finer = _converted(ends, np.promote_types(ends.dtype, f"{ends.dtype.kind}8[{unit}]"))
        ends = ends if finer is None else finer
    lo, hi = ends.view(np.int64).tolist()
    edges = _core.regular(bins, lo, hi, False, "drop").edges("int64")
    return np.array(edges, np.int64).view(ends.dtype)


def time_edges(found: HostArray, bins: Any, range: Any) -> HostArray:
    """As `numpy.histogram_bin_edges`, for times whose extremes were `found`."""
    if isinstance(bins, str):
        raise TypeError(f"bins for times must be a number or edges, not {bins!r}")
    if np.ndim(bins) > 0:
        edges = as_times(bins)
        if np.any(edges[:-1] > edges[1:]):
            raise ValueError("the edges must not decrease")
        return edges
    if range is None:
        range = np.array([found.min(), found.max()]) if found.size else np.zeros(2, found.dtype)
    lo, hi = as_times(range)
    tick = np.ones((), np.int64).view((hi - lo).dtype)
    return even_edges(whole("bins", bins, 1, _core.bin_limit), (lo, hi + tick if lo == hi else hi))


def ticks_of(samples: Array, edges: HostArray, *, closed: bool) -> HostArray:
    """Integers that lie among the ticks of `in_even_unit(edges)` as the samples do among those."""
    edges = in_even_unit(edges)
    if samples.dtype.kind != edges.dtype.kind:
        raise TypeError(f"edges of {edges.dtype} take samples of that kind, not of {samples.dtype}")
    times = in_even_unit(np.asarray(samples))
    if times.dtype == edges.dtype:
        return times.view(np.int64)
    if np.promote_types(times.dtype, edges.dtype) == edges.dtype:
        finer = _converted(times, edges.dtype)
        if finer is None:
            raise ValueError(f"some samples are beyond the range of the edges' {edges.dtype}")
        return finer.view(np.int64)
    floors = times.astype(edges.dtype)
    if closed and len(edges) > 0:
        # Rounding down must not bring what is just past the last edge onto it.
        floors.view(np.int64)[(floors == edges[-1]) & (floors != times)] += 1
    return floors.view(np.int64)


def without_nat(times: HostArray) -> HostArray:
    """NaT is a missing value, and so is masked."""
    missing = np.isnat(np.asarray(times))
    return np.ma.array(times, mask=missing) if missing.any() else times
