"""A call's samples: where they live, and one column for each axis."""

import math
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, get_args

import numpy as np
from numpy.typing import DTypeLike

from histocl import _core
from histocl._arguments import real, text
from histocl._devices import claim_process, default_device
from histocl._host_place import HostPlace
from histocl._masks import kept_by
from histocl._place import Place
from histocl._types import Accumulation, Array, HostArray, stored_dtype

_MOST_COORDINATES = 8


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


def table_columns(values: Any) -> list[Any]:
    """Those of a data frame of pandas or Polars. Anything else has none."""
    if hasattr(values, "iloc") and values.ndim == 2:
        return [column for _, column in values.items()]
    return values.get_columns() if hasattr(values, "get_columns") else []


def _mixed_columns(values: Any) -> list[Any]:
    """Those of a data frame, unless they are all of one of NumPy's dtypes."""
    columns = table_columns(values)
    is_plain = all(
        each.dtype == columns[0].dtype
        and not hasattr(each.dtype, "numpy_dtype")
        and not hasattr(each.dtype, "tz")
        and not hasattr(each.dtype, "categories")
        for each in columns
    )
    return [] if is_plain else columns


def place_of(*arguments: Any, host: Place | None = None) -> Place:
    """The queue of the first PyOpenCL array, or else `host`, or else the default device."""
    for argument in arguments:
        if argument is None or type(argument) is np.ndarray:
            continue
        for array in (
            argument[:_MOST_COORDINATES] if isinstance(argument, list | tuple) else [argument]
        ):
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
class Weighting:
    statistics: Sequence[str] = ("sum",)
    accumulation: str = "automatic"
    output_dtype: str = "float64"
    step: float | None = None
    keeps_nonzero: bool = False

    def for_core(self) -> _core.Weighting:
        return _core.Weighting.of(
            [text("each statistic", name) for name in self.statistics],
            text("accumulation", self.accumulation),
            self.output_dtype,
            None if self.step is None else real("step", self.step),
            bool(self.keeps_nonzero),
        )

    @staticmethod
    def for_sums(accumulation: str, dtype: DTypeLike = np.float64) -> "Weighting":
        """For NumPy's functions, whose sums end up in `dtype`."""
        if accumulation not in get_args(Accumulation):
            known = ", ".join(get_args(Accumulation))
            raise ValueError(f"accumulation ({accumulation!r}) must be one of {known}")
        # By way of float64 they would be rounded twice.
        is_single = accumulation == "exact" and np.dtype(dtype).name == "float32"
        return Weighting(("sum",), accumulation, "float32" if is_single else "float64")


_NO_WEIGHTING = Weighting().for_core()


# Not frozen, which would make it several times as slow to make, but never changed.
@dataclass(slots=True)
class Points:
    place: Place
    columns: list[Array]
    # The array that the columns are views of, if it holds each point's coordinates side by side.
    rows: Array | None = None
    weights: Array | None = None
    weighting: Weighting = Weighting()
    # The columns keep dtypes of their own, where NumPy would have made one array of them.
    is_table: bool = False
    # What a grouping moves: each has a row for each point.
    payloads: Sequence[Array] = ()
    # Only points at which it is not zero count.
    mask: Array | None = None
    # The points are in equal runs, one for each element of an array of this shape.
    segments: tuple[int, ...] = ()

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

    def _with(self, select: Callable[[Array], Array]) -> "Points":
        rows, weights = (
            None if each is None else select(each) for each in (self.rows, self.weights)
        )
        columns = [select(each) for each in self.columns] if rows is None else list(rows.T)
        payloads = [select(each) for each in self.payloads]
        return replace(self, columns=columns, rows=rows, weights=weights, payloads=payloads)

    def moving(self, arrays: Sequence[Any]) -> "Points":
        if not isinstance(arrays, list | tuple):
            raise TypeError(f"moving must be a list of arrays, not {type(arrays).__name__}")
        payloads = [self.place.asarray(each) for each in arrays]
        for each in payloads:
            if each.shape[:1] != (self.size,):
                raise ValueError(f"a moving array must have {self.size} rows, not {each.shape}")
            if each.dtype.hasobject or isinstance(each, np.ma.MaskedArray):
                raise TypeError("a moving array must hold no objects and no masked values")
        return replace(self, payloads=payloads)

    def weighted(self, weights: Array, weighting: Weighting) -> "Points":
        if weights.shape != (self.size,):
            raise ValueError(f"the weights must have shape ({self.size},), not {weights.shape}")
        stored_dtype(weights.dtype, "weights")
        return replace(self, weights=weights, weighting=weighting)

    def dataset(self, *, packed: bool, resident: bool = False) -> tuple[_core.Dataset, list[Array]]:
        """With the arrays that it reads, which must be kept until its work is enqueued.

        Host arrays are streamed unless they must be `resident` on the device. A plan takes one
        layout, so for that they are `packed`.
        """
        if not self.columns:
            raise ValueError("the sample must have at least 1 coordinate")
        given = self.columns if self.rows is None else [self.rows]
        given = given if self.weights is None else [*given, self.weights]
        arrays = [self.place.flatten(each) for each in given]
        if packed and self.place.is_host:
            arrays = [np.ascontiguousarray(each) for each in arrays]
        views = [self.place.view(each, resident=resident) for each in arrays]
        weights = None if self.weights is None else views.pop()
        payloads = []
        for each in self.payloads:
            arrays.append(self.place.bytes_of(each))
            width = each.dtype.itemsize * math.prod(each.shape[1:])
            payloads.append((self.place.view(arrays[-1], resident=resident), width))
        weighting = _NO_WEIGHTING if weights is None else self.weighting.for_core()
        data = _core.Dataset.of(views, len(self.columns), weights, weighting, payloads)
        if self.mask is not None:
            mask = self.place.flatten(self.mask)
            arrays.append(np.ascontiguousarray(mask) if packed and self.place.is_host else mask)
            data = _core.masked(data, self.place.view(arrays[-1], resident=resident))
        if math.prod(self.segments) > 1:
            data = _core.in_rows(data, math.prod(self.segments))
        return data, arrays
