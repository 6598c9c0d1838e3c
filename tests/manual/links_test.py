"""Each relative link of the manual leads to a file, and to a heading in it if it names one."""

import re
import tempfile
import unittest
from collections import Counter
from pathlib import Path
from urllib.parse import unquote, urlsplit

from pages import PAGES, ROOT, line_at, prose

# Code comes first, so that brackets within it are passed over.
LINK = re.compile(
    r"`[^`]*`|\]\(([^)\s]+)[^)]*\)|^\[[^]\n]+\]: +(\S+)|\b(?:src|href)=\"([^\"]+)\"", re.MULTILINE
)


def anchors(page):
    """As GitHub makes them."""
    text = prose(page.read_text())
    found = set(re.findall(r"<a (?:id|name)=\"([^\"]+)\"", text))
    seen = Counter()
    for heading in re.findall(r"^#+ +(.+)", text, re.MULTILINE):
        shown = re.sub(r"\]\([^)]*\)", "", heading).strip()
        name = re.sub(r"[^\w -]", "", shown.lower()).replace(" ", "-")
        found.add(f"{name}-{seen[name]}" if seen[name] else name)
        seen[name] += 1
    return found


def resolves(page, link):
    address = urlsplit(link)
    if address.scheme:
        return True
    target = page.parent / unquote(address.path) if address.path else page
    if not target.exists():
        return False
    return not address.fragment or (target.suffix == ".md" and address.fragment in anchors(target))


def broken_links(page):
    text = prose(page.read_text())
    return [
        (line_at(text, found.start()), found[found.lastindex])
        for found in LINK.finditer(text)
        if found.lastindex and not resolves(page, found[found.lastindex])
    ]


class Links(unittest.TestCase):
    def test_every_link_resolves(self):
        found = [
            f"{page.relative_to(ROOT)}:{line}: {link}"
            for page in PAGES
            for line, link in broken_links(page)
        ]
        self.assertFalse(found, "these links lead nowhere")

    def test_a_broken_link_is_noticed(self):
        with tempfile.TemporaryDirectory() as folder:
            page = Path(folder) / "page.md"
            page.write_text(
                "# A `plan_of`, again\n## Twice\n## Twice\n"
                "```sh\n# comment [a](in-a-block.md)\n```\n"
                "[`a`](page.md#a-plan_of-again) [a](#twice-1) `f[0](x)`\n"
                '[a](gone.md) [a](page.md#twice-2) [a](#comment) <img src="gone.svg">\n'
            )
            expected = ["gone.md", "page.md#twice-2", "#comment", "gone.svg"]
            self.assertEqual(broken_links(page), [(8, link) for link in expected])
