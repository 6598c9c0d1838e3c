"""Arrays that leave some of their values out: NumPy's masked ones, and pandas' nullable ones."""

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np

from histocl._types import Array, HostArray


def as_host_array(values: Any) -> HostArray:
    """A masked array if any value is left out, and otherwise a plain one."""
    if type(values) is np.ndarray:
        return values
    dtype = getattr(values, "dtype", None)
    nullable = getattr(dtype, "numpy_dtype", None)
    if nullable is not None and nullable.kind in "biuf" and hasattr(values, "isna"):
        values = np.ma.array(values.to_numpy(nullable, na_value=0), mask=values.isna())
    elif getattr(dtype, "tz", None) is not None:
        values = values.to_numpy(values.dtype.base)  # In UTC.
    elif _has_numbers_as_categories(values):
        # NumPy would make floats of integers if any is missing.
        codes, found = values.factorize()
        known = np.asarray(found.astype(values.dtype.categories.dtype))
        values = np.ma.array(np.pad(known, (0, 1))[codes], mask=codes < 0)
    elif hasattr(values, "iloc") and values.ndim == 2:
        if not all(isinstance(each, np.dtype) for each in values.dtypes):
            values = np.ma.stack([as_host_array(each) for _, each in values.items()], axis=1)
    elif isinstance(values, list | tuple) and values and getattr(values[0], "ndim", 0) > 0:
        values = np.ma.array([as_host_array(each) for each in values])
    return values if _is_masked(values) else np.asarray(values)


def _has_numbers_as_categories(values: Any) -> bool:
    is_categorical = hasattr(values, "factorize") and hasattr(values.dtype, "categories")
    return is_categorical and values.dtype.categories.dtype.kind in "biuf"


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
