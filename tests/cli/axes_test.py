"""Several axes, --axis, and what is derived from a result."""

from support import ProgramTest, packed, read_npy, read_shaped_npy

NAN = float("nan")


class Axes(ProgramTest):
    def setUp(self):
        super().setUp()
        self.x = self.array("x.npy", "<f4", [0.5, 1.5, 1.5, 0.5, 9, 1.5])
        self.y = self.array("y.npy", "<i2", [0, 2, 2, 1, 1, -1])
        self.grid = [self.x, self.y, "--bins", 2, "--range", 0, 2, "--bins", 3, "--range", 0, 3]

    def test_each_input_is_an_axis(self):
        self.assertEqual(
            self.json("hist", *self.grid, "-o", "h.npy", "-o", "h.csv"),
            {
                "edges": [[0, 1, 2], [0, 1, 2, 3]],
                "counts": [[1, 1, 0], [0, 0, 2]],
                "samples": 6,
                "dropped": 2,
            },
        )
        self.assertEqual(
            read_shaped_npy(self.folder / "h.npy"), ("<u8", (2, 3), [1, 1, 0, 0, 0, 2])
        )
        header, *rows = (self.folder / "h.csv").read_text().splitlines()
        self.assertEqual(header, "low_0,high_0,low_1,high_1,count")
        self.assertEqual((len(rows), rows[1], rows[5]), (6, "0,1,1,2,1", "1,2,2,3,2"))

    def test_an_option_given_once_serves_every_axis(self):
        for options, counts in [
            (["--bins", 2, "--range", 0, 4], [[2, 2], [0, 0]]),
            (["--bins", 2, "--range", 0, 2, "--range", 0, 4], [[2, 0], [0, 2]]),
            (["--edges", "0,1,9", "--edges", "-1,0,1"], [[0, 1], [1, 0]]),
        ]:
            with self.subTest(options):
                self.assertEqual(self.json("hist", self.x, self.y, *options)["counts"], counts)

    def test_each_axis_finds_its_own_range(self):
        result = self.json("hist", self.x, self.y, "--bins", 1, "--bins", 3)
        self.assertEqual(result["edges"], [[0.5, 9], [-1, 0, 1, 2]])
        self.assertEqual(result["counts"], [[1, 1, 4]])

    def test_raw_inputs_of_two_types(self):
        x = self.file("x.bin", packed("<f4", [0.5, 1.5]))
        y = self.file("y.bin", packed("<i2", [2, 0]))
        result = self.json("hist", x, y, *self.grid[2:], "--dtype", "float32", "--dtype", "int16")
        self.assertEqual(result["counts"], [[0, 0, 1], [1, 0, 0]])

    def test_every_kind_of_spec(self):
        keys = self.array("k.npy", "<u2", [1, 2, 10, 50, 100, 300])
        self.file("a:b.txt", "0\n10\n1000\n")
        for spec, edges, counts in [
            ("regular:2,0,100", [0, 50, 100], [3, 1]),
            ("regular: 2, 0, 100 :closed:flow", [0, 50, 100], [0, 3, 2, 1]),
            ("regular:2,0,100:wrap", [0, 50, 100], [5, 1]),
            ("regular:1", [1, 300], [6]),
            ("log:2,1,100:clamp", [1, 10, 100], [2, 4]),
            ("integer:1,3", [1, 2, 3], [1, 1]),
            ("edges:2,50,inf", [2, 50, "inf"], [2, 3]),
            ("edges:a:b.txt:drop", [0, 10, 1000], [2, 4]),
            ("top-bits:2,9", None, [5, 1]),
            ("top-bits:2", None, [6, 0]),
            ("custom:2,x > 10 ? 1 : min((int)x, 2) - 2:flow", None, [1, 2, 3, 0]),
        ]:
            with self.subTest(spec):
                result = self.json("hist", "--axis", spec, keys)
                self.assertEqual((result["edges"], result["counts"]), ([edges], counts))
        self.assertEqual(self.json("hist", keys, "--axis", "auto"), self.json("hist", keys))

    def test_specs_mix_kinds_and_rules(self):
        specs = ["--axis", "edges:0,2:flow", "--axis", "custom:2,x & 1"]
        result = self.json("hist", self.x, self.y, *specs, "-o", "h.csv")
        self.assertEqual(result["counts"], [[0, 0], [3, 2], [0, 1]])
        lines = (self.folder / "h.csv").read_text().splitlines()
        self.assertEqual((lines[0], lines[-1]), ("low_0,high_0,bin_1,count", "2,inf,1,1"))

    def test_group_by_two_axes(self):
        self.assertEqual(
            self.json("group", *self.grid),
            {"offsets": [0, 1, 2, 2, 2, 2, 4], "items": [0, 3, 1, 2]},
        )
        self.assertIn("[1, 2) × [2, 3)  2  1 2\n", self.output("group", *self.grid))

    def test_digitize(self):
        for options, bins in [
            (self.grid, [0, 5, 5, 1, -1, -1]),
            ([*self.grid, "--chunk-bytes", 40], [0, 5, 5, 1, -1, -1]),
            ([self.y, "--bins", 2, "--range", 0, 2, "--outside", "flow"], [1, 3, 3, 2, 2, 0]),
            ([self.y, "--bins", 2, "--mask", self.y, "--chunk-bytes", 1], [-1, 1, 1, 1, 1, 0]),
            ([self.array("none.npy", "<f4", [])], []),
        ]:
            with self.subTest(options):
                self.assertEqual(self.output("digitize", *options, "-o", "d.npy"), "")
                self.assertEqual(read_npy(self.folder / "d.npy"), ("<i4", bins))

    def test_cumulative_density_and_quantiles(self):
        samples = self.array("s.npy", "<f4", [0.5, 0.5, 2, 2, NAN])
        hist = ["hist", samples, "--edges", "0,1,3", "--quantiles", "0.25,0.75"]
        result = self.json(*hist, "--cumulative", "--density", "-o", "h.csv")
        self.assertEqual(result["cumulative"], [2, 4])
        self.assertEqual(result["density"], [0.5, 0.25])
        self.assertEqual(result["quantiles"], [0.5, 2])
        self.assertEqual(
            (self.folder / "h.csv").read_text().splitlines()[::2],
            ["low,high,count,cumulative,density,quantile_0.25,quantile_0.75", "1,3,2,4,0.25,0.5,2"],
        )
        self.output(*hist, "--density", "-o", "h.npy")
        self.assertEqual(read_npy(self.folder / "h.npy"), ("<f8", [0.5, 0.25]))
        self.assertIn(
            "0.25 at 0.5 (between 0 and 1), 0.75 at 2 (between 1 and 3)\n", self.output(*hist)
        )

    def test_the_compilers_warnings_are_shown_for_the_users_code_alone(self):
        keys = self.array("k.npy", "<u4", [1, 2])
        for flag, code, warning in [
            ("--where", "x & 1 == 0", "lower precedence"),
            ("--where", "x > 4294967296", "always false"),
            ("--axis", "custom:2,x & 1 == 0", "lower precedence"),
        ]:
            # The second run finds the program in the driver's cache.
            for _ in range(2):
                (note,) = self.noted("hist", keys, flag, code)[1].splitlines()
                self.assertRegex(note, f"^histocl: {flag} '{code}': warning: [^:]*{warning}")
        words = ["hist", keys, "--where", "1 < x && x < 3", "--axis", "custom:2,x & 1"]
        self.assertEqual(self.noted(*words)[1], "")

    def test_wrong_calls_leave_the_output_alone(self):
        self.file("h.npy", "precious")
        short = self.array("short.npy", "<f4", [1, 2])
        for cause, options in [
            ("short.npy has 2 items, but x.npy has 6", [short]),
            (
                "--bins is given 3 times; give it once, or once for each of the 2 axes",
                [self.y, *["--bins", 2] * 3],
            ),
            ("--range is given 2 times", ["--range", 0, 1] * 2),
            ("--dtype is given 2 times", ["--dtype", "int8"] * 2),
            ("but a result may have", [self.x] * 7 + ["--bins", 2**16, "--range", 0, 1]),
            ("at most 8 axes", [self.x] * 8),
            ("can be read only once", ["-", "--mask", "-"]),
            ("excludes", ["--axis", "auto", "--closed"]),
            ("must be auto, regular:N", ["--axis", "regular:2,0"]),
            ("must be auto, regular:N", ["--axis", "regular:2,0,1:flw"]),
            ("two rules", ["--axis", "auto:flow:clamp"]),
            ("'2.5' must be a whole number", ["--axis", "regular:2.5"]),
            ("lo (0) must be above 0", ["--axis", "log:2,0,1"]),
            ("has a comma", ["--axis", "custom:2,x * 0,5"]),
            ("join comparisons with &&", ["--axis", "custom:2,1 < x < 3"]),
            ("join comparisons with &&", ["--where", "1 < x < 3"]),
            ("undeclared identifier 'y'", ["--axis", "custom:2,y"]),
            ("would replace an input", ["--axis", "edges:h.npy:flow"]),
            ("50 must be from 0 to 1", ["--quantiles", 50]),
            ("needs one axis", [self.y, "--quantiles", 0.5]),
        ]:
            with self.subTest(cause):
                self.assert_fails(cause, "hist", self.x, *options, "-o", "h.npy")
        self.assert_fails("count takes one input", "count", self.x, self.y, "--where", "x")
        self.assertEqual((self.folder / "h.npy").read_text(), "precious")
