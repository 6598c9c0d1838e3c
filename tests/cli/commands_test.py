import json

from support import ProgramTest, npy, read_npy


class Commands(ProgramTest):
    def setUp(self):
        super().setUp()
        self.samples = self.file("x.npy", npy("<f4", [2.5, -1, 0.5, 4, 2, float("nan")]))
        self.axis = ["--bins", 2, "--range", 0, 4]

    def test_hist(self):
        self.assertEqual(
            self.json("hist", self.samples, *self.axis),
            {"edges": [[0, 2, 4]], "counts": [1, 2], "samples": 6, "dropped": 3},
        )

    def test_axis_options(self):
        for options, counts in [
            ([*self.axis, "--closed"], [1, 3]),
            ([*self.axis, "--outside", "flow"], [1, 1, 2, 2]),
            ([*self.axis, "--outside", "clamp"], [2, 3]),
            ([*self.axis, "--outside", "wrap"], [2, 3]),
            (["--bins", "010", "--range", "-.5e1", "+5"], [0, 0, 0, 0, 1, 1, 0, 2, 0, 1]),
            (["--edges", "-inf, 0,2.5,inf"], [1, 2, 2]),
            (["--edges", self.file("edges.txt", "edge\n0\n2.25\n9\n")], [2, 2]),
            (["--edges", self.file("edges.npy", npy("<i2", [-1, 0, 9]))], [1, 4]),
        ]:
            with self.subTest(options):
                self.assertEqual(self.json("hist", *options, self.samples)["counts"], counts)

    def test_edges_that_json_has_no_number_for(self):
        result = self.json("hist", self.samples, "--edges=-inf,0,inf")
        self.assertEqual(result["edges"], [["-inf", 0, "inf"]])
        keys = self.file("keys.npy", npy("<u2", [0, 300, 511]))
        result = self.json("hist", keys, "--bins", 2, "--top-bits", 9)
        self.assertEqual((result["edges"], result["counts"]), ([None], [1, 2]))

    def test_integer_bounds_stay_exact(self):
        top = 2**64
        samples = self.file("x.txt", f"{top - 3}\n{top - 2}\n{top - 1}\n")
        result = self.json("hist", samples, "--bins", 2, "--range", top - 3, top)
        self.assertEqual((result["edges"], result["counts"]), ([[top - 3, top - 1, top]], [2, 1]))

    def test_default_axis(self):
        for descr, values, lo, hi, bins in [
            ("|i1", [-5, 7], -128, 128, 256),
            ("<f8", [3, float("inf"), -1], -1, 3, 64),
            ("<f8", [3, 3], 2.5, 3.5, 64),
            ("<f8", [float("nan")], 0, 1, 64),
            ("<f8", [], 0, 1, 64),
            ("<i8", [2**60 + 1, 2**60 + 200], 2**60 + 1, 2**60 + 200, 64),
            ("<i8", [2**60 + 1], 2**60 - 128, 2**60 + 256, 64),
        ]:
            with self.subTest(values):
                result = self.json("hist", self.file("x.npy", npy(descr, values)))
                edges = result["edges"][0]
                self.assertEqual((edges[0], edges[-1], len(edges) - 1), (lo, hi, bins))
                self.assertEqual(sum(result["counts"]), sum(abs(x) < 1e30 for x in values))

    def test_group(self):
        expected = {"offsets": [0, 1, 3], "items": [2, 0, 4]}
        self.assertEqual(self.json("group", self.samples, *self.axis), expected)
        self.output("group", self.samples, *self.axis, "--offsets", "o.npy", "--items", "i.npy")
        self.assertEqual(read_npy(self.folder / "o.npy"), ("<u8", expected["offsets"]))
        self.assertEqual(read_npy(self.folder / "i.npy"), ("<u8", expected["items"]))
        self.assertIn("[2, 4)  2  0 4\n", self.output("group", self.samples, *self.axis))
        unordered = self.json("group", self.samples, *self.axis, "--order", "any")
        self.assertEqual(unordered["offsets"], expected["offsets"])
        self.assertIn(unordered["items"], ([2, 0, 4], [2, 4, 0]))
        self.assert_fails("--order", "group", self.samples, "--order", "quick")

    def test_count(self):
        self.assertEqual(self.output("count", self.samples, "--where", "x > 0.5f"), "3\n")
        self.assert_fails("undeclared identifier 'y'", "count", self.samples, "--where", "y > 1")
        self.assert_fails("const", "count", self.samples, "--where", "x = 2")
        self.assert_fails("has a comma", "count", self.samples, "--where", "x > 0,5")
        self.assertEqual(self.output("count", self.samples, "--where", "fmin(x, 3) == 3"), "2\n")

    def test_scan(self):
        for descr, values, options, expected in [
            ("<i4", [-(2**31), -(2**31), 5], [], ("<i8", [0, -(2**31), -(2**32)])),
            ("|u1", [200, 200], ["--inclusive"], ("<u8", [200, 400])),
            ("<f2", [2048, 1], ["--inclusive"], ("<f8", [2048, 2049])),
            ("<f4", [2**24, 1], ["--inclusive"], ("<f8", [2**24, 2**24 + 1])),
            ("<f2", [1, 2], ["--policy", "fp64=off"], ("<f4", [0, 1])),
            ("<f8", [], [], ("<f8", [])),
        ]:
            with self.subTest(descr):
                self.output("scan", self.file("x.npy", npy(descr, values)), *options, "-o", "s.npy")
                self.assertEqual(read_npy(self.folder / "s.npy"), expected)

    def test_a_sum_that_overflows_is_refused(self):
        samples = self.file("x.npy", npy("<i8", [-1, 2**63 - 1, 5]))
        self.output("scan", samples, "-o", "s.npy")
        self.assert_fails(
            "sum 2 does not fit in int64", "scan", samples, "--inclusive", "-o", "s.npy"
        )

    def test_devices_can_be_chosen(self):
        last = self.json("devices")[-1]
        self.assertIn(last["name"], self.output("devices"))
        self.assertTrue(self.json("devices", "--device", last["index"])[-1]["selected"])
        for choice in [last["type"], last["name"][1:].upper()]:
            chosen = [d for d in self.json("devices", HISTOCL_DEVICE=choice) if d["selected"]]
            self.assertEqual([d["type"] for d in chosen], [last["type"]])
        self.assert_fails(last["name"], "hist", self.samples, "--device", "99")

    def test_the_device_list_counts_entries_unless_asked_to_list_them(self):
        name = self.json("devices", "--device", 0)[0]["name"].strip()
        scan = {"device": name, "operation": "scan", "sample_bytes": 4, "policy": {}}
        entries = [
            scan,
            scan | {"sample_bytes": 8, "policy": {"scan.future": 1}},
            {"device": name, "switched_off": ["fp64"]},
        ]
        tuning = ["--tuning", self.file("t.json", json.dumps({"version": 1, "entries": entries}))]

        short = self.output("devices", *tuning)
        for line in ["t.json (named_file): 3 entries\n", "off: fp64\n", "scan.future is ignored"]:
            self.assertIn(line, short)
        self.assertNotRegex(short, "scan, 32-bit|histogram|grouping")

        whole = self.output("devices", "--entries", *tuning)
        self.assertIn("scan, 32-bit: the defaults\n", whole)
        applying = sum(len(device["tuning"]) for device in self.json("devices", *tuning))
        self.assertEqual(whole.count("-bit") + whole.count("switched off"), applying)

    def test_with_no_device_it_says_what_to_install(self):
        nothing = {"OCL_ICD_VENDORS": str(self.folder), "OCL_ICD_FILENAMES": ""}
        self.assert_fails("pocl-opencl-icd", "hist", self.samples, status=1, **nothing)
        self.assert_fails("pocl-opencl-icd", "devices", status=1, **nothing)

    def test_policy_source_and_time(self):
        options = ["--policy", "count.strategy=direct", "--show-source", "--time", "--json"]
        result = self.call("hist", self.samples, *self.axis, *options)
        self.assertIn('"counts":[1,2]', result.stdout)
        self.assertIn('#line 1 "count_direct.cl"', result.stderr)
        self.assertRegex(result.stderr, r"count took [\d.]+ ms on ")

    def test_wrong_calls(self):
        self.assert_fails("give a command")
        self.assert_fails("histogram", "histogram", self.samples)
        for cause, options in [
            ("lo (5) must be below hi (5)", ["--range", 5, 5]),
            ("'1,5' is not a number", ["--range", 0, "1,5"]),
            ("is not a number", ["--range", 0, 2**64 + 1]),
            ("bins (0) must be from 1", ["--bins", 0]),
            ("must be a whole number", ["--bins", -3]),
            ("excludes", ["--bins", 2, "--edges", "0,1"]),
            ("at least 2 edges", ["--edges", "5"]),
            ("is too large", ["--bins", 10**20]),
            ("must not be below", ["--edges", "1,0"]),
            ("takes integers", ["--bins", 2, "--top-bits", 8]),
            ("needs --range", ["--outside", "wrap"]),
            ("no key 'fast'", ["--policy", "fast=1"]),
            ("must end in .npy|.csv|.svg", ["-o", "x.png"]),
        ]:
            with self.subTest(options):
                self.assert_fails(cause, "hist", self.samples, *options)
