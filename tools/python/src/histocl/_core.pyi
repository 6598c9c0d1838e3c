# The extension module. Queues, buffers and events are OpenCL handles as integers.

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from numpy.typing import NDArray

bin_limit: int
item_limit: int
result_limit: int

class Error(RuntimeError): ...

class Axis:
    @property
    def bins(self) -> int: ...
    @property
    def extent(self) -> int: ...
    def edges(self, dtype: str, /) -> list[float]: ...

def regular(bins: int, lo: float, hi: float, closed: bool, outside: str, /) -> Axis: ...
def integer(lo: float, hi: float, closed: bool, outside: str, /) -> Axis: ...
def variable(edges: Sequence[float], closed: bool, outside: str, /) -> Axis: ...
def nearly_regular(edges: Sequence[float], closed: bool, outside: str, /) -> Axis: ...
def closed_axis_of(edges: NDArray[Any], /) -> Axis: ...
def logarithmic(bins: int, lo: float, hi: float, closed: bool, outside: str, /) -> Axis: ...
def top_bits(bins: int, significant_bits: int | None, outside: str, /) -> Axis: ...
def category(values: Sequence[float], outside: str, /) -> Axis: ...
def custom(bins: int, code: str, outside: str, /) -> Axis: ...
def device_names() -> list[str]: ...

class Queue:
    @staticmethod
    def open(choice: str, /) -> Queue: ...
    def with_profiling(self) -> Queue: ...
    @property
    def int_ptr(self) -> int: ...
    @property
    def device_name(self) -> str: ...

class Event:
    @property
    def int_ptr(self) -> int: ...

class Runtime:
    @staticmethod
    def of_queue(queue: int, /) -> Runtime: ...
    @property
    def programs_built(self) -> int: ...

class View:
    @staticmethod
    def of_host(array: NDArray[Any], /) -> View: ...
    @staticmethod
    def of_buffer(buffer: int, dtype: str, size: int, offset: int, stride: int, /) -> View: ...
    @staticmethod
    def resident(runtime: Runtime, array: NDArray[Any], /) -> View: ...
    @staticmethod
    def upload(runtime: Runtime, array: NDArray[Any], /) -> View: ...
    @staticmethod
    def allocate(runtime: Runtime, dtype: str, size: int, /) -> View: ...

class Weighting:
    @staticmethod
    def of(
        statistics: Sequence[str],
        accumulation: str,
        output_dtype: str,
        step: float | None,
        keeps_nonzero: bool,
        /,
    ) -> Weighting: ...

class Dataset:
    @staticmethod
    def of(
        coordinates: list[View],
        dimensions: int,
        weights: View | None,
        weighting: Weighting,
        payloads: list[tuple[View, int]],
        /,
    ) -> Dataset: ...
    @property
    def statistic_types(self) -> list[tuple[str, str]]: ...
    @property
    def unrounded_words(self) -> int: ...

