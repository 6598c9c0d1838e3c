from xml.etree import ElementTree

from support import ProgramTest, npy, read_npy

SVG = "{http://www.w3.org/2000/svg}"


class Outputs(ProgramTest):
    def setUp(self):
        super().setUp()
        self.samples = self.file("x.txt", "0.1\n0.6\n0.7\n5\n")
        self.hist = ["hist", self.samples, "--bins", 2, "--range", 0, 1]

    def test_terminal(self):
        self.assertEqual(
            self.output(*self.hist, "--closed").splitlines(),
            [
                "x.txt: 4 samples in 2 bins; 1 dropped",
                "[  0, 0.5)  1  " + "█" * 32,
                "[0.5,   1]  2  " + "█" * 64,
            ],
        )

    def test_terminal_merges_many_bins_and_loses_none(self):
        samples = self.file("x.npy", npy("<f8", [k / 5000 for k in range(5000)]))
        title, *rows = self.output("hist", samples, "--bins", 1000, "--range", 0, 1).splitlines()
        self.assertEqual(title, "x.npy: 5,000 samples in 1,000 bins, shown 16 at a time")
        self.assertEqual(sum(int(row.split(")")[1].split()[0]) for row in rows), 5000)
        self.assertLessEqual(max(map(len, rows)), 80)

    def test_npy_and_csv(self):
        self.assertEqual(
            self.output(*self.hist, "--outside", "flow", "-o", "h.npy", "-o", "h.CSV"), ""
        )
        self.assertEqual(read_npy(self.folder / "h.npy"), ("<u8", [0, 1, 2, 1]))
        self.assertEqual(
            (self.folder / "h.CSV").read_text(),
            "low,high,count\n-inf,0,0\n0,0.5,1\n0.5,1,2\n1,inf,1\n",
        )

    def test_svg_has_bars_to_scale_and_the_name_as_text(self):
        name = self.file("<b>&amp;\x1b\udcff.txt", "0.1\n0.6\n0.7\n")
        self.output("hist", name, *self.hist[2:], "-o", "h.svg")
        picture = ElementTree.parse(self.folder / "h.svg")
        texts = [text.text for text in picture.iter(SVG + "text")]
        self.assertEqual(texts[0], "<b>&amp; \ufffd.txt")
        self.assertIn("0.4", texts)
        _, low, high = picture.iter(SVG + "rect")
        self.assertEqual(2 * float(low.get("height")), float(high.get("height")))

    def test_names_are_text_in_every_output(self):
        name = self.file('=1+1,"@\n]]><!--\uffff\x9b\udcc2.txt', "=cmd|A1\n0.1\n0.6\n")
        shown = '=1+1,"@ ]]><!--\ufffd \ufffd.txt'
        words = ["hist", name, name, "--weights", name, *self.hist[2:]]
        result = self.json(*words, "-o", "h.svg", "-o", "h.csv")
        self.assertEqual(result["sums"], [[0.1, 0], [0, 0.6]])
        texts = [text.text for text in ElementTree.parse(self.folder / "h.svg").iter(SVG + "text")]
        self.assertLessEqual({f"{shown}, {shown}", shown, f"sum of {shown}"}, set(texts))
        header, rows = (self.folder / "h.csv").read_text().split("\n", 1)
        self.assertEqual(header, "low_0,high_0,low_1,high_1,count,sum")
        self.assertRegex(rows, r"\A[0-9.,\n]+\Z")
        self.assertNotRegex(self.output(*words), "[\x7f-\x9f]")
        self.assert_fails('=1+1,"@ ]]>', "hist", name + ".missing")

    def test_names_in_json_are_valid_utf8(self):
        name = self.file('"\\\udcff.json', '{"version": 1, "entries": [{}]}')
        shown = '"\\\ufffd.json'
        self.assertIn(shown, self.json("devices", "--tuning", name)[0]["tuning_notes"][0])
        self.assertEqual(self.json("tune", "--budget", "1e-9", "-o", name)["file"], shown)

    def test_a_failed_run_leaves_files_as_they_were(self):
        self.file("h.csv", "precious")
        self.assert_fails("line 2", "hist", self.file("bad.txt", "1\nx\n"), "-o", "h.csv")
        self.assert_fails("folder does not exist", *self.hist, "-o", "h.csv", "-o", "no/h.svg")
        with open("/dev/full", "w") as full:
            self.assert_fails(
                "can't be written", *self.hist, "-o", "h.csv", "--json", stdout=full, status=1
            )
            self.assert_fails("can't be written", "devices", stdout=full, status=1)
        self.assertEqual((self.folder / "h.csv").read_text(), "precious")
        self.assertEqual(
            {path.name for path in self.folder.iterdir()}, {"x.txt", "bad.txt", "h.csv"}
        )

    def test_an_output_never_replaces_an_input_or_another_output(self):
        samples = self.file("x.npy", npy("<i4", [1]))
        self.assert_fails("would replace", "scan", samples, "-o", "./x.npy")
        redirected = ["sh", "-c", '"$0" "$@" < x.npy']
        for words in [["-"], ["/dev/stdin"], [self.samples, "--edges", "-"]]:
            self.assert_fails("would replace", "hist", *words, "-o", samples, under=redirected)
        self.assert_fails(
            "would replace", "group", samples, "--offsets", "g.npy", "--items", "g.npy"
        )
