"""A histogram's arrays and axes in the terms of UHI, the protocols of Scikit-HEP's tools."""

from collections.abc import Collection, Sequence
from importlib.metadata import version
from typing import Any, TypeAlias

import numpy as np

from histocl._axes import Axis
from histocl._axis_kinds import category, integer, regular, variable
from histocl._types import HostArray

# The "counts" and each statistic, with their flow bins.
Arrays: TypeAlias = dict[str, HostArray]


def in_real_units(arrays: Arrays, step: float | None) -> Arrays:
    """Fixed-point statistics count steps."""
    powers = {"sum": 1, "mean": 1, "sum_of_squares": 2, "variance": 2}
    size = 1.0 if step is None else step
    return arrays | {name: arrays[name] * size ** powers[name] for name in powers.keys() & arrays}


def inner_bins(axes: Sequence[Axis]) -> tuple[slice, ...]:
    return tuple(
        slice(int(each.traits.underflow), each.traits.underflow + each.bins) for each in axes
    )


def kind_of(names: Collection[str]) -> str:
    return "MEAN" if "mean" in names and "sum" not in names else "COUNT"


def values_of(arrays: Arrays) -> HostArray:
    return arrays.get("sum", arrays.get("mean", arrays["counts"])).astype(np.float64)


def variances_of(arrays: Arrays) -> HostArray | None:
    """For a mean, that of the mean itself, which is what boost-histogram gives and plots take."""
    counts = arrays["counts"]
    if kind_of(arrays) == "COUNT":
        return arrays.get("sum_of_squares") if "sum" in arrays else counts.astype(np.float64)
    if "variance" not in arrays:
        return None
    return np.where(counts > 1, arrays["variance"] / np.maximum(counts - 1, 1), np.nan)


def entries_of(arrays: Arrays) -> HostArray:
    if not {"sum", "sum_of_squares"} <= arrays.keys():
        return arrays["counts"].astype(np.float64)
    squares = arrays["sum_of_squares"]
    return np.where(squares != 0, arrays["sum"] ** 2 / np.where(squares != 0, squares, 1), 0)


def serialised(axes: Sequence[Axis], arrays: Arrays) -> dict[str, Any]:
    # boost-histogram's circular axes all have an overflow bin, for NaN.
    widths = [(0, int(each.traits.circular)) for each in axes]
    storage = {
        name: each if name == "type" else np.pad(each, widths)
        for name, each in _storage_of(arrays).items()
    }
    return {
        "uhi_schema": 1,
        "writer_info": {"histocl": {"version": version("histocl")}},
        "axes": [_serialised_axis(each) for each in axes],
        "storage": storage,
    }


def _storage_of(arrays: Arrays) -> dict[str, Any]:
    counts = arrays["counts"]
    if kind_of(arrays) == "MEAN":
        of_sample = arrays.get("variance", np.nan) * counts / np.maximum(counts - 1, 1)
        return {
            "type": "mean",
            "counts": counts.astype(np.float64),
            # A reader could not add to the NaN of an empty bin.
            "values": np.where(counts > 0, arrays["mean"], 0),
            "variances": np.where(counts > 1, of_sample, 0),
        }
    if "sum" not in arrays:
        return {"type": "int", "values": counts}
    if "sum_of_squares" not in arrays:
        return {"type": "double", "values": arrays["sum"]}
    return {"type": "weighted", "values": arrays["sum"], "variances": arrays["sum_of_squares"]}


def _serialised_axis(axis: Axis) -> dict[str, Any]:
    kind, _, options = axis._recipe
    traits = axis.traits
    found: dict[str, Any]
    if traits.discrete:
        form = "category_str" if isinstance(axis[0], str) else "category_int"
        found = {"type": form, "categories": list(axis), "flow": traits.overflow}
    else:
        if kind in ("variable", "logarithmic"):
            found = {"type": "variable", "edges": np.array(axis._plotted_edges)}
        else:
            found = {
                "type": "regular",
                "lower": axis[0][0],
                "upper": axis[-1][1],
                "bins": len(axis),
            }
        found |= {name: getattr(traits, name) for name in ("underflow", "circular")}
        found["overflow"] = traits.overflow or traits.circular
    named = {name: text for name, text in [("name", axis.name), ("label", axis.label)] if text}
    return found | {"metadata": named, "writer_info": {"histocl": dict(options)}}


def restored(given: dict[str, Any]) -> tuple[tuple[Axis, ...], Arrays]:
    if given.get("uhi_schema") != 1:
        raise ValueError(f"uhi_schema must be 1, not {given.get('uhi_schema')!r}")
    axes = tuple(_restored_axis(each) for each in given["axes"])
    storage = given["storage"]
    flows = [
        (int(each.get("underflow", False)), int(each.get("overflow", each.get("flow", False))))
        for each in given["axes"]
    ]

    def array(name: str) -> HostArray:
        values = np.asarray(storage.get(name, 0))
        shape = [axis.bins + sum(flow) for axis, flow in zip(axes, flows, strict=True)]
        dense = np.zeros(shape, values.dtype)
        dense[tuple(np.asarray(storage["index"], np.intp)) if "index" in storage else ...] = values
        for k, (axis, (below, above)) in enumerate(zip(axes, flows, strict=True)):
            if axis.traits.circular:
                # As here, the NaN that such an axis has a bin for are dropped.
                dense = dense.take(range(below, below + axis.bins), k)
            elif axis.traits.underflow:
                widths = [(1 - below, 1 - above) if j == k else (0, 0) for j in range(len(axes))]
                dense = np.pad(dense, widths)
        return dense

    return axes, _arrays_of(storage["type"], array)


def _arrays_of(form: str, array: Any) -> Arrays:
    values = array("values")
    if form == "mean":
        counts = array("counts")
        variances = np.where(
            counts > 1, array("variances") * (counts - 1) / np.maximum(counts, 1), 0
        )
        found = {"mean": values, "variance": variances}
        return {"counts": counts} | {k: np.where(counts > 0, v, np.nan) for k, v in found.items()}
    if form not in ("int", "double", "weighted"):
        raise ValueError(f"the storage ({form!r}) must be int, double, weighted or mean")
    if form != "weighted" and np.all(
        (values >= 0) & (values < 2**63) & (values == np.floor(values))
    ):
        return {"counts": values}
    sums = {"sum": values.astype(np.float64)}
    sums |= {"sum_of_squares": array("variances")} if form == "weighted" else {}
    # The format has no counts beside sums, so these say only which bins are not empty.
    return {"counts": np.any([each != 0 for each in sums.values()], axis=0), **sums}


def _restored_axis(given: dict[str, Any]) -> Axis:
    metadata = given.get("metadata", {})
    flows = any(given.get(each) for each in ("flow", "underflow", "overflow"))
    options: dict[str, Any] = {
        "outside": "wrap" if given.get("circular") else "flow" if flows else "drop",
        **given.get("writer_info", {}).get("histocl", {}),
        "name": metadata.get("name") or "",
        "label": metadata.get("label") or "",
    }
    match given["type"]:
        case "regular":
            return regular(given["bins"], given["lower"], given["upper"], **options)
        case "variable":
            return variable(given["edges"], **options)
        case "category_str" | "category_int":
            return category(given["categories"], **options)
        case "boolean":
            return integer(0, 2, **options)
    raise ValueError(f"UHI has no axis of type {given['type']!r}")
