import os

import dask
import dask.array as da
import histocl.dask
import numpy as np
import pytest
from distributed import Client, LocalCluster
from scipy import stats
from support import assert_same, normal, whole_numbers
from xhistogram.core import histogram as xhistogram

X, Y, W = normal(100, 50), normal(100, 50, seed=2), whole_numbers(100, 50)


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 2}
    with LocalCluster(n_workers=2, processes=True, **options) as cluster, Client(cluster) as opened:
        yield opened


def assert_as_numpy(samples, expected_of, **options):
    expected = np.histogram(expected_of, **options)
    if "weights" in options:
        options["weights"] = da.from_array(options["weights"], chunks=(25, 50))
    result, edges = histocl.dask.histogram(samples, **options)
    assert (result.shape, result.dtype) == (expected[0].shape, expected[0].dtype)
    assert_same((result.compute(), edges), expected)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"bins": 12, "range": (-1, 1), "density": True},
        {"bins": np.geomspace(0.01, 3, 11).tolist()},
        {"weights": whole_numbers(100, 50)},
    ],
)
def test_as_numpy_on_a_cluster(client, options):
    assert_as_numpy(da.from_array(X, chunks=(34, 20)), X, **options)


def test_blocks_of_unknown_size_and_empty_ones(client):
    ascending = np.sort(X, axis=None)
    samples = da.from_array(ascending, chunks=500)
    assert_as_numpy(samples[samples > 0], ascending[ascending > 0])
    assert_as_numpy(samples[samples > 99], ascending[:0])


def test_each_worker_keeps_one_runtime(client):
    def runtime():
        from histocl._devices import default_device

        return os.getpid(), id(default_device()[1]), default_device()[1].programs_built

    def count_on_every_worker():
        for seed, worker in enumerate(client.nthreads()):
            # Other samples, or the scheduler could hand back the last worker's result.
            samples = da.from_array(normal(100, 50, seed=seed), chunks=25)
            with dask.annotate(workers=[worker], allow_other_workers=False):
                counts, _ = histocl.dask.histogram(samples, range=(-1, 1))
            counts.compute(optimize_graph=False)
        return client.run(runtime)

    before = count_on_every_worker()
    assert len({os.getpid(), *(process for process, _, _ in before.values())}) == 3
    assert all(built > 0 for _, _, built in before.values())
    assert count_on_every_worker() == before


def test_what_is_refused(client):
    samples = da.from_array(np.append(X, np.nan), chunks=900)
    with pytest.raises(ValueError, match="not finite"):
        histocl.dask.histogram(samples)
    with pytest.raises(TypeError, match="all samples in one place"):
        histocl.dask.histogram(samples, "auto")
    with pytest.raises(ValueError, match="shape"):
        histocl.dask.histogram(samples, weights=samples[1:])


def test_values_that_could_be_misread(client):
    samples = da.from_array(np.ma.masked_equal([1.0, 2, -999, 3], -999), chunks=2)
    assert_as_numpy(samples, [1.0, 2, 3])
    for weights in [np.full(2, 2 * 10**9, np.int32), np.full(2, 2**62)]:
        weights = da.from_array(weights, chunks=1)
        result, _ = histocl.dask.histogram(da.zeros(2, chunks=1), 1, weights=weights)
        with pytest.raises(OverflowError):
            result.compute()
        result, _ = histocl.dask.histogram(da.arange(2.0, chunks=1), 2, weights=weights)
        assert_same(result.compute(), weights.compute())
    with pytest.raises(ValueError, match="may have"):
        histocl.dask.histogram(samples, 2**28 + 1)


def test_a_lazy_range_and_lazy_edges(client):
    samples = da.from_array(X, chunks=(34, 20))
    for options in [
        {"range": (samples.min(), samples.max())},
        {"bins": da.from_array(np.histogram_bin_edges(X))},
    ]:
        result, edges = histocl.dask.histogram(samples, **options)
        assert_same((result.compute(), edges), np.histogram(X))
    assert_same(histocl.histogram(X, range=(X.min(), da.asarray(X.max()))), np.histogram(X))


