"""Checks of the caller's values on their way to the extension, whose own refusal of a type or of a
huge number would name none of the caller's arguments."""

import numbers
import operator
from collections.abc import Iterable
from typing import Any, NoReturn

import numpy as np


def refuse_type(name: str, wanted: str, value: object) -> NoReturn:
    given = "None" if value is None else type(value).__name__
    raise TypeError(f"{name} must be {wanted}, not {given}") from None


def whole(name: str, value: Any, lowest: int, highest: int) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        refuse_type(name, "an integer", value)
    if not lowest <= number <= highest:
        shown = number if number.bit_length() <= 128 else f"a number of {number.bit_length()} bits"
        raise ValueError(f"{name} ({shown}) must be from {lowest} to {highest}")
    return number


def real(name: str, value: object) -> float:
    """An integer stays one, as a float would round it. The extension would cut a np.float32."""
    if not isinstance(value, numbers.Real) or isinstance(value, np.timedelta64):
        refuse_type(name, "a real number", value)
    try:
        nearest = float(value)
    except OverflowError:
        raise ValueError(f"{name} must be within the range of a float64") from None
    return int(value) if isinstance(value, numbers.Integral) else nearest


def text(name: str, value: object) -> str:
    if not isinstance(value, str):
        refuse_type(name, "a string", value)
    # The extension takes UTF-8, which has no lone surrogates. What is escaped here it refuses.
    return value.encode(errors="backslashreplace").decode()


def listed(name: str, values: Any, wanted: str) -> list[Any]:
    if not isinstance(values, Iterable) or getattr(values, "ndim", None) == 0:
        refuse_type(name, wanted, values)
    return list(values)
