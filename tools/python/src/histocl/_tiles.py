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
from histocl._place import resident_views
from histocl._points import place_of
from histocl._types import Array


@delays_exit
def tile_histograms(
    image: Any, tile_shape: tuple[SupportsIndex, SupportsIndex], axis: Axis
) -> Array:
    """Counts as [row of tiles, column of tiles, bin], with [channel] before the bin if `image` is
    (height, width, channels). `tile_shape` is a height and a width; the last tiles may be smaller.
    """
    place, bins = place_of(image), core_axes(axis)
    image = place.asarray(image)
    sides = listed("tile_shape", tile_shape, "a height and a width")
    tile = [whole("a side of tile_shape", each, 1, _core.item_limit) for each in sides]
    if image.ndim not in (2, 3):
        raise ValueError(f"the image must have 2 or 3 dimensions, not {image.ndim}")
    if len(bins) != 1:
        raise ValueError(f"axis must be 1 axis, not {len(bins)}")
    if len(tile) != 2:
        raise ValueError(f"tile_shape must be a height and a width, not {tile_shape}")
    views, inputs = resident_views(place, followed_by_mask([image]))
    height, width, *channels = image.shape
    data = _core.tiles(views, height, width, math.prod(channels), tile[0], tile[1])
    grid = (math.ceil(height / tile[0]), math.ceil(width / tile[1]))
    counts = place.empty((*grid, *channels, bins[0].extent), np.int64)
    enqueue = partial(_core.enqueue_histogram, None, place.runtime, place.queue, data, bins)
    place.run(lambda views, after: enqueue(views, after, False), inputs, [counts], updates=False)
    return counts
