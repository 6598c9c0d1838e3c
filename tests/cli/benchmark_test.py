import json
import math
import re
import statistics
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

from support import ProgramTest, npy

KEYS = ["workload", "distribution", "policy", "ms", "portable_ms", "peer", "peer_ms", "ratio"]
PUBLISH = Path(__file__).resolve().parents[2] / "tools/bench/publish.py"


class Benchmark(ProgramTest):
    def test_every_kind_of_workload_runs_and_is_checked(self):
        image = self.file("x.npy", npy("|u1", [3, 200, 200]))
        only = "u8,rgba,f32-1000,f32-edges,f32-log-100,f32-quantiles,f32-small-call"
        only += ",group-4096,scan,count_if"
        rows = self.json("--quick", "--only", only, "--image", image)
        reads = {(row["workload"], row["distribution"]) for row in rows if row["peer"] == "read"}
        self.assertEqual(len(reads), 10 * 7)
        for row in rows:
            self.assertEqual(list(row), KEYS)
            self.assertAlmostEqual(row["ratio"], row["peer_ms"] / row["ms"])

    def test_first_calls_are_checked_and_have_no_peer(self):
        jobs = ["first-call", "first-plan-1000", "first-group-4096"]
        rows = self.json("--quick", "--only", ",".join(jobs), "--distribution", "hot")
        found = [(row["workload"], row["peer"]) for row in rows]
        self.assertEqual(found, [(job + end, "read") for job in jobs for end in ("", "-cached")])

    def test_every_feature_runs_and_is_checked(self):
        rows = self.json("--quick", "--only", "features", "--distribution", "sorted")
        self.assertEqual(len({row["workload"] for row in rows}), 37)

    def test_the_grid_crosses_sizes_and_offsets_and_sums_them_up(self):
        axes = {"u8": 100, "u16": 50000, "i32": 100, "f32": 50000, "f64": 1000}
        only = ",".join(f"grid-{name}-{bins}" for name, bins in axes.items())
        result = self.call("--quick", "--only", only, "--portable", "off", "--json")
        self.assertEqual(result.returncode, 0, result.stderr)
        rows = json.loads(result.stdout)
        times = {tuple(row["grid"].values()): row["ms"] for row in rows}
        cases = [(*axis, offset) for axis in axes.items() for offset in (0, 3)]
        self.assertEqual(set(times), {(t, b, n, k) for t, b, k in cases for n in (2**16, 2**20)})

        def assert_printed(words, figure):
            printed = re.search(re.escape(words) + r": ([\d.]+)", result.stderr)
            self.assertAlmostEqual(float(printed[1]), figure, delta=0.0051)

        growths = [times[t, b, 2**20, k] / times[t, b, 2**16, k] / 16 for t, b, k in cases]
        assert_printed("at 2^20 over that at 2^16", max(growths))
        if speeds := [row["ratio"] for row in rows if row["peer"] != "read"]:
            assert_printed("geometric mean over the peer", statistics.geometric_mean(speeds))
            assert_printed("lowest", min(speeds))
        else:
            self.assertIn("no case has a peer", result.stderr)

    def test_each_kind_of_list_runs_and_is_checked(self):
        names = ["stable-grid-2^12-256", "any-grid-2^17-32768", "any-cells-2^17-drifted"]
        names = [f"lists-{name}" for name in [*names, "room-2^12", "length-2^12"]]
        words = ["--quick", "--portable", "off", "--distribution", "uniform,constant"]
        rows = self.json(*words, "--only", ",".join(names))
        self.assertEqual({row["workload"] for row in rows}, set(names))

    def test_each_step_runs_and_is_checked_beside_a_peer(self):
        rows = self.json("--quick", "--portable", "off", "--only", "steps")
        self.assertEqual(len({row["workload"] for row in rows}), 14)
        self.assertIn(
            ("steps-tiles-64", "atomics"), {(row["workload"], row["peer"]) for row in rows}
        )

    def test_each_policy_has_a_row_and_a_refused_one_stops_nothing(self):
        policies = ["default", "count.copies=banana", "count.strategy=direct"]
        words = ["--quick", "--only", "f32-small-call,mask", "--distribution", "hot", "--no-peers"]
        words += ["--portable", "on", *(f"--policy={policy}" for policy in policies)]
        rows = self.json(*words)
        self.assertEqual([row["policy"] for row in rows], 2 * policies)
        for row in rows:
            if row["policy"] == "count.copies=banana":
                self.assertIn("count.copies (banana) must be", row["failure"])
                self.assertIsNone(row["ms"])
            else:
                self.assertGreater(min(row["ms"], row["portable_ms"]), 0)

    def test_an_unknown_workload_is_refused(self):
        self.assert_fails("no workload 'f16' among u8-256", "--only", "f16")


