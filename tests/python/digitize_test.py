import histocl
import numpy as np
import pytest
from support import around, around_large, assert_as_numpy, assert_refused_as_numpy, normal

LARGEST = np.finfo(np.float64).max
INNER = [-1.5, 0.0, 0.0, 0.1, 3.0]


def assert_in_every_direction(samples, edges):
    for right in (False, True):
        assert_as_numpy("digitize", samples, edges, right)
        assert_as_numpy("digitize", samples, edges[::-1], right)


@pytest.mark.parametrize(
    "edges",
    [
        INNER,
        [],
        [0.1],
        [2, 2, 2],
        [np.inf],
        [-np.inf],
        [-np.inf, *INNER, np.inf],
        [-np.inf, -np.inf, 0.5, np.inf, np.inf],
        [-LARGEST, 0, LARGEST],
        np.array(INNER, np.float32),
        2**60 + np.arange(0, 900, 300),
    ],
)
def test_floats(edges):
    samples = np.concatenate([around(edges), normal(50), [np.nan, np.inf, -np.inf, -0.0]])
    assert_in_every_direction(samples, np.asarray(edges))


@pytest.mark.parametrize(
    "edges",
    [
        np.array([-(2**63), -5, 2**60 + 1, 2**63 - 1]),
        np.array([-1e19, -(2.0**63), -(2.0**53), 0.5, 2.0**53, 3e18, 2.0**63]),
        np.array([0, 2**60 + 1, 2**64 - 1], np.uint64),
    ],
)
def test_large_integers(edges):
    assert_in_every_direction(around_large(edges), edges)


@pytest.mark.parametrize("samples", [normal(4, 5).T, normal(90)[::3], [0.1, 9.0], 0.1, [], [[]]])
def test_the_result_has_the_samples_shape(samples):
    assert_as_numpy("digitize", samples, INNER)


def test_more_than_one_chunk_of_64_mib():
    assert_as_numpy("digitize", np.resize(normal(1001), 9_000_000), INNER)


@pytest.mark.parametrize(("x", "edges"), [([1j], [0]), ([1], [0, 2, 1]), ([1], [[0]]), ([1], 0)])
def test_what_numpy_refuses(x, edges):
    assert_refused_as_numpy("digitize", x, edges)


def test_edges_that_no_axis_tells_apart():
    with pytest.raises(ValueError, match="largest float64 and infinity"):
        histocl.digitize([np.inf], [LARGEST, np.inf], right=True)
