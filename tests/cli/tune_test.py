"""Tuning, from the search to the run that uses its file. No check depends on which policy wins."""

import json
import os
import signal
import subprocess
import time

from support import ProgramTest


class TuneTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.config = {"XDG_CONFIG_HOME": str(self.folder / "config")}
        self.users = self.folder / "config/histocl/tuning.json"
        self.samples = self.array("x.npy", "<f4", [k % 101 / 100 for k in range(3000)])

    def start(self, *words):
        process = subprocess.Popen(
            [os.environ["HISTOCL"], "tune", "--json", "--budget", "1000", *words],
            stdout=subprocess.PIPE,
            cwd=self.folder,
            env=os.environ | self.config,
        )
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def finish(self, process):
        printed = process.communicate()[0]
        self.assertEqual(process.returncode, 0)
        return json.loads(printed)

    def interrupted(self, *words):
        """Stops a tuner once it has saved something new."""

        def contents():
            return self.users.read_text() if self.users.exists() else ""

        before = contents()
        process = self.start(*words)
        while contents() == before and process.poll() is None:
            time.sleep(0.005)
        process.send_signal(signal.SIGINT)
        return self.finish(process)

    def store_policy(self, policy):
        saved = json.loads(self.users.read_text())
        saved["entries"][0]["policy"] = policy
        self.users.write_text(json.dumps(saved))

    def device(self, *words, **environment):
        listed = self.json("devices", *words, **self.config | environment)
        return next(each for each in listed if each["selected"])

    def files_in_use(self, *words, **environment):
        entries = self.device(*words, **environment)["tuning"]
        return [each["source"] for each in entries if not each["source"].startswith("built_in")]

    def test_tune_interrupt_resume_and_run(self):
        only = ["--only", "histogram-f32-256-small"]
        first = self.interrupted(*only)
        # A stored winner would be timed again, and if it lost the search would rightly start anew.
        self.store_policy({})
        second = self.interrupted(*only)
        self.assertTrue(first["interrupted"])
        self.assertGreater(first["workloads"][0]["default_ms"], 0)
        before, after = (
            {c["policy"] for c in run["workloads"][0]["candidates"]} for run in (first, second)
        )
        self.assertTrue(before and after and not before & after, (before, after))

        used = self.device()["tuning"][0]
        self.assertEqual((used["source"], used["file"]), ("user_file", str(self.users)))
        self.assertEqual(used["policy"], second["workloads"][0]["policy"])
        self.assertEqual(used["driver"], self.device()["driver"])

        # A value that shows in the source, under the key that the tuner wrote.
        self.store_policy({"count.copies": 2})
        run = ["hist", self.samples, "--bins", 2, "--range", 0, 2, "--json", "--show-source"]
        tuned = self.call(*run, **self.config)
        self.assertEqual(json.loads(tuned.stdout)["counts"], [2971, 29])
        self.assertIn("#define COPIES 2\n", tuned.stderr)
        plain = self.call(*run, "--tuning", "none", **self.config)
        self.assertEqual(plain.stdout, tuned.stdout)
        self.assertNotIn("#define COPIES 2\n", plain.stderr)

    def test_two_tuners_merge_and_keep_what_they_do_not_know(self):
        scan = {"device": self.device()["name"].strip(), "operation": "scan", "sample_bytes": 4}
        scan |= {"max_items": 262144, "policy": {"scan.future": 1}, "comment": "mine"}
        foreign = [{"operation": "sort", "more": [1.5, None]}, scan | {"device": "another"}]
        known = {"version": 1, "owner": {"name": "é"}, "entries": [scan, *foreign]}
        self.file("t.json", "\ufeff" + json.dumps(known, indent=1).replace("\n", "\r\n"))

        words = ["--input", self.samples, "-o", "t.json", "--only"]
        scope = "architecture" if self.device()["architecture"] else "vendor"
        tuners = [self.start(*words, "scan"), self.start(*words, "count_if", "--for", scope)]
        for tuner in tuners:
            (workload,) = self.finish(tuner)["workloads"]
            self.assertEqual((workload["status"], workload["items"]), ("settled", 3000))

        merged = json.loads((self.folder / "t.json").read_text())
        self.assertEqual(merged["owner"], known["owner"])
        self.assertEqual(merged["entries"][:2], foreign)
        count_if, scan = sorted(merged["entries"][2:], key=lambda entry: entry["operation"])
        self.assertEqual(count_if[scope], self.device()[scope])
        self.assertEqual((scan["comment"], scan["policy"]["scan.future"]), ("mine", 1))
        self.assertGreater(scan["search"]["passes"], 1)
        self.assertEqual({path.name for path in self.folder.iterdir()}, {"t.json", "x.npy"})
        self.assertEqual(self.files_in_use(HISTOCL_TUNING="t.json"), ["named_file"] * 2)
        self.assertIn("scan.future is ignored", self.output("devices", "--tuning", "t.json"))

    def test_recorded_shapes_are_tuned_and_then_used(self):
        run = ["hist", self.samples, "--bins", 20, "--range", 0, 2, "--json"]
        for words in (run, run, ["count", self.samples, "--where", "x > 0"]):
            self.output(*words, HISTOCL_SHAPES="shapes.jsonl")
        recorded = (self.folder / "shapes.jsonl").read_text()
        shape = json.loads(recorded.splitlines()[0])
        self.assertEqual((shape["version"], shape["operation"]), (1, "histogram"))
        self.file("shapes.jsonl", "\ufeff\r\n" + recorded.replace("\n", "\r\n\r\n"))

        summary = self.interrupted("--shapes", "shapes.jsonl")
        names = [each["name"] for each in summary["workloads"]]
        items = shape["items"]
        self.assertEqual(names, [f"histogram-f32-{shape['bins']}-{items}", f"count_if-f32-{items}"])
        self.assertGreater(summary["workloads"][0]["over_floor"], 0)
        self.store_policy({"count.copies": 2})
        self.assertIn("#define COPIES 2\n", self.call(*run, "--show-source", **self.config).stderr)

    def test_bad_shapes_are_refused(self):
        shape = {"version": 1, "operation": "scan", "sample_bytes": 4, "bins": 1, "items": 9}
        for cause, text in [
            ("no shapes", ""),
            ("line 2: it is not a JSON object", json.dumps(shape) + "\n{"),
            ("its version is 2", json.dumps(shape | {"version": 2})),
            ("no operation is named sort", json.dumps(shape | {"operation": "sort"})),
            ("samples of 3 bytes", json.dumps(shape | {"sample_bytes": 3})),
            ('"bins" must be from 1', json.dumps(shape | {"bins": 0})),
            ('"items" must be a whole', json.dumps(shape | {"items": -1})),
        ]:
            with self.subTest(cause):
                self.assert_fails(cause, "tune", "--shapes", self.file("s", text), **self.config)
        self.assert_fails("can't be written", "hist", self.samples, HISTOCL_SHAPES="missing/s")

    def test_a_damaged_or_newer_file_is_never_written_and_stops_nothing(self):
        self.users.parent.mkdir(parents=True)
        for text, cause in [('{"version": 1, "en', "not JSON"), ('{"version": 2}', "version 2")]:
            self.users.write_text(text)
            self.assert_fails(cause, "tune", **self.config)
            self.assertEqual(self.users.read_text(), text)
            self.assertIn(cause, self.device()["tuning_notes"][0])
            self.assertEqual(self.device("--tuning", "built-in")["tuning_notes"], [])

            count = ["count", self.samples, "--where", "x > 0.5"]
            result = self.call(*count, **self.config)
            self.assertEqual((result.returncode, result.stdout), (0, "1470\n"))
            self.assertIn(cause, result.stderr)
            self.assert_fails(cause, *count, "--tuning", self.users)
        self.assert_fails("missing.json", "hist", self.samples, HISTOCL_TUNING="missing.json")

    def test_brackets_count_towards_the_depth_only_outside_strings(self):
        deep = b"[" * 200_000
        for cause, text in [
            ("limit is 64 levels", b'["\\"' + b"]" * 200_000 + b'",' + deep),
            ("not JSON", b'\xef"x' + deep),
        ]:
            self.assert_fails(cause, "devices", "--tuning", self.file("t.json", text))
        self.file("t.json", json.dumps({"version": 1, "entries": [], "comment": "[" * 100}))
        self.assertEqual(self.device("--tuning", "t.json")["tuning_notes"], [])

    def test_a_file_that_two_parsers_would_read_differently_is_refused(self):
        twice = self.file("t.json", '{"version": 1, "entries": [{}], "entries": []}')
        self.assert_fails('"entries" more than once', "tune", "--budget", "1e-9", "-o", twice)

    def test_a_spent_budget_starts_nothing(self):
        table = self.output("tune", "--budget", "1e-9", "--only", "u8,scan", **self.config)
        self.assertRegex(table, r"histogram-u8-256-large .* not reached\nscan-u32")
        self.assertNotIn("grouping", table)
        self.assertFalse(self.users.exists())

    def test_wrong_calls(self):
        for cause, options in [
            ("must be a number above 0", ["--budget", "0"]),
            ("must be a number above 0", ["--budget", "nan"]),
            ("histogram-u8-256-large", ["--only", "hist"]),
            ("can't be written", ["-o", "missing/t.json"]),
            ("--time", ["--time", "--budget", "1e-9"]),
            ("requires --output", ["--from-defaults"]),
            ("can't hold fp64", ["--policy", "fp64=off"]),
            ("no samples", ["--input", self.array("empty.npy", "<f4", [])]),
        ]:
            with self.subTest(options):
                self.assert_fails(cause, "tune", *options, **self.config)
