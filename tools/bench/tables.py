"""The Markdown tables of docs/performance.md."""

import math
from collections.abc import Callable
from dataclasses import replace
from statistics import geometric_mean

from results import DISTRIBUTIONS, FLOORS, Entry, grouped, workload_rows


def tables(entries: list[Entry]) -> list[str]:
    parts = [workload_table(entries), feature_table(entries)]
    grid = (entry for entry in entries if entry.grid)
    for cases in grouped(grid, lambda entry: entry.distribution).values():
        parts += [grid_table(cases), grid_summary(cases)]
    return parts


def markdown(rows: list[dict[str, str]], text_columns: int) -> str:
    """The rows have the same headings. A column with nothing in it is left out."""
    if not rows:
        return ""
    headings = [heading for heading in rows[0] if any(row[heading] for row in rows)]
    lines = [headings, *([row[heading] for heading in headings] for row in rows)]
    text = ["| " + " | ".join(cells) + " |" for cells in lines]
    text.insert(1, "|" + "---|" * text_columns + "--:|" * (len(headings) - text_columns))
    return "\n".join(text)


def time_cell(ms: float | None) -> str:
    return "" if ms is None else f"{ms:.3f}" if ms < 10 else f"{ms:.1f}"


def cells(
    row: list[Entry], peer_heading: str, ratio: Callable[[float, float], float]
) -> dict[str, str]:
    """The times of the first distribution, and `ratio(ms, peer_ms)` of each."""
    ratios = {e.distribution: f"{ratio(e.ms, e.peer_ms):.2f}" for e in row if e.peer_ms}
    return {
        "ms": time_cell(row[0].ms),
        "Portable ms": time_cell(row[0].portable_ms),
        peer_heading: time_cell(row[0].peer_ms),
    } | {name: ratios.get(name, "") for name in DISTRIBUTIONS}


def workload_table(entries: list[Entry]) -> str:
    rows = workload_rows(entries)
    names_peers = len({row[0].peer for row in rows}) > 1
    return markdown(
        [
            {"Workload": f"`{row[0].workload}`", "Peer": row[0].peer if names_peers else ""}
            | cells(row, "Peer ms" if names_peers else f"{row[0].peer} ms", lambda a, b: b / a)
            for row in rows
        ],
        2 if names_peers else 1,
    )


def feature_table(entries: list[Entry]) -> str:
    rows = []
    for name, all_peers in grouped(
        (e for e in entries if not e.grid), lambda e: e.workload
    ).items():
        peers = grouped(all_peers, lambda entry: entry.peer)
        if any(peer not in (*FLOORS, "atomics") for peer in peers):
            continue
        floor = peers.get("copy") or peers["read"]
        atomics = time_cell(peers["atomics"][0].peer_ms) if "atomics" in peers else ""
        row = {"Feature": f"`{name}`"} | cells(floor, "Floor ms", lambda a, b: a / b)
        rows.append(row | {"Atomics ms": atomics})
    return markdown(rows, 1)


def power_of_two(samples: int) -> str:
    return f"2^{samples.bit_length() - 1}"


def grid_cases(entries: list[Entry]) -> list[Entry]:
    """An entry for each case: its best peer's if it has one."""
    by_case = grouped(entries, lambda entry: entry.grid).values()
    return [min(case, key=lambda entry: entry.speed or math.inf) for case in by_case]


def grid_table(entries: list[Entry]) -> str:
    """A row for each type and bin count; a cell holds the aligned and the unaligned case."""
    cases = [(entry.grid, entry.speed) for entry in grid_cases(entries) if entry.grid]
    sizes = sorted({point.samples for point, _ in cases})
    rows: dict[tuple[str, int], dict[str, str]] = {}
    for point, speed in cases:
        blank = {"Type": point.type, "Bins": f"{point.bins:,}"}
        blank |= {power_of_two(size): "" for size in sizes}
        row = rows.setdefault((point.type, point.bins), blank)
        size = power_of_two(point.samples)
        row[size] += (" / " if row[size] else "") + (f"{speed:.2f}" if speed else "no peer")
    return markdown(list(rows.values()), 1)


def grid_summary(entries: list[Entry]) -> str:
    cases = grid_cases(entries)
    portable = [replace(case, ms=case.portable_ms) for case in cases if case.portable_ms]
    columns = {"histocl": grid_figures(cases), "Portable": grid_figures(portable)}
    return markdown(
        [
            {f"Grid, {cases[0].distribution}": figure}
            | {name: column.get(figure, "") for name, column in columns.items()}
            for figure in columns["histocl"]
        ],
        1,
    )


def grid_figures(cases: list[Entry]) -> dict[str, str]:
    figures = {}
    if speeds := [(case.speed, case.workload) for case in cases if case.speed]:
        mean = geometric_mean(speed for speed, _ in speeds)
        figures["Cases with a peer"] = f"{len(speeds)} of {len(cases)}"
        figures["Geometric mean over the peer"] = f"{mean:.2f}"
        figures["Lowest"] = "{:.2f}, `{}`".format(*min(speeds))
    by_point = {case.grid: case for case in cases if case.grid}
    large = max((point.samples for point in by_point), default=0)
    growths = [
        (case.ms / smaller.ms / 16, case.workload)
        for point, case in by_point.items()
        if point.samples == large and (smaller := by_point.get(replace(point, samples=large // 16)))
    ]
    if growths:
        name = f"Worst time per sample, {power_of_two(large)} over {power_of_two(large // 16)}"
        figures[name] = "{:.2f}, `{}`".format(*max(growths))
    return figures