def entry(workload, distribution, ms, peer, peer_ms, **more):
    ratio = peer_ms and peer_ms / ms
    values = [workload, distribution, "default", ms, 2 * ms, peer, peer_ms, ratio]
    return dict(zip(KEYS, values, strict=True)) | more


def grid_entry(power, offset, ms, peer_ms):
    point = {"type": "u16", "bins": 1000, "samples": 2**power, "offset": offset}
    return entry(f"grid-2^{power}+{offset}", "uniform", ms, "CUB", peer_ms, grid=point)


class Publish(ProgramTest):
    def publish(self, entries, *words):
        command = [sys.executable, "-B", PUBLISH, self.file("run.json", json.dumps(entries))]
        return subprocess.run([*command, *words], cwd=self.folder, capture_output=True, text=True)

    def test_tables_hold_the_ratios_and_a_case_without_a_peer_is_no_win(self):
        entries = [entry("scan", "hot", 4, "CUB", 2), entry("scan", "uniform", 1, "CUB", 3)]
        entries += [entry("scan", "uniform", 1, "read", 1), entry("mask", "uniform", 3, "read", 2)]
        entries += [grid_entry(24, 0, 1, 2), grid_entry(24, 3, 1, 4)]
        entries += [grid_entry(28, 0, 16, 128), grid_entry(28, 3, 24, None)]
        lines = self.publish(entries).stdout.splitlines()
        for line in (
            "| Workload | ms | Portable ms | CUB ms | uniform | hot |",
            "| `scan` | 1.000 | 2.000 | 3.000 | 3.00 | 0.50 |",
            "| `mask` | 3.000 | 6.000 | 2.000 | 1.50 |",
            "| u16 | 1,000 | 2.00 / 4.00 | 8.00 / no peer |",
            "| Geometric mean over the peer | 4.00 | 2.00 |",
            "| Lowest | 2.00, `grid-2^24+0` | 1.00, `grid-2^24+0` |",
            "| Worst time per sample, 2^28 over 2^24 | 1.50, `grid-2^28+3` | 1.50, `grid-2^28+3` |",
        ):
            self.assertIn(line, lines)

    def test_many_bins_stand_against_the_quicker_of_cub_and_atomics(self):
        times = {("uniform", "CUB"): 20, ("uniform", "atomics"): 4}
        times |= {("hot", "CUB"): 6, ("hot", "atomics"): 200}
        entries = [entry("many", data, 2, peer, ms) for (data, peer), ms in times.items()]
        entries += [entry("sums", "uniform", 3, *peer) for peer in [("read", 2), ("atomics", 9)]]
        lines = self.publish(entries).stdout.splitlines()
        self.assertIn("| `many` | 2.000 | 4.000 | 4.000 | 2.00 | 3.00 |", lines)
        self.assertIn("| `sums` | 3.000 | 6.000 | 2.000 | 1.50 | 9.000 |", lines)

    def test_lists_stand_against_their_best_peer(self):
        stable, unordered = "lists-stable-grid-2^10-16", "lists-any-grid-2^10-16"
        entries = [entry(stable, "uniform", 1, "CUB", 3), entry(stable, "hot", 2, "CUB", 3)]
        peers = {"read": 0.5, "CUB": 3, "atomics": 2}
        entries += [entry(unordered, "uniform", 1, *peer) for peer in peers.items()]
        entries += [entry("lists-room-2^12", "uniform", 2, "plain", 1)]
        lines = self.publish(entries).stdout.splitlines()
        for line in (
            "| 2^10 | 3.00 / 2.00 |",
            f"| stable, portable | 1.50 | 1.50, `{stable}` | 2.00, `{stable}`, hot |",
            "| `lists-room-2^12` | plain | 2.000 | 4.000 | 1.000 | 0.50 |",
        ):
            self.assertIn(line, lines)

    def test_the_chart_has_a_log_scale_around_the_line_at_one(self):
        speeds = {"hot": 0.5, "sorted": 2, "uniform": 8}
        entries = [entry("scan", name, 1, "CUB", speed) for name, speed in speeds.items()]
        self.publish(entries, "--chart", "speed.svg")
        svg = ElementTree.parse(self.folder / "speed.svg")
        one = float(re.match(r"M([\d.]+)", svg.find("{*}path[@class='even']").get("d"))[1])
        places = [float(dot.get("cx")) - one for dot in svg.findall("{*}circle")[-3:]]
        self.assertGreater(places[1], 0)
        for place, speed in zip(places, speeds.values(), strict=True):
            self.assertAlmostEqual(place / places[1], math.log2(speed), places=2)

    def test_a_run_in_which_histocl_failed_is_refused(self):
        result = self.publish([entry("scan", "hot", 1, "CUB", 1, failure="WRONG RESULT")])
        self.assertEqual(result.returncode, 2)
        self.assertIn("histocl failed on scan: WRONG RESULT", result.stderr)
