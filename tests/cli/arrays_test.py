"""Arrays in npz, columns of npy, and TIFF images."""

import zipfile

import numpy as np
from support import SAVED, ProgramTest, needs_images, npy_header

AXIS = ["--bins", 2, "--range", 0, 10]


class Archives(ProgramTest):
    def test_stored_and_compressed(self):
        for save in [np.savez, np.savez_compressed]:
            arrays = {"w": np.array([1, 2, 4], ">i2"), "good": np.array([True, True, False])}
            save(self.folder / "a.npz", x=np.array([1, 7, 8], "f4"), **arrays)
            columns = ["--column", "x", "--weights-column", "w", "--mask-column", 2]
            self.assertEqual(self.json("hist", "a.npz", *columns, *AXIS)["sums"], [1, 2])
            self.assert_fails("pick with --column among 0 'x', 1 'w', 2 'good'", "hist", "a.npz")
            self.assert_fails("no column 'y'", "hist", "a.npz", "--column", "y")

    def test_a_lone_array_keeps_its_shape_at_any_size(self):
        rows = 3_000_000
        np.savez_compressed(self.folder / "a.npz", np.tile(np.array([1, 7], "i4"), (rows, 1)))
        result = self.json("hist", "a.npz", "--channels", "all", *AXIS)
        self.assertEqual(result["counts"], [[rows, 0], [0, rows]])

    def test_bad_archives(self):
        np.savez(self.folder / "a.npz", x=np.frombuffer(b"samples", "u1"), s=np.array(["a"]))
        whole = (self.folder / "a.npz").read_bytes()
        self.assert_fails("array 's': its dtype is '<U1'", "hist", "a.npz", "--column", "s")
        for cause, contents in [("truncated", whole[:-9]), ("CRC", whole.replace(b"sam", b"Sam"))]:
            self.assert_fails(cause, "hist", self.file("b.npz", contents), "--column", "x")
        for cause, entry, contents in [
            ("such as xlsx", "xl/workbook.xml", b"<workbook/>"),
            ("promises 1 bytes", "x.npy", npy_header("|u1", (1,)) + bytes(2**22)),
        ]:
            with zipfile.ZipFile(self.folder / "c.zip", "w", zipfile.ZIP_DEFLATED) as archive:
                archive.writestr(entry, contents)
            self.assert_fails(cause, "hist", "c.zip")

    def test_columns_of_an_npy(self):
        table = self.array("t.npy", "<i4", [1, 10, 7, 20, 8, 40], (3, 2))
        result = self.json("hist", table, "--column", 0, "--weights-column", 1, *AXIS)
        self.assertEqual(result["sums"], [10, 60])
        self.assert_fails("no column '2' among 0 to 1", "hist", table, "--column", 2)


@needs_images
class Tiff(ProgramTest):
    def test_every_pixel_is_in_its_place(self):
        paths = [*SAVED.glob("grey_*.tif"), *SAVED.glob("colour_*.tif")]
        self.assertEqual(len(paths), 7)
        for path in paths:
            with self.subTest(path.name):
                channels = 3 if path.name.startswith("colour") else 1
                self.output("digitize", path, "--bins", 128, "--range", 0, 128, "-o", "d.npy")
                expected = [pixel % 101 + k for pixel in range(20 * 18) for k in range(channels)]
                self.assertEqual(np.load(self.folder / "d.npy").ravel().tolist(), expected)

    def test_it_is_an_image(self):
        words = ["--roi", 17, 1, 1, 2, "--channels", "blue"]
        self.assertEqual(self.json("unique", SAVED / "colour_u16.tif", *words)["values"], [37, 55])
        self.assertEqual(self.json("unique", SAVED / "jpeg.tif", "--channels", 0)["values"], [128])
        self.assert_fails("give --channels", "hist", SAVED / "jpeg.tif", "--column", 0)

    def test_a_palette_is_left_out_with_a_note(self):
        result, note = self.noted("unique", SAVED / "palette.tif")
        self.assertEqual(result["values"], [3])
        self.assertIn("without its palette", note)

    def test_what_is_not_read_is_named(self):
        self.assert_fails("several pages", "hist", SAVED / "pages.tif")
        self.assert_fails("have 1 bits", "hist", SAVED / "one_bit.tif")
        self.assert_fails("neither grey nor RGB", "hist", SAVED / "inks.tif")

    def test_truncated_files(self):
        for name in ["grey_u16.tif", "grey_i32.tif"]:
            whole = (SAVED / name).read_bytes()
            for size in [*range(4, len(whole), 61), len(whole) - 1]:
                self.assert_fails("can't be read", "hist", self.file("x.tif", whole[:size]))
