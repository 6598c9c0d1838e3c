import histocl
import numpy as np
import pytest
from histocl import _core
from support import (
    around,
    around_large,
    assert_as_numpy,
    assert_refused_as_numpy,
    assert_same,
    normal,
    whole_numbers,
)

UNEVEN = [-2, -1.5, -1, -0.1, 0, 0, 0.3, 0.7, 1, 2, 2]
SPECIAL = [np.nan, np.inf, -np.inf, -0.0]


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize(
    "bounds", [(0, 1), (0.1, 0.7), (-1e30, 3e30), (1e4, 1e4 + 1), (2, 2), np.array([0.1, 0.7])]
)
def test_samples_on_and_beside_the_edges(dtype, bounds):
    edges = np.histogram_bin_edges(np.empty(0, dtype), 13, bounds)
    samples = np.concatenate([around(edges, dtype), np.array(SPECIAL, dtype)])
    assert_as_numpy("histogram", samples, 13, bounds)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_automatic_range_with_samples_on_and_beside_the_edges(dtype):
    limits = np.finfo(dtype)
    unit, least = limits.eps, limits.smallest_subnormal
    for ends in [(0.1, 0.7), (-1e30, 3e30), (1, 1 + 20 * unit), (-9 * least, 30 * least), (2, 2)]:
        ends = np.array(ends, dtype)
        samples = around(np.histogram_bin_edges(ends, 13), dtype).clip(*ends)
        assert_as_numpy("histogram", samples, 13)
    for ends in [(1, 1 + 5 * unit), (0, np.inf), (0, np.nan)]:
        assert_refused_as_numpy("histogram", np.array(ends, dtype), 13)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_automatic_edges_are_numpys_to_the_last_bit(dtype):
    random = np.random.default_rng(0)
    for bins in [1, 2, *random.integers(3, 1000, 200).tolist()]:
        samples = (random.normal(size=50) + random.normal()) * 10.0 ** random.integers(-30, 30)
        assert_as_numpy("histogram", samples.astype(dtype), bins)


@pytest.mark.parametrize("bounds", [None, (-1, 1)])
def test_floats_in_any_layout(bounds):
    samples = normal(60).astype(np.float64).reshape(6, 10)
    unaligned = np.frombuffer(bytearray(1) + samples.tobytes(), offset=1)
    for each in [samples, samples.T, samples[:, ::3], samples.astype(">f8"), unaligned]:
        assert_as_numpy("histogram", each, 7, bounds)
    for each in [np.array(0.5), samples[:0]]:
        assert_as_numpy("histogram", each, 7, bounds)


def test_every_float16():
    assert_as_numpy("histogram", np.arange(2**16, dtype=np.uint16).view(np.float16), 10, (-2, 3))


@pytest.mark.parametrize("bounds", [(0, 255), (3.5, 77.25), (-100, 1000)])
def test_every_byte(bounds):
    assert_as_numpy("histogram", np.arange(256, dtype=np.uint8), 10, bounds)


def test_booleans():
    with pytest.warns(RuntimeWarning, match="bool"):
        result = histocl.histogram(np.array([True, False, True]), range=(0, 1))
    assert_same(result, np.histogram(np.array([1, 0, 1], np.uint8)))


@pytest.mark.parametrize(
    "bounds",
    [(2**53 - 40, 2**53 + 300), (-(2**63), 2**63 - 1), (2**60 + 1, 2**61 - 1), (-3e18, -1e17)],
)
def test_integers_that_numpy_rounds(bounds):
    edges = np.histogram_bin_edges(np.empty(0, np.int64), 10, bounds)
    samples = around_large(edges)
    assert_as_numpy("histogram", samples, 10, bounds)
    assert_as_numpy("histogram", samples, edges)
    assert_as_numpy("histogram", samples, 10)


def test_integer_edges_are_exact_for_integers_and_rounded_for_floats():
    edges = 2**60 + 1 + 1001 * np.arange(11)
    assert_as_numpy("histogram", around_large(edges), edges)
    assert_as_numpy("histogram", around_large(edges), edges.astype(np.uint64))
    assert_as_numpy("histogram", around(edges), edges)


@pytest.mark.parametrize(
    "edges", [UNEVEN, [-np.inf, *UNEVEN, np.inf], [1.0] * 11, np.linspace(-1, 2, 11), [], [1]]
)
def test_listed_edges(edges):
    assert_as_numpy("histogram", np.concatenate([around(edges), normal(500), SPECIAL]), edges)


