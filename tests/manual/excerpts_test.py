"""The manual's C++, C and CMake are cut from files that the tests build and run.

A block must be consecutive whole lines of one such file, at any indentation. One that is labelled
`cpp signature` is exempt. One that is labelled `output` must be among the "// > " lines of the file
that the code before it comes from.
"""

import unittest

from pages import PAGES, ROOT, blocks

TESTED = ["docs/examples", "examples", "tests"]
LIBRARY = ["include", "kernels"]
CPP = ["*.cpp", "*.hpp", "*.ipp"]
# Kernels also stand in the strings of C++ files.
FILES = {"cpp": CPP, "c": ["*.c", "*.h", "*.cl", *CPP], "cmake": ["CMakeLists.txt", "*.cmake"]}
OTHER_NAMES = {"c++": "cpp", "cxx": "cpp", "hpp": "cpp", "h": "c", "cl": "c", "opencl": "c"}


def unindented(text):
    return "\n" + "".join(line.strip() + "\n" for line in text.splitlines())


def printed(source):
    return "\n" + "".join(line[5:] + "\n" for line in source.split("\n") if line[:5] == "// > ")


def read_sources(folders):
    return {
        language: [
            unindented(path.read_text())
            for folder in folders
            for pattern in patterns
            for path in (ROOT / folder).rglob(pattern)
        ]
        for language, patterns in FILES.items()
    }


def strays(page, sources):
    """The first lines of the page's blocks that are not excerpts."""
    lines, origins = [], []
    for block in blocks(page):
        excerpt = unindented(block.text)
        language = block.label.lower().partition(" ")[0]
        language = OTHER_NAMES.get(language, language)
        if language == "output":
            if not any(excerpt in printed(source) for source in origins):
                lines.append(block.line)
        elif language in FILES and block.label != "cpp signature":
            origins = [source for source in sources[language] if excerpt in source]
            if not origins:
                lines.append(block.line)
    return lines


class Excerpts(unittest.TestCase):
    def test_every_block_is_an_excerpt(self):
        tested = read_sources(TESTED)
        special = {"architecture.md": read_sources(TESTED + LIBRARY)}
        found = [
            f"{page.relative_to(ROOT)}:{line}"
            for page in PAGES
            for line in strays(page.read_text(), special.get(page.name, tested))
        ]
        self.assertFalse(found, "these blocks are not in any file that the tests run")

    def test_a_change_is_noticed(self):
        sources = {"cpp": [unindented("  one();\n  two();\n  three();\n// > 1\n"), "\n// > 2\n"]}
        for page, lines in {
            "```cpp\none();\n    two();\n```\n```output\n1\n```\n": [],
            "```cpp signature\nvoid one();\n```\n": [],
            "Text\n```cpp\none(1);\n```\n": [2],
            "```cpp\none();\nthree();\n```\n": [1],
            "```cpp\nne();\n```\n": [1],
            "- Item\n  ```C++\n  four();\n  ```\n": [2],
            "```cpp\none();\n```\n```output\n2\n```\n": [4],
        }.items():
            with self.subTest(page):
                self.assertEqual(strays(page, sources), lines)
