"""Exact histograms and bin-to-items indexes on any OpenCL device."""

from importlib.metadata import version as _version

from histocl._axes import Axis
from histocl._axis_kinds import category, custom, integer, logarithmic, regular, top_bits, variable
from histocl._bincount import bincount
from histocl._binned_statistic import (
    BinnedStatistic,
    BinnedStatistic2d,
    BinnedStatisticdd,
    binned_statistic,
    binned_statistic_2d,
    binned_statistic_dd,
)
from histocl._boxes import BoxCountPlan, BoxGroupingPlan, BoxGroups, count_boxes, group_boxes
from histocl._core import Error
from histocl._devices import devices, use_device
from histocl._digitize import digitize
from histocl._group import Groups, MovedGroups, group
from histocl._histogram import histogram, histogram_bin_edges
from histocl._histogram_class import Histogram
from histocl._histogramdd import histogram2d, histogramdd
from histocl._plan_base import CallProfile, StageTime
from histocl._plans import DigitizePlan, GroupingPlan, HistogramPlan
from histocl._quantile import QuantilePlan, equal_frequency, median, quantile
from histocl._sparse import (
    SparseGroups,
    SparseHistogram,
    SparseKeys,
    SparsePlan,
    UniqueCounts,
    sparse_group,
    sparse_histogram,
    unique_counts,
)
from histocl._tiles import TileHistogramPlan, tile_histograms
from histocl._within_bins import CumsumPlan, SortPlan, cumsum_groups, sort_groups

__version__ = _version("histocl")
__all__ = [
    "Axis",
    "BinnedStatistic",
    "BinnedStatistic2d",
    "BinnedStatisticdd",
    "BoxCountPlan",
    "BoxGroupingPlan",
    "BoxGroups",
    "CallProfile",
    "CumsumPlan",
    "DigitizePlan",
    "Error",
    "GroupingPlan",
    "Groups",
    "Histogram",
    "HistogramPlan",
    "MovedGroups",
    "QuantilePlan",
    "SortPlan",
    "SparseGroups",
    "SparseHistogram",
    "SparseKeys",
    "SparsePlan",
    "StageTime",
    "TileHistogramPlan",
    "UniqueCounts",
    "bincount",
    "binned_statistic",
    "binned_statistic_2d",
    "binned_statistic_dd",
    "category",
    "count_boxes",
    "cumsum_groups",
    "custom",
    "devices",
    "digitize",
    "equal_frequency",
    "group",
    "group_boxes",
    "histogram",
    "histogram2d",
    "histogram_bin_edges",
    "histogramdd",
    "integer",
    "logarithmic",
    "median",
    "quantile",
    "regular",
    "sort_groups",
    "sparse_group",
    "sparse_histogram",
    "tile_histograms",
    "top_bits",
    "unique_counts",
    "use_device",
    "variable",
]
