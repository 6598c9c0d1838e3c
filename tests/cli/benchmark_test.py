from support import ProgramTest, npy


class Benchmark(ProgramTest):
    def test_every_kind_of_workload_runs_and_is_checked(self):
        image = self.file("x.npy", npy("|u1", [3, 200, 200]))
        only = "u8,rgba,f32-1000,f32-edges,group-4096,scan,count_if"
        rows = self.json("--quick", "--only", only, "--image", image)
        reads = {(row["workload"], row["distribution"]) for row in rows if row["peer"] == "read"}
        self.assertEqual(len(reads), 7 * 7)
        for row in rows:
            self.assertEqual(
                list(row), ["workload", "distribution", "ms", "peer", "peer_ms", "ratio"]
            )
            self.assertAlmostEqual(row["ratio"], row["peer_ms"] / row["ms"])

    def test_every_feature_runs_and_is_checked(self):
        rows = self.json("--quick", "--only", "features", "--distribution", "sorted")
        self.assertEqual(len({row["workload"] for row in rows}), 25)

    def test_an_unknown_workload_is_refused(self):
        self.assert_fails("no workload 'f16' among u8-256", "--only", "f16")
