"""Boxes, work within bins, sparse keys, categories and tiles, on the host and on a queue."""

import pickle

import histocl
import numpy as np
import pytest
from support import assert_same, got, lists_of, normal, whole_numbers


@pytest.mark.parametrize("half_open", [False, True])
def test_boxes_are_in_every_bin_that_they_overlap(put, half_open):
    lows = whole_numbers(300, 2).astype(np.int64) // 8
    highs = lows + whole_numbers(300, 2, seed=2).astype(np.int64) // 4
    cells = np.indices((9, 12)).reshape(2, -1).T[:, None]
    overlaps = np.all((lows <= cells) & (cells <= highs - half_open), axis=2)
    assert overlaps.sum() > 2048
    arguments = (put(lows), put(highs), [histocl.integer(0, 9), histocl.integer(0, 12)])
    counts = histocl.count_boxes(*arguments, half_open=half_open)
    assert_same(got(counts), overlaps.sum(axis=1).reshape(9, 12))
    offsets, items = histocl.group_boxes(*arguments, half_open=half_open)
    assert lists_of(offsets, items) == [np.flatnonzero(each).tolist() for each in overlaps]


def test_order_and_sums_within_bins(put):
    keys = whole_numbers(500)
    keys[::50] = np.nan
    groups = histocl.group(put(normal(500)), histocl.regular(12, -2, 2))
    bins = [np.array(each, int) for each in lists_of(*groups)]
    for sign in (1, -1):
        ordered = histocl.sort_groups(groups, put(keys), descending=sign < 0)
        expected = [each[np.argsort(sign * keys[each], kind="stable")].tolist() for each in bins]
        assert lists_of(*ordered) == expected
    values = (whole_numbers(500) * 300).astype(np.int16)
    sums = histocl.cumsum_groups(groups, put(values))
    assert lists_of(groups.offsets, sums) == [np.cumsum(values[each]).tolist() for each in bins]
    sums = histocl.cumsum_groups(groups, put(values), exclusive=True)
    assert lists_of(groups.offsets, sums)[5] == [0, *np.cumsum(values[bins[5]])[:-1]]
    with pytest.raises(ValueError, match="groups: an index is outside"):
        histocl.sort_groups(groups, put(keys[:10]))


@pytest.mark.parametrize(
    "samples",
    [
        np.random.default_rng(0).integers(-(2**63), 2**63, 40000).repeat(2)[::-1].copy(),
        np.array([[np.nan, 1.5, -0.0], [0.0, -np.nan, -np.inf]]),
        np.array([True, False, True]),
        np.empty(0, np.int64),
    ],
)
def test_unique_counts(put, samples):
    assert_same(
        tuple(map(got, histocl.unique_counts(put(samples)))), np.unique(samples, return_counts=True)
    )


def test_a_grid_too_large_to_store(put):
    cells = whole_numbers(400, 3).astype(np.int64) // 40 * 10**5
    weights = whole_numbers(400)
    axes = [histocl.integer(0, 10**6)] * 3
    kept = np.flatnonzero((cells >= 0).all(axis=1))
    flat = np.ravel_multi_index(cells[kept].T, (10**6,) * 3)
    keys, places, counts = np.unique(flat, return_inverse=True, return_counts=True)
    found = histocl.sparse_histogram(put(cells), axes, put(weights))
    assert_same(tuple(map(got, found)), (keys, counts, np.bincount(places, weights[kept])))
    groups = histocl.sparse_group(put(cells), axes)
    assert lists_of(groups.offsets, groups.items) == [kept[flat == each].tolist() for each in keys]


def test_masked_samples_have_no_key():
    groups = histocl.sparse_group(np.ma.masked_equal([7, 0, 3, 7], 0))
    assert [each.tolist() for each in groups] == [[3, 7], [0, 1, 3], [2, 0, 3]]


def test_masked_values_within_bins():
    groups = histocl.group([1, 0, 1, 1, 0], histocl.integer(0, 2))
    values = np.ma.masked_equal([9, 9, 5, 2, 7.0], 9)
    assert histocl.sort_groups(groups, values).items.tolist() == [4, 1, 3, 2, 0]
    assert histocl.cumsum_groups(groups, values).tolist() == [None, 7, None, 5, 7]
    for dtype in (np.int64, "datetime64[s]"):
        keys = values.astype(np.int64).astype(dtype)
        assert histocl.sort_groups(groups, keys, descending=True).items.tolist() == [4, 1, 2, 3, 0]
    times = np.array(["NaT", "2024-03", "2024-02", "2024-01", "1960-01"], "datetime64[M]")
    assert histocl.sort_groups(groups, times).items.tolist() == [4, 1, 3, 2, 0]


def test_masked_boxes_and_pixels_are_in_no_bin():
    axis = histocl.integer(0, 3)
    lows, highs = np.ma.masked_equal([0, 1, 0], 1), np.ma.masked_equal([2, 1, 1], 2)
    assert histocl.count_boxes(lows, highs, axis).tolist() == [1, 1, 0]
    image = np.ma.masked_equal([[[0, 1], [1, 2], [2, 2]]], 1)
    counts = histocl.tile_histograms(image, (1, 2), axis)
    assert counts.tolist() == [[[[1, 0, 0], [0, 0, 1]], [[0, 0, 1], [0, 0, 1]]]]


def test_categories():
    axis = pickle.loads(pickle.dumps(histocl.category([2**63 - 1, -11, 13], outside="flow")))
    assert (axis.bins, axis.extent) == (3, 4)
    assert lists_of(*histocl.group([13, 2**63 - 1, 0, 13], axis)) == [[1], [], [0, 3], [2]]
    with pytest.raises(ValueError, match="13 is listed twice"):
        histocl.category([13, 13])


@pytest.mark.parametrize("channels", [(), (3,)])
def test_a_histogram_for_each_tile(put, channels):
    image = np.random.default_rng(0).integers(0, 16, (21, 30, *channels), np.uint8)
    counts = got(histocl.tile_histograms(put(image), (8, 7), histocl.integer(0, 16)))
    assert counts.shape == (3, 5, *channels, 16)
    for y, x in np.ndindex(3, 5):
        tile = image[8 * y : 8 * y + 8, 7 * x : 7 * x + 7]
        assert_same(counts[y, x], (tile[..., None] == np.arange(16)).sum(axis=(0, 1)))


def test_quantiles_stay_where_their_samples_are(put):
    samples = normal(6, 50)
    result = histocl.quantile(put(samples), [0.1, 0.5], axis=0)
    assert type(result) is type(put(samples))
    assert_same(got(result), np.quantile(samples, [0.1, 0.5], axis=0))
    assert got(histocl.median(put(samples))) == np.median(samples)
