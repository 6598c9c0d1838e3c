"""Weights, their statistics, masks and conditions."""

import math

from support import ProgramTest, packed, read_npy, read_shaped_npy


class Weights(ProgramTest):
    def setUp(self):
        super().setUp()
        self.samples = self.array("x.npy", "<f4", [0.5, 0.5, 2.5, 7, 2.5])
        self.options = [self.samples, "--bins", 3, "--range", 0, 3]
        self.hist = ["hist", *self.options]
        self.weights = ["--weights", self.array("w.npy", "<f4", [1, 3, -0.5, 100, -0.5])]

    def test_sums_stand_beside_the_counts(self):
        self.assertEqual(
            self.json(*self.hist, *self.weights, "-o", "h.npy"),
            {
                "edges": [[0, 1, 2, 3]],
                "counts": [2, 0, 2],
                "sums": [4, 0, -1],
                "samples": 5,
                "dropped": 1,
            },
        )
        self.assertEqual(read_npy(self.folder / "h.npy"), ("<f8", [4, 0, -1]))

    def test_every_statistic(self):
        names = ["max", "sum_of_squares", "mean", "variance", "minimum", "mean"]
        stats = [word for name in names for word in ("--stat", name)]
        result = self.json(*self.hist, *self.weights, *stats, "-o", "h.csv", "-o", "h.npy")
        for key, values in {
            "sums": [4, 0, -1],
            "sums_of_squares": [10, 0, 0.5],
            "means": [2, None, -0.5],
            "variances": [1, None, 0],
            "minima": [1, None, -0.5],
            "maxima": [3, None, -0.5],
        }.items():
            self.assertEqual(result[key], values, key)
        self.assertEqual(
            (self.folder / "h.csv").read_text().splitlines()[:3],
            [
                "low,high,count,sum,sum_of_squares,mean,variance,minimum,maximum",
                "0,1,2,4,10,2,1,1,3",
                "1,2,0,0,0,nan,nan,nan,nan",
            ],
        )
        self.assertEqual(read_npy(self.folder / "h.npy")[1][::2], [3, -0.5])

    def test_several_columns_get_a_leading_dimension(self):
        more = ["--weights", self.file("=1+1.txt", "1\n2\n3\n4\n5\n")]
        result = self.json(*self.hist, *self.weights, *more, "-o", "h.npy", "-o", "h.csv")
        self.assertEqual(result["sums"], [[4, 0, -1], [3, 0, 8]])
        self.assertEqual(
            read_shaped_npy(self.folder / "h.npy"), ("<f8", (2, 3), [4, 0, -1, 3, 0, 8])
        )
        self.assertEqual(
            (self.folder / "h.csv").read_text().splitlines()[:2],
            ["low,high,count,sum_0,sum_1", "0,1,2,4,3"],
        )

    def test_integers_add_exactly_or_not_at_all(self):
        weights = self.array("i.npy", "<i8", [2**62, 1, -(2**62), 0, -3])
        sums = [2**62 + 1, 0, -(2**62) - 3]
        self.assertEqual(self.json(*self.hist, "--weights", weights, "-o", "h.npy")["sums"], sums)
        weights = self.array("i.npy", "<i8", [2**62] * 5)
        self.assert_fails("does not fit", *self.hist, "--weights", weights, "-o", "h.npy")
        self.assertEqual(read_npy(self.folder / "h.npy"), ("<i8", sums))

    def test_exact_sums_are_those_of_fsum(self):
        values = [1e300, 0.1, -1e300, 5e-324, 0.2]
        words = ["hist", self.array("zeros.npy", "<i4", [0] * 5), "--accumulation", "exact"]
        words += ["--bins", "1"]
        found = self.json(*words, "--weights", self.array("w.npy", "<f8", values))
        self.assertEqual(found["sums"], [math.fsum(values)])

    def test_fixed_point_counts_steps(self):
        words = ["hist", self.array("zeros.npy", "<i4", [0] * 3), "--accumulation", "fixed_point"]
        words += ["--bins", "1", "--weights", self.array("w.npy", "<f4", [19.99, 0.1, -5])]
        self.assertEqual(self.json(*words, "--step", "0.01")["sums"], [1509])
        self.assert_fails("2^31 steps or more", *words, "--step", "1e-9")
        self.assert_fails("need each other", *words)

    def test_the_accumulation_can_be_chosen(self):
        weights = ["--weights", self.array("w.npy", "<f4", [2**24, 1, 0, 0, 0])]
        for options, total in [
            ([], 2**24 + 1),
            (["--accumulation", "compensated"], 2**24 + 1),
            (["--accumulation", "float32"], 2**24),
        ]:
            with self.subTest(options):
                self.assertEqual(self.json(*self.hist, *weights, *options)["sums"][0], total)

    def test_raw_weights_and_mask(self):
        weights = ["--weights", self.file("w.bin", packed("<i2", [1, 2, 3, 4, 5]))]
        mask = ["--mask", self.file("m.bin", bytes([0, 1, 1, 1, 0]))]
        types = ["--weights-dtype", "int16", "--mask-dtype", "uint8"]
        self.assertEqual(self.json(*self.hist, *weights, *mask, *types)["sums"], [2, 0, 3])

    def test_a_mask_drops_items(self):
        mask = ["--mask", self.array("m.npy", "|b1", [False, True, True, False, True])]
        result = self.json(*self.hist, *mask)
        self.assertEqual((result["counts"], result["dropped"]), ([1, 0, 2], 2))
        self.assertEqual(
            self.json("group", *self.options, *mask), {"offsets": [0, 1, 1, 3], "items": [1, 2, 4]}
        )
        self.assertEqual(
            self.json("hist", self.samples, "--bins", 2, *mask)["edges"], [[0.5, 1.5, 2.5]]
        )

    def test_a_condition_drops_items(self):
        where = ["--where", "x > 1"]
        mask = ["--mask", self.file("m.txt", "1\n1\n0\n1\n-2\n")]
        self.assertEqual(self.json(*self.hist, *where)["counts"], [0, 0, 2])
        self.assertEqual(self.json(*self.hist, *where, *mask)["counts"], [0, 0, 1])
        result = self.json("hist", self.samples, "m.txt", "--bins", 1, *where)
        self.assertEqual((result["edges"], result["counts"]), ([[2.5, 7], [-2, 1]], [[3]]))

    def test_wrong_calls(self):
        short = self.array("short.npy", "<f4", [1, 2])
        for cause, options in [
            ("short.npy has 2 items, but x.npy has 5", ["--weights", short]),
            ("short.npy has 2 items, but x.npy has 5", ["--mask", short]),
            ("must not be empty", ["--mask", ""]),
            ("more than 8", self.weights * 9),
            ("requires --weights", ["--stat", "mean"]),
            ("median not in {sum,", [*self.weights, "--stat", "median"]),
            ("would replace an input", [*self.weights, "-o", "w.npy"]),
            ("undeclared identifier 'y'", ["--where", "y > 1"]),
            ("has a comma", ["--where", "x > 0,5"]),
        ]:
            with self.subTest(cause):
                self.assert_fails(cause, *self.hist, *options)
