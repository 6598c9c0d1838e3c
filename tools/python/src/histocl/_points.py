"""A call's samples: where they live, and one column for each axis."""

import operator
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from histocl import _core
from histocl._devices import claim_process, default_device
from histocl._host_place import HostPlace
from histocl._masks import kept_by
from histocl._place import Place
from histocl._types import Array, HostArray, stored_dtype

_CHUNK_ITEMS = 2**22


def _is_on_device(values: object) -> bool:
    # Whoever has such an array has imported PyOpenCL, and nobody else should pay for that.
    module = sys.modules.get("pyopencl.array")
    return isinstance(values, getattr(module, "Array", ()))


def _is_list_of_arrays(values: object) -> bool:
    return (
        isinstance(values, list | tuple)
        and len(values) > 0
        and all(getattr(each, "ndim", None) == 1 for each in values)
    )


def _mixed_columns(values: Any) -> list[Any]:
    """Those of a data frame of pandas or Polars, unless they are all of one of NumPy's dtypes."""
    if hasattr(values, "iloc") and values.ndim == 2:
        columns = [column for _, column in values.items()]
    else:
        columns = values.get_columns() if hasattr(values, "get_columns") else []
    is_plain = all(
        each.dtype == columns[0].dtype and not hasattr(each.dtype, "numpy_dtype")
        for each in columns
    )
    return [] if is_plain else columns


def place_of(*arguments: Any, host: Place | None = None) -> Place:
    """The queue of the first PyOpenCL array, or else `host`, or else the default device."""
    for argument in arguments:
        for array in argument if _is_list_of_arrays(argument) else [argument]:
            if _is_on_device(array):
                from histocl._queue_place import QueuePlace

                return QueuePlace(array)
    if host is None:
        return HostPlace(*default_device())
    claim_process()
    return host


def on_host(values: Any) -> Any:
    """Edges are needed on the host, wherever they are given."""
    if isinstance(values, np.ma.MaskedArray) and np.ma.is_masked(values):
        raise ValueError("the edges must not be masked")
    if not _is_on_device(values):
        return values
    return place_of(values).to_host(values)


@dataclass(frozen=True)
class Points:
    place: Place
    columns: list[Array]
    # The array that the columns are views of, if it holds each point's coordinates side by side.
    rows: Array | None = None
    weights: Array | None = None
    statistics: Sequence[str] = ()
    # The columns keep dtypes of their own, where NumPy would have made one array of them.
    is_table: bool = False

    @staticmethod
    def of(place: Place, sample: Any) -> "Points":
        """From an (N, D) array, D arrays of N or one array of N, as in numpy.histogramdd."""
        if table := _mixed_columns(sample):
            return Points(place, [place.asarray(each) for each in table], is_table=True)
        if _is_list_of_arrays(sample):
            columns = [place.asarray(each) for each in sample]
            if len({each.size for each in columns}) > 1:
                lengths = ", ".join(str(each.size) for each in columns)
                raise ValueError(f"the coordinates must have one length, not {lengths}")
            return Points(place, columns)
        array = place.asarray(sample)
        if array.ndim > 2:
            raise ValueError(f"the sample must have 1 or 2 dimensions, not {array.ndim}")
        if array.ndim < 2:
            return Points(place, [array if array.ndim == 1 else array.reshape(1)])
        if not hasattr(sample, "shape"):
            return Points(place, [place.asarray(each) for each in sample], is_table=True)
        columns = [array[:, k] for k in range(array.shape[1])]
        return Points(place, columns, array if array.flags.c_contiguous else None)

    @property
    def size(self) -> int:
        return int(self.columns[0].size) if self.columns else 0

    @property
    def dtypes(self) -> list[np.dtype[Any]]:
        return [each.dtype for each in self.columns]

    def unmasked(self) -> tuple["Points", HostArray | None]:
        """Without the points that have a masked value; and if there may be any, which are kept."""
        kept = kept_by([*self.columns, self.weights])
        if kept is None:
            return self, None
        return self._with(lambda array: np.asarray(array)[kept]), kept

    def with_masked_values(self) -> "Points":
        """For planning, where only their number, dtypes and layout matter."""
        return self._with(np.asarray) if self.place.is_host else self

    def chunks(self) -> list["Points"]:
        """On the host there may be more than the device holds, or than a user cares to wait for."""
        if not self.place.is_host or self.size <= _CHUNK_ITEMS:
            return [self]
        parts = [slice(first, first + _CHUNK_ITEMS) for first in range(0, self.size, _CHUNK_ITEMS)]
        return [self._with(operator.itemgetter(part)) for part in parts]

    def _with(self, select: Callable[[Array], Array]) -> "Points":
        rows, weights = (
            None if each is None else select(each) for each in (self.rows, self.weights)
        )
        columns = [select(each) for each in self.columns] if rows is None else list(rows.T)
        return replace(self, columns=columns, rows=rows, weights=weights)

    def weighted(self, weights: Array, statistics: Sequence[str] = ("sum",)) -> "Points":
        if weights.shape != (self.size,):
            raise ValueError(f"the weights must have shape ({self.size},), not {weights.shape}")
        stored_dtype(weights.dtype, "weights")
        return replace(self, weights=weights, statistics=statistics)

    def dataset(self, *, resident: bool) -> tuple[_core.Dataset, list[Array]]:
        """With the arrays that it reads, which must be kept until its work is enqueued."""
        if not self.columns:
            raise ValueError("the sample must have at least 1 coordinate")
        given = self.columns if self.rows is None else [self.rows]
        given = given if self.weights is None else [*given, self.weights]
        arrays = [self.place.flatten(each) for each in given]
        views = [self.place.view(each, resident=resident) for each in arrays]
        weights = None if self.weights is None else views.pop()
        return _core.Dataset.of(views, len(self.columns), weights, self.statistics), arrays


def extremes(place: Place, samples: Array, *, of_finite: bool = False) -> HostArray:
    """The minimum and the maximum, which stand in for the samples when NumPy picks edges.

    There are none if there are no samples. They are NaN if any sample is not finite, which takes
    a second pass to find out; those `of_finite` samples are NaN only if no sample is finite.
    """
    if samples.size == 0:
        return np.empty(0, samples.dtype)
    flat = place.flatten(samples)
    view = place.view(flat, resident=False)
    awaited = place.events([flat])
    handles = [event.int_ptr for event in awaited]
    found = _core.extremes(place.runtime, place.queue, view, handles, not of_finite)
    return np.array(found or (np.nan, np.nan), samples.dtype)
