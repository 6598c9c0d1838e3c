"""Histograms of Dask arrays. Each worker process counts its blocks on its own default device.

Results are lazy, but edges are not: a number of bins with no `range` takes a pass at once to find
the extremes, and a `range` or edges that are lazy are computed at once.
"""

import copy
from collections.abc import Callable
from functools import partial
from typing import Any

from dask.delayed import Delayed, delayed

from histocl._arguments import refuse_type
from histocl._dask_blocks import Blocks
from histocl._dask_histograms import histogram, histogram2d, histogramdd
from histocl._dask_statistics import binned_statistic, binned_statistic_2d, binned_statistic_dd
from histocl._histogram_class import Histogram
from histocl._types import HostArray

__all__ = [
    "binned_statistic",
    "binned_statistic_2d",
    "binned_statistic_dd",
    "fill",
    "histogram",
    "histogram2d",
    "histogramdd",
]


def fill(
    histogram: Histogram[HostArray],
    /,
    *samples: Any,
    weights: Any = None,
    mask: Any = None,
    **named: Any,
) -> Delayed:
    """A delayed `Histogram`: this one with an array for each axis added, as by its `fill`.

    The histogram that is given stays as it is.
    """
    if not isinstance(histogram, Histogram):
        refuse_type("histogram", "a histocl.Histogram", histogram)
    blocks = Blocks(histogram._in_order(samples, named), weights, mask)
    weighting = histogram._weighting
    statistics = weighting.statistics if histogram.statistics else ()
    empty = partial(Histogram._empty, histogram.axes, statistics, weighting.accumulation)
    parts = blocks.objects(partial(_fill_new, empty))
    total = parts.sum(keepdims=True).to_delayed().item()
    # As an argument it would be taken apart, being a tuple.
    filled: Delayed = delayed(partial(_added_to, copy.deepcopy(histogram)))(total)
    return filled


def _fill_new(empty: Callable[[], Histogram[HostArray]], *columns: Any, **extras: Any) -> Any:
    return empty().fill(*columns, **extras)


def _added_to(histogram: Histogram[HostArray], held: HostArray) -> Any:
    return histogram + held.item()
