"""Every public call, with each argument in turn replaced by values that it was not meant for.

The call may take such a value. If it doesn't, the error must be of a kind that the manual names,
and say nothing of the package's insides.
"""

import inspect
import re

import dask.array as da
import histocl
import histocl.dask
import numpy as np
import pyopencl.array
import pytest

pytestmark = pytest.mark.filterwarnings("ignore")

WRONG = [
    *(None, True, -1, 0, 2**63, 2**70, -(2**70), 10**400, 1.5, np.nan, 1j),
    *("text", "\ud800", b"bytes", object(), {}, [], [None], ["text"], [2**70, 10**400]),
]
INSIDES = re.compile(
    r"incompatible function arguments|histocl\._|_core|nanobind|std::|bad_cast|bad_alloc|vector::"
)

X = np.arange(4.0)
ROWS = np.stack([X, X], axis=1)
AXIS = histocl.regular(10, 0, 4)
GROUPS = histocl.Groups(np.array([0, 4], np.uint32), np.arange(4, dtype=np.uint32))
LAZY = da.from_array(X)

# The arguments of a good call, by name.
FUNCTIONS = {
    "bincount": {"x": np.arange(4), "weights": X},
    "binned_statistic": {"x": X, "values": X},
    "binned_statistic_2d": {"x": X, "y": X, "values": X},
    "binned_statistic_dd": {"sample": ROWS, "values": X},
    "category": {"values": [1, 2]},
    "count_boxes": {"lows": X, "highs": X, "axes": AXIS},
    "cumsum_groups": {"groups": GROUPS, "values": X},
    "custom": {"bins": 2, "code": "x"},
    "devices": {},
    "digitize": {"x": X, "bins": [1, 2]},
    "equal_frequency": {"a": X, "bins": 2},
    "group": {"sample": X, "axes": AXIS},
    "group_boxes": {"lows": X, "highs": X, "axes": AXIS},
    "histogram": {"a": X, "weights": X},
    "histogram2d": {"x": X, "y": X, "weights": X},
    "histogram_bin_edges": {"a": X},
    "histogramdd": {"sample": ROWS, "weights": X},
    "integer": {"lo": 0, "hi": 4},
    "logarithmic": {"bins": 2, "lo": 1, "hi": 4},
    "median": {"a": X},
    "quantile": {"a": X, "q": 0.5},
    "regular": {"bins": 2, "lo": 0, "hi": 4},
    "sort_groups": {"groups": GROUPS, "keys": X},
    "sparse_group": {"sample": X},
    "sparse_histogram": {"sample": X, "weights": X},
    "tile_histograms": {"image": ROWS, "tile_shape": (2, 2), "axis": AXIS},
    "top_bits": {"bins": 2},
    "unique_counts": {"x": X},
    "use_device": {},
    "variable": {"edges": [0, 1]},
    "DigitizePlan": {"sample": X, "axes": AXIS},
    "GroupingPlan": {"sample": X, "axes": AXIS},
    "HistogramPlan": {"sample": X, "axes": AXIS, "weights": X},
}
STEP_PLANS = {
    "BoxCountPlan": FUNCTIONS["count_boxes"],
    "BoxGroupingPlan": FUNCTIONS["group_boxes"] | {"max_entries": 9},
    "CumsumPlan": FUNCTIONS["cumsum_groups"],
    "QuantilePlan": FUNCTIONS["quantile"],
    "SortPlan": FUNCTIONS["sort_groups"],
    "SparsePlan": FUNCTIONS["sparse_group"],
    "TileHistogramPlan": FUNCTIONS["tile_histograms"],
}
FUNCTIONS |= STEP_PLANS
LAZY_FUNCTIONS = {
    "binned_statistic": {"x": LAZY, "values": LAZY, "range": (0, 4)},
    "binned_statistic_2d": {"x": LAZY, "y": LAZY, "values": LAZY, "range": [(0, 4)] * 2},
    "binned_statistic_dd": {"sample": [LAZY], "values": LAZY, "range": [(0, 4)]},
    "histogram": {"a": LAZY, "range": (0, 4)},
    "histogram2d": {"x": LAZY, "y": LAZY, "range": [(0, 4)] * 2},
    "histogramdd": {"sample": [LAZY], "range": [(0, 4)]},
}


def faults_of(function, good, kinds=()):
    """A line for each error that a user should not see."""
    parameters = inspect.signature(function).parameters.values()

    def call(arguments):
        first = [
            arguments.pop(each.name) for each in parameters if each.kind == each.POSITIONAL_ONLY
        ]
        function(*first, **arguments)

    call(dict(good))
    faults = []
    for name in [each.name for each in parameters if each.kind != each.VAR_KEYWORD]:
        for value in WRONG:
            try:
                call(good | {name: value})
            except Exception as error:
                is_named = isinstance(error, (TypeError, ValueError, OverflowError, *kinds))
                if not is_named or INSIDES.search(str(error)):
                    faults.append(f"{name}={value!r:.30}: {error!r:.150}")
    return faults


def has_arrays(arguments):
    return any(isinstance(each, np.ndarray) for each in arguments.values())


def test_no_public_name_is_left_out():
    classes = {name for name in histocl.__all__ if inspect.isclass(getattr(histocl, name))}
    plans = {name for name in classes if name.endswith("Plan")}
    assert FUNCTIONS.keys() == set(histocl.__all__) - classes | plans
    assert {*LAZY_FUNCTIONS, "fill"} == set(histocl.dask.__all__)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_functions(name):
    try:
        assert faults_of(getattr(histocl, name), FUNCTIONS[name]) == []
    finally:
        if name == "use_device":
            histocl.use_device()


