"""NumPy's histogram functions for Dask arrays."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeAlias

import dask.array as da
import numpy as np
from dask.base import compute

from histocl import _core, _histogram, _histogramdd
from histocl._binning import edges_for, needs_extremes
from histocl._dask_blocks import Blocks, as_lazy
from histocl._edges import require_bins
from histocl._histogram_class import Histogram
from histocl._operations import count, empty_results
from histocl._points import Points, Weighting, table_columns
from histocl._totals import narrowed
from histocl._types import Accumulation, Bins, Dimensions, HostArray, Range, Ranges, stored_dtype

# Gives a block's points their axes.
WithAxes: TypeAlias = Callable[[Points], tuple[Points, list[_core.Axis]]]


def histogram(
    a: da.Array,
    bins: Bins = 10,
    range: Range | None = None,
    density: bool | None = None,
    weights: Any = None,
    *,
    axis: Dimensions | None = None,
    mask: Any = None,
    ignore_nan: bool = False,
    accumulation: Accumulation = "automatic",
) -> tuple[da.Array, HostArray]:
    """As `histocl.histogram`, with the histogram as a lazy Dask array."""
    if isinstance(bins, str):
        raise TypeError(f"bins must be a number or edges; {bins!r} needs all samples in one place")
    bins, range = compute(bins, range)
    require_bins(bins)
    blocks = Blocks([_samples(a)], weights, mask, axis, ignore_nan)
    (stand_in,) = blocks.stand_ins([needs_extremes(bins, range)])
    edges = edges_for(stand_in, bins, range, is_weighted=False)

    dtype = np.dtype(np.intp) if weights is None else blocks.extras["weights"].dtype
    with_axes = partial(_histogram.with_axis, edges=edges, bins=bins, range=range)
    result = _totals(blocks, with_axes, [max(len(edges) - 1, 0)], accumulation, dtype)
    if density:
        return _histogram.density_of(result, edges), edges
    if result.dtype != dtype:
        result = result.map_blocks(narrowed, dtype, meta=np.empty((0,) * result.ndim, dtype))
    return result, edges


def histogramdd(
    sample: Any,
    bins: Bins | Sequence[Bins] = 10,
    range: Ranges | None = None,
    density: bool | None = None,
    weights: Any = None,
    *,
    axis: Dimensions | None = None,
    mask: Any = None,
    ignore_nan: bool = False,
    accumulation: Accumulation = "automatic",
) -> tuple[da.Array, list[HostArray]]:
    """As `histocl.histogramdd`, with the histogram as a lazy Dask array."""
    blocks = Blocks(coordinates_of(sample), as_floats(weights), mask, axis, ignore_nan)
    edges = edges_of_blocks(blocks, bins, range, _histogramdd.edges_of)
    with_axes = partial(_histogramdd.with_axes, edges=edges)
    dtype = np.dtype(np.float64)
    result = _totals(blocks, with_axes, [len(each) - 1 for each in edges], accumulation, dtype)
    return _histogramdd.density_of(result, edges) if density else result, edges


def histogram2d(
    x: da.Array,
    y: da.Array,
    bins: Bins | Sequence[Bins] = 10,
    range: Ranges | None = None,
    density: bool | None = None,
    weights: Any = None,
    **keywords: Any,
) -> tuple[da.Array, HostArray, HostArray]:
    """As `histocl.histogram2d`, with the keywords of `histogramdd`."""
    pairs = _histogramdd.for_pairs(bins)
    result, edges = histogramdd([x, y], pairs, range, density, weights, **keywords)
    return result, edges[0], edges[1]


def _samples(values: Any) -> da.Array:
    lazy = as_lazy(values)
    return lazy if lazy.dtype.kind in "mM" else lazy.astype(stored_dtype(lazy.dtype, "samples"))


def coordinates_of(sample: Any) -> list[da.Array]:
    if isinstance(sample, list | tuple) or table_columns(sample):
        return [_samples(each) for each in table_columns(sample) or sample]
    lazy = _samples(sample)
    return [lazy] if lazy.ndim < 2 else [lazy[..., k] for k in range(int(lazy.shape[-1]))]


def as_floats(values: Any) -> da.Array | None:
    if values is None:
        return None
    lazy = as_lazy(values)
    stored_dtype(lazy.dtype, "weights")
    floats: da.Array = lazy if lazy.dtype.kind == "f" else lazy.astype(np.float64)
    return floats


def edges_of_blocks(
    blocks: Blocks, bins: Any, range: Any, edges_of: Callable[..., list[HostArray]]
) -> list[HostArray]:
    bins, ranges = _histogramdd.for_each_coordinate(len(blocks.columns), *compute(bins, range))
    require_bins(*bins)
    return edges_of(blocks.stand_ins(list(map(needs_extremes, bins, ranges))), bins, ranges)


def _totals(
    blocks: Blocks, with_axes: WithAxes, shape: list[int], accumulation: str, dtype: np.dtype[Any]
) -> da.Array:
    """Sums of integers are kept exact to the end, as Python's own."""
    weighting, is_weighted = Weighting.for_sums(accumulation, dtype), "weights" in blocks.extras
    if accumulation == "exact" and dtype.kind == "c":
        raise TypeError("exact sums over blocks take real weights; give each part on its own")
    if accumulation == "exact" and is_weighted and dtype.kind == "f" and math.prod(shape) > 0:
        of_block = partial(histogram_of_block, with_axes, shape, weighting)
        return blocks.merged(of_block, partial(_rounded_sums, dtype), shape, dtype)
    summed = np.dtype(object) if is_weighted and dtype.kind in "iu" else dtype
    return blocks.total(partial(_totals_of, with_axes, shape, accumulation, summed), shape, summed)


def _totals_of(
    with_axes: WithAxes, shape: list[int], accumulation: str, dtype: np.dtype[Any], points: Points
) -> HostArray:
    if points.size == 0 or 0 in shape:
        return np.zeros((*points.segments, *shape), dtype)
    found: HostArray = _histogram.totals_of(*with_axes(points), accumulation).astype(dtype)
    return found


def histogram_of_block(
    with_axes: WithAxes, shape: list[int], weighting: Weighting, points: Points
) -> Histogram[HostArray]:
    """With any unrounded sums, so that blocks add up exactly."""
    if points.size == 0:
        weights = () if points.weights is None else (weighting, points.weights.dtype)
        results = empty_results((*points.segments, *shape), *weights)
    else:
        results = count(*with_axes(replace(points, weighting=weighting)))
    return Histogram(results.pop("counts"), results)


def _rounded_sums(dtype: np.dtype[Any], total: Histogram[HostArray]) -> HostArray:
    return total.statistics["sum"].astype(dtype)
