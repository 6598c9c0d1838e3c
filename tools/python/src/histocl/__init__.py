"""Exact histograms and bin-to-items indexes on any OpenCL device."""

from importlib.metadata import version as _version

from histocl._axes import Axis, custom, integer, logarithmic, regular, top_bits, variable
from histocl._bincount import bincount
from histocl._binned_statistic import BinnedStatistic, binned_statistic
from histocl._core import Error
from histocl._devices import devices, use_device
from histocl._digitize import digitize
from histocl._group import Groups, group
from histocl._histogram import histogram
from histocl._histogramdd import histogram2d, histogramdd
from histocl._plans import DigitizePlan, GroupingPlan, Histogram, HistogramPlan

__version__ = _version("histocl")
__all__ = [
    "Axis",
    "BinnedStatistic",
    "DigitizePlan",
    "Error",
    "GroupingPlan",
    "Groups",
    "Histogram",
    "HistogramPlan",
    "bincount",
    "binned_statistic",
    "custom",
    "devices",
    "digitize",
    "group",
    "histogram",
    "histogram2d",
    "histogramdd",
    "integer",
    "logarithmic",
    "regular",
    "top_bits",
    "use_device",
    "variable",
]
