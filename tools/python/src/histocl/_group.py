"""Lists the items in each bin."""

from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, TypeVar, overload

from numpy.typing import ArrayLike

from histocl._axes import Axes, core_axes
from histocl._exit import delays_exit
from histocl._operations import list_items
from histocl._points import Points, place_of
from histocl._types import DeviceArray, HostArray

ArrayT = TypeVar("ArrayT")


def joined_unless_alike(result: tuple[Any, ...], other: Any) -> Any:
    """`+` for a result that is a tuple. Nobody who adds two of them wants a longer one."""
    if isinstance(other, type(result)):
        raise TypeError(f"two results of type {type(result).__name__} can't be added")
    return tuple(result) + other


class Groups(NamedTuple, Generic[ArrayT]):
    """Bin b holds items[offsets[b] : offsets[b + 1]], in ascending order.

    Bins are numbered in C order. The last offset is the number of samples that are in a bin.
    """

    offsets: ArrayT
    items: ArrayT

    def __add__(self, other: Any) -> Any:
        return joined_unless_alike(self, other)


@overload
def group(sample: ArrayLike, axes: Axes) -> Groups[HostArray]: ...
@overload
def group(sample: DeviceArray | Sequence[DeviceArray], axes: Axes) -> Groups[DeviceArray]: ...
@delays_exit
def group(sample: Any, axes: Axes) -> Groups[Any]:
    """The numbers of the samples in each bin.

    `sample` is an array of N for one axis. For D axes it is an (N, D) array or D arrays of N.
    """
    return Groups(*list_items(Points.of(place_of(sample), sample), core_axes(axes)))
