"""Runs the library's three operations on points, by a plan that is given or else a kept one."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

import numpy as np
from numpy.typing import DTypeLike

from histocl import _core
from histocl._arguments import text
from histocl._masks import masked_like
from histocl._place import Place
from histocl._points import Points, Weighting
from histocl._types import Array, HostArray

# The shape and the dtype of each array of a histogram.
Forms: TypeAlias = dict[str, tuple[tuple[int, ...], str]]


def count(
    points: Points,
    axes: list[_core.Axis],
    plan: _core.HistogramPlan | None = None,
    into: dict[str, Array] | None = None,
) -> dict[str, Array]:
    """The "counts" and each statistic of the weights, added to those of `into` if it is given."""
    place = points.place
    points, _ = points.unmasked()
    data, inputs = points.dataset(packed=plan is not None)
    forms = forms_of(data, (*points.segments, *(axis.extent for axis in axes)))
    if into is None:
        results = {name: place.empty(*form) for name, form in forms.items()}
    else:
        require_fit(into, forms)
        results = {name: into[name] for name in forms}
    outputs = list(results.values())

    if place.is_host and plan is None and into is None:
        _core.stream_histogram(place.runtime, place.queue, data, axes, outputs)
        return results
    adds = into is not None
    enqueue = partial(_core.enqueue_histogram, plan, place.runtime, place.queue, data, axes)
    place.run(lambda views, after: enqueue(views, after, adds), inputs, outputs, updates=adds)
    return results


def forms_of(data: _core.Dataset, shape: tuple[int, ...]) -> Forms:
    forms = {name: (shape, dtype) for name, dtype in [("counts", "int64"), *data.statistic_types]}
    if data.unrounded_words > 0:
        forms["unrounded"] = ((*shape, data.unrounded_words), "uint32")
    return forms


def empty_results(
    shape: tuple[int, ...], weighting: Weighting | None = None, dtype: DTypeLike = np.float64
) -> dict[str, HostArray]:
    """What `count` gives for no points with floating weights of `dtype`. It opens no device."""
    nothing = _core.View.of_host(np.empty(0, dtype))
    options = (weighting or Weighting()).for_core()
    data = _core.Dataset.of([nothing], 1, nothing if weighting else None, options, [])
    sums = ("counts", "sum", "sum_of_squares", "unrounded")
    return {
        name: np.full(shape, 0 if name in sums else np.nan, dtype)
        for name, (shape, dtype) in forms_of(data, shape).items()
    }


def require_fit(results: dict[str, Array], forms: Forms) -> None:
    if results.keys() != forms.keys():
        raise ValueError(f"the histogram must have {list(forms)}, not {list(results)}")
    for name, array in results.items():
        shape, dtype = forms[name]
        if array.shape != shape or array.dtype != dtype or not array.flags.c_contiguous:
            raise ValueError(
                f"the histogram's {name} must be contiguous {dtype} of shape {shape}, "
                f"not {array.dtype} of shape {array.shape}"
            )


def item_type(dtype: DTypeLike | None, max_items: int) -> str:
    if dtype is None:
        return "uint32" if max_items < 2**32 else "uint64"
    return np.dtype(dtype).name


def list_items(
    points: Points,
    axes: list[_core.Axis],
    dtype: str,
    order: str,
    plan: _core.GroupingPlan | None = None,
) -> list[Array]:
    """Offsets, items and payloads. On a device they keep their spare room, as trimming blocks."""
    place, size, order = points.place, points.size, text("order", order)
    points, kept = points.unmasked()
    data, inputs = points.dataset(packed=True, resident=True)
    bins = int(np.prod([axis.extent for axis in axes]))
    offsets = place.empty((bins + 1,), np.uint64 if dtype == "uint64" else np.uint32)
    items = place.empty((points.size,), dtype)
    moved = [place.empty(each.shape, each.dtype) for each in points.payloads]
    enqueue = partial(_core.enqueue_grouping, plan, place.runtime, place.queue, data, axes)
    outputs = [offsets, items, *map(place.bytes_of, moved)]
    place.run(lambda views, after: enqueue(views, after, order), inputs, outputs, updates=False)
    if place.is_host:
        items, *moved = (each[: offsets[-1]] for each in (items, *moved))
    if kept is not None:
        if size - 1 > np.iinfo(dtype).max:
            raise ValueError(f"a grouping's {dtype} item numbers can't hold {size} items")
        items = np.flatnonzero(kept)[items].astype(dtype)
    return [offsets, items, *moved]


def find_bins(points: Points, axes: list[_core.Axis], plan: _core.DigitizePlan) -> Array:
    points, kept = points.unmasked()
    bins = labels_of(points, axes, plan, None)
    if kept is None:
        return bins
    with_masked = np.full(kept.size, -1, np.int32)
    with_masked[kept] = bins
    return with_masked


def label_samples(place: Place, samples: Array, axis: _core.Axis, labels: HostArray) -> Array:
    """The label of each sample's bin, for an axis that drops nothing. Masks stay as they are."""
    points = Points(place, [place.flatten(np.asarray(samples) if place.is_host else samples)])
    return masked_like(labels_of(points, [axis], None, labels).reshape(samples.shape), samples)


def labels_of(
    points: Points,
    axes: list[_core.Axis],
    plan: _core.DigitizePlan | None,
    labels: HostArray | None,
) -> Array:
    """With no labels, the bins themselves."""
    place = points.place
    result = place.empty((points.size,), np.int32 if labels is None else labels.dtype)
    if points.size == 0 and plan is None:
        return result
    data, inputs = points.dataset(packed=plan is not None)
    done = 0

    def add(size: int, write: Callable[[Array], None]) -> None:
        nonlocal done
        part = result if size == points.size else result[done : done + size]
        bins = part if labels is None else place.empty((size,), np.int32)
        write(bins)
        if labels is not None:
            place.look_up(labels, bins, part)
        done += size

    def add_chunk(found: _core.View, size: int) -> None:
        add(size, lambda bins: _core.download(place.queue, [found], [bins]))

    if place.is_host:
        _core.stream_bins(plan, place.runtime, place.queue, data, axes, add_chunk)
    else:
        enqueue = partial(_core.enqueue_digitize, plan, place.runtime, place.queue, data, axes)
        add(points.size, lambda bins: place.run(enqueue, inputs, [bins], updates=False))
    return result
