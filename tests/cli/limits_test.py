"""Past each limit of docs/limits.md, the refusal names it and takes little memory."""

from support import ProgramTest, jpeg, needs_images, npy_header, png_claiming

CAPPED = ["prlimit", f"--as={2 * 10**9}"]
BINS = 2**28
RESULT = 2**31 - 1
COLUMNS = 2**20


class Limits(ProgramTest):
    def setUp(self):
        super().setUp()
        self.x = self.array("x.npy", "<f4", [0, 1, 2, 3])

    def zeros(self, name, *shape):
        return self.sparse(name, npy_header("|u1", shape), shape[-1])

    def refused(self, cause, *words, **options):
        with self.subTest(str(words)[:200]):
            self.assert_fails(str(cause), *words, under=CAPPED, **options)

    def test_bins_of_an_axis(self):
        for axis in [
            ["--bins", BINS + 1],
            ["--bins", 10**17, "--range", 0, 1],
            ["--bins", 2 * BINS, "--top-bits", 32],
            ["--axis", f"log:{BINS + 1},1,2"],
            ["--axis", f"integer:0,{BINS + 1}"],
            ["--axis", f"custom:{BINS + 1},0"],
        ]:
            self.refused(BINS, "hist", self.x, *axis)
        edges = self.zeros("edges.npy", BINS + 2)
        self.refused(f"the limit is {BINS + 1}", "hist", self.x, "--edges", edges)
        self.refused(f"the limit is {BINS + 1}", "hist", self.x, "--axis", f"edges:{edges}")

    def test_bins_of_a_result(self):
        table = [self.zeros("table.npy", 1, COLUMNS), "--channels", "all", "--bins", 2048]
        for verb in [["hist"], ["group"], ["digitize", "-o", "d.npy"]]:
            self.refused(RESULT, *verb, self.x, self.x, "--axis", f"log:{BINS},1,2")
            self.refused(RESULT, *verb, self.x, self.x, "--axis", "regular:46339:flow")
            self.refused(RESULT, *verb, *table)
            self.refused(RESULT, *verb, *table, "--where", "x > 0")

    def test_segments(self):
        empty = self.array("empty.npy", "<f4", [])
        for verb in [["hist"], ["hist", "--sorted"], ["group"], ["count", "--where", "x > 0"]]:
            self.refused(RESULT, *verb, empty, "--rows", RESULT + 1)
        self.refused(RESULT, "hist", self.x, "--bins", BINS, "--segments", ",".join("0" * 9))

    def test_axes_and_weights(self):
        self.refused("at most 8 axes", "hist", *[self.x] * 9)
        self.refused("at most 8 axes", "group", self.zeros("table.npy", 1, COLUMNS), "--joint")
        self.refused("more than 8", "hist", self.x, *["--weights", self.x] * 9)

    def test_columns_and_channels(self):
        self.refused(COLUMNS, "hist", self.zeros("wide.npy", 1, 2**27), "--channels", 0)
        no_rows = self.file("empty.npy", npy_header("<f4", (0, 2**40)))
        self.refused(COLUMNS, "hist", no_rows, "--channels", "all")
        repeated = ",".join([f"1-{COLUMNS - 1}"] * 1000)
        self.refused(COLUMNS, "hist", self.zeros("table.npy", 1, COLUMNS), "--channels", repeated)

    def test_npy_headers(self):
        for cause, descr, shape in [
            ("more than 64 dimensions", "|u1", (1,) * 65),
            (f"promises {2**43} bytes", "<f8", (2**40,)),
            ("truncated", ">f8", (2**32, 2**32, 2**32)),
            ("no valid shape", "|u1", (2**64,)),
            ("its dtype is '|O'", "|O", (2**40,)),
        ]:
            self.refused(cause, "hist", self.file("h.npy", npy_header(descr, shape, True) + b"\0"))
        self.refused("ends inside", "hist", self.file("h.npy", b"\x93NUMPY\2\0\xff\xff\xff\xff{"))
        deepest = self.array("deep.npy", "<f4", [1, 2], (2,) + (1,) * 63)
        self.assertEqual(self.json("hist", deepest)["samples"], 2)

    @needs_images
    def test_image_headers(self):
        for cause, name, contents in [
            (f"a side may have {2**24}", "x.png", png_claiming(2**32 - 1, 2**32 - 1)),
            (f"a side may have {2**24}", "x.png", png_claiming(2**24 + 1, 1)),
            (f"{2**30} bytes at most", "x.png", png_claiming(2**24, 2**24)),
            (f"{2**30} bytes at most", "x.png", png_claiming(2**14, 2**13 + 1, 16, colour_type=6)),
            (f"{2**30} bytes at most", "x.jpg", jpeg(65500, 65500)),
            ("truncated", "x.png", png_claiming(2**15, 2**15)),
            ("truncated", "x.jpg", jpeg(2**15, 2**15)),
        ]:
            self.refused(cause, "hist", self.file(name, contents))

    def test_text_lines(self):
        longest = "1".rjust(2**20 - 1)
        self.assertEqual(self.json("hist", self.file("x.txt", longest + "\n2\n"))["samples"], 2)
        self.refused(f"under {2**20} bytes", "hist", self.file("x.txt", longest + " \n2\n"))

    def test_endless_input(self):
        # A file of over 64 MiB would end the run with a signal.
        under = ["prlimit", f"--fsize={2**26}"]
        self.assert_fails("it is not npy", "hist", "/dev/zero", under=under)
        self.assert_fails("it is not npy", "hist", self.x, "--edges", "/dev/zero", under=under)
        for cause, source in [
            ("line 1: '1111", "tr '\\0' 1 < /dev/zero"),
            ("line 2: 'y'", "yes"),
            ("several arrays", f"cat {self.x} /dev/zero"),
        ]:
            self.assert_fails(
                cause, "hist", "-", under=[*under, "sh", "-c", f'{source} | "$0" "$@"']
            )

    def test_a_file_larger_than_the_address_space(self):
        samples = self.sparse("x.bin", b"", 2**32)
        self.refused("ulimit -v", "hist", samples, "--dtype", "uint8", status=1)

    # These two need a device, and a GPU's driver does not start under the cap.

    def test_tuning_files(self):
        large = self.sparse("t.json", b"", 2**22 + 1)
        self.assert_fails(f"the limit is {2**22}", "hist", self.x, "--tuning", large)

    def test_the_largest_buffer(self):
        samples = [self.sparse("x.bin", b"", 2**40), "--dtype", "uint8"]
        self.assert_fails("the largest buffer", "group", *samples, status=1)
        self.assert_fails("the largest buffer", "scan", *samples, "-o", "s.npy", status=1)
