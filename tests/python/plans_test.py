from concurrent.futures import ThreadPoolExecutor

import histocl
import numpy as np
import pytest
from histocl._devices import default_device
from support import assert_same, normal, whole_numbers

AXIS = histocl.regular(16, -2, 2)
X, Y = normal(2, 1024)


def bins_of(samples, axis=AXIS):
    bins = np.digitize(samples, axis.edges()) - 1
    return np.where(bins < axis.bins, bins, -1)


def counts_of(samples, axis=AXIS):
    return np.bincount(bins_of(samples, axis) + 1, minlength=axis.bins + 1)[1:]


def groups_of(samples):
    offsets = np.append(0, np.cumsum(counts_of(samples)))
    items = np.argsort(bins_of(samples), kind="stable")[len(samples) - offsets[-1] :]
    return offsets.astype(np.uint32), items.astype(np.uint32)


@pytest.mark.parametrize("samples", [X, X[:700:2], X[:0]])
def test_grouping(samples):
    assert_same(histocl.group(samples, AXIS), groups_of(samples))
    assert_same(histocl.GroupingPlan(Y, AXIS)(samples), groups_of(samples))


def test_grouping_in_any_order_with_signed_items():
    offsets, items = groups_of(X)
    options = {"order": "any", "item_dtype": np.int32}
    for got in histocl.group(X, AXIS, **options), histocl.GroupingPlan(Y, AXIS, **options)(X):
        ascending = [np.sort(each) for each in np.split(got.items, offsets[1:-1])]
        assert_same((got.offsets, np.concatenate(ascending)), (offsets, items.astype(np.int32)))
    with pytest.raises(ValueError, match="order"):
        histocl.group(X, AXIS, order="quick")
    with pytest.raises(ValueError, match="item_type"):
        histocl.group(X, AXIS, item_dtype=np.float32)


@pytest.mark.parametrize("samples", [X, X[:0], np.ma.masked_greater(X, 1)])
def test_grouping_moves_arrays(samples):
    size = len(samples)
    structs = np.rec.fromarrays([np.arange(size, dtype=">i2"), Y[:size].astype("S5")]).view(
        np.ndarray
    )
    moving = [np.asfortranarray(normal(1024, 3))[:size], structs]
    plan = histocl.GroupingPlan(samples, AXIS, moving=moving)
    for got in histocl.group(samples, AXIS, moving=moving), plan(samples, moving=moving):
        assert_same(got[:2], groups_of(np.ma.filled(samples, 9)))
        for moved, given in zip(got.moved, moving, strict=True):
            assert moved.dtype == given.dtype
            assert np.array_equal(moved, given[got.items])


def test_arrays_that_cannot_move_are_refused():
    with pytest.raises(TypeError, match="list of arrays"):
        histocl.group(X, AXIS, moving=Y)
    with pytest.raises(ValueError, match="1024 rows"):
        histocl.group(X, AXIS, moving=[Y[1:]])
    for array in Y.astype(object), np.ma.masked_less(Y, 0):
        with pytest.raises(TypeError, match="no objects and no masked"):
            histocl.group(X, AXIS, moving=[array])


def test_bins_of_several_axes_are_numbered_in_c_order():
    axes = [histocl.regular(3, -1, 1), histocl.variable([-1, 0, 2], outside="flow")]
    first, second = bins_of(X, axes[0]), np.digitize(Y, axes[1].edges())
    expected = np.where(first < 0, -1, first * 4 + second).astype(np.int32)
    assert_same(histocl.DigitizePlan([Y, X], axes)([X, Y]), expected)


def test_calls_and_rebinding_compile_nothing():
    plan = histocl.HistogramPlan(X, AXIS)
    built = default_device()[1].programs_built
    assert_same(plan(Y[:500]).counts, counts_of(Y[:500]))
    plan.rebind(narrow := histocl.regular(5, 0, 1))
    assert_same(plan(X).counts, counts_of(X, narrow))
    assert default_device()[1].programs_built == built