@pytest.mark.parametrize(
    ("edges", "kind"),
    [
        (np.linspace(0.1, 0.7, 12), "nearly_regular"),
        (np.arange(12) + 0.02 * np.clip(normal(12), -1, 1), "nearly_regular"),
        (np.geomspace(1, 2, 12), "variable"),
    ],
)
def test_nearly_even_edges_take_the_fast_path(monkeypatch, edges, kind):
    made, make = [], getattr(_core, kind)
    monkeypatch.setattr(_core, kind, lambda *arguments: made.append(kind) or make(*arguments))
    assert_as_numpy("histogram", np.append(around(edges), normal(500)), edges)
    assert made == [kind]


@pytest.mark.parametrize("edges", [UNEVEN, np.geomspace(1e-9, 1e9, 12).tolist()])
def test_the_fast_path_is_exact_for_any_edges(monkeypatch, edges):
    monkeypatch.setattr(_core, "variable", _core.nearly_regular)
    assert_as_numpy("histogram", np.concatenate([around(edges), normal(500), SPECIAL]), edges)


@pytest.mark.parametrize(
    "samples",
    [
        normal(1000),
        normal(20, 30).T,
        normal(100).astype(">f8"),
        normal(100)[::-1],
        normal(1000)[::50],
        normal(20, 30)[2:, 5:20],
        np.broadcast_to(2.5, (40,)),
        np.frombuffer(b"\0" + normal(50).tobytes(), np.float64, offset=1),
        [[1, 2, 2], [9, 4, 4]],
        [0.5],
        7,
        [],
        np.empty((0, 3), np.float32),
    ],
)
def test_automatic_range_in_any_layout(samples):
    assert_as_numpy("histogram", samples)


def test_strided_view():
    assert_as_numpy("histogram", normal(3000)[1::3], range=(-1, 1))


def test_estimated_bins():
    assert_as_numpy("histogram", normal(1000), "sturges")
    assert_as_numpy("histogram", normal(200), "sqrt", (-1, 1))


@pytest.mark.parametrize("dtype", [np.float64, np.int16, np.complex128])
def test_weights_keep_their_dtype(dtype):
    weights = whole_numbers(20, 30).astype(dtype)
    if dtype == np.complex128:
        weights = (weights + 1j * whole_numbers(20, 30, seed=2)).T.copy().T
    assert_as_numpy("histogram", normal(30, 20).T, range=(-1, 1), weights=weights)
    assert_as_numpy("histogram", [], weights=np.empty(0, dtype))


def test_density():
    assert_as_numpy("histogram", normal(500), np.geomspace(0.1, 2, 11), density=True)
    assert_as_numpy("histogram", normal(500), density=True, weights=whole_numbers(500))


@pytest.mark.parametrize(
    ("samples", "options"),
    [
        ([1.0, np.nan], {}),
        ([1.0, np.inf], {}),
        ([np.nan], {}),
        ([1.0, 2.0, -np.inf], {"bins": "sqrt"}),
        ([1.0, np.nan], {"weights": [1.0, 1.0]}),
        ([1.0, np.nextafter(1, 2)], {}),
        ([1.0], {"bins": 0}),
        ([1.0], {"bins": 2.5}),
        ([1.0], {"bins": [2, 1]}),
        ([1.0], {"bins": [[1, 2]]}),
        ([1.0], {"bins": "best"}),
        ([1.0], {"bins": "auto", "weights": [1.0]}),
        ([1.0], {"range": (1, 0)}),
        ([1.0], {"range": (0, np.inf)}),
        ([1.0], {"range": (0, 1, 2)}),
        ([1.0], {"weights": [1.0, 2.0]}),
    ],
)
def test_what_numpy_refuses(samples, options):
    assert_refused_as_numpy("histogram", samples, **options)


@pytest.mark.parametrize("dtype", [np.longdouble, np.complex64, object, "U1"])
def test_dtypes_that_no_device_has(dtype):
    with pytest.raises(TypeError, match="samples of .* have no OpenCL type"):
        histocl.histogram(np.zeros(3, dtype))


def test_the_range_of_many_samples_is_found_on_the_device():
    samples = normal(2**16 + 1)
    assert_as_numpy("histogram", samples)
    for last, weights in [(np.nan, None), (np.inf, None), (np.inf, np.ones(2**16 + 2))]:
        assert_refused_as_numpy("histogram", np.append(samples, last), weights=weights)


def test_repeated_calls_share_no_edges():
    histocl.histogram([0.5], 10, (0, 1))[1][:] = 0
    assert_as_numpy("histogram", [0.5], 10, (0, 1))


def test_weights_and_edges_that_no_device_has():
    with pytest.raises(TypeError, match="weights of object"):
        histocl.histogram([1.0], weights=np.ones(1, object))
    with pytest.raises(TypeError, match="edges of object"):
        histocl.histogram([1.0], [0, 10**30])
    with pytest.raises(ValueError, match="NaN"):
        histocl.histogram([1.0], [0, np.nan])
