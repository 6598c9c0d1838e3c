"""The axes of `group` and the plans. Sample x is in bin i when edges[i] <= x < edges[i + 1]."""

import numbers
import operator
from collections.abc import Iterable, Sequence
from typing import Any, Literal, SupportsFloat, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import DTypeLike

from histocl import _core
from histocl._exit import delays_exit
from histocl._types import HostArray, stored_dtype

Outside: TypeAlias = Literal["drop", "flow", "clamp", "wrap"]


class Axis:
    """Maps samples to bins. `regular`, `integer`, `variable`, `logarithmic`, `top_bits` and
    `custom` make one."""

    def __init__(self, kind: str, arguments: tuple[Any, ...], options: dict[str, Any]) -> None:
        self._recipe = (kind, arguments, options)
        self._axis: _core.Axis = getattr(_core, kind)(*arguments, *options.values())

    @property
    def bins(self) -> int:
        """The bins between the edges."""
        return self._axis.bins

    @property
    def extent(self) -> int:
        """The bins of a result: two more than `bins` with outside="flow"."""
        return self._axis.extent

    @delays_exit
    def edges(self, dtype: DTypeLike = np.float64) -> HostArray:
        """The edges that decide the bins of samples of `dtype`; none for top_bits and custom.

        They are Python's own numbers if no one dtype holds them all exactly.
        """
        listed = self._axis.edges(stored_dtype(np.dtype(dtype), "samples").name)
        edges = np.array(listed)
        return edges if edges.tolist() == listed else np.array(listed, object)

    def __reduce__(self) -> tuple[Any, ...]:
        return Axis, self._recipe

    def __repr__(self) -> str:
        kind, arguments, options = self._recipe
        named = (f"{name}={value!r}" for name, value in options.items())
        return f"histocl.{kind}({', '.join([*map(repr, arguments), *named])})"


Axes: TypeAlias = Axis | Sequence[Axis]


def core_axes(axes: Axes) -> list[_core.Axis]:
    listed = axes if isinstance(axes, Sequence) else [axes]
    if not all(isinstance(each, Axis) for each in listed):
        raise TypeError(
            "axes must be an axis, such as histocl.regular(10, 0, 1), or a list of them"
        )
    return [each._axis for each in listed]


def _number(value: object) -> float:
    # The extension would truncate a np.float32, and a float would round a large integer.
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Real):
        return float(value)
    raise TypeError(f"a bound or an edge must be a real number, not {type(value).__name__}")


def regular(
    bins: SupportsIndex,
    lo: SupportsFloat,
    hi: SupportsFloat,
    *,
    closed: bool = False,
    outside: Outside = "drop",
) -> Axis:
    """Equal bins from `lo` to `hi`. If `closed`, a sample equal to `hi` is in the last."""
    arguments = (operator.index(bins), _number(lo), _number(hi))
    return Axis("regular", arguments, {"closed": bool(closed), "outside": outside})


def integer(
    lo: SupportsIndex, hi: SupportsIndex, *, closed: bool = False, outside: Outside = "drop"
) -> Axis:
    """One bin for each integer from `lo` to `hi - 1`."""
    return Axis("integer", (_number(lo), _number(hi)), {"closed": bool(closed), "outside": outside})


def variable(
    edges: Iterable[SupportsFloat], *, closed: bool = False, outside: Outside = "drop"
) -> Axis:
    """The bins between non-decreasing edges, of which the first and the last may be infinite."""
    arguments = ([_number(edge) for edge in edges],)
    return Axis("variable", arguments, {"closed": bool(closed), "outside": outside})


def logarithmic(
    bins: SupportsIndex,
    lo: SupportsFloat,
    hi: SupportsFloat,
    *,
    closed: bool = False,
    outside: Outside = "drop",
) -> Axis:
    """Bins whose edges grow by a constant factor from `lo` to `hi`."""
    arguments = (operator.index(bins), float(_number(lo)), float(_number(hi)))
    return Axis("logarithmic", arguments, {"closed": bool(closed), "outside": outside})


def top_bits(
    bins: SupportsIndex, significant_bits: SupportsIndex | None = None, *, outside: Outside = "drop"
) -> Axis:
    """Bins an integer by the leading ceil(log2(bins)) of its low `significant_bits` bits."""
    bits = None if significant_bits is None else operator.index(significant_bits)
    if bits is not None and not 0 <= bits <= 64:
        raise ValueError(f"top_bits axis: significant_bits ({bits}) must be from 0 to 64")
    return Axis("top_bits", (operator.index(bins), bits), {"outside": outside})


def custom(bins: SupportsIndex, code: str, *, outside: Outside = "drop") -> Axis:
    """Bins a sample by an OpenCL C expression of `x`. Negative is below, `bins` or more above."""
    return Axis("custom", (operator.index(bins), code), {"outside": outside})
