"""The plans of boxes, tiles, work within bins, quantiles and sparse keys."""

import histocl
import numpy as np
import pyopencl as cl
import pyopencl.array
import pytest
from support import assert_same, got, lists_of, normal, whole_numbers

CELLS = [histocl.integer(0, 9), histocl.integer(0, 12)]


def boxes(put, size):
    lows = whole_numbers(size, 2).astype(np.int64) // 8
    return put(lows), put(lows + whole_numbers(size, 2, seed=2).astype(np.int64) // 4)


def grouped(put, size, bins=12):
    return histocl.group(put(normal(size)), histocl.regular(bins, -2, 2)), put(whole_numbers(size))


def test_boxes(put):
    options = {"half_open": True, "max_items": 300}
    count = histocl.BoxCountPlan(*boxes(put, 1), CELLS, **options)
    group = histocl.BoxGroupingPlan(*boxes(put, 1), CELLS, max_entries=2000, **options)
    for plan in (count, group):
        plan.warm_up(*boxes(put, 50))
    counts = got(histocl.count_boxes(*boxes(put, 50), CELLS, half_open=True))
    assert_same(got(count(*boxes(put, 50))), counts)
    offsets, items, needed = group(*boxes(put, 50))
    group.check()
    assert got(needed).tolist() == [counts.sum()]
    expected = histocl.group_boxes(*boxes(put, 50), CELLS, half_open=True)
    assert lists_of(offsets, items) == lists_of(*expected)
    entries = got(count(*boxes(put, 300))).sum()
    with pytest.raises(OverflowError, match=f"need {entries} entries, but .* max_entries is 2000"):
        group(*boxes(put, 300))
        group.check()


def test_tiles(put):
    first, second = (whole_numbers(20, 30, 3, seed=seed).astype(np.uint8) for seed in (1, 2))
    axis = histocl.regular(16, 0, 256)
    plan = histocl.TileHistogramPlan(put(first), (8, 16), axis)
    plan.warm_up(put(first))
    assert_same(got(plan(put(second))), histocl.tile_histograms(second, (8, 16), axis))


def test_order_and_sums_within_bins(put):
    room = {"max_items": 500, "max_bins": 12}
    sort = histocl.SortPlan(*grouped(put, 100, 10), descending=True, **room)
    cumsum = histocl.CumsumPlan(*grouped(put, 100, 10), exclusive=True, **room)
    groups, values = grouped(put, 500)
    for plan in (sort, cumsum):
        plan.warm_up(groups, values)
    expected = histocl.sort_groups(groups, values, descending=True)
    assert lists_of(*sort(groups, values)) == lists_of(*expected)
    sums = histocl.cumsum_groups(groups, values, exclusive=True)
    assert lists_of(groups.offsets, cumsum(groups, values)) == lists_of(groups.offsets, sums)
    backwards = histocl.Groups(put(got(groups.offsets)[::-1].copy()), groups.items)
    for plan in (sort, cumsum):
        plan.check()
        with pytest.raises(ValueError, match="groups: the segment offsets decrease"):
            plan(backwards, values)
            plan.check()


@pytest.mark.parametrize(("q", "axis"), [(0.3, None), ([0.9, 0.5], 1), ([0.9, 0.5], (0, 2))])
def test_quantiles(put, q, axis):
    plan = histocl.QuantilePlan(put(normal(3, 50, 4)), q, axis)
    samples = normal(3, 40, 4, seed=1)
    samples[1, 5] = np.nan
    plan.warm_up(put(samples))
    found = plan(put(samples))
    found = found if isinstance(found, np.generic | np.ndarray) else found.get()[()]
    assert_same(found, np.nanquantile(samples, q, axis), 1e-15)


def test_a_plan_takes_one_row_or_a_fuller_grouping():
    assert histocl.QuantilePlan(normal(3, 2), 0.5, axis=1)([[1.0, 2]]).tolist() == [1.5]
    keys, axis = np.array([3.0, 9, 1]), histocl.regular(12, 0, 4)
    plan = histocl.SortPlan(histocl.group(keys, axis), keys)
    assert plan(histocl.group(np.ones(3), axis), keys).items.tolist() == [2, 0, 1]


def test_sparse_keys(put):
    samples = whole_numbers(500)
    plan = histocl.SparsePlan(put(samples), max_keys=200, with_bins=True)
    plan.warm_up(put(samples))
    keys, counts, size, bins = map(got, plan(put(samples[:300])))
    expected = np.unique_all(samples[:300])
    assert_same(keys[: size[0]], expected.values)
    assert counts[: size[0]].tolist() == expected.counts.tolist()
    assert bins.tolist() == expected.inverse_indices.tolist()
    with pytest.raises(OverflowError, match="more keys than the plan's max_keys, which is 200"):
        plan(put(normal(500)))
        plan.check()
    plan(put(samples))
    plan.check()


def test_sparse_bins(put):
    points, axes = put(normal(200, 2)), [histocl.regular(10**6, -1, 1)] * 2
    keys, _, size, bins = histocl.SparsePlan(points, axes)(points)
    assert_same(got(keys)[: got(size)[0]], got(histocl.sparse_histogram(points, axes).keys))
    assert bins is None


def test_masked_values_come_and_go():
    samples = whole_numbers(100)
    masked = np.ma.masked_greater(samples, 40)
    median = histocl.QuantilePlan(samples[:10], 0.5, max_items=100)
    sparse = histocl.SparsePlan(masked, with_bins=True)
    for each in (masked, samples, masked):
        assert median(each) == np.ma.median(each)
        keys, _, _, bins = sparse(each)
        assert np.where(bins < 0, 1000, keys[bins]).tolist() == np.ma.filled(each, 1000).tolist()


def test_calls_on_a_queue_do_not_wait(queue):
    def put(values):
        return pyopencl.array.to_device(queue, values)

    groups, values = grouped(put, 500)
    calls = [
        (histocl.SortPlan(groups, values), groups, values),
        (histocl.CumsumPlan(groups, values), groups, values),
        (histocl.QuantilePlan(values, 0.3), values),
        (histocl.SparsePlan(values, with_bins=True), values),
        (
            histocl.BoxGroupingPlan(values, values, CELLS[0], max_entries=500),
            values,
            values,
        ),
    ]
    gate = cl.UserEvent(queue.context)
    values.add_event(cl.enqueue_marker(queue, wait_for=[gate]))
    try:
        results = [plan(*arguments) for plan, *arguments in calls]
        assert results[2].events[-1].command_execution_status > 0
    finally:
        gate.set_status(cl.command_execution_status.COMPLETE)
    assert results[2].get() == pytest.approx(np.quantile(values.get(), 0.3))


def test_policy_profile_and_refusals(queue):
    samples = normal(100)
    plan = histocl.QuantilePlan(samples, 0.5, policy="quantile.digit_bits=5")
    assert "quantile.digit_bits=5" in plan.policy
    plan.set_profiling(True)
    plan(samples)
    assert plan.last_profile().device_time > 0
    with pytest.raises(ValueError, match="101 items.*max_items is 100"):
        plan(normal(101))
    with pytest.raises(ValueError, match="float64.*float32"):
        plan(samples.astype(np.float32))
    with pytest.raises(TypeError, match="made for NumPy arrays"):
        plan(pyopencl.array.to_device(queue, samples))
    with pytest.raises(ValueError, match="from 0 to 1"):
        histocl.QuantilePlan(samples, 2)
