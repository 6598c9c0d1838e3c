"""The manual's example prints what it says, and the page shows the same code."""

import runpy
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"
EXAMPLE = DOCS / "examples" / "from_numpy.py"


def test_the_example_prints_what_it_says(capsys):
    runpy.run_path(str(EXAMPLE))
    lines = EXAMPLE.read_text().splitlines()
    expected = [line.removeprefix("# > ") for line in lines if line.startswith("# > ")]
    assert expected
    assert capsys.readouterr().out.splitlines() == expected


def test_the_page_shows_the_example():
    assert f"```python\n{EXAMPLE.read_text()}```" in (DOCS / "python.md").read_text()
