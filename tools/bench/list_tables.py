"""The tables of `--only lists` and `--only steps`: jobs at the sizes that applications have."""

import re
from statistics import geometric_mean

from results import FLOORS, Entry, grouped
from tables import markdown, time_cell

GRID_CASE = re.compile(r"lists-(?P<order>\w+)-grid-(?P<items>2\^\d+)-(?P<bins>\d+)")


def list_tables(entries: list[Entry]) -> list[str]:
    uniform = [entry for entry in entries if entry.distribution == "uniform"]
    cases = [best_peer(case) for case in grouped(uniform, lambda entry: entry.workload).values()]
    grid = [(name, case) for case in cases if (name := GRID_CASE.fullmatch(case.workload))]
    others = [case for case in cases if not GRID_CASE.fullmatch(case.workload)]
    return [speed_grid(grid), summary(grid, entries), other_jobs(others)]


def best_peer(case: list[Entry]) -> Entry:
    """The quickest, or a floor where there is no other."""
    return min(case, key=lambda entry: (entry.speed is None, entry.peer_ms or 0))


def speed_cell(case: Entry) -> str:
    return f"{case.speed:.2f}" if case.speed else "no peer"


def speed_grid(grid: list[tuple[re.Match[str], Entry]]) -> str:
    """A cell holds each order in turn."""
    blank = {f"{bins:,}": "" for bins in sorted({int(name["bins"]) for name, _ in grid})}
    rows: dict[str, dict[str, str]] = {}
    for name, case in grid:
        row = rows.setdefault(name["items"], {"Items": name["items"]} | blank)
        bins = f"{int(name['bins']):,}"
        row[bins] += (" / " if row[bins] else "") + speed_cell(case)
    return markdown(list(rows.values()), 1)


def summary(grid: list[tuple[re.Match[str], Entry]], entries: list[Entry]) -> str:
    rows = []
    for order in dict.fromkeys(name["order"] for name, _ in grid):
        cases = {case.workload: case for name, case in grid if name["order"] == order}
        for path in ("ms", "portable_ms"):
            times = {name: ms for name, case in cases.items() if (ms := getattr(case, path))}
            speeds = [
                ((case.peer_ms or 0) / times[name], name)
                for name, case in cases.items()
                if case.speed and name in times
            ]
            slowdowns = [
                (ms / times[entry.workload], entry.workload, entry.distribution)
                for entry in entries
                if entry.workload in times and entry.distribution != "uniform"
                if (ms := getattr(entry, path))
            ]
            if not speeds:
                continue
            worst = "{:.2f}, `{}`, {}".format(*max(slowdowns)) if slowdowns else ""
            rows.append(
                {
                    "Order": order + ("" if path == "ms" else ", portable"),
                    "Geometric mean": f"{geometric_mean(speed for speed, _ in speeds):.2f}",
                    "Lowest": "{:.2f}, `{}`".format(*min(speeds)),
                    "Worst time over uniform": worst,
                }
            )
    return markdown(rows, 1)


def other_jobs(cases: list[Entry]) -> str:
    return markdown(
        [
            {
                "Job": f"`{case.workload}`",
                "Peer": "" if case.peer in FLOORS else case.peer,
                "ms": time_cell(case.ms),
                "Portable ms": time_cell(case.portable_ms),
                "Peer ms": time_cell(case.peer_ms if case.speed else None),
                "Speed": speed_cell(case),
            }
            for case in cases
        ],
        2,
    )
