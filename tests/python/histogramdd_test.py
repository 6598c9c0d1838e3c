import numpy as np
import pytest
from support import around, assert_as_numpy, assert_refused_as_numpy, normal, whole_numbers

RANGES = [(-1, 1), (0.1, 0.7)]
X, Y = normal(2, 800)


def test_rows_on_and_beside_the_edges():
    values = [around(np.linspace(*bounds, 4)) for bounds in [*RANGES, (0, 3)]]
    rows = np.stack(np.meshgrid(*values), axis=-1).reshape(-1, 3)
    rows[0, 1] = np.nan
    assert_as_numpy("histogramdd", rows, 3, [*RANGES, (0, 3)])


@pytest.mark.parametrize(
    "sample", [[X, Y], (X, Y), [X.tolist(), Y.tolist()], np.array([X, Y]).T, np.empty((0, 2))]
)
@pytest.mark.parametrize("bounds", [None, RANGES, [None, (0, 1)]])
def test_columns_in_any_form(sample, bounds):
    assert_as_numpy("histogramdd", sample, (3, 5), bounds)


@pytest.mark.parametrize("sample", [X, X.tolist(), X[:, None], []])
def test_one_dimension(sample):
    assert_as_numpy("histogramdd", sample)


@pytest.mark.parametrize("bins", [4, [3, 4], [-1, 0, 1, 2], [np.arange(4), 5], [[0, 1, 2], [0]]])
def test_bins_of_pairs(bins):
    assert_as_numpy("histogram2d", X, Y, bins)


def test_columns_of_two_dtypes_are_compared_in_their_common_one():
    large = 2**60 + 64 * np.arange(800)
    edges = [2**60 + 1 + 8001 * np.arange(4), np.array([-1, 0, 0.1, 3], np.float32)]
    assert_as_numpy("histogram2d", large, Y, edges)


@pytest.mark.parametrize("weights", [whole_numbers(800), np.full(800, 2**62)])
@pytest.mark.parametrize("density", [False, True])
def test_weights_and_density(weights, density):
    assert_as_numpy("histogram2d", X, Y, (3, 5), RANGES, density, weights)


@pytest.mark.parametrize(
    ("sample", "options"),
    [
        ([X, Y[1:]], {}),
        (np.zeros((2, 2, 2)), {}),
        ([X, np.append(Y[1:], np.nan)], {}),
        ([X, Y], {"bins": [3]}),
        ([X, Y], {"bins": [3, 0]}),
        ([X, Y], {"bins": [3, 2.5]}),
        ([X, Y], {"bins": [3, [1, 0]]}),
        ([X, Y], {"range": [(0, 1)]}),
        ([X, Y], {"weights": X[1:]}),
        ([X, Y], {"weights": X * 1j}),
    ],
)
def test_what_numpy_refuses(sample, options):
    assert_refused_as_numpy("histogramdd", sample, **options)


def test_pairs_of_two_lengths():
    assert_refused_as_numpy("histogram2d", X, Y[1:])
