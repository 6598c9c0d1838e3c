"""Warming plans up, timing their kernels, and what a plan says of data that it can't take."""

import histocl
import numpy as np
import pandas as pd
import pyopencl as cl
import pyopencl.array
import pytest
from support import normal

AXIS = histocl.regular(16, -4, 4)
X = normal(1000)
PLANS = [histocl.HistogramPlan, histocl.GroupingPlan, histocl.DigitizePlan]


def assert_adds_up(profile):
    ends = [stage.start + stage.duration for stage in profile.stages]
    assert all(stage.name and stage.duration >= 0 for stage in profile.stages)
    assert profile.stages[0].start == 0
    assert ends == sorted(ends)
    assert 0 < profile.device_time == pytest.approx(ends[-1])


@pytest.mark.parametrize("kind", PLANS)
def test_a_plan_for_numpy_arrays_is_warmed_up_and_timed(kind):
    plan = kind(X, AXIS)
    expected = plan(X)[0]
    plan.set_profiling(True)
    with pytest.raises(ValueError, match=r"after set_profiling\(True\)"):
        plan.last_profile()
    # That there is a profile afterwards shows that it ran the plan.
    plan.warm_up(X)
    assert_adds_up(plan.last_profile())
    assert np.array_equal(plan(X)[0], expected)
    assert_adds_up(plan.last_profile())

    plan.set_profiling(False)
    plan(X)
    with pytest.raises(ValueError, match="set_profiling"):
        plan.last_profile()


def test_warming_up_takes_what_a_call_takes():
    masked = np.ma.masked_less(X, 0)
    sums = histocl.HistogramPlan(X, AXIS, X)
    sums.warm_up(masked, X)
    assert sums(masked, X).counts.sum() == masked.count()
    grouping = histocl.GroupingPlan(X, AXIS, moving=[X])
    grouping.warm_up(X, moving=[X])
    _, items, (moved,) = grouping(X, moving=[X])
    assert np.array_equal(moved, X[items])
    with pytest.raises(ValueError, match="max_items is 1000"):
        sums.warm_up(np.tile(X, 2), np.tile(X, 2))


def test_the_last_stage_is_the_event_of_a_pyopencl_result(queue):
    timed = cl.CommandQueue(queue.context, properties=cl.command_queue_properties.PROFILING_ENABLE)
    samples = pyopencl.array.to_device(timed, X)
    plan = histocl.GroupingPlan(samples, AXIS)
    plan.warm_up(samples)
    plan.set_profiling(True)
    event = plan(samples).items.events[-1]
    profile = plan.last_profile()
    assert_adds_up(profile)
    assert profile.stages[-1].duration * 1e9 == pytest.approx(
        event.profile.end - event.profile.start
    )
    with pytest.raises(ValueError, match="PROFILING_ENABLE"):
        plan(samples.with_queue(queue))


def test_a_plan_that_compiles_again_goes_on_profiling():
    table = pd.DataFrame({"a": X, "b": X})
    plan = histocl.HistogramPlan(table, [AXIS, AXIS])
    plan.set_profiling(True)
    plan(table.astype({"a": np.int64}))
    assert_adds_up(plan.last_profile())


@pytest.mark.parametrize("kind", PLANS)
def test_a_plan_names_both_dtypes(kind):
    with pytest.raises(ValueError, match="samples.*(float32.*float64|float64.*float32)"):
        kind(X.astype(np.float32), AXIS)(X)
