"""Usage: smoke.py HISTOCL CLIENT EMULATOR...

Runs a build for another host through what differs between hosts: names, streams, mapped and
temporary files, locks, and the C library's exports.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

histocl, client, *emulator = sys.argv[1:]
scratch = tempfile.TemporaryDirectory()
folder = Path(scratch.name)


def run(*words, status=0, program=histocl, **streams):
    command = [*emulator, program, *words]
    result = subprocess.run(command, cwd=folder, capture_output=True, check=False, **streams)
    assert result.returncode == status, result
    return (result.stderr if status else result.stdout).decode()


def counts(*words, **streams):
    return json.loads(run("hist", *words, "--json", **streams))["counts"]


(folder / "größe€.txt").write_bytes(b"x\r\n0.5\r\n1.5e0\r\n1.25\r\n")
two_bins = ["--bins", "2", "--range", "0", "2"]
assert counts("größe€.txt", *two_bins, "-o", "über.csv") == [1, 2]
assert (folder / "über.csv").read_text().count("\n") == 3
with (folder / "über.csv").open() as same:
    assert "would replace an input" in run("hist", "-", "-o", "über.csv", stdin=same, status=2)
assert "it is a folder" in run("hist", ".", status=2)

# More than is held in memory, with the bytes that a stream of text would change.
many = bytes(range(256)) * 70_000
(folder / "many.bin").write_bytes(many)
by_value = ["--dtype", "uint8", "--axis", "integer:0,256"]
assert counts("many.bin", *by_value) == [70_000] * 256
assert counts("-", *by_value, input=many) == [70_000] * 256

run("tune", "--input", "größe€.txt", "--only", "count_if", "--budget", "60", "-o", "t.json")
assert len(json.loads((folder / "t.json").read_text())["entries"]) == 1
assert len(list(folder.iterdir())) == 4

print(run("selftest", "--only", "floats,exact,few-bins,scan"))
assert run(program=client).splitlines() == ["counts: 1 3 1", "dropped: 1", "bin 1: 0 2 5"]
