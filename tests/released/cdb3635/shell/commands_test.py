"""Runs the command lines in commands.json, which holds what the release gave for each."""

import json
import os
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np

HERE = Path(__file__).parent


def outcome(line):
    """The exit status, what was printed, and the files that were written."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(HERE, Path(scratch, "inputs")))
        before = set(folder.iterdir())
        command = [os.environ["HISTOCL"], *shlex.split(line)]
        run = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        found = {"status": run.returncode}
        found |= json.loads(run.stdout) if run.stdout.startswith("{") else {"printed": run.stdout}
        for path in sorted(set(folder.iterdir()) - before):
            if path.suffix == ".npy":
                found[path.name] = [np.load(path).dtype.name, str(np.load(path).tolist())]
            else:
                found[path.name] = path.read_text()
        return found


class Released(unittest.TestCase):
    def test_commands(self):
        for line, expected in json.loads((HERE / "commands.json").read_text()).items():
            with self.subTest(line):
                found = outcome(line)
                # Later releases may add fields.
                self.assertEqual({key: found.get(key) for key in expected}, expected)

    def test_every_policy_key_is_taken(self):
        policy = ",".join((HERE / "policy_keys.txt").read_text().split())
        found = outcome(f"count keys.npy --where 'x >= 0' --policy {policy}")
        self.assertEqual(found, {"status": 0, "printed": "24\n"})

    def test_a_tuning_file_opens_whole(self):
        with tempfile.TemporaryDirectory() as scratch:
            histocl = [os.environ["HISTOCL"], "devices", "--json"]
            name = json.loads(subprocess.check_output(histocl))[0]["name"]
            path = Path(scratch, "tuning.json")
            path.write_text((HERE / "tuning.json").read_text().replace("THE DEVICE", name))
            device = json.loads(subprocess.check_output([*histocl, "--tuning", path]))[0]
            written = json.loads(path.read_text())["entries"]
        read = [each for each in device["tuning"] if each["source"] == "named_file"]
        self.assertEqual((device["tuning_notes"], len(read)), ([], len(written)))
        for entry, stored in zip(read, reversed(written)):
            for field in stored.keys() - {"device", "policy", "search", "speedup"}:
                self.assertEqual(entry[field], stored[field])
            policy = ",".join(f"{key}={value}" for key, value in sorted(stored["policy"].items()))
            self.assertEqual((entry["policy"], entry["notes"]), (policy, []))

    def test_the_tuner_takes_its_flags(self):
        flags = "--budget 1e-9 --only count_if --input x.npy --for device --from-defaults --json"
        self.assertEqual(outcome(f"tune {flags} -o tuning.json")["status"], 0)
