"""`axis`, `mask`, `ignore_nan` and weights that broadcast, for NumPy's and PyOpenCL's arrays."""

import histocl
import numpy as np
import pyopencl as cl
import pyopencl.array
import pytest
from support import assert_as_numpy, assert_same, normal, whole_numbers
from xhistogram.core import histogram as xhistogram

X, Y = normal(2, 4, 5, 30)
W = whole_numbers(4, 5, 30)
EDGES = np.linspace(-2, 2, 11)


@pytest.fixture(scope="module", params=["numpy", "pyopencl"])
def call(request, queue):
    """Calls a function of histocl with its arrays of samples in either place."""

    def send(value):
        is_sent = isinstance(value, np.ndarray) and value is not EDGES
        return cl.array.to_device(queue, np.ascontiguousarray(value)) if is_sent else value

    def on_device(name, *arguments, **options):
        options = {key: send(value) for key, value in options.items()}
        result, *rest = getattr(histocl, name)(*map(send, arguments), **options)
        return result.get(), *rest

    def on_host(name, *arguments, **options):
        return getattr(histocl, name)(*arguments, **options)

    return on_host if request.param == "numpy" else on_device


@pytest.mark.parametrize("axis", [0, -1, (2, 0), (0, 1, 2)])
@pytest.mark.parametrize("options", [{}, {"weights": W[0, :, :1]}, {"density": True}])
def test_axis_as_xhistogram(call, axis, options):
    with np.errstate(invalid="ignore"):
        expected, (edges,) = xhistogram(X, bins=10, axis=axis, **options)
        assert_same(call("histogram", X, axis=axis, **options), (expected, edges), 1e-14)


def test_pairs_that_broadcast(call):
    expected, _ = xhistogram(X, Y[0], bins=[EDGES, EDGES], axis=(1, 2), density=True)
    assert_same(call("histogram2d", X, Y[0], EDGES, axis=(1, 2), density=True)[0], expected, 1e-14)
    points = np.stack(np.broadcast_arrays(X, Y[0]), axis=-1)
    found, _ = call("histogramdd", points, [EDGES, EDGES], axis=(1, 2), density=True)
    assert_same(found, expected, 1e-14)


def test_a_scalar_weight(call):
    expected = np.histogram(X, weights=np.full(X.shape, 0.5))
    assert_same(call("histogram", X, weights=0.5), expected)


def test_a_mask_keeps_where_it_is_true(call):
    kept = Y > 0
    assert_same(call("histogram", X, mask=kept), np.histogram(X[kept]))
    assert_same(
        call("histogram", X, "sqrt", mask=kept[0, 0]), np.histogram(X[..., kept[0, 0]], "sqrt")
    )
    assert_same(call("histogram", X, mask=False), np.histogram([]))
    expected, _ = xhistogram(np.where(kept, X, np.nan), bins=EDGES, axis=1)
    assert_same(call("histogram", X, EDGES, axis=1, mask=kept)[0], expected)
    pairs = call("histogram2d", X.ravel(), Y.ravel(), mask=kept.ravel())
    assert_same(pairs, np.histogram2d(X[kept], Y[kept]))


def test_nan_is_ignored_on_request(call):
    x, weights = np.where(Y > 1, np.nan, X), np.where(Y < -1, np.nan, W)
    kept = (np.abs(Y) <= 1) & (W != 3)
    found = call("histogram", x, weights=weights, mask=W != 3, ignore_nan=True)
    assert_same(found, np.histogram(X[kept], weights=W[kept]))
    for options in [{}, {"mask": W != 3}]:
        with pytest.raises(ValueError, match="finite"):
            call("histogram", x, **options)
    with pytest.raises(ValueError, match="finite"):
        call("histogram", np.where(Y < -1, np.inf, x), ignore_nan=True)


def test_masked_arrays_along_an_axis():
    found, _ = histocl.histogram(np.ma.masked_where(Y > 0, X), EDGES, axis=1)
    assert_same(found, xhistogram(np.where(Y > 0, np.nan, X), bins=EDGES, axis=1)[0])


def test_rows_and_masks_across_the_chunks_of_host_data():
    samples = np.resize(X.ravel()[:599], (3, 3_000_001))
    found, edges = histocl.histogram(samples, axis=1, mask=samples < 1)
    assert_same(edges, np.histogram_bin_edges(samples[samples < 1]))
    assert_same(found, np.array([np.histogram(row, edges)[0] for row in samples]))


@pytest.mark.parametrize("shape", [(0, 3), (3, 0)])
def test_no_samples_along_an_axis(shape):
    assert_same(histocl.histogram(np.empty(shape), axis=1)[0], np.zeros((shape[0], 10), np.intp))


@pytest.mark.parametrize("options", [{}, {"bins": "fd"}, {"range": (0, 1)}, {"bins": [1, 2]}])
def test_histogram_bin_edges(options):
    assert_as_numpy("histogram_bin_edges", X, **options)
    found = histocl.histogram_bin_edges(np.append(X, np.nan), ignore_nan=True, **options)
    assert_same(found, np.histogram_bin_edges(X, **options))


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"axis": 3}, np.exceptions.AxisError, "out of bounds"),
        ({"axis": (0, -3)}, ValueError, "repeated"),
        ({"mask": [True, False]}, ValueError, "mask must have shape"),
        ({"mask": "yes"}, TypeError, "masks of"),
        ({"weights": np.ones((2, 4, 5, 30))}, ValueError, "weights must have shape"),
        ({"axis": (), "bins": 2**27}, ValueError, "a result may have"),
    ],
)
def test_what_is_refused(options, error, message):
    with pytest.raises(error, match=message):
        histocl.histogram(X, **options)
