"""quantile, unique, and axes of categories."""

import math
import random
import statistics
from collections import Counter

from support import ProgramTest


class ValuesTest(ProgramTest):
    def test_quantiles_are_exact_and_ignore_nan(self):
        name = self.array("x.npy", "<f4", [4, math.nan, 1, 2, 10])
        found, notes = self.noted("quantile", name, "--q", "0.5,0,1,0.25")
        self.assertEqual(found, {"quantiles": [3, 1, 10, 1.75]})
        self.assertEqual(notes, "histocl: dropped 1 sample\n")
        self.assertEqual(
            self.output("quantile", name, "--q", "0.5,0,1,0.25"),
            "0.5\t3\n0\t1\n1\t10\n0.25\t1.75\n",
        )

    def test_files_stream(self):
        draw = random.Random(1)
        values = [draw.randrange(-300, 300) * 2**40 for _ in range(5000)]
        words = (self.array("x.npy", "<i8", values), "--rows", 2, "--chunk-bytes", 9000)
        rows = (values[:2500], values[2500:])
        self.assertEqual(
            self.json("quantile", *words, "--q", "0.5"),
            {"quantiles": [[statistics.median(row)] for row in rows]},
        )
        found = self.json("unique", *words)
        for row, keys, counts in zip(rows, found["values"], found["counts"], strict=True):
            self.assertEqual(list(zip(keys, counts, strict=True)), sorted(Counter(row).items()))

    def test_unique_values_ascend(self):
        name = self.file("x.txt", "id\n7\n-2\nn/a\n7\n")
        found, notes = self.noted("unique", name)
        self.assertEqual(found, {"values": [-2, 7], "counts": [1, 2]})
        self.assertIn("dropped 1 sample", notes)
        self.assertEqual(self.output("unique", name), "-2\t1\n7\t2\n")

    def test_each_channel_has_its_own(self):
        name = self.array("x.npy", "|u1", [1, 5, 1, 6, 3, 6], (3, 2))
        self.assertEqual(
            self.json("unique", name, "--channels", "all"),
            {"values": [[1, 3], [5, 6]], "counts": [[2, 1], [1, 2]]},
        )
        self.assertEqual(
            self.output("quantile", name, "--channels", "all", "--q", "0.5"),
            "channel 0\n0.5\t1\nchannel 1\n0.5\t6\n",
        )

    def test_no_samples(self):
        name = self.array("x.npy", "<f4", [])
        self.assertEqual(self.json("unique", name), {"values": [], "counts": []})
        self.assertEqual(self.json("quantile", name, "--q", "0.5"), {"quantiles": [None]})

    def test_categories_are_named(self):
        words = (
            "hist",
            self.array("x.npy", "<i4", [404, 200, 200, 7]),
            "--axis",
            "category:200,404:flow",
        )
        self.assertEqual(self.json(*words)["counts"], [2, 1, 1])
        self.output(*words, "-o", "h.csv")
        self.assertEqual((self.folder / "h.csv").read_text(), "bin,count\n200,2\n404,1\nother,1\n")
        self.assertRegex(self.output(*words), r"404 .*1\b[^\n]*\n *other")

    def test_wrong_calls(self):
        name = self.array("x.npy", "<f4", [1])
        self.assert_fails("--q is required", "quantile", name)
        self.assert_fails("--q: 50 must be from 0 to 1", "quantile", name, "--q", "50")
        self.assert_fails("one input", "unique", name, name)
        self.assert_fails("must be an integer", "hist", name, "--axis", "category:1.5")
