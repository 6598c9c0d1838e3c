"""Channels, heat maps and statistics, in the terminal and in SVG."""

import re
from xml.etree import ElementTree

from support import ProgramTest, needs_images, png

SVG = "{http://www.w3.org/2000/svg}"


class Drawings(ProgramTest):
    def setUp(self):
        super().setUp()
        self.x = self.array("x.npy", "<f4", [0.5, 1.5, 1.5, 1.5, 1.5, 1.5, 0.5, 0.5, 0.5])
        self.y = self.array("y.npy", "<f4", [0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 1.5, 1.5, 1.5])
        self.axis = ["--bins", 2, "--range", 0, 2]

    def svg(self, *options):
        self.output("hist", *options, "-o", "h.svg")
        self.assertNotRegex((self.folder / "h.svg").read_text(), r"\b(nan|inf)\b")
        picture = ElementTree.parse(self.folder / "h.svg")
        return picture, [text.text for text in picture.iter(SVG + "text")]

    @needs_images
    def test_channels_are_named(self):
        image = self.file("x.png", png([[0, 1, 0, 0, 1, 1]], colour=True))
        title, names, *rows = self.output("hist", image, *self.axis).splitlines()
        self.assertEqual(title, "x.png: 6 samples in 3 channels of 2 bins")
        self.assertEqual(names.split(), ["red", "green", "blue"])
        self.assertEqual([re.findall(r"  (\d)\b", row) for row in rows], [list("201"), list("021")])
        picture, texts = self.svg(image, *self.axis)
        self.assertLessEqual({"red", "green", "blue"}, set(texts))
        self.assertEqual(len({path.get("stroke") for path in picture.iter(SVG + "path")}), 3)

    def test_a_map_in_the_terminal(self):
        self.assertEqual(
            self.output("hist", self.x, self.y, *self.axis).splitlines(),
            [
                "x.npy, y.npy: 9 samples in 2 × 2 bins",
                "y.npy",
                "[1, 2) │▒▒▒▒▒▒▒▒",
                "[0, 1) │········████████",
                "       └┬───────┬───────",
                "        0       1",
                "                   x.npy",
                "samples: 1 ·· 1.8 ░░ 2.6 ▒▒ 3.4 ▓▓ 4.2 ██ 5",
            ],
        )

    def test_a_heat_map_has_labelled_axes_and_colours_that_match_its_bar(self):
        weights = self.array("<w>&.npy", "<f4", [10] * 9)
        picture, texts = self.svg(self.x, self.y, *self.axis, "--weights", weights)
        self.assertLessEqual({"x.npy", "y.npy", "sum of <w>&.npy", "0.4", "10", "50"}, set(texts))
        cells, bar = {}, []
        for path in picture.iter(SVG + "path"):
            left, top, width = map(int, re.match(r"M(\d+) (\d+)h(\d+)", path.get("d")).groups())
            if width > 100:
                cells[left, top] = path.get("fill")
            else:
                bar.append((-top, path.get("fill")))
        colours = [colour for _, colour in sorted(bar)]
        # Top left, bottom left and bottom right; the empty bin stays white.
        self.assertEqual([colours.index(cells[place]) for place in sorted(cells)], [50, 0, 100])

    def test_negative_values_go_the_other_way(self):
        weights = self.array("w.npy", "<f4", [-1, 2, 2, 2, 2, 0, -1, -1, -1])
        options = [self.x, "--bins", 3, "--range", 0, 3, "--weights", weights]
        _, caption, negative, positive, empty = self.output("hist", *options).splitlines()
        self.assertEqual((caption, empty), ("sum of w.npy", "[2, 3)   0"))
        self.assertEqual(len(negative), positive.index("█"))
        self.assertAlmostEqual(positive.count("█"), 2 * negative.count("█"), delta=1)
        self.assertTrue(self.output("hist", *options, "--stat", "mean").endswith("  -\n"))

        _, down, up = self.svg(*options)[0].iter(SVG + "rect")
        self.assertAlmostEqual(float(up.get("y")) + float(up.get("height")), float(down.get("y")))
        self.assertAlmostEqual(float(up.get("height")), 2 * float(down.get("height")))

    def test_values_that_are_not_finite_can_be_drawn(self):
        weights = self.array("w.npy", "<f4", [float("inf"), float("nan"), *[1] * 7])
        for inputs in [[self.x], [self.x, self.y], [self.x, "--rows", 3]]:
            options = [*inputs, *self.axis, "--outside", "flow", "--weights", weights]
            with self.subTest(inputs):
                self.assertIn("below", self.svg(*options)[1])
                self.assertIn("sum of w.npy", self.output("hist", *options))

    def test_bins_drawn_as_one_show_what_one_bin_would_hold(self):
        samples = self.array("x.npy", "<f4", [0.25, 0.75, 0.75, 0.75, 9])
        weights = self.array("w.npy", "<f4", [1, 3, 5, 7, 16])
        hist = ["hist", samples, "--bins", 128, "--range", 0, 64, "--weights", weights]
        names = ["sum", "sum_of_squares", "mean", "variance", "minimum", "maximum"]
        stats = [word for name in names for word in ("--stat", name)]
        drawn = self.output(*hist, *stats, "--cumulative", "--density")
        self.assertEqual(
            re.findall(r"\[ 0,  1\) +(\S+)", drawn), ["16", "84", "4", "5", "1", "7", "4", "0.5"]
        )

    def test_drawings_of_large_results_stay_small(self):
        samples = self.array("many.npy", "<f4", [k % 7 for k in range(3000)])
        for options, phrase in [
            (["--rows", 1000, "--bins", 1000], "segment"),
            ([samples, "--bins", 600], "at a time"),
            ([samples] * 5 + ["--bins", 2], "more drawings"),
        ]:
            with self.subTest(phrase):
                options = [samples, *options, "--range", 0, 7]
                drawn = self.output("hist", *options)
                self.assertIn(phrase, drawn)
                self.assertLess(len(drawn.splitlines()), 100)
                self.assertIn(phrase, " ".join(self.svg(*options)[1]))
                self.assertLess((self.folder / "h.svg").stat().st_size, 500_000)
