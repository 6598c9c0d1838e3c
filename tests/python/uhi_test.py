"""Scikit-HEP's own libraries take a Histogram."""

import json

import boost_histogram as bh
import hist
import histocl
import mplhep
import numpy as np
import pytest
import uhi.io
import uhi.io.json
import uproot
from matplotlib.figure import Figure
from support import assert_same, normal, whole_numbers
from uhi.typing.plottable import PlottableAxisGeneric, PlottableHistogram

X, Y = normal(2, 600)
W = whole_numbers(600)
AXIS = histocl.regular(10, -1, 1, outside="flow", name="x", label="x [m]")


def reference(storage):
    return hist.Hist(hist.axis.Regular(10, -1, 1, name="x", label="x [m]"), storage=storage)


@pytest.fixture(params=["filled", "planned"])
def weighted(request):
    if request.param == "filled":
        return histocl.Histogram(AXIS).fill(X, weights=W)
    return histocl.HistogramPlan(X, AXIS, W, statistics=["sum", "sum_of_squares"])(X, W)


def test_hist_and_boost_histogram(weighted):
    assert isinstance(weighted, PlottableHistogram)
    assert isinstance(weighted.axes[0], PlottableAxisGeneric)
    expected = reference("weight").fill(X, weight=W)
    for taken in (hist.Hist(weighted), bh.Histogram(weighted)):
        assert np.array_equal(taken.view(flow=True), expected.view(flow=True))
        assert_same(taken.axes[0].edges, expected.axes[0].edges)
    assert hist.Hist(weighted).axes["x"].label == "x [m]"


def test_mplhep(weighted):
    axes = Figure().subplots()
    (drawn,) = mplhep.histplot(weighted, ax=axes, flow="sum")
    values, edges, _ = drawn.stairs.get_data()
    assert_same(values, np.histogram(X.clip(-1, 1), 10, (-1, 1), weights=W)[0])
    assert_same(edges, AXIS.edges())
    assert axes.get_xlabel() == "x [m]"


def test_uproot(weighted, tmp_path):
    with uproot.recreate(tmp_path / "out.root") as file:
        file["h"] = weighted
    with uproot.open(tmp_path / "out.root") as file:
        expected = reference("weight").fill(X, weight=W)
        assert file["h"].values(flow=True).tolist() == expected.values(flow=True).tolist()
        assert file["h"].variances(flow=True).tolist() == expected.variances(flow=True).tolist()
        assert_same(file["h"].axis().edges(), AXIS.edges(), 1e-15)


def test_two_axes_in_mplhep_and_uproot():
    edges = [-2.0, 0, 0.5, 2]
    filled = histocl.Histogram(histocl.regular(10, -1, 1), histocl.variable(edges)).fill(X, Y)
    expected, *_ = np.histogram2d(X, Y, [np.linspace(-1, 1, 11), edges])
    drawn = mplhep.hist2dplot(filled, ax=Figure().subplots(), cbar=False)
    assert drawn.pcolormesh.get_array().T.tolist() == expected.tolist()
    written = uproot.to_writable(filled)
    assert (written.values().tolist(), written.axis(1).edges().tolist()) == (
        expected.tolist(),
        edges,
    )


def test_hist_can_go_on_with_a_profile():
    filled = histocl.Histogram(AXIS, statistics=["variance"]).fill(X[:8], weights=Y[:8])
    taken = hist.Hist(filled).fill(X[8:], sample=Y[8:])
    expected = reference("mean").fill(X, sample=Y)
    back = histocl.Histogram._from_uhi_(expected._to_uhi_())
    for each in (taken, back):
        assert_same(np.array(each.values()), np.array(expected.values()), 1e-12)
        assert_same(each.variances(), expected.variances(), 1e-12)


def test_fixed_point_is_shown_in_the_weights_units():
    plan = histocl.HistogramPlan(X, AXIS, W, accumulation="fixed_point", step=0.25)
    assert_same(hist.Hist(plan(X, W)).values(), reference("double").fill(X, weight=W).values())
    assert plan(X, W).variances() is None


@pytest.mark.parametrize(
    ("axis", "expected"),
    [
        (histocl.regular(2, 0, 1, closed=True, outside="clamp"), [(0, 0.5), (0.5, 1)]),
        (histocl.regular(2, 0, 1, outside="wrap"), [(0, 0.5), (0.5, 1)]),
        (histocl.variable([0, 1, np.inf], outside="flow"), [(0, 1), (1, np.inf)]),
        (histocl.category([7, 3], name="id"), [7, 3]),
        (histocl.category(["e", "mu"], outside="flow"), ["e", "mu"]),
        (histocl.integer(3, 5), [(3, 4), (4, 5)]),
        (histocl.logarithmic(2, 1, 100), [(1, 10), (10, 100)]),
        (histocl.top_bits(2), [(0, 1), (1, 2)]),
    ],
)
def test_each_kind_of_axis_goes_through_json(axis, expected):
    made = histocl.Histogram(axis)
    made.counts[:] = np.arange(axis.extent)
    text = json.dumps(made._to_uhi_(), default=uhi.io.json.default)
    loaded = json.loads(text, object_hook=uhi.io.json.object_hook)
    for back in (hist.Hist(loaded), histocl.Histogram._from_uhi_(loaded)):
        assert list(axis) == list(back.axes[0]) == expected
        assert back.values(flow=True)[: axis.extent].tolist() == made.counts.tolist()
        assert back.axes[0].traits.circular == axis.traits.circular
    assert (back.axes[0].traits, back.counts.shape) == (axis.traits, made.counts.shape)


@pytest.mark.parametrize("prepare", [dict, uhi.io.to_sparse])
def test_reading_what_hist_wrote(prepare):
    given = hist.Hist(hist.axis.Regular(10, -1, 1, underflow=False), storage="weight")
    back = histocl.Histogram._from_uhi_(prepare(given.fill(X, weight=W)._to_uhi_()))
    assert back.values(flow=True).tolist() == [0, *given.values(flow=True)]
    assert (back + back).fill(X, weights=W).variances().tolist() == (3 * given.variances()).tolist()
