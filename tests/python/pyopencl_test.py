import faulthandler

import histocl
import numpy as np
import pyopencl as cl
import pyopencl.array
import pytest
from histocl._points import place_of
from support import assert_same, normal, whole_numbers

X, Y = normal(2, 1000)
AXIS = histocl.regular(16, -2, 2)


@pytest.fixture
def send(queue):
    return lambda values: pyopencl.array.to_device(queue, values)


def assert_as_numpy(send, name, *arrays, select=lambda array: array, **options):
    """The first result must be on the device, and the edges on the host."""
    expected = getattr(np, name)(*map(select, arrays), **options)
    if "weights" in options:
        options["weights"] = send(options["weights"])
    actual = getattr(histocl, name)(*(select(send(each)) for each in arrays), **options)
    is_tuple = isinstance(actual, tuple)
    assert_same((actual[0].get(), *actual[1:]) if is_tuple else actual.get(), expected)


@pytest.mark.parametrize(
    "select",
    [
        lambda rows: rows,
        lambda rows: rows.T,
        lambda rows: rows[7:],
        lambda rows: rows[3:, 2],
        lambda rows: rows[::-1, 2],
        lambda rows: rows[5:40:2, 1:7],
        lambda rows: rows[:0],
    ],
)
def test_offsets_and_strides(send, select):
    assert_as_numpy(send, "histogram", X.reshape(100, 10), select=select, range=(-1, 1))


def test_numpys_functions(send):
    assert_as_numpy(send, "histogram", X, density=True)
    assert_as_numpy(send, "histogram", X, bins="sturges")
    assert_as_numpy(send, "histogram", X, weights=whole_numbers(1000))
    assert_as_numpy(send, "histogram2d", X, Y, bins=(3, 5))
    assert_as_numpy(send, "bincount", np.arange(1000) % 13)
    assert_as_numpy(send, "digitize", X[:0], bins=[0.0])
    assert_as_numpy(send, "digitize", X.reshape(10, 100), select=lambda a: a.T, bins=[1, 0, -1])


def test_binned_statistic(send):
    actual = histocl.binned_statistic(send(X), send(Y), "median")
    expected = histocl.binned_statistic(X, Y, "median")
    assert_same((actual.statistic.get(), actual.bin_edges, actual.binnumber.get()), expected)


def test_a_view_is_not_a_copy(send):
    array = send(X)
    assert place_of(array).flatten(array[5::3]).base_data is array.base_data


def counted_twice(samples):
    plan = histocl.HistogramPlan(samples, AXIS)
    result = plan(samples)
    plan.accumulate(result, samples)
    return result.counts


@pytest.mark.parametrize(
    "call",
    [
        lambda samples: histocl.histogram(samples, range=(-1, 1))[0],
        lambda samples: histocl.histogram(samples[::-1], range=(-1, 1))[0],
        lambda samples: histocl.histogram2d(samples, samples, (3, 5), [(0, 1), (0, 2)])[0],
        lambda samples: histocl.digitize(samples, [-1.0, 0.0, 1.0]),
        lambda samples: histocl.group(samples, AXIS).offsets,
        counted_twice,
    ],
)
def test_calls_wait_for_events_without_blocking(queue, send, call):
    expected = call(X)
    other_queue = cl.CommandQueue(queue.context)
    samples, source = send(np.zeros_like(X)), send(X)
    gate = cl.UserEvent(queue.context)
    samples.add_event(cl.enqueue_copy(other_queue, samples.data, source.data, wait_for=[gate]))
    # A call that blocked would never let the gate open.
    faulthandler.dump_traceback_later(120, exit=True)
    try:
        result = call(samples)
        assert result.queue == queue
        assert result.events[-1].command_execution_status != cl.command_execution_status.COMPLETE
        # Read on a third queue, where only the result's events keep the order.
        read, done = result.get_async(cl.CommandQueue(queue.context))
    finally:
        gate.set_status(cl.command_execution_status.COMPLETE)
        faulthandler.cancel_dump_traceback_later()
    done.wait()
    assert_same(read, expected)


def test_queues_of_one_context_share_a_runtime(queue, send):
    array = send(X)
    runtime = place_of(array).runtime
    assert place_of(array.with_queue(cl.CommandQueue(queue.context))).runtime is runtime
    assert place_of(X).runtime is not runtime


def test_what_is_refused(queue, send):
    other_context = cl.Context([queue.device])
    stranger = pyopencl.array.to_device(cl.CommandQueue(other_context), Y)
    for call, error, message in [
        (lambda: histocl.histogram(send(X), weights=Y), TypeError, "all be PyOpenCL's"),
        (lambda: histocl.histogram2d(send(X), stranger), ValueError, "one context"),
        (lambda: histocl.histogram(send(X).with_queue(None)), ValueError, "no queue"),
        (lambda: histocl.HistogramPlan(send(X), AXIS)(X), TypeError, "made for PyOpenCL"),
        (lambda: histocl.HistogramPlan(send(X), AXIS)(stranger), ValueError, "context"),
    ]:
        with pytest.raises(error, match=message):
            call()


def test_values_that_could_be_misread(send):
    flags = send(np.array([0, 255, 255, 2], np.uint8).view(bool))
    assert histocl.bincount(flags).get().tolist() == [1, 3]
    with pytest.raises(OverflowError):
        histocl.histogram(send(np.zeros(2)), 1, weights=send(np.full(2, 2 * 10**9, np.int32)))
    result = histocl.HistogramPlan(send(X), AXIS)(send(X))
    assert_same((result + result).counts.get(), 2 * result.counts.get())


def test_grouping_moves_device_arrays(send):
    rows = normal(1000, 4)
    got = histocl.group(send(X), AXIS, moving=[send(rows), send(rows)[:, 1:]])
    items = histocl.group(X, AXIS).items
    assert_same(got.moved[0].get()[: len(items)], rows[items])
    assert_same(got.moved[1].get()[: len(items)], rows[items, 1:])
