"""The functions that make each kind of axis."""

import numbers
from collections.abc import Iterable
from typing import Any, Literal, SupportsFloat, SupportsIndex, TypeAlias

from histocl import _core
from histocl._arguments import listed, real, text, whole
from histocl._axes import Axis
from histocl._times import (
    Time,
    as_times,
    is_time,
)

Outside: TypeAlias = Literal["drop", "flow", "clamp", "wrap"]


def _bins(kind: str, bins: SupportsIndex) -> int:
    return whole(f"{kind} axis: bins", bins, 1, _core.bin_limit)


def _number(value: object) -> float:
    return real("a bound or an edge", value)


def _numbers_or_times(values: Iterable[Any]) -> list[Any]:
    given = listed("edges", values, "a list of numbers or times")
    return list(as_times(given)) if any(map(is_time, given[:1])) else list(map(_number, given))


def regular(
    bins: SupportsIndex,
    lo: SupportsFloat | Time,
    hi: SupportsFloat | Time,
    *,
    closed: bool = False,
    outside: Outside = "drop",
    name: str = "",
    label: str = "",
) -> Axis:
    """Equal bins from `lo` to `hi`. If `closed`, a sample equal to `hi` is in the last."""
    arguments = (_bins("regular", bins), *_numbers_or_times([lo, hi]))
    return Axis("regular", arguments, {"closed": bool(closed), "outside": outside}, name, label)


def integer(
    lo: SupportsIndex,
    hi: SupportsIndex,
    *,
    closed: bool = False,
    outside: Outside = "drop",
    name: str = "",
    label: str = "",
) -> Axis:
    """One bin for each integer from `lo` to `hi - 1`."""
    arguments = (_number(lo), _number(hi))
    return Axis("integer", arguments, {"closed": bool(closed), "outside": outside}, name, label)


def variable(
    edges: Iterable[SupportsFloat | Time],
    *,
    closed: bool = False,
    outside: Outside = "drop",
    name: str = "",
    label: str = "",
) -> Axis:
    """The bins between non-decreasing edges, of which the first and the last may be infinite."""
    arguments = (_numbers_or_times(edges),)
    return Axis("variable", arguments, {"closed": bool(closed), "outside": outside}, name, label)


def logarithmic(
    bins: SupportsIndex,
    lo: SupportsFloat,
    hi: SupportsFloat,
    *,
    closed: bool = False,
    outside: Outside = "drop",
    name: str = "",
    label: str = "",
) -> Axis:
    """Bins whose edges grow by a constant factor from `lo` to `hi`."""
    arguments = (_bins("logarithmic", bins), float(_number(lo)), float(_number(hi)))
    return Axis("logarithmic", arguments, {"closed": bool(closed), "outside": outside}, name, label)


def top_bits(
    bins: SupportsIndex,
    significant_bits: SupportsIndex | None = None,
    *,
    outside: Outside = "drop",
    name: str = "",
    label: str = "",
) -> Axis:
    """Bins an integer by the leading ceil(log2(bins)) of its low `significant_bits` bits."""
    bits = significant_bits
    bits = None if bits is None else whole("top_bits axis: significant_bits", bits, 0, 64)
    return Axis("top_bits", (_bins("top_bits", bins), bits), {"outside": outside}, name, label)


def custom(
    bins: SupportsIndex, code: str, *, outside: Outside = "drop", name: str = "", label: str = ""
) -> Axis:
    """Bins a sample by an OpenCL C expression of `x`. Negative is below, `bins` or more above."""
    arguments = (_bins("custom", bins), text("custom axis: code", code))
    return Axis("custom", arguments, {"outside": outside}, name, label)


def category(
    values: Iterable[SupportsIndex] | Iterable[str],
    *,
    outside: Outside = "drop",
    name: str = "",
    label: str = "",
) -> Axis:
    """A bin for each of these distinct integers or strings. "flow" adds a last one for others."""
    if isinstance(values, str):
        raise TypeError(f"category axis: values must be a list, not the one string {values!r}")
    given = listed("category axis: values", values, "a list of integers or strings")
    strings = [str(each) for each in given if isinstance(each, str)]
    if not strings and all(isinstance(each, numbers.Real) for each in given):
        return Axis("category", ([*map(_number, given)],), {"outside": outside}, name, label)
    if len(strings) < len(given):
        raise TypeError("category axis: the values must be all integers or all strings")
    if len(set(strings)) < len(strings):
        raise ValueError("category axis: the strings must be distinct")
    return Axis("category", (strings,), {"outside": outside}, name, label)
