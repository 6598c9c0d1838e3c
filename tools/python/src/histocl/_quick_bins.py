"""Short cuts for the commonest calls of `histogram`, which have equal bins.

On few samples, the general way takes longer to prepare a call than NumPy takes for all of it.
"""

import functools
from typing import Any, NamedTuple

import numpy as np

from histocl import _core
from histocl._binning import FEW_SAMPLES
from histocl._devices import default_device
from histocl._edges import Comparison
from histocl._types import Array, HostArray

_MOST_BINS = 4096
_LARGEST: dict[Any, float] = {np.dtype(each): float(np.finfo(each).max) for each in "fd"}


class QuickBins(NamedTuple):
    edges: HostArray
    axis: _core.Axis


def quick_histogram(samples: Any, bins: Any, range: Any) -> tuple[HostArray, HostArray] | None:
    """For a plain array of floats, with no other option."""
    is_plain = type(samples) is np.ndarray and samples.dtype in _LARGEST and samples.size > 0
    if not is_plain or not samples.flags.carray:
        return None
    flat = samples.ravel()
    quick = quick_bins(flat, bins, range)
    if quick is None:
        return None
    queue, runtime = default_device()
    counts = np.empty(bins, np.intp)
    _core.count_array(runtime, queue.int_ptr, flat, quick.axis, counts)
    return counts, quick.edges.copy()


def quick_bins(samples: Array, bins: Any, range: Any) -> QuickBins | None:
    """Of flat samples. None leaves the call to the general way, which also names any fault."""
    if type(bins) is not int or not 0 < bins <= _MOST_BINS:
        return None
    if range is None:
        return _covering(samples, bins) if type(samples) is np.ndarray else None
    is_pair = isinstance(range, tuple | list) and len(range) == 2
    if is_pair and samples.dtype.kind in "iuf" and all(isinstance(x, int | float) for x in range):
        return _between(samples.dtype, bins, *range)
    return None


def _covering(samples: HostArray, bins: int) -> QuickBins | None:
    if samples.dtype not in _LARGEST or not 0 < samples.size <= FEW_SAMPLES:
        return None
    # These find any NaN too, and start sooner than min() and max().
    lo, hi = samples[samples.argmin()], samples[samples.argmax()]
    if not 0 < float(hi) - float(lo) < _LARGEST[samples.dtype]:
        return None
    # What numpy.linspace computes.
    edges = np.arange(bins + 1, dtype=samples.dtype) * ((hi - lo) / bins) + lo
    edges[-1] = hi
    if np.count_nonzero(edges[:-1] < edges[1:]) < bins:
        return None
    return QuickBins(edges, _core.closed_axis_of(edges))


# Loops repeat these.
@functools.lru_cache(maxsize=32, typed=True)
def _between(dtype: np.dtype[Any], bins: int, lo: float, hi: float) -> QuickBins:
    edges = np.histogram_bin_edges(np.empty(0, dtype), bins, (lo, hi))
    return QuickBins(edges, Comparison(edges, dtype).closed_axis(bounds=(lo, hi)))
