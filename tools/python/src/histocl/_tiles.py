"""A histogram for each tile of an image."""

import math
from functools import partial
from typing import Any, SupportsIndex

import numpy as np

from histocl import _core
from histocl._arguments import listed, whole
from histocl._axes import Axis, core_axes
from histocl._exit import delays_exit
from histocl._masks import followed_by_mask
from histocl._place import Place, resident_views
from histocl._points import place_of
from histocl._step_plan import Input, StepPlan
from histocl._types import Array

_SIDES = "a height and a width"


def _tiles_of(
    place: Place, image: Any, tile_shape: Any, bins: list[_core.Axis]
) -> tuple[Input, tuple[int, ...]]:
    """With the shape of their counts."""
    image = place.asarray(image)
    sides = listed("tile_shape", tile_shape, _SIDES)
    tile = [whole("a side of tile_shape", each, 1, _core.item_limit) for each in sides]
    if image.ndim not in (2, 3):
        raise ValueError(f"the image must have 2 or 3 dimensions, not {image.ndim}")
    if len(bins) != 1:
        raise ValueError(f"axis must be 1 axis, not {len(bins)}")
    if len(tile) != 2:
        raise ValueError(f"tile_shape must be {_SIDES}, not {tile_shape}")
    views, inputs = resident_views(place, followed_by_mask([image]))
    height, width, *channels = image.shape
    data = _core.tiles(views, height, width, math.prod(channels), tile[0], tile[1])
    grid = (math.ceil(height / tile[0]), math.ceil(width / tile[1]))
    return Input(place, data, inputs), (*grid, *channels, bins[0].extent)


@delays_exit
def tile_histograms(
    image: Any, tile_shape: tuple[SupportsIndex, SupportsIndex], axis: Axis
) -> Array:
    """Counts as [row of tiles, column of tiles, bin], with [channel] before the bin if `image` is
    (height, width, channels). `tile_shape` is a height and a width; the last tiles may be smaller.
    """
    place, bins = place_of(image), core_axes(axis)
    (_, data, inputs), shape = _tiles_of(place, image, tile_shape, bins)
    counts = place.empty(shape, np.int64)
    enqueue = partial(_core.enqueue_histogram, None, place.runtime, place.queue, data, bins)
    place.run(lambda views, after: enqueue(views, after, False), inputs, [counts], updates=False)
    return counts


class TileHistogramPlan(StepPlan):
    """Does what `tile_histograms` does, for images like `image`."""

    @delays_exit
    def __init__(
        self,
        image: Any,
        tile_shape: tuple[SupportsIndex, SupportsIndex],
        axis: Axis,
        *,
        policy: str = "",
    ) -> None:
        self._tiling = tuple(listed("tile_shape", tile_shape, _SIDES)), core_axes(axis)
        given, _ = _tiles_of(place_of(image), image, *self._tiling)
        super().__init__(partial(_core.plan_counts, self._tiling[1]), given, policy)

    @delays_exit
    def __call__(self, image: Any) -> Array:
        given, shape = _tiles_of(self._place_of(image), image, *self._tiling)
        counts = given.place.empty(shape, np.int64)
        self._run(given, counts)
        return counts

    @delays_exit
    def warm_up(self, image: Any) -> None:
        """Has the driver finish compiling now. Blocks."""
        self._warm_up(_tiles_of(self._place_of(image), image, *self._tiling)[0])
