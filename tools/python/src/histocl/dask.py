"""Histograms of Dask arrays. Each worker process counts its blocks on its own default device."""

import functools
from typing import Any

import dask.array as da
import numpy as np
from dask.base import compute
from dask.delayed import delayed

from histocl import _histogram
from histocl._edges import require_bins
from histocl._exit import delays_exit
from histocl._masks import without_masked
from histocl._points import extremes, place_of
from histocl._totals import narrowed
from histocl._types import Bins, HostArray, Range, stored_dtype

__all__ = ["histogram"]


def histogram(
    a: da.Array,
    bins: Bins = 10,
    range: Range | None = None,
    density: bool | None = None,
    weights: da.Array | None = None,
) -> tuple[da.Array, HostArray]:
    """The histogram as a lazy Dask array and its edges, as from `numpy.histogram`.

    A number of bins with no `range` takes a pass over `a` at once, to find its extremes.
    """
    if isinstance(bins, str):
        raise TypeError(f"bins must be a number or edges; {bins!r} needs all samples in one place")
    require_bins(bins)
    a = da.asarray(a)
    a = a.astype(stored_dtype(a.dtype, "samples"))
    if weights is not None:
        weights = da.asarray(weights)
        if not np.array_equal(weights.shape, a.shape, equal_nan=True):
            raise ValueError(f"the weights must have shape {a.shape}, not {weights.shape}")
        weights = weights.rechunk(a.chunks)

    edges, options = _edges(a, weights, bins, range)
    dtype = np.dtype(np.intp) if weights is None else weights.dtype
    # Sums of integers are kept exact to the end, as Python's own.
    summed = np.dtype(object) if weights is not None and dtype.kind in "iu" else dtype
    of_blocks = da.map_blocks(
        functools.partial(_histogram_of, **options),
        *([a] if weights is None else [a, weights]),
        new_axis=a.ndim,
        chunks=(*((1,) * blocks for blocks in a.numblocks), (max(len(edges) - 1, 0),)),
        meta=np.empty((0,) * (a.ndim + 1), summed),
    )
    result = of_blocks.sum(axis=tuple(np.arange(a.ndim).tolist()), dtype=summed)
    if density:
        return _histogram.density_of(result, edges), edges
    if summed != dtype:
        result = result.map_blocks(narrowed, dtype, meta=np.empty(0, dtype))
    return result, edges


def _edges(
    a: da.Array, weights: da.Array | None, bins: Any, range: Any
) -> tuple[HostArray, dict[str, Any]]:
    """With the arguments that give every block those edges."""
    stand_in = np.empty(0, a.dtype)
    if np.ndim(bins) == 0 and range is None:
        # Masked weights leave their samples out of the range too.
        is_masked = weights is not None and isinstance(weights._meta, np.ma.MaskedArray)
        arrays = [a, weights] if weights is not None and is_masked else [a]
        blocks = zip(*(each.to_delayed().flat for each in arrays), strict=True)
        tasks = [delayed(_extremes_of)(*each) for each in blocks]
        stand_in = np.concatenate(compute(*tasks))
    edges = np.histogram_bin_edges(stand_in, bins, range)
    if stand_in.size > 0:
        range = (stand_in.min(), stand_in.max())
    return edges, {"bins": bins, "range": range}


@delays_exit
def _extremes_of(*blocks: HostArray) -> HostArray:
    return extremes(place_of(), np.asarray(without_masked(*blocks)[0]))


def _histogram_of(
    block: HostArray, weights: HostArray | None = None, *, bins: Any, range: Any
) -> HostArray:
    if weights is not None and weights.dtype.kind in "iu":
        wide = weights.astype(f"{weights.dtype.kind}8", copy=False)
        result = _histogram.histogram(block, bins, range, weights=wide)[0].astype(object)
    else:
        result, _ = _histogram.histogram(block, bins, range, weights=weights)
    return result.reshape((1,) * np.ndim(block) + result.shape)
