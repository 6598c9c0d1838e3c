"""Arrays that leave some of their values out: NumPy's masked ones, and pandas' nullable ones."""

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np

from histocl._types import Array, HostArray


def as_host_array(values: Any) -> HostArray:
    """A masked array if any value is left out, and otherwise a plain one."""
    nullable = getattr(getattr(values, "dtype", None), "numpy_dtype", None)
    if nullable is not None and nullable.kind in "biuf" and hasattr(values, "isna"):
        values = np.ma.array(values.to_numpy(nullable, na_value=0), mask=values.isna())
    elif getattr(getattr(values, "dtype", None), "tz", None) is not None:
        values = values.to_numpy(values.dtype.base)  # In UTC.
    elif isinstance(values, list | tuple) and values and isinstance(values[0], np.ndarray):
        values = np.ma.array(values)
    return values if _is_masked(values) else np.asarray(values)


def _is_masked(values: object) -> bool:
    return isinstance(values, np.ma.MaskedArray) and bool(np.ma.is_masked(values))


def kept_by(arrays: Sequence[Array | None]) -> HostArray | None:
    """Where none of the arrays is masked, unless none of them can be."""
    masks = [np.ma.getmaskarray(each) for each in arrays if isinstance(each, np.ma.MaskedArray)]
    return ~functools.reduce(np.logical_or, masks) if masks else None


def without_masked(*arrays: Array | None) -> tuple[Any, ...]:
    """Arrays of one shape, without the places at which any is masked. They are then flat."""
    kept = kept_by(arrays)
    if kept is None:
        return arrays
    return tuple(None if each is None else np.asarray(each)[kept] for each in arrays)


def followed_by_mask(arrays: Sequence[Array]) -> list[Array]:
    """The same arrays as plain ones and, if any is masked, one more that says where none is."""
    kept = kept_by(arrays)
    return list(arrays) if kept is None else [*map(np.asarray, arrays), kept]


def masked_like(values: Array, original: Array) -> Array:
    if not isinstance(original, np.ma.MaskedArray):
        return values
    return np.ma.array(values, mask=np.ma.getmaskarray(original), copy=True)
