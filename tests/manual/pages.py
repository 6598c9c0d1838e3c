"""Splits the manual's pages into prose and fenced blocks."""

import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCED = re.compile(r"^ *```(.*)\n((?:.*\n)*?) *```$", re.MULTILINE)


@dataclass
class Block:
    line: int
    label: str
    text: str


def line_at(text, position):
    return text.count("\n", 0, position) + 1


def blocks(text):
    return [
        Block(line_at(text, found.start()), found[1].strip(), found[2])
        for found in FENCED.finditer(text)
    ]


def prose(text):
    """Blank lines stand for the blocks, so that the others keep their numbers."""
    return FENCED.sub(lambda found: "\n" * found[0].count("\n"), text)
