import math
import pickle
from fractions import Fraction

import dask.array as da
import histocl
import histocl.dask
import numpy as np
import pyopencl as cl
import pyopencl.array
import pytest

BINS = 23


def drawn(dtype, seed=1, size=5000):
    """Keys, and weights of any exponent. Every bin has some that cancel."""
    random = np.random.default_rng(seed)
    info = np.finfo(dtype)
    exponents = random.integers(info.minexp - info.nmant, info.maxexp - 9, size)
    weights = np.ldexp(random.uniform(-1, 1, size), exponents).astype(dtype)
    keys = random.integers(0, BINS, size)
    large = exponents > random.integers(info.minexp, info.maxexp, BINS)[keys]
    order = random.permutation(size + large.sum())
    return np.append(keys, keys[large])[order], np.append(weights, -weights[large])[order]


def fsums(keys, weights):
    return [math.fsum(weights[keys == k].tolist()) for k in range(BINS)]


@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64])
def test_sums_equal_fsum(dtype):
    for seed in range(20):
        keys, weights = drawn(dtype, seed)
        found = histocl.bincount(keys, weights, accumulation="exact")
        assert found.tobytes() == np.array(fsums(keys, weights)).tobytes()


def test_numpys_and_scipys_functions_take_the_keyword():
    keys, weights = drawn(np.float64)
    expected = fsums(keys, weights)
    options = {"weights": weights, "accumulation": "exact"}
    assert histocl.histogram(keys, BINS, (0, BINS), **options)[0].tolist() == expected
    assert histocl.histogram2d(keys, keys, BINS, **options)[0].diagonal().tolist() == expected
    means = histocl.binned_statistic(keys, weights, "mean", BINS, accumulation="exact").statistic
    own = [weights[keys == k].tolist() for k in range(BINS)]
    assert means.tolist() == [float(sum(map(Fraction, each)) / len(each)) for each in own]
    with pytest.raises(ValueError, match="must be one of automatic, exact"):
        histocl.histogram(keys, weights=weights, accumulation="fixed_point")


def test_single_precision_is_rounded_once():
    samples, weights = np.zeros(3), np.array([1, 2**-24, 2**-80], np.float32)
    sums, _ = histocl.histogram(samples, 1, weights=weights, accumulation="exact")
    assert sums.dtype == np.float32 and sums[0] == 1 + 2**-23
    lazy = [da.from_array(each, chunks=1) for each in (samples, weights)]
    sums, _ = histocl.dask.histogram(lazy[0], 1, weights=lazy[1], accumulation="exact")
    assert sums.compute().dtype == np.float32 and sums.compute()[0] == 1 + 2**-23


def test_dask_keeps_them_exact():
    keys, weights = drawn(np.float64)
    lazy = [da.from_array(each[:6000].reshape(60, 100), chunks=(7, 40)) for each in (keys, weights)]
    sums, _ = histocl.dask.histogram(lazy[0], BINS, weights=lazy[1], accumulation="exact")
    assert sums.shape == (BINS,)
    assert sums.compute().tolist() == fsums(keys[:6000], weights[:6000])
    with pytest.raises(TypeError, match="real weights"):
        histocl.dask.histogram(lazy[0], BINS, weights=lazy[1] * 1j, accumulation="exact")


@pytest.mark.parametrize("is_on_device", [False, True])
def test_results_add_and_accumulate_exactly(is_on_device):
    keys, weights = drawn(np.float64)
    expected = fsums(keys, weights)
    if is_on_device:
        context = cl.Context([cl.get_platforms()[0].get_devices()[0]])
        queue = cl.CommandQueue(context)
        keys, weights = (cl.array.to_device(queue, each) for each in (keys, weights))
    plan = histocl.HistogramPlan(keys, histocl.integer(0, BINS), weights, accumulation="exact")
    first, second = plan(keys[:900], weights[:900]), plan(keys[900:], weights[900:])
    if not is_on_device:
        second = pickle.loads(pickle.dumps(second))
    added = first + second
    plan.accumulate(first, keys[900:], weights[900:])
    for result in (added, first):
        sums = result.statistics["sum"]
        assert (sums.get() if is_on_device else sums).tolist() == expected


def test_fixed_point_counts_steps():
    keys, weights = np.array([0, 0, 1]), np.array([19.99, -5, 1e-9], np.float32)
    options = {"accumulation": "fixed_point", "step": 0.01, "keeps_nonzero": True}
    plan = histocl.HistogramPlan(keys, histocl.integer(0, 2), weights, **options)
    assert plan(keys, weights).statistics["sum"].tolist() == [1499, 1]
    with pytest.raises(OverflowError, match="a larger step"):
        plan(keys, weights * 1e9)
