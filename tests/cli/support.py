"""Runs the program in HISTOCL on files that each test writes for itself."""

import ast
import json
import math
import os
import struct
import subprocess
import tempfile
import unittest
import zlib
from pathlib import Path

CODES = {"b1": "?", "i1": "b", "u1": "B", "i2": "h", "u2": "H", "i4": "i", "u4": "I"}
CODES |= {"i8": "q", "u8": "Q", "f2": "e", "f4": "f", "f8": "d"}

SAVED = Path(__file__).resolve().parent / "saved"

needs_images = unittest.skipUnless("HISTOCL_READS_IMAGES" in os.environ, "built without images")


def packed(descr, values):
    return struct.pack(f"{descr[0].replace('|', '<')}{len(values)}{CODES[descr[1:]]}", *values)


def npy_header(descr, shape, fortran=False, version=1):
    text = repr({"descr": descr, "fortran_order": fortran, "shape": shape}).encode() + b"\n"
    length = struct.pack("<H" if version == 1 else "<I", len(text))
    return b"\x93NUMPY" + bytes([version, 0]) + length + text


def npy(descr, values, shape=None):
    return npy_header(descr, shape or (len(values),)) + packed(descr, values)


def read_shaped_npy(path):
    data = path.read_bytes()
    start = 10 + int.from_bytes(data[8:10], "little")
    header = ast.literal_eval(data[10:start].decode())
    descr, shape = header["descr"], header["shape"]
    return descr, shape, list(struct.unpack(f"<{math.prod(shape)}{CODES[descr[1:]]}", data[start:]))


def read_npy(path):
    descr, (_,), values = read_shaped_npy(path)
    return descr, values


def png_of(width, height, pixels, depth=8, colour_type=0, interlace=0, **others):
    header = struct.pack(">IIBBBBB", width, height, depth, colour_type, 0, 0, interlace)
    chunks = {"IHDR": header, **others, "IDAT": pixels, "IEND": b""}
    named = [name.encode() + body for name, body in chunks.items()]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each))
        for each in named
    )


def png(rows, depth=8, colour=False):
    pixels = zlib.compress(b"".join(b"\0" + packed(f">u{depth // 8}", row) for row in rows))
    return png_of(len(rows[0]) // (3 if colour else 1), len(rows), pixels, depth, 2 * colour)


def png_claiming(width, height, depth=8, colour_type=0):
    """Two pixels under a header that says otherwise."""
    small = png([[1, 2]])
    return small[:16] + struct.pack(">IIBB", width, height, depth, colour_type) + small[26:]


def jpeg(width, height):
    """Mid-grey, with data for one block of 8 x 8 whatever the size."""

    def segment(marker, body):
        return struct.pack(">BBH", 255, marker, len(body) + 2) + body

    one_code_for_zero = b"\1" + bytes(16)
    return (
        b"\xff\xd8"
        + segment(0xDB, b"\0" + b"\1" * 64)
        + segment(0xC0, struct.pack(">BHH", 8, height, width) + b"\1\1\x11\0")
        + segment(0xC4, b"\0" + one_code_for_zero + b"\x10" + one_code_for_zero)
        + segment(0xDA, b"\1\1\0\0\x3f\0")
        + b"\x3f\xff\xd9"
    )


class ProgramTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def file(self, name, contents):
        (self.folder / name).write_bytes(
            contents.encode() if isinstance(contents, str) else contents
        )
        return name

    def array(self, name, descr, values, shape=None):
        return self.file(name, npy(descr, values, shape))

    def sparse(self, name, header, size, ending=b"\0"):
        """Zeros that take no room on disk, between `header` and `ending`."""
        with open(self.folder / name, "wb") as file:
            file.write(header)
            file.seek(len(header) + size - len(ending))
            file.write(ending)
        return name

    def call(self, *words, stdin="", stdout=subprocess.PIPE, under=(), **environment):
        """`under` is a command that starts the program, such as `env -u HOME`."""
        return subprocess.run(
            [*under, os.environ["HISTOCL"], *map(str, words)],
            input=stdin,
            stdout=stdout,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            cwd=self.folder,
            env=os.environ | environment,
        )

    def output(self, *words, **options):
        result = self.call(*words, **options)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def json(self, *words, **options):
        return json.loads(self.output(*words, "--json", **options))

    def noted(self, *words, **options):
        """The JSON of a run, and what it said on standard error."""
        result = self.call(*words, "--json", **options)
        self.assertEqual(result.returncode, 0, result.stderr)
        return json.loads(result.stdout), result.stderr

    def assert_fails(self, cause, *words, status=2, **options):
        result = self.call(*words, **options)
        self.assertEqual(result.returncode, status, result.stderr)
        self.assertFalse(result.stdout)
        self.assertEqual(len(result.stderr.splitlines()), 1, result.stderr)
        self.assertIn(cause, result.stderr)