@pytest.mark.parametrize("axis", [0, 1, (0, 1)])
@pytest.mark.parametrize(
    "options",
    [{"density": True}, {"weights": W[0]}, {"weights": W[:, :1], "accumulation": "exact"}],
)
def test_axis_as_xhistogram(client, axis, options):
    result, edges = histocl.dask.histogram(da.from_array(X, chunks=(34, 20)), axis=axis, **options)
    options = {name: value for name, value in options.items() if name != "accumulation"}
    expected, (expected_edges,) = xhistogram(X, bins=10, axis=axis, **options)
    assert result.shape == expected.shape
    assert_same((result.compute(), edges), (expected, expected_edges), 1e-14)


def test_masks_nan_and_dates(client):
    samples = da.from_array(np.where(Y > 1, np.nan, X), chunks=(34, 20))
    result, edges = histocl.dask.histogram(samples, mask=da.from_array(W > 0, 30), ignore_nan=True)
    assert_same((result.compute(), edges), np.histogram(X[(Y <= 1) & (W > 0)]))
    dates = W.astype(np.int64).astype("M8[D]")
    result, edges = histocl.dask.histogram(da.from_array(dates, chunks=50))
    assert_same((result.compute(), edges), np.histogram(dates, histocl.histogram_bin_edges(dates)))


def test_several_coordinates(client):
    points = np.column_stack([X.ravel(), Y.ravel()])
    options = {"bins": (3, [-1, 0, 2]), "weights": W.ravel(), "density": True}
    result, edges = histocl.dask.histogramdd(da.from_array(points, chunks=(2000, 1)), **options)
    assert_same((result.compute(), edges), np.histogramdd(points, **options), 1e-14)
    lazy = [da.from_array(X, chunks=(34, 20)), da.from_array(Y[0], chunks=25)]
    result, *edges = histocl.dask.histogram2d(*lazy, (3, 4), axis=0)
    assert_same(result.compute(), xhistogram(X, Y[0], bins=edges, axis=0)[0].astype(float))


@pytest.mark.parametrize("statistic", ["count", "sum", "mean", "std", "min", "max"])
def test_statistics_as_scipy(client, statistic):
    x, values = X.ravel(), np.append(np.nan, Y.ravel()[1:])
    lazy = [
        da.from_array(x, chunks=((2500, 0, 2500),)),
        da.from_array(values, chunks=((2500, 0, 2500),)),
    ]
    found = histocl.dask.binned_statistic(*lazy, statistic, range=(-1, 9))
    with np.errstate(invalid="ignore"):
        expected = stats.binned_statistic(x, values, statistic, range=(-1, 9))
    assert_same(
        (found.statistic.compute(), found.bin_edges, found.binnumber.compute()), expected[:], 1e-12
    )


def test_statistics_of_pairs(client):
    arrays = [each.ravel() for each in (X, Y, W)]
    lazy = [da.from_array(each, chunks=2000) for each in arrays]
    found = histocl.dask.binned_statistic_2d(*lazy, "sum", (3, 4))
    expected = stats.binned_statistic_2d(*arrays, "sum", (3, 4))
    assert_same((found.statistic.compute(), *found[1:3]), expected[:3])
    with pytest.raises(ValueError, match="for Dask"):
        histocl.dask.binned_statistic_2d(*lazy, "median")


def test_filling_a_histogram(client):
    axes = [histocl.regular(4, -1, 1, name="x"), histocl.category(["up", "down"], name="side")]
    sides = np.where(Y > 0, "up", "down")
    start = histocl.Histogram(*axes).fill(0.0, "up")
    lazy = histocl.dask.fill(
        start, side=da.from_array(sides, 50), x=da.from_array(X, 50), weights=W
    )
    found = lazy.compute()
    assert start.counts.sum() == 1 and found.axes == start.axes
    assert_same(found.variances(), start.fill(X, sides, weights=W).variances())
