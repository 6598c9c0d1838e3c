"""The tree tells public headers from private ones, and includes point one way."""

import os
import re
import subprocess
import unittest
from pathlib import Path

import graphlib

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "include/histocl"
HEADERS = {path.relative_to(FOLDER).as_posix(): path.read_text() for path in FOLDER.rglob("*.hpp")}

# From the bottom up. A header is in the first layer that matches its start.
LAYERS = {
    "support": r"detail/(support|ieee|json|shelf)\.|(error|number|scalar_type|wait_list|weights)\."
    r"|jit/opencl\.",
    "descriptions": r"(detail/)?(input|axis|tuning|result)/|(call_options|sorted)\.",
    "jit": r"detail/jit/|(runtime|status|transfer)\.",
    "stages": r"detail/(stages|stream)/",
    "operations": r"",
}
INTERNALS_FOR_TOOLS = {
    "detail/jit/capabilities.hpp",
    "detail/support.hpp",
    "detail/tuning/catalogue.hpp",
    "detail/tuning/device_limits.hpp",
    "detail/tuning/entry.hpp",
}


def includes(text):
    return re.findall(r"#include <histocl/(.+\.hpp)>", text)


def layer(header):
    return next(k for k, pattern in enumerate(LAYERS.values()) if re.match(pattern, header))


class Layout(unittest.TestCase):
    def test_includes_point_down(self):
        graph = {header: includes(text) for header, text in HEADERS.items()}
        self.assertIn("histogram_plan.hpp", graph["histogram.hpp"])
        upward = [(a, b) for a, used in graph.items() for b in used if layer(b) > layer(a)]
        self.assertEqual(upward, [])
        graphlib.TopologicalSorter(graph).prepare()

    def test_detail_holds_the_headers_with_no_public_name(self):
        public = {name for name, text in HEADERS.items() if "\nnamespace histocl {" in text}
        outside = {name for name in HEADERS if not name.startswith("detail/")}
        self.assertEqual(public, outside - {"histocl.hpp"})

    def test_tools_include_few_private_headers(self):
        sources = [path for path in (ROOT / "tools").rglob("*") if path.suffix in (".cpp", ".hpp")]
        used = {header for path in sources for header in includes(path.read_text())}
        self.assertEqual({name for name in used if name.startswith("detail/")}, INTERNALS_FOR_TOOLS)

    def test_cpp17_gets_one_error(self):
        words = [
            os.environ["CXX"],
            "-std=c++17",
            "-fsyntax-only",
            f"-I{FOLDER.parent}",
            "-xc++",
            "-",
        ]
        source = "#include <histocl/histocl.hpp>"
        result = subprocess.run(words, input=source, capture_output=True, text=True, check=False)
        self.assertEqual(result.stderr.count("error:"), 1)
        self.assertIn("histocl/histocl.h>", result.stderr)
