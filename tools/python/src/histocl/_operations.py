"""Runs the library's three operations on points, by a plan that is given or else made to fit."""

from typing import TypeVar

import numpy as np

from histocl import _core
from histocl._points import Points
from histocl._types import Array, HostArray

AnyPlan = TypeVar("AnyPlan", _core.HistogramPlan, _core.GroupingPlan, _core.DigitizePlan)

# Host samples are digitized this many at a time, so there may be more than the device holds.
_CHUNK_ITEMS = 2**22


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
    data, inputs = points.dataset(resident=not streams)
    shape = tuple(axis.extent for axis in axes)
    dtypes = dict([("counts", "int64"), *data.statistic_types])
    if into is None:
        results = {name: place.empty(shape, dtype) for name, dtype in dtypes.items()}
    else:
        _require_fit(into, shape, dtypes)
        results = {name: into[name] for name in dtypes}
    outputs = list(results.values())

    if streams:
        _core.stream_histogram(place.runtime, place.queue, data, axes, outputs)
        return results
    chosen = plan or _plan_once(_core.HistogramPlan, points, data, axes)
    adds = into is not None
    place.run(
        lambda views, after: chosen.enqueue(place.runtime, place.queue, data, views, after, adds),
        inputs,
        outputs,
        updates=adds,
    )
    return results


def _require_fit(results: dict[str, Array], shape: tuple[int, ...], dtypes: dict[str, str]) -> None:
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
    return offsets, items[: offsets[-1]] if place.is_host else items


def find_bins(points: Points, plan: _core.DigitizePlan) -> Array:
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


def label_samples(points: Points, axis: _core.Axis, labels: HostArray) -> Array:
    """The label of each sample's bin, for one coordinate and an axis that drops nothing."""
    place, samples = points.place, points.columns[0]
    result = place.empty((points.size,), labels.dtype)
    step = _CHUNK_ITEMS if place.is_host else max(points.size, 1)
    plan = None
    for first in range(0, points.size, step):
        chunk = Points(place, [samples[first : first + step]])
        if plan is None:
            plan = _plan_once(_core.DigitizePlan, chunk, chunk.dataset(resident=True)[0], [axis])
        place.look_up(labels, find_bins(chunk, plan), result[first : first + step])
    return result
