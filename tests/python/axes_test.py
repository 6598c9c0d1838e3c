import itertools
import pickle

import histocl
import numpy as np
import pytest


def test_edges_depend_on_the_sample_type():
    axis = histocl.regular(7, 0, 12, outside="flow")
    assert (axis.bins, axis.extent) == (7, 9)
    assert axis.edges(np.int32).tolist() == [0, 2, 4, 6, 7, 9, 11, 12]
    assert axis.edges().tolist() == [12 * k / 7 for k in range(8)]


def test_numbers_arrive_exactly():
    assert histocl.regular(1, np.float32(0.5), np.float16(1.5)).edges().tolist() == [0.5, 1.5]
    edges = [-0.5, np.int64(2**60 + 1), np.uint64(2**64 - 1)]
    assert histocl.variable(edges).edges().tolist() == [-0.5, 2**60 + 1, 2**64 - 1]
    assert histocl.integer(2**63, 2**63 + 1).edges(np.uint64).tolist() == [2**63, 2**63 + 1]


@pytest.mark.parametrize(
    "text",
    [
        "histocl.regular(4, 0, 0.5, closed=True, outside='clamp')",
        "histocl.logarithmic(2, 1.0, 100.0, closed=False, outside='drop')",
        "histocl.top_bits(4, None, outside='flow')",
        "histocl.custom(3, 'x * 2', outside='drop')",
        "histocl.category(['a', 'b'], outside='flow', name='x', label='y')",
    ],
)
def test_an_axis_prints_and_pickles_as_it_was_made(text):
    assert repr(pickle.loads(pickle.dumps(eval(text)))) == text


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: histocl.regular(4, 5, 5), ValueError, r"lo \(5\) must be below hi \(5\)"),
        (lambda: histocl.regular(-1, 0, 1), ValueError, r"bins \(-1\)"),
        (lambda: histocl.regular(2.5, 0, 1), TypeError, "integer"),
        (lambda: histocl.regular(4, "0", 1), TypeError, "real number, not str"),
        (lambda: histocl.regular(4, 0, 1, outside="keep"), ValueError, "drop, flow, clamp, wrap"),
        (lambda: histocl.variable([1, 0]), ValueError, "edge 1"),
        (lambda: histocl.top_bits(4, -1), ValueError, "significant_bits"),
        (lambda: histocl.group([1.0], 10), TypeError, "must be an axis"),
    ],
)
def test_what_is_refused(make, error, message):
    with pytest.raises(error, match=message):
        make()


def test_axes_are_equal_by_value():
    day = np.datetime64("2024-01-01")
    makers = [
        lambda: histocl.regular(2, 0, 1),
        lambda: histocl.regular(2, 0, 1, closed=True),
        lambda: histocl.regular(2, 0, 1, name="x"),
        lambda: histocl.regular(2, 0, 1, name="x", label="y"),
        lambda: histocl.regular(2, np.timedelta64(0, "s"), np.timedelta64(1, "s")),
        lambda: histocl.variable([0, 1]),
        lambda: histocl.variable([day, day + np.timedelta64(1, "D")]),
        lambda: histocl.category([0, 1]),
        lambda: histocl.category(["0", "1"]),
    ]
    for first, second in itertools.product(makers, repeat=2):
        assert (first() == second()) is (first is second)
    assert len({make() for make in 2 * makers}) == len(makers)
    assert {histocl.variable(np.arange(3))} == {histocl.variable([0.0, 1.0, 2.0])}
