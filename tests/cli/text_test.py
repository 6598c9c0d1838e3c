"""Text: missing values, blank lines and headers."""

from support import ProgramTest, read_npy

AXIS = ["--bins", 2, "--range", 0, 10]


class MissingValues(ProgramTest):
    def test_rows_stay_in_step(self):
        for missing in ['""', "NA", '"NA"', "#N/A", "n/a", "NULL"]:
            with self.subTest(missing):
                x = self.file("x.csv", f"x\n1\n{missing}\n7\n8\n")
                weights = self.file("w.csv", f"w\n10\n20\n{missing}\n40\n")
                result, note = self.noted("hist", x, "--weights", weights, *AXIS)
                self.assertEqual((result["sums"], result["counts"]), ([10, 40], [1, 1]))
                self.assertEqual((result["samples"], result["dropped"], note), (4, 2, ""))

    def test_every_command_keeps_the_row_even_if_it_is_the_first(self):
        x = self.file("x.txt", 'NA\n3\n""\n7\n')
        self.assertEqual(self.json("group", x, *AXIS)["items"], [1, 3])
        self.assertEqual(self.json("hist", x, "--bins", 2, "--sorted")["edges"], [[3, 5, 7]])
        flow = self.json("hist", x, *AXIS, "--outside", "flow", "--rows", 2)
        self.assertEqual(flow["counts"], [[0, 1, 0, 0], [0, 0, 1, 0]])
        self.assertEqual(self.output("count", x, "--where", "x % 7 == 0"), "1\n")
        self.output("digitize", x, *AXIS, "-o", "d.npy")
        self.assertEqual(read_npy(self.folder / "d.npy")[1], [-1, 0, -1, 1])
        self.assertIn("add nothing", self.call("scan", x, "-o", "s.npy").stderr)
        self.assertEqual(read_npy(self.folder / "s.npy"), ("<i8", [0, 0, 3, 3]))
        ones = self.array("ones.npy", "<i8", [1] * 4)
        self.assertEqual(self.json("group", ones, "--mask", x, *AXIS)["items"], [1, 3])

    def test_large_integers_stay_exact(self):
        x = self.file("x.txt", f"{2**60 + 1}\nNA\n")
        result = self.json("hist", x, "--axis", f"integer:{2**60},{2**60 + 2}")
        self.assertEqual(result["counts"], [0, 1])

    def test_weights_for_each_channel_of_a_region(self):
        pixels = self.array("p.npy", "<i8", [1] * 8, (2, 2, 2))
        weights = self.file("w.txt", "1\n2\nNA\n4\n5\n6\n7\n8\n")
        result = self.json("hist", pixels, "--roi", 1, 0, 1, 2, "--weights", weights, *AXIS)
        self.assertEqual((result["sums"], result["dropped"]), ([[7, 0], [12, 0]], 1))

    def test_where_one_makes_no_sense(self):
        x = self.file("x.txt", "5\nNA\n3\n")
        self.assert_fails("line 2: its value is missing", "hist", x, "--edges", x)
        self.assert_fails("item 2 (3) follows item 0 (5)", "hist", x, "--sorted")


class BlankLines(ProgramTest):
    def setUp(self):
        super().setUp()
        self.x = self.file("x.csv", "x\n1\n\n7\n8\n")

    def test_rows_that_may_be_out_of_step_are_refused(self):
        for text, sums in [("w\n10\n20\n\n40\n", [10, 40]), ("10\n20\n30\n\n", [10, 30])]:
            for flag in [["--weights"], ["--mask"], []]:
                words = ["hist", self.x, *flag, self.file("w.csv", text), *AXIS]
                self.assert_fails("x.csv: line 3 is blank", *words)
            words = ["hist", self.x, "--weights", "w.csv", *AXIS, "--blank-lines"]
            self.assertEqual(self.json(*words, "missing")["sums"], sums)
            self.assertEqual(self.json(*words, "skip")["samples"], 3)

    def test_lengths_that_differ_by_them(self):
        weights = self.file("w.csv", "10\n20\n30\n40\n")
        self.assert_fails("give --blank-lines missing", "hist", self.x, "--weights", weights)

    def test_item_numbers_do_not_shift_in_silence(self):
        result, note = self.noted("group", self.x, *AXIS)
        self.assertEqual(result["items"], [0, 1, 2])
        self.assertIn("line 3 is blank and is skipped", note)
        self.assertIn("line 3 is blank", self.call("digitize", self.x, "-o", "d.npy").stderr)
        result, note = self.noted("group", self.x, *AXIS, "--blank-lines", "missing")
        self.assertEqual((result["items"], note), ([0, 2, 3], ""))

    def test_those_that_change_nothing_get_no_message(self):
        self.assertEqual(self.noted("hist", self.x, "--weights", self.x, *AXIS)[1], "")
        self.assertEqual(self.noted("group", self.file("y.txt", "\ny\n1\n\n\n"), *AXIS)[1], "")


class Headers(ProgramTest):
    def read(self, text, *options, name="x.txt"):
        result, note = self.noted("hist", self.file(name, text), *AXIS, *options)
        return result["samples"], note

    def test_plain_cases_get_no_message(self):
        for first, samples in [("μ1", 2), ("µ1", 2), ("x1", 2), ("0.0", 3), ("NA", 3)]:
            self.assertEqual(self.read(f"{first}\n1.5\n2.5\n"), (samples, ""))
        self.assertEqual(self.read("0\n1\n2.5\n"), (3, ""))

    def test_doubtful_guesses_are_noted_and_can_be_settled(self):
        for text, name, samples in [
            ("0\n1.5\nNA\n", "x.txt", 3),
            ("2024\n1.5\n2.0\n", "x.txt", 3),
            ('"2024"\n1\n2\n', "x.txt", 3),
            ("0\n1\n2\n", "x.csv", 3),
            ("95th percentile\n1.5\n2.5\n", "x.txt", 2),
            ("#DIV/0!\n1.5\n2.5\n", "x.csv", 2),
            ("#NAME?\n1.5\n2.5\n", "x.csv", 2),
            ("about 1.5\n1.5\n2.5\n", "x.csv", 2),
            ("１．５\n1.5\n2.5\n", "x.csv", 2),
        ]:
            with self.subTest(text):
                found, note = self.read(text, name=name)
                self.assertEqual(found, samples)
                self.assertRegex(note, f"{name}: line 1: .* give --header or --no-header")
                self.assertEqual(self.read(text, "--header", name=name), (2, ""))
        self.assertEqual(self.read("0\n1.5\n", "--no-header"), (2, ""))
        edges = self.file("edges.txt", "0\n0.0\n9.5\n")
        self.assertIn("may be a header", self.noted("hist", "x.txt", "--edges", edges)[1])

    def test_a_damaged_first_value_does_not_vanish(self):
        for first in ["1,5", "€5", "−5", "1e999", "50%"]:
            self.assert_fails("give --header", "hist", self.file("x.txt", f"{first}\n1\n"))
        self.assert_fails("line 1: 'x'", "hist", self.file("x.txt", "x\n1\n"), "--no-header")
