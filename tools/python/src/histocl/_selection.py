"""Which items a call counts, and into how many histograms: `weights`, `mask`, `axis` and NaN."""

import functools
import operator
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_tuple

from histocl._masks import kept_by
from histocl._place import Place
from histocl._points import Points
from histocl._times import is_time, without_nat
from histocl._types import Array, Dimensions, stored_dtype


def counted_dimensions(axis: Dimensions | None, ndim: int) -> tuple[int, ...]:
    given: Any = range(ndim) if axis is None else axis
    return tuple(sorted(normalize_axis_tuple(given, ndim, "axis")))


def selected(
    place: Place,
    columns: Sequence[Array],
    weights: Any = None,
    mask: Any = None,
    axis: Dimensions | None = None,
    ignore_nan: bool = False,
) -> Points:
    """Flat points, with a segment for each element of the dimensions that are not in `axis`.

    Their mask also leaves out whatever is masked or NaT, and any NaN that is to be ignored.
    """
    shape = columns[0].shape if len(columns) == 1 else common_shape(columns)
    order = None
    segments: tuple[int, ...] = ()
    if axis is not None:
        counted = counted_dimensions(axis, len(shape))
        others = [k for k in range(len(shape)) if k not in counted]
        order, segments = [*others, *counted], tuple(shape[k] for k in others)

    def flat(array: Array, what: str) -> Array:
        if array.shape != shape:
            require_broadcast(array.shape, shape, what)
            array = place.broadcast(array, shape)
        if order is not None and order != sorted(order):
            array = array.transpose(order)
        if place.is_host:
            return without_nat(array.reshape(-1)) if is_time(array) else array.reshape(-1)
        # Flattening would lose these dtypes.
        return place.packed(array).reshape(-1) if array.dtype.kind in "bc" else place.flatten(array)

    arrays = [flat(each, "samples") for each in columns]
    if weights is not None:
        arrays.append(flat(_as_array(place, weights), "weights"))
    masks = []
    if mask is not None:
        mask = _as_array(place, mask)
        stored_dtype(mask.dtype, "masks")
        masks.append(flat(np.ma.filled(mask, 0) if place.is_host else mask, "mask"))
    if (kept := kept_by(arrays)) is not None:
        masks.append(kept)
        arrays = [np.asarray(each) for each in arrays]
    if ignore_nan:
        masks += [_are_numbers(place, each) for each in arrays if each.dtype.kind in "fc"]
    if len(masks) > 1:
        masks = [functools.reduce(operator.and_, (_are_set(place, each) for each in masks))]
    weights = None if weights is None else arrays.pop()
    return Points(place, arrays, weights=weights, mask=next(iter(masks), None), segments=segments)


def selected_rows(points: Points, weights: Any, mask: Any, ignore_nan: bool = False) -> Points:
    """The same for points that are flat already, whose layout is kept."""
    found = selected(points.place, points.columns, weights, mask, None, ignore_nan)
    rows = points.rows
    if rows is not None and points.place.is_host:
        rows = None if is_time(rows) else np.asarray(rows)
    return Points(
        found.place, found.columns, rows, found.weights, is_table=points.is_table, mask=found.mask
    )


def common_shape(columns: Sequence[Array]) -> tuple[int, ...]:
    if not columns:
        raise ValueError("the sample must have at least 1 coordinate")
    return np.broadcast_shapes(*(each.shape for each in columns))


def require_broadcast(given: tuple[int, ...], shape: tuple[int, ...], what: str) -> None:
    pairs = zip(reversed(given), reversed(shape), strict=False)
    if len(given) > len(shape) or any(length not in (1, full) for length, full in pairs):
        raise ValueError(f"the {what} must have shape {shape} or broadcast to it, not {given}")


def _as_array(place: Place, values: Any) -> Array:
    return place.from_host(np.asarray(values)) if np.isscalar(values) else place.asarray(values)


def _comparable(place: Place, flat: Array) -> Array:
    """PyOpenCL compares only packed arrays, and none of bool or float16."""
    if place.is_host:
        return flat
    if flat.dtype == np.float16:
        return place.from_host(place.to_host(flat).astype(np.float32))
    return place.packed(place.flatten(flat) if flat.dtype.kind == "b" else flat)


def _are_numbers(place: Place, flat: Array) -> Array:
    values = _comparable(place, flat)
    return values == values


def _are_set(place: Place, flat: Array) -> Array:
    return _comparable(place, flat) != 0