def test_accumulating_statistics():
    weights = whole_numbers(1024).astype(np.int64)
    plan = histocl.HistogramPlan(X, AXIS, weights, statistics=["variance", "sum"])
    result = plan(X[:600], weights[:600])
    plan.accumulate(result, X[600:], weights[600:])
    in_bins = [weights[bins_of(X) == bin] for bin in range(AXIS.bins)]
    assert_same(result.counts, counts_of(X))
    assert result.statistics.keys() == {"sum", "mean", "variance"}
    for name, reduce in [("sum", np.sum), ("mean", np.mean), ("variance", np.var)]:
        assert_same(result.statistics[name], np.array([reduce(each) for each in in_bins]), 1e-12)
    with pytest.raises(OverflowError):
        plan(X, np.full(1024, 2**62))


def test_results_add_up():
    weights = whole_numbers(1024).astype(np.int64)
    plan = histocl.HistogramPlan(X, AXIS, weights, statistics=["variance", "sum", "minimum"])
    # The first leaves some bins empty.
    parts = [plan(X[:5], weights[:5]), plan(X[5:], weights[5:])]
    whole = plan(X, weights)
    for total in [parts[0] + parts[1], parts[1] + parts[0], sum(parts)]:
        assert_same(total.counts, whole.counts)
        for name, values in whole.statistics.items():
            assert_same(total.statistics[name], values, 1e-12)
    assert parts[0].counts.sum() <= 5

    large = plan(X[:1], np.array([2**62]))
    groups = histocl.group(X, AXIS)
    for call, error in [
        (lambda: large + large, OverflowError),
        (lambda: whole + histocl.Histogram(whole.counts, {}), ValueError),
        (lambda: 2 * whole, TypeError),
        (lambda: groups + groups, TypeError),
    ]:
        with pytest.raises(error):
            call()


def test_a_plan_takes_host_samples_in_chunks():
    many = np.resize(Y[:1001], 9_000_000)
    assert many.nbytes > 64 << 20
    assert_same(histocl.HistogramPlan(many, AXIS)(many).counts, counts_of(many))
    assert_same(histocl.DigitizePlan(many, AXIS)(many), bins_of(many).astype(np.int32))
    with pytest.raises(ValueError, match="max_items"):
        histocl.HistogramPlan(X, AXIS)(normal(1025))


def test_threads_share_a_plan():
    plan = histocl.HistogramPlan(X, AXIS)
    batches = [normal(1000, seed=seed) for seed in range(200)]
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(plan, batches))
    assert_same([result.counts for result in results], [counts_of(each) for each in batches])


def test_what_a_plan_refuses():
    plan = histocl.HistogramPlan(X[:10], AXIS, max_items=1024)
    assert (plan.max_items, plan.max_bins) == (1024, 16)
    assert "count.strategy=" in plan.policy
    short = histocl.Histogram(np.zeros(3, np.int64), {})
    for call, message in [
        (lambda: plan(normal(1025)), "max_items"),
        (lambda: plan(X.astype(np.float32)), "float32"),
        (lambda: plan(X, Y), "weight"),
        (lambda: plan.rebind(histocl.regular(17, 0, 1)), "max_bins"),
        (lambda: plan.accumulate(short, X), r"shape \(16,\)"),
        (lambda: histocl.HistogramPlan(X, AXIS, max_items=0), "max_items"),
        (lambda: histocl.HistogramPlan(X, AXIS, policy="count.colour=red"), "colour"),
        (lambda: histocl.HistogramPlan(X, AXIS, Y, statistics=["mode"]), "mode"),
        (lambda: histocl.HistogramPlan([X, Y], AXIS), "ax"),
    ]:
        with pytest.raises(ValueError, match=message):
            call()
    assert_same(plan(X).counts, counts_of(X))


def test_code_that_does_not_compile():
    with pytest.raises(histocl.Error, match="undeclared_name"):
        histocl.DigitizePlan(X, histocl.custom(4, "undeclared_name"))
