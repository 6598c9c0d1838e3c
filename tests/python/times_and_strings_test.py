"""Samples that are not numbers, against NumPy and pandas."""

import datetime
import pickle

import histocl
import numpy as np
import pandas as pd
import pytest
from support import assert_same, normal

START = np.datetime64("2024-01-01")
SECONDS = np.random.default_rng(0).integers(-(10**6), 33 * 10**6, 600).astype("m8[s]")
DATES = START + SECONDS
MONTHS = np.arange("2024-01", "2025-02", dtype="M8[M]")
NAMES = np.random.default_rng(0).choice(["e", "mu", "tau"], 600).tolist()


@pytest.mark.parametrize("unit", ["D", "s", "ns"])
def test_dates_between_edges(unit):
    on_edges = [MONTHS.astype(f"M8[{unit}]") + np.timedelta64(step, unit) for step in (-1, 0, 1)]
    dates = np.concatenate([DATES.astype(f"M8[{unit}]"), *on_edges])
    for edges in (MONTHS, MONTHS.astype("M8[ms]")):
        assert_same(histocl.histogram(dates, edges), np.histogram(dates, edges))


@pytest.mark.parametrize("times", [DATES, SECONDS, DATES.astype("M8[ns]"), DATES.astype("M8[D]")])
def test_equal_bins_over_the_range_without_nat(times):
    counts, edges = histocl.histogram(np.append(times, times.dtype.type("NaT", "D")), 13)
    assert (edges[0], edges[-1]) == (times.min(), times.max())
    assert np.ptp(np.diff(edges).astype(np.int64)) <= 1
    assert_same(counts, np.histogram(times, edges)[0])


def test_a_range_in_days_has_bins_of_hours():
    _, edges = histocl.histogram(
        DATES, 12, (datetime.date(2024, 1, 1), START + np.timedelta64(1, "D"))
    )
    assert_same(edges, np.arange("2024-01-01T00", "2024-01-02T01", 2, dtype="M8[h]"))
    assert histocl.histogram(DATES[:1], 10)[0].sum() == 1


def test_time_zones_as_pandas():
    dates = pd.Series(DATES).dt.tz_localize("UTC").dt.tz_convert("Asia/Tokyo")
    edges = pd.date_range("2024-01-01", periods=13, freq="MS", tz="Europe/Paris")
    expected = (
        pd.cut(dates, edges.tz_convert("Asia/Tokyo"), right=False).value_counts(sort=False).tolist()
    )
    assert histocl.histogram(dates, edges)[0].tolist() == expected
    assert histocl.Histogram(histocl.variable(edges)).fill(dates).counts.tolist() == expected


def test_dates_beside_numbers():
    table = pd.DataFrame({"when": DATES, "x": normal(600)})
    inside = table[(table.when >= MONTHS[0]) & (table.when < MONTHS[-1])]
    months = inside.groupby(inside.when.dt.month).x
    counts, _ = histocl.histogramdd(table, [MONTHS, 1])
    assert counts.ravel().tolist() == months.size().tolist()
    means = histocl.binned_statistic(table.when, table.x, "mean", MONTHS).statistic
    assert_same(means, months.mean().to_numpy(), 1e-12)


def test_an_axis_of_times():
    axis = histocl.regular(12, datetime.timedelta(0), pd.Timedelta(days=360), outside="flow")
    assert pickle.loads(pickle.dumps(axis)) == axis
    expected = np.searchsorted(axis.edges(), SECONDS, "right")
    durations = np.append(SECONDS, np.timedelta64("NaT", "s"))
    assert histocl.DigitizePlan(durations, axis)(durations).tolist() == [*expected, -1]
    assert histocl.Histogram(axis).fill(durations).counts.tolist() == np.bincount(expected).tolist()
    single = histocl.Histogram(axis).fill(pd.Timedelta(days=31)).fill([datetime.timedelta(59)])
    assert single.values()[1] == 2


@pytest.mark.parametrize(
    "make",
    [
        list,
        lambda names: np.array(names, object),
        lambda names: np.ma.masked_equal([each or "" for each in names], ""),
        pd.Categorical,
        lambda names: pd.Series(names, dtype="string"),
        lambda names: pd.Series(names, dtype=pd.CategoricalDtype(["x", "tau", "mu", "e"])),
    ],
)
def test_strings_as_pandas(make):
    axis = histocl.category(["tau", "e"], outside="flow")
    expected = pd.Series(NAMES).value_counts()[["tau", "e", "mu"]].tolist()
    assert histocl.Histogram(axis).fill(make([*NAMES, None])).counts.tolist() == expected


def test_a_table_of_categories_as_pandas():
    table = pd.DataFrame({"name": NAMES, "id": [2**60 + 1, 2**60, None] * 200}, dtype=object)
    table = table.astype("category")
    table["id"] = table.id.cat.set_categories(table.id.cat.categories.astype(np.int64))
    axes = [histocl.category(table[each].cat.categories, name=each) for each in table]
    expected = pd.crosstab(table.name, table.id).to_numpy()
    assert histocl.Histogram(*axes).fill(table).counts.tolist() == expected.tolist()
    assert_same(histocl.HistogramPlan(table, axes)(table).counts, expected)
    offsets, items = histocl.group(table.name, axes[0])
    assert items[: offsets[1]].tolist() == table.index[table.name == "e"].tolist()


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: histocl.histogram(DATES, [0, 1]), TypeError, "all dates or all durations"),
        (lambda: histocl.histogram(SECONDS, MONTHS), TypeError, "samples of that kind"),
        (lambda: histocl.histogram([1.0], MONTHS), TypeError, "samples of that kind"),
        (lambda: histocl.histogram(DATES, 2.5), TypeError, "integer"),
        (lambda: histocl.histogram(DATES, "auto"), TypeError, "number or edges"),
        (lambda: histocl.histogram(DATES, MONTHS[::-1]), ValueError, "decrease"),
        (
            lambda: histocl.histogram(np.array(["9999"], "M8[D]"), MONTHS.astype("M8[ns]")),
            ValueError,
            "beyond",
        ),
        (lambda: histocl.regular(2, START, np.datetime64("NaT", "D")), ValueError, "NaT"),
        (lambda: histocl.regular(2, START, START), ValueError, "a later one"),
        (lambda: histocl.category(["a", 1]), TypeError, "all integers or all strings"),
        (lambda: histocl.category(["a", "a"]), ValueError, "distinct"),
        (lambda: histocl.group([1, 2], histocl.category(["a"])), TypeError, "takes strings"),
    ],
)
def test_what_is_refused(call, error, message):
    with pytest.raises(error, match=message):
        call()
