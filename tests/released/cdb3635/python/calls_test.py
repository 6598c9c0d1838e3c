"""A call of each public name, with every keyword."""

import pickle

import dask.array as da
import histocl
import histocl.dask
import numpy as np
import pyopencl as cl
import pyopencl.array
import pytest

AGES = np.array([34.0, 7, 61, 18, 45, 29, 100, 12])
WEIGHTS = np.arange(8.0)
AXIS = histocl.regular(10, 0, 100, closed=False, outside="drop")
COUNTS = [1, 2, 1, 1, 1, 0, 1, 0, 0, 0]


def test_numpys_functions():
    options = {"bins": 10, "range": (0, 99), "density": False, "weights": WEIGHTS}
    np.testing.assert_equal(histocl.histogram(a=AGES, **options), np.histogram(AGES, **options))
    options |= {"bins": (3, 5), "range": None}
    np.testing.assert_equal(
        histocl.histogram2d(x=AGES, y=WEIGHTS, **options), np.histogram2d(AGES, WEIGHTS, **options)
    )
    np.testing.assert_equal(
        histocl.histogramdd(sample=[AGES, WEIGHTS], **options),
        np.histogramdd([AGES, WEIGHTS], **options),
    )
    assert histocl.bincount([1, 1, 3], weights=None, minlength=5).tolist() == [0, 2, 0, 1, 0]
    assert histocl.digitize(x=AGES[:3], bins=[7, 40], right=True).tolist() == [1, 0, 2]


def test_binned_statistic():
    result = histocl.binned_statistic(
        x=AGES, values=WEIGHTS, statistic="sum", bins=2, range=(0, 90)
    )
    statistic, edges, numbers = result
    assert isinstance(result, histocl.BinnedStatistic)
    assert statistic.tolist() == result.statistic.tolist() == [16, 6]
    assert edges.tolist() == result.bin_edges.tolist() == [0, 45, 90]
    assert numbers.tolist() == result.binnumber.tolist() == [1, 1, 2, 1, 2, 1, 3, 1]


def test_axes():
    axes = [
        histocl.regular(bins=2, lo=0, hi=1, outside="flow"),
        histocl.integer(lo=0, hi=3, closed=True, outside="clamp"),
        histocl.variable(edges=[0, 1, 5], closed=True, outside="drop"),
        histocl.logarithmic(bins=2, lo=1, hi=100, closed=False, outside="drop"),
        histocl.top_bits(bins=4, significant_bits=8, outside="drop"),
        histocl.custom(bins=2, code="x > 0", outside="drop"),
    ]
    axes = pickle.loads(pickle.dumps(axes))
    assert all(isinstance(each, histocl.Axis) for each in axes)
    assert [each.bins for each in axes] == [2, 3, 2, 2, 4, 2]
    assert [each.extent for each in axes] == [4, 3, 2, 2, 4, 2]
    assert axes[3].edges(dtype=np.float64).tolist() == [1, 10, 100]


def test_groupings():
    plan = histocl.GroupingPlan(sample=AGES, axes=AXIS, max_items=1024, max_bins=16, policy="")
    for groups in [histocl.group(sample=AGES, axes=AXIS), plan(sample=AGES)]:
        offsets, items = groups
        assert isinstance(groups, histocl.Groups)
        assert np.diff(offsets).tolist() == np.diff(groups.offsets).tolist() == COUNTS
        assert items.tolist() == groups.items.tolist() == [1, 3, 7, 5, 0, 4, 2]


def test_plans():
    plan = histocl.HistogramPlan(
        sample=AGES, axes=AXIS, weights=WEIGHTS, statistics=["sum"], max_items=1024, max_bins=16
    )
    result = plan(sample=AGES, weights=WEIGHTS)
    plan.accumulate(histogram=result, sample=AGES, weights=WEIGHTS)
    counts, statistics = result
    assert isinstance(result, histocl.Histogram)
    assert counts.tolist() == result.counts.tolist() == [2 * each for each in COUNTS]
    assert statistics["sum"][1] == result.statistics["sum"][1] == 20
    assert (plan.max_items, plan.max_bins) == (1024, 16)
    assert "count.strategy=" in plan.policy

    bins = histocl.DigitizePlan(sample=AGES, axes=AXIS, max_items=8, max_bins=16, policy="")
    bins.rebind(axes=histocl.regular(2, 0, 100))
    assert bins(sample=AGES).tolist() == [0, 0, 1, 0, 0, 0, -1, 0]


def test_pyopencl_and_dask():
    queue = cl.CommandQueue(cl.Context([cl.get_platforms()[0].get_devices()[0]]))
    counts, _ = histocl.histogram(pyopencl.array.to_device(queue, AGES), 10, (0, 99))
    assert counts.get().tolist() == COUNTS
    lazy, _ = histocl.dask.histogram(
        a=da.from_array(AGES, 3), bins=10, range=(0, 99), density=False, weights=None
    )
    assert lazy.compute(scheduler="synchronous").tolist() == COUNTS


def test_devices_and_errors():
    assert histocl.use_device(choice=None) in histocl.devices()
    assert issubclass(histocl.Error, RuntimeError)
    assert isinstance(histocl.__version__, str)
    with pytest.raises(ValueError):
        histocl.regular(0, 0, 1)