@pytest.mark.parametrize("name", [name for name, good in FUNCTIONS.items() if has_arrays(good)])
def test_functions_of_pyopencl_arrays(name, queue):
    def moved(value):
        if isinstance(value, histocl.Groups):
            return histocl.Groups(*map(moved, value))
        return pyopencl.array.to_device(queue, value) if isinstance(value, np.ndarray) else value

    good = {key: moved(value) for key, value in FUNCTIONS[name].items()}
    assert faults_of(getattr(histocl, name), good) == []


@pytest.mark.parametrize("name", LAZY_FUNCTIONS)
def test_lazy_functions(name):
    assert faults_of(getattr(histocl.dask, name), LAZY_FUNCTIONS[name]) == []


@pytest.mark.parametrize("name", ["DigitizePlan", "GroupingPlan", "HistogramPlan"])
def test_methods_of_plans(name):
    plan = getattr(histocl, name)(**FUNCTIONS[name])
    data = {key: value for key, value in FUNCTIONS[name].items() if key != "axes"}
    calls = {"__call__": data, "warm_up": data, "rebind": {"axes": AXIS}}
    if name == "HistogramPlan":
        calls["accumulate"] = {"histogram": plan(**data), **data}
    calls["set_profiling"] = {"is_on": True}
    methods = {each for each, _ in inspect.getmembers(plan, inspect.ismethod) if each[0] != "_"}
    assert methods - calls.keys() == {"last_profile"}
    for method, good in calls.items():
        assert faults_of(getattr(plan, method), good) == [], method


@pytest.mark.parametrize("name", STEP_PLANS)
def test_methods_of_step_plans(name):
    plan = getattr(histocl, name)(**STEP_PLANS[name])
    data = {key: STEP_PLANS[name][key] for key in inspect.signature(plan).parameters}
    assert faults_of(plan.__call__, data) + faults_of(plan.warm_up, data) == []


def test_fixed_point_steps():
    good = FUNCTIONS["HistogramPlan"] | {"accumulation": "fixed_point", "step": 0.5}
    assert faults_of(histocl.HistogramPlan, good) == []


def test_histograms():
    h = histocl.Histogram(AXIS)

    def make(axis, statistics=(), accumulation="automatic"):
        histocl.Histogram(axis, statistics=statistics, accumulation=accumulation)

    def fill_lazily(histogram, x, weights=None, mask=None):
        histocl.dask.fill(histogram, x, weights=weights, mask=mask)

    def add_bare(counts, name, values):
        bare = histocl.Histogram(np.array(counts), {name: np.array(values)})
        return bare + bare

    calls = [
        (add_bare, {"counts": [1], "name": "sum", "values": [1.0]}),
        (make, {"axis": AXIS}),
        (lambda x, weights=None, mask=None: h.fill(x, weights=weights, mask=mask), {"x": X}),
        (fill_lazily, {"histogram": h, "x": LAZY}),
        (lambda other: h + other, {"other": h}),
        (lambda other: other + h, {"other": h}),
        (h.values, {}),
        (h.variances, {}),
        (lambda flow: h.counts(flow), {"flow": False}),
    ]
    assert [fault for call in calls for fault in faults_of(*call)] == []


def test_axes():
    assert faults_of(AXIS.edges, {}) == []
    assert faults_of(AXIS.__getitem__, {"index": 0}, [IndexError]) == []
    assert faults_of(lambda values: histocl.category(values), {"values": ["a"]}) == []
    good = {"kind": "integer", "arguments": (0, 4), "options": {"closed": False, "outside": "drop"}}
    assert faults_of(histocl.Axis, good) == []


def test_parts_of_arguments():
    def tiles(height):
        histocl.tile_histograms(ROWS, (height, 1), AXIS)

    def statistics(name):
        histocl.HistogramPlan(X, AXIS, X, statistics=[name])

    def lists(offsets, items):
        histocl.sort_groups((offsets, items), X)

    calls = [
        (tiles, {"height": 2}),
        (statistics, {"name": "sum"}),
        (lists, GROUPS._asdict()),
        (lambda edge: histocl.variable([-1, edge]), {"edge": 1}),
        (lambda end: histocl.histogram(X, range=(-1, end)), {"end": 1}),
    ]
    assert [fault for call in calls for fault in faults_of(*call)] == []


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: histocl.regular(2.5, 0, 1), "bins must be an integer, not float"),
        (lambda: histocl.regular(2**70, 0, 1), f"bins ({2**70}) must be from 1 to {2**28}"),
        (lambda: histocl.custom(2, None), "code must be a string, not None"),
        (lambda: histocl.group(X, AXIS, order=1), "order must be a string, not int"),
        (lambda: histocl.DigitizePlan(X, AXIS, max_items=-1), "max_items (-1) must be from 1 to"),
        (lambda: histocl.HistogramPlan(X, AXIS, X)(X), "with weights, not for samples without"),
        (lambda: histocl.GroupingPlan(X, AXIS)(X, moving=[X]), "moving list of length 0, not"),
        (
            lambda: histocl.DigitizePlan(ROWS, [AXIS] * 2)([X, X]),
            "2 coordinates in separate arrays",
        ),
        (lambda: histocl.Histogram(histocl.integer(0, 2, name="n")).fill({"m": X}), "named ['n']"),
        (lambda: histocl.dask.histogramdd([]), "at least 1 coordinate"),
    ],
)
def test_a_message_names_the_argument(call, message):
    with pytest.raises((TypeError, ValueError), match=re.escape(message)):
        call()
