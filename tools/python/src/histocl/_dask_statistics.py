"""The binned statistics of Dask arrays."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import dask.array as da
import numpy as np
from dask.base import compute

from histocl import _binned_statistic, _histogramdd
from histocl._bin_reductions import known_statistic
from histocl._binned_statistic import BinnedStatistic, BinnedStatistic2d, BinnedStatisticdd
from histocl._dask_blocks import Blocks
from histocl._dask_histograms import as_floats, coordinates_of, edges_of_blocks, histogram_of_block
from histocl._histogram_class import Histogram
from histocl._points import Weighting
from histocl._types import Accumulation, Bins, HostArray, Range, Ranges

# Those of SciPy's statistics that blocks can be merged for.
_MERGED = {
    "count": "",
    "sum": "sum",
    "mean": "mean",
    "std": "variance",
    "min": "minimum",
    "max": "maximum",
}


def binned_statistic_dd(
    sample: Any,
    values: Any,
    statistic: Any = "mean",
    bins: Bins | Sequence[Bins] = 10,
    range: Ranges | None = None,
    *,
    mask: Any = None,
    ignore_nan: bool = False,
    accumulation: Accumulation = "automatic",
) -> BinnedStatisticdd[da.Array]:
    """As `histocl.binned_statistic_dd`, for the count, sum, mean, std, min or max of one array of
    real values. `statistic` and `binnumber` are lazy."""
    statistic = known_statistic(statistic)
    if statistic not in _MERGED:
        raise ValueError(f"statistic ({statistic!r}) must be one of {', '.join(_MERGED)} for Dask")
    if values is None and statistic != "count":
        raise ValueError("values may be None only for the count")
    columns = coordinates_of(sample)
    if any(each.ndim != 1 for each in columns):
        raise ValueError("each coordinate must have 1 dimension")
    edges = edges_of_blocks(
        Blocks(columns, None, mask, None, ignore_nan), bins, range, _binned_statistic.edges_of
    )

    # SciPy's minimum passes over NaN.
    blocks = Blocks(columns, as_floats(values), mask, None, ignore_nan or statistic == "min")
    weighting = Weighting(
        [_MERGED[statistic] or "sum"], Weighting.for_sums(accumulation).accumulation
    )
    shape = [len(each) - 1 for each in edges]
    of_block = partial(
        histogram_of_block, partial(_histogramdd.with_axes, edges=edges), shape, weighting
    )
    result = blocks.merged(of_block, partial(_statistic_of, statistic), shape, np.float64)
    numbers = Blocks(columns).each(partial(_bin_numbers, edges), np.intp, ())
    return BinnedStatisticdd(result, edges, numbers)


def binned_statistic(
    x: da.Array,
    values: Any,
    statistic: Any = "mean",
    bins: Bins = 10,
    range: Range | None = None,
    **keywords: Any,
) -> BinnedStatistic[da.Array]:
    """As `histocl.binned_statistic`, with the limits and keywords of `binned_statistic_dd`."""
    listed = _binned_statistic.for_one_coordinate(*compute(bins, range))
    result, edges, numbers = binned_statistic_dd([x], values, statistic, *listed, **keywords)
    return BinnedStatistic(result, edges[0], numbers)


def binned_statistic_2d(
    x: da.Array,
    y: da.Array,
    values: Any,
    statistic: Any = "mean",
    bins: Bins | Sequence[Bins] = 10,
    range: Ranges | None = None,
    **keywords: Any,
) -> BinnedStatistic2d[da.Array]:
    """As `histocl.binned_statistic_2d`, with the limits and keywords of `binned_statistic_dd`."""
    pairs = _histogramdd.for_pairs(bins)
    result, edges, numbers = binned_statistic_dd(
        [x, y], values, statistic, pairs, range, **keywords
    )
    return BinnedStatistic2d(result, edges[0], edges[1], numbers)


def _statistic_of(statistic: str, total: Histogram[HostArray]) -> HostArray:
    found = total.statistics.get(_MERGED[statistic], total.counts).astype(np.float64)
    return np.sqrt(found) if statistic == "std" else found


def _bin_numbers(edges: list[HostArray], *columns: HostArray) -> HostArray:
    numbers: HostArray = _binned_statistic.binned_statistic_dd(
        list(columns), None, "count", edges
    ).binnumber
    return numbers
