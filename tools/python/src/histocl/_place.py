"""What operations need of the place where a call's arrays live: the host, or a PyOpenCL queue."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeAlias

from numpy.typing import DTypeLike

from histocl import _core
from histocl._types import Array, HostArray

# Takes the outputs and the events to wait for. One that blocks gives no event.
Enqueue: TypeAlias = Callable[[list[_core.View], list[int]], _core.Event | None]


class Place(Protocol):
    is_host: bool
    runtime: _core.Runtime
    queue: int

    def asarray(self, values: Any) -> Array: ...

    def flatten(self, array: Array) -> Array:
        """The elements in C order, as a 1-D array that `view` takes. Copies only if it must."""

    def packed(self, array: Array) -> Array:
        """In C order with no gaps. Copies only if it must."""

    def broadcast(self, array: Array, shape: tuple[int, ...]) -> Array:
        """A view that repeats the array, which must fit the shape."""

    def bytes_of(self, array: Array) -> Array:
        """The elements in C order, as a 1-D array of bytes. Copies only if it must."""

    def view(self, flat: Array, *, resident: bool) -> _core.View:
        """A `resident` view is on the device. Others may be streamed."""

    def events(self, arrays: Sequence[Array]) -> list[Any]:
        """What must complete before the arrays are read."""

    def empty(self, shape: tuple[int, ...], dtype: DTypeLike) -> Array: ...

    def run(
        self, enqueue: Enqueue, inputs: Sequence[Array], outputs: Sequence[Array], *, updates: bool
    ) -> None:
        """Has `enqueue` write the outputs. If it `updates` them, it reads them too."""

    def cast(self, array: Array, dtype: DTypeLike) -> Array: ...

    def look_up(self, table: HostArray, indices: Array, out: Array) -> None:
        """`out[:] = table[indices]`"""

    def to_host(self, array: Array) -> HostArray: ...

    def from_host(self, array: HostArray) -> Array: ...


def resident_views(place: Place, arrays: Sequence[Array]) -> tuple[list[_core.View], list[Array]]:
    """Packed views on the device, with the arrays that must be kept while they are in use."""
    flat = [place.packed(place.flatten(each)) for each in arrays]
    return [place.view(each, resident=True) for each in flat], flat


def awaited_by(place: Place, arrays: Sequence[Array]) -> tuple[list[int], list[Any]]:
    """The handles of the arrays' events, with the events, which must be kept as long."""
    events = place.events(arrays)
    return [each.int_ptr for each in events], events
