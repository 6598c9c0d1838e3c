#!/usr/bin/env python3
"""Turns histocl-bench's JSON into the tables and the chart of docs/performance.md."""

import argparse
import sys
from pathlib import Path

from chart import chart
from list_tables import list_tables
from results import load
from tables import tables

JOBS = ("lists-", "steps-")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("json", nargs="+", type=Path, help="runs on one device; later rows win")
    parser.add_argument("--policy", default="default", help="the rows to take, as labelled")
    parser.add_argument("--chart", type=Path, metavar="SVG", help="also write the chart here")
    parser.add_argument("--title", default="histocl's speed over its peer's", help="of the chart")
    given = parser.parse_args()
    try:
        entries = load(given.json, given.policy)
        lists = [entry for entry in entries if entry.workload.startswith(JOBS)]
        entries = [entry for entry in entries if not entry.workload.startswith(JOBS)]
        if given.chart:
            given.chart.write_text(chart(entries, given.title), encoding="utf-8")
        print("\n\n".join(filter(None, tables(entries) + list_tables(lists))))
    except (OSError, ValueError) as fault:
        print(f"publish.py: {fault}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
