"""Images and tables: channels and regions."""

from support import ProgramTest, needs_images, png, read_shaped_npy

# Three pixels by two, in red, green and blue.
ROWS = [[0, 1, 3, 0, 2, 3, 1, 2, 3], [0, 1, 0, 2, 2, 3, 3, 2, 9]]
COUNTS = [[3, 1, 1, 1], [0, 2, 4, 0], [1, 0, 0, 4]]
AXIS = ["--bins", 4, "--range", 0, 4]


@needs_images
class Images(ProgramTest):
    def setUp(self):
        super().setUp()
        self.image = self.file("x.png", png(ROWS, colour=True))

    def test_each_channel_has_a_histogram(self):
        self.assertEqual(
            self.json("hist", self.image, *AXIS, "-o", "h.npy", "-o", "h.csv"),
            {"edges": [[0, 1, 2, 3, 4]], "counts": COUNTS, "samples": 18, "dropped": 1},
        )
        self.assertEqual(read_shaped_npy(self.folder / "h.npy"), ("<u8", (3, 4), sum(COUNTS, [])))
        lines = (self.folder / "h.csv").read_text().splitlines()
        self.assertEqual((lines[0], lines[7]), ("channel,low,high,count", "green,2,3,4"))

    def test_channels_can_be_chosen(self):
        for choice, counts in [("blue,0", COUNTS[::-2]), ("1-2", COUNTS[1:]), ("1", COUNTS[1])]:
            with self.subTest(choice):
                self.assertEqual(
                    self.json("hist", self.image, *AXIS, "--channels", choice)["counts"], counts
                )

    def test_each_channel_can_have_its_own_axis(self):
        axes = ["--bins", 1, "--bins", 2, "--bins", 4, "--range", 0, 4]
        result = self.json("hist", self.image, *axes, "-o", "h.npy")
        self.assertEqual(result["edges"], [[0, 4], [0, 2, 4], [0, 1, 2, 3, 4]])
        self.assertEqual(result["counts"], [[6], [2, 4], COUNTS[2]])
        self.assertEqual(read_shaped_npy(self.folder / "h.npy")[1:], ((7,), [6, 2, 4, 1, 0, 0, 4]))

    def test_a_region_takes_its_part_of_the_mask_and_the_weights(self):
        hist = ["hist", self.image, *AXIS, "--channels", "red", "--roi", 1, 0, 2, 2]
        self.assertEqual(self.json(*hist)["counts"], [1, 1, 1, 1])
        mask = self.file("mask.png", png([[255, 255, 0], [255, 255, 255]]))
        whole = self.array("whole.npy", "<i4", [1, 2, 3, 4, 5, 6], (2, 3))
        part = self.array("part.npy", "<i4", [20, 30, 50, 60])
        result = self.json(*hist, "--mask", mask, "--weights", whole, "--weights", part)
        self.assertEqual(result["sums"], [[2, 0, 5, 6], [20, 0, 50, 60]])
        self.assertEqual((result["samples"], result["dropped"]), (4, 1))

    def test_channels_as_axes(self):
        options = [self.image, "--channels", "0,1", "--joint", "--bins", 2, "--range", 0, 4]
        self.assertEqual(self.json("hist", *options)["counts"], [[2, 2], [0, 2]])
        self.assertEqual(
            self.json("group", *options), {"offsets": [0, 2, 4, 4, 6], "items": [0, 3, 1, 2, 4, 5]}
        )

    def test_channels_against_another_input(self):
        row = self.array("row.npy", "|u1", [0, 0, 0, 2, 2, 2], (2, 3))
        options = ["--channels", "0,2", "--bins", 2, "--range", 0, 4]
        self.assertEqual(
            self.json("hist", self.image, row, *options)["counts"],
            [[[3, 1], [0, 2]], [[0, 1], [3, 1]]],
        )
        self.assertEqual(
            self.json("hist", row, self.image, *options)["counts"],
            [[[3, 0], [1, 2]], [[0, 3], [1, 1]]],
        )

    def test_count_takes_every_channel(self):
        self.assertEqual(self.output("count", self.image, "--where", "x == 3"), "5\n")

    def test_wrong_calls(self):
        upright = self.file("upright.png", png([[1, 1]] * 3))
        for cause, options in [
            ("--roi 2 0 2 2 reaches outside the 3 x 2 pixels of x.png", ["--roi", 2, 0, 2, 2]),
            ("reaches outside", ["--roi", 0, 2, 1, 1]),
            ("must be a whole number", ["--roi", -1, 0, 1, 1]),
            ("--roi must be given once", ["--roi", 0, 0, 1, 1] * 2),
            ("no channel '3' among 0 to 2", ["--channels", "0-3"]),
            ("no channel 'alpha'", ["--channels", "alpha"]),
            ("'2-1' must ascend", ["--channels", "2-1"]),
            ("once for each of the 3 channels", ["--bins", 2, "--bins", 2]),
            ("upright.png has 2 x 3 pixels, but x.png has 3 x 2", ["--mask", upright]),
            (
                "not sorted in channel red: item 3 (0) follows item 2 (1)",
                ["--sorted", "--channels", 0],
            ),
        ]:
            with self.subTest(cause):
                self.assert_fails(cause, "hist", self.image, *options)
        self.assert_fails("must be grey", "hist", upright, "--mask", self.image)


class Tables(ProgramTest):
    def setUp(self):
        super().setUp()
        self.table = self.array("t.npy", "<f4", [0, 1, 2, 3, 4, 5, 1, 1, 3, 3, 5, 8], (2, 6))

    def test_a_table_is_flattened_unless_channels_are_asked_for(self):
        hist = ["hist", self.table, "--bins", 2]
        self.assertEqual(self.json(*hist)["counts"], [8, 4])
        result = self.json(*hist, "--channels", "all")
        self.assertEqual(result["edges"], [[0, 4, 8]])
        self.assertEqual(result["counts"], [[2, 0]] * 4 + [[0, 2]] * 2)

    def test_a_region_of_an_array(self):
        roi = ["--roi", 1, 0, 2, 2]
        self.assertEqual(self.json("hist", self.table, *roi, "--bins", 2)["edges"], [[1, 2, 3]])
        self.assertEqual(
            self.json("group", self.table, *roi, *AXIS),
            {"offsets": [0, 0, 2, 3, 4], "items": [0, 2, 1, 3]},
        )
        pixels = self.array("p.npy", "<u2", sum(ROWS, []), (2, 3, 3))
        self.assertEqual(
            self.json("hist", pixels, "--roi", 0, 1, 2, 1, *AXIS)["counts"],
            [[1, 0, 1, 0], [0, 1, 1, 0], [1, 0, 0, 1]],
        )
        self.assert_fails("--roi needs an image", "hist", self.array("x.npy", "<u2", [1]), *roi)

    def test_digitize_gives_a_column_for_each_channel(self):
        self.output(
            "digitize", self.table, "--channels", "0,2,5", *AXIS, "--chunk-bytes", 1, "-o", "d.npy"
        )
        self.assertEqual(
            read_shaped_npy(self.folder / "d.npy"), ("<i4", (2, 3), [0, 2, -1, 1, 3, -1])
        )
