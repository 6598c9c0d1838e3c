"""A user with no home, a read-only one, or a decimal comma."""

import os
import subprocess

from support import ProgramTest

HOMELESS = ["env", "-u", "HOME", "-u", "XDG_CONFIG_HOME", "-u", "APPDATA"]
# Root may write anywhere until it gives that up.
WITHOUT_OVERRIDE = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
OBEYING_MODES = WITHOUT_OVERRIDE if os.geteuid() == 0 else []
# With no budget to spend, a refusal can't have come from saving a result.
TUNE = ["tune", "--budget", "1e-9"]


class Environment(ProgramTest):
    def setUp(self):
        super().setUp()
        samples = self.file("x.txt", "0.25\n0.75\n0.75\n")
        self.hist = ["hist", samples, "--bins", 2, "--range", 0, 1.25]

    def assert_hist_works(self, **options):
        result = self.call(*self.hist, "--json", **options)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        self.assertIn('"counts":[1,2]', result.stdout)

    def test_no_home(self):
        self.assert_hist_works(under=HOMELESS)
        self.assert_fails("nor HOME is set; give -o FILE", *TUNE, under=HOMELESS)
        self.output(*TUNE, "-o", "t.json", under=HOMELESS)

    def test_where_programs_are_kept(self):
        caches = self.folder / "caches"
        for named, expected in [("none", None), ("mine", "mine"), ("", "caches/histocl")]:
            with self.subTest(named):
                before = set(self.folder.rglob("*"))
                self.assert_hist_works(
                    HISTOCL_CACHE=named,
                    XDG_CACHE_HOME=str(caches),
                    POCL_CACHE_DIR=str(caches / "pocl"),
                )
                made = {
                    each.parent for each in set(self.folder.rglob("*")) - before if each.is_file()
                }
                ours = {each for each in made if not each.is_relative_to(caches / "pocl")}
                self.assertEqual(ours, {self.folder / expected} if expected else set())
        self.assert_hist_works(HISTOCL_CACHE="x.txt/no_folder")

    def test_a_config_folder_that_can_not_be_written(self):
        (self.folder / "bare").mkdir(0o555)
        (self.folder / "used/histocl").mkdir(0o555, parents=True)
        for config, cause in [
            ("bare", "Permission denied"),
            ("used", "Permission denied"),
            ("x.txt/config", "Not a directory"),
        ]:
            with self.subTest(config):
                options = {"XDG_CONFIG_HOME": str(self.folder / config), "under": OBEYING_MODES}
                self.assert_hist_works(**options)
                self.assert_fails(f"tuning.json: can't be written: {cause}", *TUNE, **options)

    def test_a_read_only_output_folder_is_refused_before_the_input_is_read(self):
        (self.folder / "out").mkdir(0o555)
        words = ["hist", "missing.npy", "-o", "out/h.csv"]
        self.assert_fails("out/h.csv: can't be written", *words, under=OBEYING_MODES)

    def comma_locale(self):
        """Compiled here, since few machines have one installed."""
        characters = "".join(f"<U{code:04X}> \\x{code:02x}\n" for code in range(128))
        self.file("charmap", f"CHARMAP\n{characters}END CHARMAP\n")
        numbers = 'decimal_point ","\nthousands_sep "."\ngrouping 3\n'
        self.file("source", f"LC_NUMERIC\n{numbers}END LC_NUMERIC\n")
        # It warns of the other categories, and so exits with 1.
        command = ["localedef", "--force", "--quiet", "-f", "./charmap", "-i", "./source"]
        subprocess.run([*command, "./comma"], cwd=self.folder)
        locale = {"LOCPATH": str(self.folder), "LC_ALL": "comma"}
        half = subprocess.check_output(["printf", "%.1f", "1"], env=os.environ | locale)
        self.assertEqual(half, b"1,0")
        return locale

    def test_a_decimal_comma_changes_no_output(self):
        def outputs(**locale):
            words = [*self.hist, "--where", "x > 0.5", "--quantiles", "0.5", "--density"]
            drawn = self.output(*words, **locale)
            printed = self.output(*words, "--json", "-o", "h.csv", "-o", "h.svg", **locale)
            return drawn, printed, *((self.folder / n).read_text() for n in ["h.csv", "h.svg"])

        locale = self.comma_locale()
        plain = outputs(LC_ALL="C")
        self.assertIn("0.625,1.25,2,1.6,0.9375\n", plain[2])
        self.assertEqual(outputs(**locale), plain)
        self.assertEqual(outputs(LC_ALL="xx_XX.missing"), plain)
        self.assertRegex(self.call(*self.hist, "--time", **locale).stderr, r"took \d+\.\d\d ms")
        self.output("tune", "--budget", "0.000000001", "-o", "t.json", **locale)
