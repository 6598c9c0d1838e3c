"""The self-test's report. tests/safety/selftest_test.cpp plants faults for it to find."""

import json

from support import ProgramTest


class SelftestTest(ProgramTest):
    def device_name(self):
        return next(each for each in self.json("devices") if each["selected"])["name"].strip()

    def test_every_check_passes(self):
        report = self.output("selftest")
        self.assertRegex(report, r"^histocl \d")
        self.assertIn(self.device_name(), report)
        self.assertEqual(report.count(" ok\n"), 28)
        self.assertTrue(report.endswith("Every check passed.\n"))

    def test_a_failure_gives_a_file_that_works(self):
        policy = "count.strategy=work_group,count.one_launch=on,atomics64=off"
        result = self.call("selftest", "--only", "floats,scan", "--policy", policy)
        self.assertEqual((result.returncode, result.stderr), (1, "histocl: 1 of 2 checks failed\n"))
        self.assertRegex(result.stdout, r"histogram-floats +FAILED with 3003 items, .*one_launch")

        offered = result.stdout.splitlines()[-1]
        entry = {"device": self.device_name(), "switched_off": ["count.one_launch"]}
        self.assertEqual(json.loads(offered), {"version": 1, "entries": [entry]})
        report = self.output(
            "selftest", "--only", "floats", "--tuning", self.file("t.json", offered)
        )
        self.assertIn("switched off: count.one_launch\n", report)

    def test_wrong_calls(self):
        self.assert_fails("grouping-many-bins", "selftest", "--only", "group")
        self.assert_fails("nonsense", "selftest", "--policy", "nonsense=1")
