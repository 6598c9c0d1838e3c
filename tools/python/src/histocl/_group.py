"""Lists the items in each bin."""

from collections.abc import Sequence
from typing import Any, Generic, Literal, NamedTuple, TypeAlias, TypeVar, overload

from numpy.typing import ArrayLike, DTypeLike

from histocl._axes import Axes, core_axes, encoded
from histocl._exit import delays_exit
from histocl._operations import item_type, list_items
from histocl._points import Points, place_of
from histocl._types import Array, DeviceArray, HostArray

ArrayT = TypeVar("ArrayT")
Order: TypeAlias = Literal["stable", "any"]


def joined_unless_alike(result: tuple[Any, ...], other: Any) -> Any:
    """`+` for a result that is a tuple. Nobody who adds two of them wants a longer one."""
    if isinstance(other, type(result)):
        raise TypeError(f"two results of type {type(result).__name__} can't be added")
    return tuple(result) + other


class Groups(NamedTuple, Generic[ArrayT]):
    """Bin b holds items[offsets[b] : offsets[b + 1]].

    Bins are numbered in C order. The last offset is the number of samples that are in a bin.
    """

    offsets: ArrayT
    items: ArrayT

    def __add__(self, other: Any) -> Any:
        return joined_unless_alike(self, other)


class MovedGroups(NamedTuple, Generic[ArrayT]):
    """As `Groups`, and each array that was moving, with its rows in the order of the items."""

    offsets: ArrayT
    items: ArrayT
    moved: list[ArrayT]

    def __add__(self, other: Any) -> Any:
        return joined_unless_alike(self, other)


def groups_of(outputs: list[Array], *, were_moving: bool) -> Any:
    offsets, items, *moved = outputs
    return MovedGroups(offsets, items, moved) if were_moving else Groups(offsets, items)


@overload
def group(
    sample: ArrayLike, axes: Axes, *, order: Order = ..., item_dtype: DTypeLike | None = ...
) -> Groups[HostArray]: ...
@overload
def group(
    sample: DeviceArray | Sequence[DeviceArray],
    axes: Axes,
    *,
    order: Order = ...,
    item_dtype: DTypeLike | None = ...,
) -> Groups[DeviceArray]: ...
@overload
def group(
    sample: Any,
    axes: Axes,
    *,
    moving: Sequence[Any],
    order: Order = ...,
    item_dtype: DTypeLike | None = ...,
) -> MovedGroups[Any]: ...
@delays_exit
def group(
    sample: Any,
    axes: Axes,
    *,
    moving: Sequence[Any] | None = None,
    order: Order = "stable",
    item_dtype: DTypeLike | None = None,
) -> Any:
    """The numbers of the samples in each bin, which ascend unless `order` is "any".

    `sample` is an array of N for one axis. For D axes it is an (N, D) array or D arrays of N.
    Each array that is `moving` has N rows of any dtype.
    """
    sample = encoded(sample, axes)
    points = Points.of(place_of(sample), sample).moving([] if moving is None else moving)
    outputs = list_items(points, core_axes(axes), item_type(item_dtype, points.size), order)
    return groups_of(outputs, were_moving=moving is not None)
