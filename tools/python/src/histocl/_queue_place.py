"""PyOpenCL arrays, which stay on their queue. Only what goes through the host blocks."""

import contextlib
import functools
import itertools
from collections.abc import Sequence
from importlib import resources
from typing import Any

import numpy as np
import pyopencl as cl
import pyopencl.array
from numpy.typing import DTypeLike

from histocl import _core
from histocl._devices import runtime_of
from histocl._exit import await_at_exit
from histocl._place import Enqueue
from histocl._types import Array, HostArray, stored_dtype


@functools.lru_cache(maxsize=8)
def _pack_program(context: cl.Context) -> cl.Program:
    program = cl.Program(context, resources.files("histocl").joinpath("pack.cl").read_text())
    program.build()
    return program


def _only_stride(array: Array) -> int | None:
    """The bytes from each element to the next in C order, if a view can step by them."""
    if array.ndim == 1:
        steps = [(array.size, array.strides[0])]
    else:
        steps = [step for step in zip(array.shape, array.strides, strict=True) if step[0] > 1]
    stride: int = steps[-1][1] if steps else array.dtype.itemsize
    is_even = all(outer[1] == inner[0] * inner[1] for outer, inner in itertools.pairwise(steps))
    is_aligned = stride % array.dtype.itemsize == 0 and array.offset % array.dtype.itemsize == 0
    return stride if is_even and is_aligned and stride > 0 else None


