"""Turns NumPy's edges into axes that put every sample where NumPy does.

The library compares samples and edges as real numbers. NumPy first converts both to a common type,
which rounds 64-bit integers beyond 2^53.
"""

import math
from typing import Any

import numpy as np

from histocl import _core
from histocl._types import HostArray, Range, stored_dtype

_EXACT_INTEGERS = 2.0**53
# How far from even spacing, in bins, edges may be and still be found faster by guessing.
_UNEVENNESS = 1 / 16


def is_single(bins: Any) -> bool:
    """A number or a name, and not edges. `numpy.ndim` is slow for an `int`."""
    return isinstance(bins, int) or np.ndim(bins) == 0


def require_bins(*each_axis: Any, histograms: int = 1) -> None:
    """Refuses too many before NumPy makes their edges, or their zeros. The rest is NumPy's."""
    counts = [
        int(bins) if is_single(bins) and hasattr(bins, "__index__") else np.size(bins) - 1
        for bins in each_axis
    ]
    if max(counts, default=0) > _core.bin_limit:
        raise ValueError(f"an axis may have {_core.bin_limit} bins, not {max(counts)}")
    if (total := histograms * math.prod(counts)) > _core.result_limit:
        raise ValueError(f"a result may have {_core.result_limit} bins, not {total}")


def _first_integer_from(edge: float) -> float:
    """The smallest integer that rounds to `edge` or more, or a float that acts as it does."""
    if not _EXACT_INTEGERS <= abs(edge) <= 2.0**64:
        return edge
    middle = (int(math.nextafter(edge, -math.inf)) + int(edge)) // 2
    return middle if float(middle) >= edge else middle + 1


class Comparison:
    """How NumPy compares these edges with samples of a dtype, which it first converts to `via`."""

    def __init__(
        self, edges: HostArray, samples: np.dtype[Any], via: np.dtype[Any] | None = None
    ) -> None:
        edges = edges.astype(stored_dtype(edges.dtype, "edges"), copy=False)
        samples = stored_dtype(samples, "samples")
        common = np.result_type(edges.dtype, samples if via is None else via)
        self._edges = edges.astype(common, copy=False)
        if np.isnan(self._edges).any():
            raise ValueError("the edges must not be NaN")
        self._is_integer = common.kind != "f"
        self._rounds_samples = common.kind == "f" and samples.kind != "f" and samples.itemsize == 8

    def from_edges(self) -> list[float]:
        """For each edge, a number such that NumPy finds `x >= edge` just when `x >= number`."""
        return self._thresholds(self._edges)

    def past_edges(self) -> list[float]:
        """The same for `x > edge`. An edge of infinity, which nothing is past, is left out."""
        if self._is_integer:
            return [edge + 1 for edge in self._edges.tolist()]
        edges = self._edges[self._edges < np.inf].astype(np.float64)
        with np.errstate(over="ignore", under="ignore"):
            return self._thresholds(np.nextafter(edges, np.inf))

    def closed_axis(self, outside: str = "drop", bounds: Range | None = None) -> _core.Axis:
        """`bounds` is a `range` argument, whose integers NumPy compares with integers exactly."""
        edges = self.from_edges()
        if self._rounds_samples:
            edges[-1] = -_first_integer_from(-float(self._edges[-1]))
        # Equal bounds are widened by half a unit, and so become floats.
        if self._rounds_samples and bounds is not None and bounds[0] != bounds[1]:
            for end in (0, -1):
                if isinstance(bounds[end], int | np.integer):
                    edges[end] = int(bounds[end])
        make = _core.nearly_regular if is_nearly_even(self._edges) else _core.variable
        return make(edges, True, outside)

    def _thresholds(self, edges: HostArray) -> list[float]:
        listed: list[float] = edges.tolist()
        return [_first_integer_from(edge) for edge in listed] if self._rounds_samples else listed


def is_nearly_even(edges: HostArray) -> bool:
    first, last = float(edges[0]), float(edges[-1])
    if not 0 < last - first < math.inf:
        return False
    width = (last - first) / (len(edges) - 1)
    error = np.abs(edges - (first + width * np.arange(len(edges)))).max()
    return bool(error <= _UNEVENNESS * width)
