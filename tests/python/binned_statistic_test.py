import histocl
import numpy as np
import pytest
from scipy import stats
from support import assert_same, normal

X, VALUES, MORE = normal(3, 600)
# Beyond the samples on one side, so some bins are empty.
RANGE = (-1, 9)


def assert_as_scipy(*arguments, name="binned_statistic", **options):
    actual = getattr(histocl, name)(*arguments, **options)
    expected = getattr(stats, name)(*arguments, **options)
    assert actual._fields == expected._fields
    assert_same(actual.statistic, expected.statistic, 1e-12)
    assert_same(actual[1:], expected[1:])


@pytest.mark.filterwarnings("ignore:invalid value")
@pytest.mark.parametrize(
    "statistic", ["count", "sum", "mean", "std", "min", "max", "median", np.std, np.ptp, len]
)
def test_statistics(statistic):
    assert_as_scipy(X, VALUES, statistic, range=RANGE)
    assert_as_scipy(X, [VALUES, MORE], statistic, range=RANGE)
    assert_as_scipy(X, np.append(np.nan, VALUES[1:]), statistic, range=RANGE)


@pytest.mark.parametrize("statistic", ["sum", "mean", "std", "median"])
@pytest.mark.parametrize("values", [VALUES + 1j * MORE, 2**61 + 2**55 * np.arange(600) // 600])
def test_complex_and_large_values(statistic, values):
    assert_as_scipy(X, values, statistic, range=RANGE)


@pytest.mark.parametrize(
    "options", [{}, {"bins": [12]}, {"range": [(0, 1)]}, {"range": (1, 1)}, {"bins": range(-5, 6)}]
)
def test_bins_and_ranges(options):
    assert_as_scipy(X, VALUES, **options)


def test_samples_outside_listed_edges():
    assert_as_scipy([-np.inf, 0.0, 10.0, np.inf, *X], None, "count", range(11))


def test_nan_is_above_listed_edges():
    # SciPy 1.17 agrees, and later versions refuse it.
    result = histocl.binned_statistic([np.nan, 0.5, 1.5], None, "count", [0, 1, 2])
    assert result.statistic.tolist() == [1, 1]
    assert result.binnumber.tolist() == [3, 1, 2]


@pytest.mark.parametrize(
    ("x", "options"),
    [
        ([0.0, 1.0], {"statistic": "mode"}),
        ([0.0, 1.0], {"range": (1, 0)}),
        ([0.0, 1.0], {"bins": [0, 0, 1]}),
        ([0.0, 1.0], {"bins": 0}),
        ([0.0, np.nan], {"range": (0, 1)}),
        ([], {}),
    ],
)
def test_what_scipy_refuses(x, options):
    for function in (stats.binned_statistic, histocl.binned_statistic):
        with pytest.raises(ValueError):
            function(x, x, **options)


def test_values_of_another_length():
    with pytest.raises(ValueError, match="600 long"):
        histocl.binned_statistic(X, VALUES[1:])


@pytest.mark.parametrize("statistic", ["count", "mean", "std", "min", "median", np.ptp])
def test_two_coordinates(statistic):
    arguments = (X, MORE, [VALUES, X], statistic, (3, 2), [RANGE, (-1, 1)])
    assert_as_scipy(*arguments, name="binned_statistic_2d", expand_binnumbers=True)


@pytest.mark.parametrize("bins", [2, [1, [-1, 0, 2], 2]])
def test_three_coordinates(bins):
    points = normal(600, 3)
    assert_as_scipy(points, VALUES, "sum", bins, name="binned_statistic_dd")
    earlier = histocl.binned_statistic_dd(points, None, "count", bins)
    assert_as_scipy(
        points, MORE, "sum", name="binned_statistic_dd", binned_statistic_result=earlier
    )


@pytest.mark.parametrize("statistic", ["count", "mean", "median", np.ptp])
def test_a_mask_and_ignoring_nan(statistic):
    x, values = np.where(MORE > 1, np.nan, X), np.where(MORE < -1, np.nan, VALUES)
    kept = (np.abs(MORE) <= 1) & (VALUES < 1)
    found = histocl.binned_statistic(
        x, values, statistic, range=RANGE, mask=VALUES < 1, ignore_nan=True
    )
    expected = stats.binned_statistic(X[kept], VALUES[kept], statistic, range=RANGE)
    assert_same(found.statistic, expected.statistic, 1e-12)
    assert_same(found.binnumber[kept], expected.binnumber)