class QueuePlace:
    is_host = False

    def __init__(self, first: Array) -> None:
        if first.queue is None:
            raise ValueError("the PyOpenCL array has no queue; pass array.with_queue(queue)")
        self._queue: cl.CommandQueue = first.queue
        self._allocator = first.allocator
        self.queue = self._queue.int_ptr
        self.runtime = runtime_of(
            self._queue.context.int_ptr, self._queue.device.int_ptr, self.queue
        )

    def asarray(self, values: Any) -> Array:
        if not isinstance(values, pyopencl.array.Array):
            raise TypeError(f"a call's arrays must all be PyOpenCL's or none, not {type(values)}")
        if values.context != self._queue.context:
            raise ValueError("a call's PyOpenCL arrays must all be of one context")
        if values.size > 0 and not isinstance(values.base_data, cl.MemoryObjectHolder):
            raise TypeError("a PyOpenCL array must be in a buffer, not in shared virtual memory")
        if not values.dtype.isnative:
            raise TypeError(f"a PyOpenCL array must be in native byte order, not {values.dtype}")
        # A command that another queue waits for must have been issued.
        for event in values.events:
            # A queue that is gone was flushed as it went.
            with contextlib.suppress(cl.LogicError):
                if event.command_execution_status > 0 and event.command_queue is not None:
                    event.command_queue.flush()
        return values.with_queue(self._queue)

    def flatten(self, array: Array) -> Array:
        dtype = stored_dtype(array.dtype)
        stride = _only_stride(array)
        # Any byte but zero is true, and packing makes that 1.
        if stride is None or array.dtype.kind == "b":
            return self._copied(array, dtype)
        return self._alias(array, (array.size,), dtype, (stride,))

    def packed(self, array: Array) -> Array:
        if array.ndim == 1 and array.size <= 1:  # It counts as contiguous, whatever its stride.
            return self._alias(array, array.shape, array.dtype, (array.dtype.itemsize,))
        if array.flags.c_contiguous:
            return array
        return self._copied(array, array.dtype).reshape(array.shape)

    def broadcast(self, array: Array, shape: tuple[int, ...]) -> Array:
        steps = zip(array.shape, array.strides, strict=True)
        strides = [0 if length == 1 else stride for length, stride in steps]
        return self._alias(array, shape, array.dtype, (*[0] * (len(shape) - array.ndim), *strides))

    def bytes_of(self, array: Array) -> Array:
        return self._alias(self.packed(array), (array.nbytes,), np.dtype(np.uint8), (1,))

    def _alias(
        self, array: Array, shape: tuple[int, ...], dtype: np.dtype[Any], strides: tuple[int, ...]
    ) -> Array:
        return pyopencl.array.Array(
            self._queue,
            shape,
            dtype,
            allocator=self._allocator,
            data=array.base_data,
            offset=array.offset,
            strides=strides,
            events=array.events,
        )

    def view(self, flat: Array, *, resident: bool = True) -> _core.View:
        buffer, offset = (flat.base_data.int_ptr, flat.offset) if flat.size > 0 else (0, 0)
        return _core.View.of_buffer(buffer, flat.dtype.name, flat.size, offset, flat.strides[0])

    def events(self, arrays: Sequence[Array]) -> list[Any]:
        return [event for array in arrays for event in array.events]

    def empty(self, shape: tuple[int, ...], dtype: DTypeLike) -> Array:
        return pyopencl.array.Array(self._queue, shape, dtype, allocator=self._allocator)

    def run(
        self, enqueue: Enqueue, inputs: Sequence[Array], outputs: Sequence[Array], *, updates: bool
    ) -> None:
        # Another thread may drop an array's events while the handles are in use.
        awaited = self.events([*inputs, *outputs])
        views = [self.view(self.flatten(output)) for output in outputs]
        enqueued = enqueue(views, [event.int_ptr for event in awaited])
        if enqueued is None:
            return
        done = cl.Event.from_int_ptr(enqueued.int_ptr)
        for output in outputs:
            output.add_event(done)
        self._set_going([done])

    def cast(self, array: Array, dtype: DTypeLike) -> Array:
        if array.dtype == dtype:
            return array
        name = np.dtype(dtype).name
        lacks_fp64 = "cl_khr_fp64" not in self._queue.device.extensions
        needs_fp64 = "float64" in (name, array.dtype.name)
        if array.size == 0 or name in ("bool", "float16") or (needs_fp64 and lacks_fp64):
            # PyOpenCL has no kernels for these.
            return self.from_host(self.to_host(array).astype(dtype))
        converted = self.packed(array).astype(dtype)
        self._set_going(converted.events)
        return converted

    def look_up(self, table: HostArray, indices: Array, out: Array) -> None:
        take: Any = pyopencl.array.take
        take(self.from_host(table), indices, out=out)
        self._set_going(out.events)

    def to_host(self, array: Array) -> HostArray:
        values: HostArray = self.packed(array).get()
        return values

    def from_host(self, array: HostArray) -> Array:
        if array.dtype.hasobject:
            raise TypeError("a value for the device must be a number of at most 64 bits")
        data = self._buffer_of(array) if array.size > 0 else None
        return pyopencl.array.Array(self._queue, array.shape, array.dtype, data=data)

    def _set_going(self, events: list[Any]) -> None:
        self._queue.flush()
        await_at_exit(events)

    def _buffer_of(self, array: HostArray) -> cl.Buffer:
        # Unlike a copy on the queue, this doesn't wait for the queue's earlier work.
        flags = cl.mem_flags.READ_WRITE | cl.mem_flags.COPY_HOST_PTR
        return cl.Buffer(self._queue.context, flags, hostbuf=np.ascontiguousarray(array))

    def _copied(self, array: Array, dtype: np.dtype[Any]) -> Array:
        packed = self.empty((array.size,), dtype)
        if array.size == 0:
            return packed
        layout = np.array([*zip(array.shape, array.strides, strict=True), (1, 0)][::-1], np.int64)
        pack = cl.Kernel(_pack_program(self._queue.context), "pack")
        arguments = (
            array.base_data,
            np.int64(array.offset),
            self._buffer_of(layout),
            np.int32(len(layout)),
            np.int32(dtype.itemsize),
            np.int32(array.dtype.kind == "b"),
            packed.base_data,
        )
        packed.add_event(pack(self._queue, (array.size,), None, *arguments, wait_for=array.events))
        self._set_going(packed.events)
        return packed
