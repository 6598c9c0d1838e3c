import os

import dask.array as da
import histocl.dask
import numpy as np
import pytest
from distributed import Client, LocalCluster
from support import assert_same, normal, whole_numbers

X = normal(100, 50)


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
        counts, _ = histocl.dask.histogram(da.from_array(X, chunks=25), range=(-1, 1))
        for worker in client.nthreads():
            counts.compute(workers=worker, allow_other_workers=False)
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
