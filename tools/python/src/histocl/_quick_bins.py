"""Short cuts to the commonest equal bins of `histogram`.

On few samples, the general way to the edges and their axis takes as long as all of NumPy's call.
"""

import functools
from typing import Any, NamedTuple

import numpy as np

from histocl import _core
from histocl._binning import FEW_SAMPLES
from histocl._edges import Comparison
from histocl._points import Points
from histocl._types import HostArray

_MOST_BINS = 4096
_LARGEST: dict[Any, float] = {np.dtype(each): float(np.finfo(each).max) for each in "fd"}


class QuickBins(NamedTuple):
    edges: HostArray
    axis: _core.Axis


def quick_bins(points: Points, bins: Any, range: Any) -> QuickBins | None:
    """None leaves the call to the general way, which also names any fault."""
    samples = points.columns[0]
    if not isinstance(bins, int) or not 0 < bins <= _MOST_BINS:
        return None
    if range is None:
        is_plain = type(samples) is np.ndarray and points.mask is None
        return _covering(samples, bins) if is_plain else None
    is_pair = isinstance(range, tuple | list) and len(range) == 2
    if is_pair and samples.dtype.kind in "iuf" and all(isinstance(x, int | float) for x in range):
        return _between(samples.dtype, bins, *range)
    return None


def _covering(samples: HostArray, bins: int) -> QuickBins | None:
    if samples.dtype not in _LARGEST or not 0 < samples.size <= FEW_SAMPLES:
        return None
    lo, hi = samples.min(), samples.max()
    if not 0 < float(hi) - float(lo) < _LARGEST[samples.dtype]:
        return None
    edges = np.linspace(lo, hi, bins + 1, dtype=samples.dtype)
    if not (edges[:-1] < edges[1:]).all():
        return None
    return QuickBins(edges, _core.nearly_regular(edges.tolist(), True, "drop"))


# Loops repeat these.
@functools.lru_cache(maxsize=32, typed=True)
def _between(dtype: np.dtype[Any], bins: int, lo: float, hi: float) -> QuickBins:
    edges = np.histogram_bin_edges(np.empty(0, dtype), bins, (lo, hi))
    return QuickBins(edges, Comparison(edges, dtype).closed_axis(bounds=(lo, hi)))
