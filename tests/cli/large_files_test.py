"""Files that are streamed: memory, conversion in blocks, progress and several devices."""

import array
import contextlib
import json
import os
import pty
import re
import signal
import subprocess
import time

from support import ProgramTest, npy_header, packed

MIB = 2**20
AXIS = ["--bins", 4, "--range", 0, 4]


class LargeFiles(ProgramTest):
    def measured(self, *words, stdin=None):
        """What a run prints, and the most bytes that it had resident."""
        command = [os.environ["HISTOCL"], *map(str, words)]
        with subprocess.Popen(command, stdin=stdin, stdout=subprocess.PIPE, cwd=self.folder) as run:
            printed = run.stdout.read()
            _, status, usage = os.wait4(run.pid, 0)
        self.assertEqual(status, 0)
        return json.loads(printed), usage.ru_maxrss * 1024

    def test_memory_does_not_grow_with_the_file(self):
        size = 384 * MIB
        items = size // 4
        raw = self.sparse("x.bin", b"", size, packed("<i4", [3]))
        swapped = self.sparse("b.npy", npy_header(">i4", (items,)), size, packed(">i4", [3]))
        fortran = npy_header("<i4", (8192, items // 8192), fortran=True)
        fortran = self.sparse("f.npy", fortran, size, packed("<i4", [3]))
        small = [self.file("small.bin", packed("<i4", [0, 3] * 4 * MIB)), "--dtype", "int32"]
        chunks = ["--chunk-bytes", 8 * MIB]
        hist = ["hist", "--bins", 3, "--json", *chunks]
        count = ["count", "--where", "x == 0", *chunks]
        # What the driver and its compiler need.
        allowed = max(self.measured(*verb, *small)[1] for verb in (hist, count)) + size // 3

        with open(self.folder / raw, "rb") as stdin:
            for words in [
                [*hist, raw, "--dtype", "int32"],
                [*hist, raw, "--dtype", "int32", "--sorted"],
                [*hist, "-", "--dtype", "int32"],
                [*hist, swapped],
                [*hist, fortran],
            ]:
                with self.subTest(words):
                    result, peak = self.measured(*words, stdin=stdin)
                    self.assertEqual(result["counts"], [items - 1, 0, 1])
                    self.assertLess(peak, allowed)
        matches, peak = self.measured(*count, raw, "--dtype", "int32")
        self.assertEqual(matches, items - 1)
        self.assertLess(peak, allowed)

    def test_fortran_order_in_several_blocks(self):
        for rows, middle, columns in [(2100, 1, 2100), (70, 1000, 70)]:
            stored = array.array("i")
            for column in range(columns):
                for plane in range(middle):
                    stored.extend(
                        range(plane * columns + column, rows * middle * columns, middle * columns)
                    )
            stored.byteswap()
            header = npy_header(">i4", (rows, middle, columns), fortran=True)
            samples = self.file("x.npy", header + stored.tobytes())
            # The samples ascend only if each has come to its place.
            result = self.json("hist", samples, "--sorted", "--axis", f"regular:2,0,{len(stored)}")
            self.assertEqual(result["counts"], [len(stored) // 2] * 2)

    def test_long_text(self):
        lines = 2_200_000
        text = "mass\r\n" + "1.000000\r\n" * lines + "3.5\r\n"
        result = self.json("hist", self.file("x.txt", text), *AXIS)
        self.assertEqual(result["counts"], [0, lines, 0, 1])
        self.assert_fails(f"line {lines + 3}: 'x'", "hist", "-", stdin=text + "x\n")
        self.assertEqual(os.listdir(self.folder), ["x.txt"])

    def test_a_temporary_file_that_can_not_be_made_is_named(self):
        samples = self.sparse("x.npy", npy_header(">i4", (8 * MIB,)), 32 * MIB, b"\0")
        self.assert_fails("TMPDIR", "hist", samples, status=1, TMPDIR=str(self.folder / "missing"))

    def test_an_interrupted_run_leaves_nothing_behind(self):
        samples = self.sparse("x.bin", b"", 8 * MIB, b"\0")
        words = ["digitize", samples, "--dtype", "uint8", "--chunk-bytes", "1", "-o", "d.npy"]
        with subprocess.Popen([os.environ["HISTOCL"], *words], cwd=self.folder) as run:
            while len(os.listdir(self.folder)) == 1 and run.poll() is None:
                time.sleep(0.01)
            run.terminate()
        self.assertEqual((run.returncode, os.listdir(self.folder)), (-signal.SIGTERM, [samples]))

    def test_an_input_that_is_cut_short_while_it_is_read(self):
        words = ["digitize", "x.bin", "--dtype", "uint8", "--chunk-bytes", "4096", "-o", "d.npy"]
        # The last cut is within a page, and so raises no signal.
        for size, options in [(0, []), (0, ["--where", "x < 9"]), (17 * MIB - 1, [])]:
            self.sparse("x.bin", b"", 17 * MIB)
            command = [os.environ["HISTOCL"], *words, *options]
            with subprocess.Popen(command, cwd=self.folder, stderr=subprocess.PIPE) as run:
                while len(os.listdir(self.folder)) == 1 and run.poll() is None:
                    time.sleep(0.001)
                os.truncate(self.folder / "x.bin", size)
                message = run.stderr.read().decode()
            self.assertEqual((run.returncode, os.listdir(self.folder)), (2, ["x.bin"]), message)
            self.assertRegex(message, r"\Ahistocl: x.bin: it was cut short[^\n]*\n\Z")

    def test_channels_with_conditions_and_weights_of_their_own_take_one_pass(self):
        table = self.array("t.npy", "<i4", [0, 1, 2, 3, 3] * 4000, (1000, 20))
        for options in [["--where", "x > 0"], ["--mask", table], ["--weights", table]]:
            words = ["hist", table, "--channels", "all", *AXIS, *options, "--chunk-bytes", 60000]
            # Each pass starts the bar again.
            shown = [int(each) for each in re.findall(r"(\d+)%", self.on_terminal(*words))]
            self.assertTrue(shown and shown == sorted(set(shown)), shown)

    def on_terminal(self, *words):
        """What a run writes to a terminal that is its standard error."""
        screen, terminal = pty.openpty()
        command = [os.environ["HISTOCL"], *map(str, words)]
        with subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=terminal, cwd=self.folder
        ) as run:
            os.close(terminal)
            shown = b""
            with contextlib.suppress(OSError):
                while block := os.read(screen, 4096):
                    shown += block
        os.close(screen)
        self.assertEqual(run.returncode, 0, shown)
        return shown.decode()

    def test_progress_shows_on_a_terminal_only_and_is_erased(self):
        samples = self.sparse("x.bin", b"", 4 * MIB, b"\0")
        for verb in [
            ["hist", *AXIS],
            ["count", "--where", "x > 0"],
            ["digitize", *AXIS, "-o", "d.npy"],
        ]:
            words = [*verb, samples, "--dtype", "int32"]
            with self.subTest(verb):
                shown = self.on_terminal(*words, "--chunk-bytes", MIB)
                self.assertRegex(shown, r"\r[a-z ]+ █+░+ 50%")
                self.assertTrue(shown.endswith("\r\x1b[K"), shown)
                self.assertNotIn("%", self.call(*words, "--chunk-bytes", MIB).stderr)
                self.assertNotIn("%", self.on_terminal(*words))

    def test_several_devices_share_the_chunks(self):
        samples = self.array("x.npy", "<i4", [0, 1, 1, 3, 9] * 20_000)
        index = next(device["index"] for device in self.json("devices") if device["selected"])
        shared = [samples, "--device", index, "--device", index, "--chunk-bytes", 65536]
        result = self.json("hist", *shared, "--bins", 3, "--weights", samples)
        self.assertEqual(result["counts"], [60_000, 20_000, 20_000])
        self.assertEqual(result["sums"], [40_000, 60_000, 180_000])
        self.assertEqual(self.output("count", *shared, "--where", "x == 1"), "40000\n")
        self.assert_fails("group takes one --device", "group", *shared[:-2])
