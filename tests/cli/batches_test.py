"""Segments, rows and sorted input."""

from support import ProgramTest, read_shaped_npy

AXIS = ["--bins", 2, "--range", 0, 4]
NAN = float("nan")


class Batches(ProgramTest):
    def setUp(self):
        super().setUp()
        self.samples = self.array("x.npy", "<f4", [0, 1, 3, 1, 2, 9])
        self.hist = ["hist", self.samples, *AXIS]

    def test_offsets_as_people_give_them(self):
        for offsets in [
            "0,3,3,6",
            self.array("s.npy", "<i4", [0, 3, 3, 6]),
            self.file("s.txt", "offset\r\n0.0e+00\r\n3.0e+00\r\n3.0e+00\r\n6.0e+00\r\n"),
        ]:
            with self.subTest(offsets):
                result = self.json(*self.hist, "--segments", offsets)
                self.assertEqual(result["counts"], [[2, 1], [0, 0], [1, 1]])

    def test_items_outside_the_segments_are_dropped(self):
        result = self.json(*self.hist, "--segments", "1,4")
        self.assertEqual((result["counts"], result["dropped"]), ([[2, 1]], 3))

    def test_rows(self):
        result = self.json(*self.hist, "--rows", 3, "--cumulative", "-o", "h.csv")
        self.assertEqual(result["counts"], [[2, 0], [1, 1], [0, 1]])
        self.assertEqual(result["cumulative"], [[2, 2], [1, 2], [0, 1]])
        lines = (self.folder / "h.csv").read_text().splitlines()
        self.assertEqual((lines[0], lines[4]), ("segment,low,high,count,cumulative", "1,2,4,1,2"))

    def test_segments_come_before_channels(self):
        table = self.array("t.npy", "<f4", [0, 3, 1, 1, 2, 9, 2, 0], (4, 2))
        weights = self.array("w.npy", "<i4", [1, 10, 100, 1000])
        options = ["--channels", "all", "--rows", 2, "--weights", weights, "-o", "h.npy"]
        result = self.json("hist", table, *AXIS, *options)
        self.assertEqual(result["counts"], [[[2, 0], [1, 1]], [[0, 2], [1, 0]]])
        self.assertEqual(
            read_shaped_npy(self.folder / "h.npy"),
            ("<i8", (2, 2, 2), [11, 0, 10, 1, 0, 1100, 1000, 0]),
        )

    def test_group(self):
        expected = {"offsets": [0, 2, 3, 4, 5], "items": [0, 1, 2, 3, 4]}
        group = ["group", self.samples, *AXIS]
        self.assertEqual(self.json(*group, "--rows", 2), expected)
        self.assertEqual(self.json(*group, "--segments", "0,3,6"), expected)
        self.assertIn("segment 1, [2, 4)  1  4\n", self.output(*group, "--rows", 2))

    def test_sorted_input(self):
        samples = self.array("s.npy", "<f4", [-1, 0, 2, 3, 5, 7, 9, NAN, NAN])
        result = self.json("hist", samples, "--edges", "0,3,6,9", "--sorted")
        self.assertEqual((result["counts"], result["dropped"]), ([2, 2, 1], 4))
        for segments in [["--rows", 2], ["--segments", "0,3,6"]]:
            self.assertEqual(
                self.json(*self.hist, *segments, "--sorted")["counts"], [[2, 1], [1, 1]]
            )

    def test_unsorted_input_is_refused_with_the_place(self):
        self.assert_fails(
            "x.npy is not sorted: item 3 (1) follows item 2 (3)", *self.hist, "--sorted"
        )
        self.assert_fails("item 3 (1)", *self.hist, "--sorted", "--segments", "0,1,6")
        self.assert_fails("item 3 (1)", *self.hist, "--sorted", "--rows", 3)
        for descr, values in [("<f2", [1, NAN, 2]), ("<u8", [0, 2**63 + 1, 2**63])]:
            self.assert_fails("item 2", "hist", self.array("s.npy", descr, values), "--sorted")

    def test_wrong_calls_leave_the_output_alone(self):
        self.file("h.npy", "precious")
        falling = self.array("s.npy", "<i4", [0, 4, 3, 6])
        for cause, options in [
            ("s.npy: offset 2 (3) must not be below offset 1 (4)", ["--segments", falling]),
            ("offset 1 (7) must be a whole number from 0 to 6", ["--segments", "0,7"]),
            ("offset 0 (-1)", ["--segments", "-1,6"]),
            ("offset 1 (2.5)", ["--segments", "0,2.5"]),
            ("at least 2 offsets", ["--segments", 3]),
            ("the 6 items of x.npy don't divide into 4 equal rows", ["--rows", 4]),
            ("into 0 equal rows", ["--rows", 0]),
            ("excludes", ["--rows", 2, "--segments", "0,6"]),
        ]:
            with self.subTest(cause):
                self.assert_fails(cause, *self.hist, *options, "-o", "h.npy")
                self.assert_fails(cause, "group", self.samples, *options, "--items", "h.npy")
        self.assertEqual((self.folder / "h.npy").read_text(), "precious")