def download(queue: int, sources: list[View], targets: list[NDArray[Any]], /) -> None: ...
def finish(queue: int, /) -> None: ...
def add_histograms(
    statistics: list[str], total: list[NDArray[Any]], more: list[NDArray[Any]], /
) -> None: ...
def stream_histogram(
    runtime: Runtime, queue: int, data: Dataset, axes: list[Axis], outputs: list[NDArray[Any]], /
) -> None: ...
def count_array(
    runtime: Runtime, queue: int, samples: NDArray[Any], axis: Axis, counts: NDArray[Any], /
) -> None: ...
def extremes(
    runtime: Runtime, queue: int, samples: Dataset, after: list[int], refuses_non_finite: bool, /
) -> tuple[float, float] | None: ...
def enqueue_histogram(
    plan: HistogramPlan | None,
    runtime: Runtime,
    queue: int,
    data: Dataset,
    axes: list[Axis],
    outputs: list[View],
    after: list[int],
    accumulates: bool,
    /,
) -> Event: ...
def enqueue_grouping(
    plan: GroupingPlan | None,
    runtime: Runtime,
    queue: int,
    data: Dataset,
    axes: list[Axis],
    outputs: list[View],
    after: list[int],
    order: str,
    /,
) -> Event: ...
def enqueue_digitize(
    plan: DigitizePlan | None,
    runtime: Runtime,
    queue: int,
    data: Dataset,
    axes: list[Axis],
    outputs: list[View],
    after: list[int],
    /,
) -> Event: ...
def stream_bins(
    plan: DigitizePlan | None,
    runtime: Runtime,
    queue: int,
    data: Dataset,
    axes: list[Axis],
    take: Callable[[View, int], None],
    /,
) -> None: ...
def boxes(lows: list[View], highs: list[View], is_half_open: bool, /) -> Dataset: ...
def tiles(
    pixels_and_mask: list[View],
    height: int,
    width: int,
    channels: int,
    tile_height: int,
    tile_width: int,
    /,
) -> Dataset: ...
def masked(data: Dataset, mask: View, /) -> Dataset: ...
def in_rows(data: Dataset, rows: int, /) -> Dataset: ...
def by_bin(values: Dataset, offsets: View, items: View, carries_items: bool, /) -> Dataset: ...
def sort_lists(
    runtime: Runtime,
    queue: int,
    keys: Dataset,
    descends: bool,
    outputs: list[View],
    after: list[int],
    /,
) -> None: ...
def scan_lists(
    runtime: Runtime,
    queue: int,
    values: Dataset,
    is_exclusive: bool,
    outputs: list[View],
    after: list[int],
    /,
) -> None: ...
def find_quantiles(
    runtime: Runtime,
    queue: int,
    data: Dataset,
    shares: list[float],
    after: list[int],
    outputs: list[NDArray[Any]],
    /,
) -> None: ...
def equal_frequency_edges(
    runtime: Runtime, queue: int, data: Dataset, bins: int, after: list[int], /
) -> list[float]: ...
def find_keys(
    runtime: Runtime,
    queue: int,
    data: Dataset,
    axes: list[Axis],
    lists_items: bool,
    after: list[int],
    /,
) -> Keys: ...

class Keys:
    @property
    def size(self) -> int: ...
    @property
    def items(self) -> int: ...
    def copy_to(self, outputs: list[NDArray[Any]], /) -> None: ...

class HistogramPlan(_BinningPlan): ...
class GroupingPlan(_BinningPlan): ...
class DigitizePlan(_BinningPlan): ...

class _BinningPlan(Plan):
    def __init__(
        self,
        runtime: Runtime,
        data: Dataset,
        axes: list[Axis],
        max_items: int,
        max_bins: int,
        policy: str,
        /,
        *more: str,
    ) -> None: ...
    def rebind(self, axes: list[Axis], /) -> None: ...
    @property
    def max_bins(self) -> int: ...

class Plan:
    def warm_up(self, runtime: Runtime, queue: int, data: Dataset, after: list[int], /) -> None: ...
    def set_profiling(self, is_on: bool, /) -> None: ...
    def last_profile(self) -> tuple[float, list[tuple[str, float, float]]]: ...
    @property
    def max_items(self) -> int: ...
    @property
    def max_segments(self) -> int: ...
    @property
    def policy(self) -> str: ...

# The most items and segments, and the policy.
Planning: TypeAlias = tuple[int, int, str]

def plan_counts(
    axes: list[Axis], runtime: Runtime, data: Dataset, planning: Planning, /
) -> Plan: ...
def plan_lists(
    axes: list[Axis],
    max_entries: int,
    item_type: str,
    order: str,
    runtime: Runtime,
    data: Dataset,
    planning: Planning,
    /,
) -> Plan: ...
def plan_sort(descends: bool, runtime: Runtime, data: Dataset, planning: Planning, /) -> Plan: ...
def plan_scan(
    is_exclusive: bool, dtype: str, runtime: Runtime, data: Dataset, planning: Planning, /
) -> Plan: ...
def plan_quantiles(
    shares: list[float], dtype: str, runtime: Runtime, data: Dataset, planning: Planning, /
) -> Plan: ...
def plan_sparse(
    axes: list[Axis],
    max_keys: int,
    with_bins: bool,
    runtime: Runtime,
    data: Dataset,
    planning: Planning,
    /,
) -> Plan: ...
def enqueue_step(
    plan: Plan, queue: int, data: Dataset, outputs: list[View], after: list[int], /
) -> Event: ...
def check_status(status: int, /) -> None: ...
