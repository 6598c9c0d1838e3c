"""The tree tells public headers from private ones, and includes point one way."""

import os
import re
import subprocess
import unittest
from pathlib import Path

import graphlib

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "include/histocl"
HEADERS = {path.relative_to(FOLDER).as_posix(): path.read_text() for path in FOLDER.rglob("*.?pp")}

# From the bottom up. A header is in the first layer that matches its start.
LAYERS = {
    "support": r"detail/(support|ieee|json|plan_cache|ranges)\."
    r"|(error|handle|number|profile|scalar_type|wait_list|weights)\."
    r"|jit/opencl\.",
    "descriptions": r"(detail/)?(input|axis|tuning|result)/|(call_options|sorted)\.",
    "jit": r"detail/jit/|(detail/)?(runtime|status|transfer)\.",
    "stages": r"detail/stages/",
    "operations": r"",
}
INTERNALS_FOR_TOOLS = {
    "detail/jit/capabilities.hpp",
    "detail/one_call.hpp",
    "detail/support.hpp",
    "detail/tuning/catalogue.hpp",
    "detail/tuning/device_limits.hpp",
    "detail/tuning/entry.hpp",
    "detail/tuning/parameters.hpp",
    "detail/tuning/resolver.hpp",
}


def includes(text):
    return re.findall(r"#include <histocl/(.+\.[hi]pp)>", text)


def layer(header):
    return next(k for k, pattern in enumerate(LAYERS.values()) if re.match(pattern, header))


class Layout(unittest.TestCase):
    def test_includes_point_down(self):
        graph = {header: includes(text) for header, text in HEADERS.items()}
        self.assertIn("detail/histogram.ipp", graph["histogram.hpp"])
        upward = [(a, b) for a, used in graph.items() for b in used if layer(b) > layer(a)]
        self.assertEqual(upward, [])
        graphlib.TopologicalSorter(graph).prepare()

    def test_detail_holds_the_headers_with_no_public_name(self):
        headers = {name: text for name, text in HEADERS.items() if name.endswith(".hpp")}
        public = {name for name, text in headers.items() if "\nnamespace histocl {" in text}
        outside = {name for name in HEADERS if not name.startswith("detail/")}
        self.assertEqual(public, outside - {"histocl.hpp", "histogram_plan.hpp"})

    def test_each_definition_is_included_by_its_header_and_compiled(self):
        compiled = includes((ROOT / "src/compiled.cpp").read_text())
        definitions = [name for name in HEADERS if name.endswith(".ipp")]
        self.assertCountEqual(definitions, set(compiled) - {"histocl.hpp"})
        for name in definitions:
            users = [header for header, text in HEADERS.items() if name in includes(text)]
            self.assertEqual(users, [name.removeprefix("detail/").replace(".ipp", ".hpp")])

    def test_no_public_header_reaches_a_kernel_but_through_its_definitions(self):
        reached = {"histocl.hpp"}
        while more := {b for a in reached for b in includes(HEADERS[a]) if b[-3] == "h"} - reached:
            reached |= more
        self.assertIn("histogram.hpp", reached)
        self.assertEqual([name for name in reached if re.match("detail/(jit|stages)/", name)], [])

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
