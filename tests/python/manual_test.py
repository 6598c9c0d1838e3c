"""Each example on the manual's page runs by itself, and prints what it says."""

import re
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "python.md").read_text()
BLOCKS = re.findall(r"^```python\n(.*?)^```$", PAGE, re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("number", range(len(BLOCKS)))
def test_the_example_prints_what_it_says(number, capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    exec(BLOCKS[number], {})
    expected = re.findall(r"^# > (.*)", BLOCKS[number], re.MULTILINE)
    assert expected
    assert capsys.readouterr().out.splitlines() == expected


def test_no_block_is_passed_over():
    assert re.findall(r"```(.*)", PAGE)[::2].count("sh") + len(BLOCKS) == PAGE.count("```") / 2


@pytest.mark.parametrize("example", ["from_numpy.py", "filling.py", "planning.py"])
def test_the_page_shows_the_example(example):
    assert (DOCS / "examples" / example).read_text() in BLOCKS
