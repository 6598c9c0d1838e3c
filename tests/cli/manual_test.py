"""Runs the manual's `histocl` commands, and loads its tuning files.

The commands of a page run in order in one folder. In a block whose commands follow a "$ " prompt,
each must print just the lines below it. In an `sh` block with no prompt, each must succeed.

Two kinds of command are shortened, as they would take minutes. `tune` gets no time to search, so it
only checks its options, reads its files and picks its workloads. `selftest` runs one check.
tune_test.py and selftest_test.py do the rest.
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from support import ProgramTest, needs_images, packed, png

sys.path.append(str(Path(__file__).resolve().parents[1] / "manual"))
from pages import PAGES, blocks

PEOPLE = """\
name,age,height,income
Ada,34,1.68,52000
Ben,19,1.81,8000
Cho,47,1.59,61000
Dev,25,1.77,30000
Eva,38,1.72,48000
Finn,71,1.75,
"""
# Of a block's other commands, such as cmake, only those that write or show a file are run.
RUNS = re.compile(r"(^|[|;&] *)(\w+=\S+ +)*(\S*/)?histocl( |$)|^(cat|echo|head|printf|seq) ")


def commands(page):
    """Pairs of a command and the output that is shown for it, or None."""
    found = []
    for block in blocks(page):
        text = block.text.replace("\\\n", "")
        if text.startswith("$ "):
            found += [part.split("\n", 1) for part in re.split(r"(?m)^\$ ", text)[1:]]
        elif block.label in ("sh", "bash", "shell"):
            found += [(line.strip(), None) for line in text.splitlines()]
    return [(command, shown) for command, shown in found if RUNS.search(command)]


def shortened(command):
    command = re.sub(r" --budget \S+", "", command)
    command = command.replace("histocl tune", "histocl tune --budget 1e-9")
    return re.sub(r"histocl selftest(?!.*--only)", "histocl selftest --only scan", command)


class Manual(ProgramTest):
    def make_inputs(self):
        self.file("people.csv", PEOPLE)
        self.array("masses.npy", "<f4", [60 + k / 16 for k in range(1000)])
        self.file("latency.bin", packed("<f4", [k / 100 for k in range(100)]))
        self.file("photo.png", png([range(k, k + 48) for k in range(0, 200, 20)], colour=True))
        (self.folder / "tuning").mkdir()
        (self.folder / "build/bin").mkdir(parents=True)
        (self.folder / "build/bin/histocl").symlink_to(Path(os.environ["HISTOCL"]).resolve())

    def check(self, command, shown):
        settings = {
            "PATH": f"{self.folder / 'build/bin'}:{os.environ['PATH']}",
            "XDG_CONFIG_HOME": str(self.folder / "config"),
            "COLUMNS": "80",
        }
        result = subprocess.run(
            ["bash", "-o", "pipefail", "-c", shortened(command)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            cwd=self.folder,
            env=os.environ | settings,
        )
        shows_an_error = shown is not None and re.fullmatch("histocl: .*\n", shown)
        self.assertEqual(result.returncode, 2 if shows_an_error else 0, result.stdout)
        if shown is not None:
            self.assertEqual(result.stdout, shown)

    @needs_images
    def test_commands(self):
        pages = {page.name: commands(page.read_text()) for page in PAGES}
        self.assertTrue(pages["command-line.md"] and pages["tuning.md"])
        for name, found in pages.items():
            self.setUp()
            self.make_inputs()
            for command, shown in found:
                with self.subTest(page=name, command=command):
                    self.check(command, shown)

    def test_tuning_files(self):
        name = self.json("devices")[0]["name"].strip()
        texts = [block.text for page in PAGES for block in blocks(page.read_text())]
        files = [json.loads(text) for text in texts if re.match(r'\{\s*"version"', text)]
        self.assertTrue(files)
        for file in files:
            for entry in file["entries"]:
                # Entries for another device would be passed over.
                entry["device"] = name
            device = self.json("devices", "--tuning", self.file("t.json", json.dumps(file)))[0]
            read = [each for each in device["tuning"] if each["source"] == "named_file"]
            self.assertEqual(device["tuning_notes"], [])
            self.assertEqual([each["notes"] for each in read], [[]] * len(file["entries"]))

    def test_a_wrong_example_is_noticed(self):
        page = (
            "```sh\ncmake --build histocl\nA=1 build/bin/histocl \\\n  dance\n```\n"
            "```console\n$ histocl --version\nhistocl 0\n$ cat gone.csv\n```\n"
        )
        found = commands(page)
        self.assertEqual([shown for _, shown in found], [None, "histocl 0\n", ""])
        self.make_inputs()
        for command, shown in found:
            with self.subTest(command), self.assertRaises(AssertionError):
                self.check(command, shown)
