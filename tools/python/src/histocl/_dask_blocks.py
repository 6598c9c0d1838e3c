"""A call's Dask arrays, whose blocks each become points in a worker."""

import functools
import math
from collections.abc import Callable, Sequence
from typing import Any

import dask.array as da
import numpy as np
from dask.base import is_dask_collection

from histocl._binning import extremes
from histocl._exit import delays_exit
from histocl._masks import as_host_array
from histocl._points import Points, place_of
from histocl._selection import counted_dimensions, require_broadcast, selected
from histocl._types import Dimensions, HostArray


def as_lazy(values: Any) -> da.Array:
    if is_dask_collection(values):
        lazy: da.Array = da.asanyarray(values)
    else:
        array = as_host_array(values)
        # Dask can't choose chunks for objects, whose size it doesn't know.
        lazy = da.from_array(array, -1 if array.dtype.hasobject else "auto", asarray=False)
    return lazy


class Blocks:
    def __init__(
        self,
        columns: Sequence[Any],
        weights: Any = None,
        mask: Any = None,
        axis: Dimensions | None = None,
        ignore_nan: bool = False,
    ) -> None:
        self.columns = [as_lazy(each) for each in columns]
        if not self.columns:
            raise ValueError("the sample must have at least 1 coordinate")
        given = {"weights": weights, "mask": mask}
        self.extras = {name: as_lazy(each) for name, each in given.items() if each is not None}
        self.ndim = max(each.ndim for each in self.columns)
        self.counted = counted_dimensions(axis, self.ndim)
        self._options = {"axis": axis, "ignore_nan": ignore_nan}
        shapes: list[Any] = [each.shape for each in self._arrays]
        # Blocks of unknown size are checked in the workers.
        if not any(math.isnan(length) for shape in shapes for length in shape):
            shape = np.broadcast_shapes(*shapes[: len(self.columns)])
            for name, each in zip(self.extras, shapes[len(self.columns) :], strict=True):
                require_broadcast(each, shape, name)

    @property
    def _arrays(self) -> list[da.Array]:
        return [*self.columns, *self.extras.values()]

    def each(
        self,
        function: Callable[..., HostArray],
        dtype: Any,
        single: Sequence[int],
        bins: Sequence[int] = (),
    ) -> da.Array:
        """Of a function of one block of each column, and of the weights and the mask by name.

        Its results have length 1 in the dimensions that are `single`, and end with the `bins`.
        """
        dimensions = tuple(range(self.ndim + len(bins)))
        indexed = [(each, dimensions[self.ndim - each.ndim : self.ndim]) for each in self._arrays]
        found: da.Array = da.blockwise(
            functools.partial(_call, function, list(self.extras)),
            dimensions,
            *(part for pair in indexed for part in pair),
            new_axes=dict(enumerate(bins, self.ndim)),
            adjust_chunks=dict.fromkeys(single, 1),
            meta=np.empty((0,) * len(dimensions), dtype),
        )
        return found

    def objects(self, function: Callable[..., Any]) -> da.Array:
        """An array with one element for each block, which is what the function makes of it."""
        return self.each(functools.partial(_held, function, self.ndim), object, range(self.ndim))

    def of_points(self, function: Callable[[Points], Any]) -> Callable[..., Any]:
        return functools.partial(_of_points, function, self._options)

    def total(
        self, function: Callable[[Points], HostArray], bins: Sequence[int], dtype: Any
    ) -> da.Array:
        """The sum of the blocks' arrays over the counted dimensions."""
        expanded = functools.partial(_expanded, function, self.counted)
        parts = self.each(self.of_points(expanded), dtype, self.counted, bins)
        total: da.Array = parts.sum(axis=self.counted, dtype=dtype)
        return total

    def merged(
        self,
        function: Callable[[Points], Any],
        finish: Callable[[Any], HostArray],
        bins: Sequence[int],
        dtype: Any,
    ) -> da.Array:
        """The same for a `Histogram` of each block, from whose sum `finish` makes an array."""
        totals = self.objects(self.of_points(function)).sum(axis=self.counted, keepdims=True)
        # This one is never computed, and only says what the chunks are.
        of_blocks = self.each(function, dtype, self.counted, bins).chunks
        chunks = [(1,) if k in self.counted else each for k, each in enumerate(of_blocks)]
        result: da.Array = totals.map_blocks(
            functools.partial(_finished, finish, self.counted),
            new_axis=list(range(self.ndim, len(chunks))),
            chunks=tuple(chunks),
            meta=np.empty((0,) * len(chunks), dtype),
        )
        result = result.squeeze(self.counted)
        return result

    def stand_ins(self, needed: Sequence[bool]) -> list[HostArray]:
        """The extremes of each block of the columns that need them, which takes a pass now."""
        found = [[np.empty(0, each.dtype) for each in self.columns]]
        if any(needed):
            of_block = self.of_points(functools.partial(_extremes_of, needed))
            found += np.ravel(self.objects(of_block).compute()).tolist()
        return [np.concatenate(parts) for parts in zip(*found, strict=True)]


def _call(function: Callable[..., HostArray], names: list[str], *blocks: Any) -> HostArray:
    columns = len(blocks) - len(names)
    return function(*blocks[:columns], **dict(zip(names, blocks[columns:], strict=True)))


@delays_exit
def _of_points(
    function: Callable[[Points], Any], options: dict[str, Any], *blocks: Any, **extras: Any
) -> Any:
    place = place_of()
    return function(selected(place, [place.asarray(each) for each in blocks], **extras, **options))


def _held(function: Callable[..., Any], ndim: int, *blocks: Any, **extras: Any) -> HostArray:
    held = np.empty((1,) * ndim, object)
    held[(0,) * ndim] = function(*blocks, **extras)
    return held


def _expanded(
    function: Callable[[Points], HostArray], counted: tuple[int, ...], points: Points
) -> HostArray:
    return np.expand_dims(function(points), counted)


def _finished(
    finish: Callable[[Any], HostArray], counted: tuple[int, ...], held: HostArray
) -> HostArray:
    return np.expand_dims(finish(held.item()), counted)


def _extremes_of(needed: Sequence[bool], points: Points) -> list[HostArray]:
    return [
        extremes(points, k) if needed[k] else np.empty(0, dtype)
        for k, dtype in enumerate(points.dtypes)
    ]
