"""Reads histocl-bench's JSON."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

DISTRIBUTIONS = ("uniform", "peak", "hot", "constant", "sorted", "zipf", "image")
FLOORS = ("read", "copy")

Key = TypeVar("Key")


@dataclass(frozen=True)
class GridPoint:
    type: str
    bins: int
    samples: int
    offset: int


@dataclass(frozen=True)
class Entry:
    """histocl and one peer, or a floor, on one workload and distribution."""

    workload: str
    distribution: str
    ms: float
    portable_ms: float | None
    peer: str
    peer_ms: float | None
    grid: GridPoint | None

    @property
    def speed(self) -> float | None:
        return None if self.peer_ms is None or self.peer in FLOORS else self.peer_ms / self.ms


def load(paths: Iterable[Path], policy: str) -> list[Entry]:
    """Refuses a run in which histocl failed, as its tables would leave that out unnoticed."""
    entries = {}
    for path in paths:
        try:
            for row in json.loads(path.read_text(encoding="utf-8")):
                if row["policy"] != policy:
                    continue
                if failure := row.get("failure") or row.get("portable_failure"):
                    raise ValueError(f"{path}: histocl failed on {row['workload']}: {failure}")
                entries[row["workload"], row["distribution"], row["peer"]] = Entry(
                    row["workload"],
                    row["distribution"],
                    row["ms"],
                    row["portable_ms"],
                    row["peer"],
                    row["peer_ms"],
                    GridPoint(**row["grid"]) if "grid" in row else None,
                )
        except (KeyError, TypeError, json.JSONDecodeError) as fault:
            raise ValueError(f"{path} is not the output of histocl-bench --json") from fault
    if not entries:
        raise ValueError(f"no row has the policy '{policy}'")
    return sorted(entries.values(), key=lambda entry: DISTRIBUTIONS.index(entry.distribution))


def grouped(entries: Iterable[Entry], key: Callable[[Entry], Key]) -> dict[Key, list[Entry]]:
    groups: dict[Key, list[Entry]] = {}
    for entry in entries:
        groups.setdefault(key(entry), []).append(entry)
    return groups


def workload_rows(entries: Iterable[Entry]) -> list[list[Entry]]:
    """For each workload and peer outside the grid, its distributions, uniform first.

    Where CUB and plain atomics both ran, the quicker stands for both. Features are left out.
    """
    timed = (entry for entry in entries if entry.peer not in FLOORS and not entry.grid)
    rows: list[Entry] = []
    for own in grouped(timed, lambda entry: entry.workload).values():
        peers = {entry.peer for entry in own}
        own = [entry for entry in own if entry.speed and peers != {"atomics"}]
        if peers == {"CUB", "atomics"}:
            rivals = grouped(own, lambda entry: entry.distribution).values()
            best = (min(each, key=lambda entry: entry.peer_ms or 0) for each in rivals)
            own = [replace(entry, peer="CUB or atomics") for entry in best]
        rows += own
    return list(grouped(rows, lambda entry: (entry.workload, entry.peer)).values())
