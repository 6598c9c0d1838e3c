"""The types of arrays and arguments, and which dtypes a device takes."""

import functools
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

if TYPE_CHECKING:
    from pyopencl.array import Array as DeviceArray
else:
    DeviceArray = Any

__all__ = [
    "Accumulation",
    "Array",
    "Bins",
    "DeviceArray",
    "Dimensions",
    "HostArray",
    "Range",
    "Ranges",
    "stored_dtype",
    "widest_dtype",
]

HostArray: TypeAlias = NDArray[Any]
# A HostArray or a DeviceArray, whichever the call's Place works with.
Array: TypeAlias = Any
Bins: TypeAlias = SupportsIndex | ArrayLike
Dimensions: TypeAlias = SupportsIndex | Sequence[SupportsIndex]
Range: TypeAlias = Sequence[Any] | HostArray
Ranges: TypeAlias = Sequence[Range | None] | HostArray
Accumulation: TypeAlias = Literal["automatic", "exact", "float64", "compensated", "float32"]


def widest_dtype(dtype: np.dtype[Any]) -> np.dtype[Any]:
    """The dtype of 8 bytes in which the library hands such values to the host."""
    return np.dtype(f"{stored_dtype(dtype).kind}8")


@functools.lru_cache(maxsize=64)
def stored_dtype(dtype: np.dtype[Any], what: str = "arrays") -> np.dtype[Any]:
    """The dtype that a device reads these values as."""
    if dtype.kind == "b":
        return np.dtype(np.uint8)
    if dtype.kind not in "iuf" or dtype.itemsize > 8:
        raise TypeError(
            f"{what} of {dtype} have no OpenCL type; convert them to bool, an integer type, "
            "float16, float32 or float64"
        )
    return np.dtype(f"{dtype.kind}{dtype.itemsize}")
