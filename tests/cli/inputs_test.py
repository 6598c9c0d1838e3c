import bz2
import gzip
import lzma
import zlib
from pathlib import Path

from support import CODES, ProgramTest, jpeg, needs_images, npy, npy_header, packed, png, png_of


class Inputs(ProgramTest):
    def samples(self, name, contents, *options, top=8):
        """The samples, rounded down, in the order in which they were read."""
        path = self.file(name, contents)
        groups = self.json("group", path, *options, "--bins", top, "--range", 0, top)
        offsets, items = groups["offsets"], groups["items"]
        bins = {item: b for b in range(top) for item in items[offsets[b] : offsets[b + 1]]}
        return [bins[item] for item in range(len(items))]

    def test_npy_of_every_type_and_byte_order(self):
        for descr in [order + code for order in "<>" for code in CODES]:
            values = [1, 0, 1] if descr.endswith("b1") else [1, 0, 7]
            with self.subTest(descr):
                self.assertEqual(self.samples("x.npy", npy(descr, values)), values)

    def test_npy_is_flattened_in_c_order(self):
        columns = packed("<i4", [0, 6, 2, 8, 4, 10, 1, 7, 3, 9, 5, 11])
        fortran = npy_header("<i4", (2, 3, 2), fortran=True, version=2) + columns
        self.assertEqual(self.samples("x.npy", fortran, top=12), list(range(12)))
        self.assertEqual(self.samples("x.npy", npy_header("<i4", ()) + packed("<i4", [5])), [5])

    def test_any_byte_but_zero_is_true(self):
        self.assertEqual(self.samples("x.npy", npy_header("|b1", (3,)) + b"\xff\0\2"), [1, 0, 1])

    def test_raw(self):
        self.assertEqual(self.samples("x.bin", packed("<i2", [3, 1]), "--dtype", "int16"), [3, 1])

    @needs_images
    def test_grey_images(self):
        self.assertEqual(self.samples("x.png", png([[7, 0, 2]])), [7, 0, 2])
        self.assertEqual(self.samples("x.png", png([[258, 1]], depth=16), top=300), [258, 1])
        self.assertEqual(self.samples("x.jpg", jpeg(3, 2), top=200), [128] * 6)

    @needs_images
    def test_bad_images(self):
        self.assert_fails("can't be read", "hist", self.file("x.png", png([[1, 2]])[:40]))
        colour = self.file("x.png", png([[1, 2, 3]], colour=True))
        self.assert_fails("3 channels", "scan", colour, "-o", "s.npy")

    @needs_images
    def test_a_png_whose_decoder_gives_no_reason(self):
        whole = png([[1, 2]])
        reserved_block_type = whole[:43] + b"\7" + whole[44:]
        self.assert_fails("can't be read", "hist", self.file("x.png", reserved_block_type))

    @needs_images
    def test_damaged_pixels_are_refused(self):
        stored = zlib.compress(b"\0\1\2", 0)
        whole = png_of(2, 1, stored)
        flipped = stored[:-5] + b"\3" + stored[-4:]
        palette = {"colour_type": 3, "PLTE": bytes(6)}
        progressive = (Path(__file__).parents[1] / "released/cdb3635/shell/cmyk.jpg").read_bytes()
        for cause, name, contents in [
            ("IDAT: ", "x.png", whole.replace(stored, flipped)),
            ("incorrect data check", "x.png", png_of(2, 1, flipped)),
            ("palette", "x.png", png_of(2, 1, stored, **palette)),
            ("Too much image data", "x.png", png_of(1, 1, zlib.compress(bytes(2**26)))),
            ("Not enough image data", "x.png", png_of(2, 2, stored)),
            ("premature end", "x.jpg", jpeg(16, 16)),
            ("scans are missing", "x.jpg", progressive.rpartition(b"\xff\xda")[0] + b"\xff\xd9"),
        ]:
            with self.subTest(cause):
                self.assert_fails(cause, "hist", self.file(name, contents))

    @needs_images
    def test_images_with_harmless_oddities(self):
        two_passes = png_of(2, 1, zlib.compress(b"\0\7\0\2"), interlace=1)
        self.assertEqual(self.samples("x.png", two_passes), [7, 2])
        bad_text = png_of(1, 1, zlib.compress(b"\0\7"), tEXt=b"a\0b").replace(b"a\0b", b"a\0c")
        self.assertEqual(self.samples("x.png", bad_text), [7])
        padded = jpeg(1, 1).replace(b"\xff\xc0", b"\0\0\xff\xc0") + b"trailer"
        self.assertEqual(self.samples("x.jpg", padded, top=200), [128])

    def test_other_formats_are_named_and_never_counted(self):
        for cause, name, contents in [
            ("a TIFF image", "x.tif", b"II*\0\x08\0\0\0"),
            ("a TIFF image", "x.tiff", b"MM\0*\0\0\0\x08"),
            ("gzip", "x.npy.gz", gzip.compress(npy("<f4", [1]))),
            ("bzip2", "x.bz2", bz2.compress(b"1\n")),
            ("xz", "x", lzma.compress(b"1\n")),
            ("Parquet", "x.parquet", b"PAR1\x15\0PAR1"),
            ("HDF5", "x.h5", b"\x89HDF\r\n\x1a\n\0"),
            ("zip archive", "x.npz", b"PK\3\4\0"),
        ]:
            with self.subTest(name):
                self.assert_fails(cause, "hist", self.file(name, contents))
                self.assertNotIn("--dtype", self.call("hist", name).stderr)
                self.assert_fails(cause, "hist", name, "--dtype", "uint8")
        result, note = self.noted("hist", self.file("x.bin", b"II*\0"), "--dtype", "uint8")
        self.assertEqual(result["samples"], 4)
        self.assertIn("may be a TIFF image", note)
        self.assertEqual(self.samples("x.txt", "PAR1\n1\n"), [1])

    def assert_every_cut_is_refused(self, name, contents):
        for size in range(len(contents)):
            with self.subTest(name, size=size):
                self.assert_fails(name, "hist", self.file(name, contents[:size]))

    def test_truncated_npy(self):
        self.assert_every_cut_is_refused("x.npy", npy("<i2", [1, 2]))

    @needs_images
    def test_truncated_images(self):
        self.assert_every_cut_is_refused("x.png", png([[1, 2]]))
        self.assert_every_cut_is_refused("x.jpg", jpeg(8, 8))

    def test_text_as_people_save_it(self):
        for text in [
            "1\n2.5\n7",
            "\ufeff1\r\n2.5\r\n7\r\n",
            "\ufeffmass (GeV/c2)\r\n\r\n1\r\n2.5\r\n\r\n7\r\n\r\n",
            "1\r2.5\r7\r",
            '"mass"\n"1"\n"2.5"\n"7"\n',
            "  +1 \n\t25E-1\n007\n",
            "Größe\n1\n2.5\n7\n".encode("latin-1"),
        ]:
            with self.subTest(text):
                self.assertEqual(self.samples("x.txt", text), [1, 2, 7])

    def test_no_lines_are_no_samples(self):
        result = self.json("hist", self.file("x.txt", ""), "--bins", 2, "--range", 0, 1)
        self.assertEqual((result["edges"], result["samples"]), ([[0, 0.5, 1]], 0))

    def test_standard_input(self):
        result = self.json("hist", "-", "--bins", 2, "--range", 0, 2, stdin="nan\n1\n-inf\n")
        self.assertEqual((result["counts"], result["samples"]), ([0, 1], 3))

    def test_bad_files_are_refused_with_the_cause(self):
        for cause, name, contents, *options in [
            (
                "x.txt: line 4: 'none yet' must be one number",
                "x.txt",
                "mass\r\n1\r\n\r\nnone yet\r\n",
            ),
            ("x.txt: line 4: 'abc' is not a number", "x.txt", "mass\r\n1\r\n\r\nabc\r\n"),
            ("line 1: '1,5' must be one number", "x.txt", "1,5\n2\n"),
            ("line 1: 'hello' is not a number", "x.txt", "hello\n"),
            ("line 1: '$5'", "x.txt", "$5\n2\n"),
            ("line 2: '1e999'", "x.txt", "1\n1e999\n"),
            ("line 2: 9007199254740993 would be rounded", "x.txt", f"0.5\n{2**53 + 1}\n"),
            ("line 1: 'aaaa", "x.txt", "a" * 2**21 + "\n1\n"),
            ("UTF-8 text", "x.txt", "1\n2\n".encode("utf-32")),
            ("give --dtype", "x.bin", packed("<f4", [1, 2])),
            ("not a whole number of int32", "x.bin", b"12345", "--dtype", "int32"),
            ("--dtype is for raw binary", "x.txt", "1\n2\n", "--dtype", "int32"),
            ("--dtype is for raw binary", "x.npy", npy("<f4", [1]), "--dtype", "uint8"),
            ("truncated", "x.npy", npy("<f4", [1, 2])[:-1]),
            ("truncated", "x.npy", npy_header("<f4", (2**40, 2**40))),
            ("ends inside its npy header", "x.npy", npy("<f4", [1])[:20]),
            ("its dtype is '|O'", "x.npy", npy_header("|O", (0,))),
            ("records", "x.npy", npy_header([("a", "<f4")], (0,))),
            ("does not start as a .npy file", "x.npy", ""),
            ("zip archive", "x.npz", b"PK\3\4"),
        ]:
            with self.subTest(cause):
                self.assert_fails(cause, "hist", self.file(name, contents), *options)
        self.assert_fails("missing.npy: No such file", "hist", "missing.npy")
        self.assert_fails("it is a folder", "hist", ".")
