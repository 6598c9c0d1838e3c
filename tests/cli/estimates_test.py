"""Default bins, densities and quantiles, which must not mislead."""

import re

import numpy as np
from support import ProgramTest


class Integers(ProgramTest):
    def setUp(self):
        super().setUp()
        self.dice = self.array("dice.npy", "<i8", [1, 2, 3, 4, 5, 6] * 10)
        self.ages = self.array("ages.npy", "<i8", list(range(100)))

    def bars(self, *words):
        rows = self.output(*words).splitlines()[1:]
        return [found[1] for row in rows if (found := re.search(r"[\])] +(\S+)", row))]

    def test_drawings_have_whole_widths(self):
        self.assertEqual(self.bars("hist", self.ages), ["2"] * 50)
        self.assertEqual(self.bars("hist", self.ages, "--range", 0, 99, "--closed"), ["2"] * 50)
        self.assertEqual(self.bars("hist", self.ages, "--range", 0, 97), ["2"] * 48 + ["1"])
        self.assertEqual(self.bars("group", self.ages), ["2"] * 50)
        self.assertEqual(self.bars("hist", self.dice, "--density"), ["0.16667"] * 6)

    def test_data_keeps_64_bins_unless_they_are_auto(self):
        self.assertEqual(len(self.json("hist", self.ages, "-o", "h.svg")["counts"]), 64)
        self.assertIn("in 50 bins", (self.folder / "h.svg").read_text())
        result = self.json("hist", self.dice, "--bins", "auto")
        self.assertEqual((result["edges"], result["counts"]), ([[1, 2, 3, 4, 5, 6, 7]], [10] * 6))
        floats = self.array("floats.npy", "<f8", [1, 6])
        self.assertEqual(self.json("hist", floats, "--bins", "auto"), self.json("hist", floats))

    def test_whole_widths_at_the_ends_of_64_bits(self):
        for descr, values in [("<i8", [-(2**63), 2**63 - 1]), ("<u8", [2**64 - 2, 2**64 - 1])]:
            result = self.json("hist", self.array("x.npy", descr, values), "--bins", "auto")
            self.assertEqual((max(result["counts"]), result["dropped"]), (1, 0))

    def test_densities_are_finite(self):
        result = self.json("hist", self.dice, "--density")
        self.assertEqual(result["density"], [count / 60 for count in result["counts"]])
        self.assertEqual(self.bars("hist", self.dice, "--density", "--bins", 64), ["0.16667"] * 6)


class Quantiles(ProgramTest):
    def test_the_interval_is_shown(self):
        x = self.array("x.npy", "<f8", [0, 19, 20, 21, 64000])
        printed = self.output("hist", x, "--quantiles", 0.5)
        self.assertIn("0.5 at 625 (between 0 and 1000)", printed)
        self.assertNotIn("leave out", printed)

    def test_the_interval_holds_the_samples_own_quantile(self):
        values = np.random.default_rng(0).normal(size=12)
        x = self.array("x.npy", "<f8", values)
        levels = np.linspace(0, 1, 41)
        for axis in ["regular:16", "regular:16,-1,1:flow", "regular:16,-1,1:clamp"]:
            result = self.json("hist", x, "--axis", axis, "--quantiles", ",".join(map(str, levels)))
            low, high = np.array(result["quantile_intervals"], float).T
            for found in [np.quantile(values, levels), np.array(result["quantiles"], float)]:
                self.assertTrue(np.all((low <= found) & (found <= high)), axis)
            self.assertLess(np.median(high - low), 0.5)

    def test_what_is_left_out_is_said(self):
        words = ["hist", self.array("x.npy", "<f8", [1, 5, 6]), "--range", 0, 2, "--quantiles", 0.5]
        self.assertIn("leave out 2 dropped samples", self.output(*words))
        self.assertIn("leave out 2 dropped samples", self.noted(*words)[1])
