"""quantile, median and equal_frequency, against NumPy."""

import histocl
import numpy as np
import pytest
from support import assert_as_numpy, assert_refused_as_numpy, assert_same, normal

SHARES = [0.99, 0, 0.3, 1, 0.5, 0.5, 1e-300, np.nextafter(1, 0), 0.7]


@pytest.mark.parametrize("dtype", [np.float64, np.float32, np.float16, np.int64, np.uint8])
def test_the_results_are_numpys(dtype):
    for size in (1, 2, 11, 101, 1000):
        samples = np.abs(normal(size) * 50).astype(dtype)
        assert_as_numpy("quantile", samples, SHARES)
        assert_as_numpy("quantile", samples, 0.3)
        assert_as_numpy("median", samples)
        for method in ("lower", "higher"):
            assert_as_numpy("quantile", samples, SHARES, method=method)


def test_every_percentile_lands_where_numpys_does():
    for size in (101, 201, 731):
        assert_as_numpy("quantile", normal(size), np.arange(101) / 100)


def test_integers_keep_all_their_bits():
    samples = 2**62 + np.random.default_rng(0).integers(0, 1000, 500)
    assert_as_numpy("quantile", samples, SHARES, method="lower")
    assert histocl.quantile(np.array([-100, 100], np.int8), 0.25) == -50


@pytest.mark.parametrize("axis", [None, 0, 1, -1])
def test_along_an_axis(axis):
    assert_as_numpy("quantile", normal(4, 5, 6), [[0.1], [0.5]], axis)
    assert_as_numpy("median", normal(4, 5, 6), axis)


@pytest.mark.filterwarnings("ignore:All-NaN")
def test_nan_spreads_unless_it_is_ignored():
    samples = normal(3, 20)
    samples[0, 3] = samples[1] = np.nan
    assert_as_numpy("quantile", samples, [0.2, 0.5], 1)
    assert_same(
        histocl.quantile(samples, [0.2, 0.5], 1, ignore_nan=True),
        np.nanquantile(samples, [0.2, 0.5], 1),
    )
    assert_same(histocl.median(samples, ignore_nan=True), np.nanmedian(samples))
    assert np.isnan(histocl.median([]))
    assert histocl.median([1, np.inf, np.inf]) == np.inf


def test_masked_samples_are_left_out():
    samples = np.ma.masked_greater(normal(100), 0)
    assert histocl.median(samples) == np.ma.median(samples)
    table = np.ma.masked_equal([[1, 9, 9, 5], [9, 9, np.nan, 6], [4, 9, 2, 8]], 9)
    assert_same(histocl.median(table, 0), np.array([2.5, np.nan, np.nan, 6]))
    assert_same(histocl.median(table, 0, ignore_nan=True), np.array([2.5, np.nan, 2, 6]))


def test_wrong_calls():
    assert_refused_as_numpy("quantile", [1.0], 1.5)
    assert_refused_as_numpy("quantile", [1.0], np.nan)
    assert_refused_as_numpy("median", [1.0], 1)
    with pytest.raises(ValueError, match="linear, lower or higher"):
        histocl.quantile([1.0], 0.5, method="hazen")
    with pytest.raises(ValueError, match="no samples"):
        histocl.equal_frequency([np.nan], 2)


def test_equal_frequency_bins_hold_equally_many():
    samples = np.exp(normal(1200))
    offsets, _ = histocl.group(samples, histocl.equal_frequency(samples, 12))
    assert np.diff(offsets).tolist() == [100] * 12
