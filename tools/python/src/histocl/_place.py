"""What operations need of the place where a call's arrays live: the host, or a PyOpenCL queue."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeAlias

from numpy.typing import DTypeLike

from histocl import _core
from histocl._types import Array, HostArray

# Takes the outputs and the events to wait for.
Enqueue: TypeAlias = Callable[[list[_core.View], list[int]], _core.Event]


class Place(Protocol):
    is_host: bool
    runtime: _core.Runtime
    queue: int

    def asarray(self, values: Any) -> Array: ...

    def flatten(self, array: Array) -> Array:
        """The elements in C order, as a 1-D array that `view` takes. Copies only if it must."""

    def view(self, flat: Array, *, resident: bool) -> _core.View:
        """Plans need a `resident` view, which is on the device. Others may be streamed."""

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
