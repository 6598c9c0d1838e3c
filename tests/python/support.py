"""Compares histocl with NumPy.

Each combination of dtype, layout, axis kind and power of two of bins compiles a kernel, so most
tests keep to float64 or int64, and to 9 to 16 bins. A few hundred samples or fewer get their own.
"""

import histocl
import numpy as np
import pyopencl.array
import pytest


def assert_same(actual, expected, tolerance=0):
    if isinstance(expected, tuple | list):
        assert isinstance(actual, list if isinstance(expected, list) else tuple)
        for actual_part, expected_part in zip(actual, expected, strict=True):
            assert_same(actual_part, expected_part, tolerance)
        return
    assert type(actual) is type(expected)
    assert (actual.dtype, actual.shape) == (expected.dtype, expected.shape)
    if tolerance:
        np.testing.assert_allclose(actual, expected, rtol=tolerance, atol=tolerance)
    else:
        np.testing.assert_array_equal(actual, expected)


def assert_as_numpy(name, *arguments, tolerance=0, **options):
    expected = getattr(np, name)(*arguments, **options)
    assert_same(getattr(histocl, name)(*arguments, **options), expected, tolerance)


def assert_refused_as_numpy(name, *arguments, **options):
    with pytest.raises((TypeError, ValueError)) as expected:
        getattr(np, name)(*arguments, **options)
    with pytest.raises(expected.type):
        getattr(histocl, name)(*arguments, **options)


def normal(*shape, seed=0):
    return np.random.default_rng(seed).normal(size=shape)


def whole_numbers(*shape, seed=1):
    """Floats that add up exactly, in any order."""
    return np.random.default_rng(seed).integers(-50, 100, shape).astype(np.float64)


def around(edges, dtype=np.float64):
    """The edges as floats of `dtype`, and their neighbours on both sides."""
    on = np.asarray(edges).astype(dtype)
    with np.errstate(over="ignore"):
        return np.concatenate([on, np.nextafter(on, -np.inf), np.nextafter(on, np.inf)])


def around_large(edges, dtype=np.int64):
    """Integers on the edges, and at each distance where rounding to a double could turn."""
    steps = [0, *(2**power + more for power in range(12) for more in (-1, 0, 1))]
    near = [int(edge) + sign * step for edge in edges for step in steps for sign in (-1, 1)]
    limits = np.iinfo(dtype)
    return np.array([each for each in near if limits.min <= each <= limits.max], dtype)


def got(values):
    return values.get() if isinstance(values, pyopencl.array.Array) else values


def lists_of(offsets, values):
    return [each.tolist() for each in np.split(got(values), got(offsets)[1:])[:-1]]
