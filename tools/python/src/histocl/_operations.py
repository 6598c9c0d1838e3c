"""Runs the library's three operations on points, by a plan that is given or else made to fit."""

from typing import TypeVar

import numpy as np

from histocl import _core
from histocl._exit import leave_if_exiting
from histocl._masks import masked_like
from histocl._place import Place
from histocl._points import Points
from histocl._types import Array, HostArray

AnyPlan = TypeVar("AnyPlan", _core.HistogramPlan, _core.GroupingPlan, _core.DigitizePlan)


def _plan_once(
    kind: type[AnyPlan], points: Points, data: _core.Dataset, axes: list[_core.Axis]
) -> AnyPlan:
    # Rounded capacities let calls of nearby sizes share a compiled program.
    return kind(points.place.runtime, data, axes, *_core.shared_capacity(data, axes), "")


def count(
    points: Points,
    axes: list[_core.Axis],
    plan: _core.HistogramPlan | None = None,
    into: dict[str, Array] | None = None,
) -> dict[str, Array]:
    """The "counts" and each statistic of the weights, added to those of `into` if it is given."""
    place = points.place
    streams = place.is_host and plan is None
    points, _ = points.unmasked()
    first, *rest = [points] if streams else points.chunks()
    data, inputs = first.dataset(resident=not streams)
    shape = tuple(axis.extent for axis in axes)
    dtypes = dict([("counts", "int64"), *data.statistic_types])
    if into is None:
        results = {name: place.empty(shape, dtype) for name, dtype in dtypes.items()}
    else:
        require_fit(into, shape, dtypes)
        results = {name: into[name] for name in dtypes}
    outputs = list(results.values())

    if streams:
        _core.stream_histogram(place.runtime, place.queue, data, axes, outputs)
        return results
    chosen = plan or _plan_once(_core.HistogramPlan, points, data, axes)
    adds = into is not None

    def enqueue(views: list[_core.View], after: list[int]) -> _core.Event:
        done = chosen.enqueue(place.runtime, place.queue, data, views, after, adds)
        for chunk in rest:
            leave_if_exiting()
            more, _ = chunk.dataset(resident=True)
            done = chosen.enqueue(place.runtime, place.queue, more, views, [], True)
            _core.finish(place.queue)
        return done

    place.run(enqueue, inputs, outputs, updates=adds)
    return results


def require_fit(results: dict[str, Array], shape: tuple[int, ...], dtypes: dict[str, str]) -> None:
    if results.keys() != dtypes.keys():
        raise ValueError(f"the histogram must have {list(dtypes)}, not {list(results)}")
    for name, array in results.items():
        if array.shape != shape or array.dtype != dtypes[name] or not array.flags.c_contiguous:
            raise ValueError(
                f"the histogram's {name} must be contiguous {dtypes[name]} of shape {shape}, "
                f"not {array.dtype} of shape {array.shape}"
            )


def list_items(
    points: Points, axes: list[_core.Axis], plan: _core.GroupingPlan | None = None
) -> tuple[Array, Array]:
    """Offsets and items. On a device the items keep their spare room, as trimming would block."""
    place = points.place
    points, kept = points.unmasked()
    data, inputs = points.dataset(resident=True)
    chosen = plan or _plan_once(_core.GroupingPlan, points, data, axes)
    dtype = np.uint32 if chosen.max_items < 2**32 else np.uint64
    bins = int(np.prod([axis.extent for axis in axes]))
    offsets, items = place.empty((bins + 1,), dtype), place.empty((points.size,), dtype)
    place.run(
        lambda views, after: chosen.enqueue(place.queue, data, views, after),
        inputs,
        [offsets, items],
        updates=False,
    )
    if place.is_host:
        items = items[: offsets[-1]]
    return offsets, items if kept is None else np.flatnonzero(kept)[items].astype(dtype)


def find_bins(points: Points, plan: _core.DigitizePlan) -> Array:
    points, kept = points.unmasked()
    parts = [_bins_of_chunk(chunk, plan) for chunk in points.chunks()]
    bins = parts[0] if len(parts) == 1 else np.concatenate(parts)
    if kept is None:
        return bins
    with_masked = np.full(kept.size, -1, np.int32)
    with_masked[kept] = bins
    return with_masked


def _bins_of_chunk(points: Points, plan: _core.DigitizePlan) -> Array:
    leave_if_exiting()
    place = points.place
    data, inputs = points.dataset(resident=True)
    bins = place.empty((points.size,), np.int32)
    place.run(
        lambda views, after: plan.enqueue(place.queue, data, views, after),
        inputs,
        [bins],
        updates=False,
    )
    return bins


def label_samples(place: Place, samples: Array, axis: _core.Axis, labels: HostArray) -> Array:
    """The label of each sample's bin, for an axis that drops nothing. Masks stay as they are."""
    points = Points(place, [place.flatten(np.asarray(samples) if place.is_host else samples)])
    result = place.empty((points.size,), labels.dtype)
    plan, first = None, 0
    for chunk in points.chunks() if points.size > 0 else []:
        if plan is None:
            plan = _plan_once(_core.DigitizePlan, chunk, chunk.dataset(resident=True)[0], [axis])
        place.look_up(labels, _bins_of_chunk(chunk, plan), result[first : first + chunk.size])
        first += chunk.size
    return masked_like(result.reshape(samples.shape), samples)
