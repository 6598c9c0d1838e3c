"""NumPy arrays, which go to the default device. Every call blocks."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from histocl import _core
from histocl._masks import as_host_array
from histocl._place import Enqueue
from histocl._types import HostArray, stored_dtype

# The gaps between elements travel to the device with them, so sparser views are packed first.
_LONGEST_STEP = 8


class HostPlace:
    is_host = True

    def __init__(self, queue: _core.Queue, runtime: _core.Runtime) -> None:
        self._open_queue = queue
        self.queue = queue.int_ptr
        self.runtime = runtime

    def with_profiling(self) -> "HostPlace":
        """The same device, through a queue of its own that times its commands."""
        return HostPlace(self._open_queue.with_profiling(), self.runtime)

    def asarray(self, values: Any) -> HostArray:
        return as_host_array(values)

    def flatten(self, array: HostArray) -> HostArray:
        flat = array.reshape(-1)
        dtype = stored_dtype(flat.dtype)
        if flat.dtype == dtype and flat.flags.carray and flat.size > 1:
            return flat
        # Any byte but zero is true, and Pillow's are 255.
        if flat.dtype.kind == "b" and flat.view(dtype).max(initial=0) > 1:
            return flat.astype(dtype)
        step, remainder = divmod(flat.strides[0], flat.itemsize)
        if (
            flat.dtype.isnative
            and flat.flags.aligned
            and 0 < step <= _LONGEST_STEP
            and not remainder
        ):
            return flat.view(dtype)
        return flat.astype(dtype)

    def packed(self, array: HostArray) -> HostArray:
        return np.ascontiguousarray(array)

    def broadcast(self, array: HostArray, shape: tuple[int, ...]) -> HostArray:
        repeated = np.broadcast_to(array, shape)
        if isinstance(array, np.ma.MaskedArray):
            return np.ma.array(repeated, mask=np.broadcast_to(array.mask, shape))
        return repeated

    def bytes_of(self, array: HostArray) -> HostArray:
        return self.packed(array).reshape(-1).view(np.uint8)

    def view(self, flat: HostArray, *, resident: bool) -> _core.View:
        if resident:
            return _core.View.resident(self.runtime, flat)
        return _core.View.of_host(flat)

    def events(self, arrays: Sequence[HostArray]) -> list[Any]:
        return []

    def empty(self, shape: tuple[int, ...], dtype: DTypeLike) -> HostArray:
        return np.empty(shape, dtype)

    def run(
        self,
        enqueue: Enqueue,
        inputs: Sequence[HostArray],
        outputs: Sequence[HostArray],
        *,
        updates: bool,
    ) -> None:
        views = [
            _core.View.upload(self.runtime, each)
            if updates
            else _core.View.allocate(self.runtime, each.dtype.name, each.size)
            for each in outputs
        ]
        try:
            enqueue(views, [])
            _core.download(self.queue, views, list(outputs))
        except BaseException:
            # Kernels may still be reading arrays that are about to be freed.
            _core.finish(self.queue)
            raise

    def cast(self, array: HostArray, dtype: DTypeLike) -> HostArray:
        return array.astype(dtype, copy=False)

    def look_up(self, table: HostArray, indices: HostArray, out: HostArray) -> None:
        # The default mode would check the indices, and write through a buffer to do so.
        table.take(indices, out=out, mode="clip")

    def to_host(self, array: HostArray) -> HostArray:
        return array

    def from_host(self, array: HostArray) -> HostArray:
        return array
