"""The data options of hist, group, digitize and count in pairs, against NumPy."""

import itertools
import re

import numpy as np
from support import ProgramTest, needs_images, png

HEIGHT, WIDTH, CHANNELS = 6, 8, 5
ROI = ["--roi", 1, 2, 4, 3]
PART = np.s_[2:5, 1:5]
EDGES = np.arange(0, 17, 4)
AXIS = ["--bins", 4, "--range", 0, 16]
WHERE = ["--where", "x > 5"]
OFFSETS = [1, 4, 4, 11]

FEATURES = {
    "channels": ["--channels", "4,1"],
    "where": WHERE,
    "mask": ["--mask", "mask.npy"],
    "own mask": ["--mask", "own_mask.npy"],
    "roi": ROI,
    "sorted": ["--sorted"],
    "segments": ["--segments", ",".join(map(str, OFFSETS))],
    "rows": ["--rows", 3],
    "weights": ["--weights", "weights.npy"],
    "own weights": ["--weights", "own_weights.npy"],
}
RIVALS = [{"mask", "own mask"}, {"segments", "rows"}, {"weights", "own weights"}]


def pairs_without(*left_out):
    names = [name for name in FEATURES if name not in left_out]
    return [set(pair) for pair in itertools.combinations(names, 2) if set(pair) not in RIVALS]


class Selected:
    """What some features select of the arrays, each as [item][channel]."""

    def __init__(self, arrays, features):
        def take(name):
            values = np.broadcast_to(np.atleast_3d(arrays[name]), (HEIGHT, WIDTH, CHANNELS))
            values = (values[PART] if "roi" in features else values).reshape(-1, CHANNELS)
            return values[:, [4, 1]] if "channels" in features else values

        samples = take("ascending" if "sorted" in features else "x")
        self.kept = samples > 5 if "where" in features else np.ones(samples.shape, bool)
        for name in features & {"mask", "own mask"}:
            self.kept &= take(name.replace(" ", "_"))
        bins = np.digitize(samples, EDGES) - 1
        self.bins = np.where(self.kept & (bins < 4), bins, -1)
        self.weights = take("own_weights" if "own weights" in features else "weights")
        self.is_batch = bool(features & {"segments", "rows"})
        rows = np.linspace(0, len(samples), 4 if "rows" in features else 2, dtype=int)
        offsets = OFFSETS if "segments" in features else rows
        self.segments = [np.arange(*ends) for ends in zip(offsets, offsets[1:])]

    def per_bin(self, measure):
        """`measure(items, channel)` of each bin, laid out as a histogram."""
        return [
            measure(items[self.bins[items, channel] == bin], channel)
            for items in self.segments
            for channel in range(self.bins.shape[1])
            for bin in range(4)
        ]

    def nested(self, values):
        return np.reshape(values, (len(self.segments),) * self.is_batch + (-1, 4)).tolist()


class ArrayTest(ProgramTest):
    def setUp(self):
        super().setUp()
        random = np.random.default_rng(1)
        shape = (HEIGHT, WIDTH, CHANNELS)
        self.x = random.integers(-2, 19, shape).astype("f4")
        self.arrays = {
            "x": self.x,
            "ascending": np.sort(self.x.reshape(-1, CHANNELS), axis=0).reshape(shape),
            "mask": random.random(shape[:2]) < 0.7,
            "own_mask": random.random(shape) < 0.7,
            "weights": random.integers(-9, 9, shape[:2]),
            "own_weights": random.integers(-9, 9, shape),
        }
        for name, values in self.arrays.items():
            self.save(f"{name}.npy", values)

    def save(self, name, values):
        np.save(self.folder / name, values)
        return name

    def digitize(self, *words):
        self.output("digitize", *words, "-o", "d.npy")
        return np.load(self.folder / "d.npy").tolist()


class Pairs(ArrayTest):
    def words(self, features):
        words = ["ascending.npy" if "sorted" in features else "x.npy"]
        words += [] if "channels" in features else ["--channels", "all"]
        return words + [word for name in sorted(features) for word in FEATURES[name]]

    def test_hist(self):
        everything = {"channels", "where", "own mask", "roi", "sorted", "segments", "own weights"}
        for features in [*pairs_without(), everything]:
            with self.subTest(features):
                data = Selected(self.arrays, features)
                result = self.json("hist", *self.words(features), *AXIS, "--chunk-bytes", 200)
                counts = data.per_bin(lambda items, _: len(items))
                self.assertEqual(result["counts"], data.nested(counts))
                self.assertEqual(result["dropped"], data.bins.size - sum(counts))
                if features & {"weights", "own weights"}:
                    sums = data.per_bin(lambda items, c, w=data.weights: w[items, c].sum())
                    self.assertEqual(result["sums"], data.nested(sums))

    def test_group(self):
        for features in pairs_without("weights", "own weights"):
            with self.subTest(features):
                lists = Selected(self.arrays, features).per_bin(lambda items, _: items)
                result = self.json("group", *self.words(features), *AXIS)
                self.assertEqual(result["offsets"], np.cumsum([0, *map(len, lists)]).tolist())
                self.assertEqual(result["items"], np.concatenate(lists).tolist())

    def test_digitize(self):
        for features in pairs_without("weights", "own weights", "segments", "rows"):
            with self.subTest(features):
                self.assertEqual(
                    self.digitize(*self.words(features), *AXIS, "--chunk-bytes", 200),
                    Selected(self.arrays, features).bins.tolist(),
                )

    def test_count(self):
        for pair in pairs_without("weights", "own weights", "where"):
            features = pair | {"where"}
            with self.subTest(features):
                data = Selected(self.arrays, features)
                self.assertEqual(
                    self.output("count", *self.words(features)).split(),
                    [str(data.kept[items].sum()) for items in data.segments],
                )


class Channels(ArrayTest):
    def setUp(self):
        super().setUp()
        self.table = ["x.npy", "--channels", "all"]
        self.columns = self.x.reshape(-1, CHANNELS).T

    def test_the_default_range_is_that_of_what_passes_in_any_channel(self):
        result = self.json("hist", *self.table, *WHERE, "--bins", 3, "--density")
        edges = np.histogram_bin_edges(self.x[self.x > 5].astype(float), 3)
        self.assertEqual(result["edges"], [edges.tolist()])
        expected = [np.histogram(x[x > 5], edges, density=True)[0] for x in self.columns]
        np.testing.assert_allclose(result["density"], expected)

    def test_each_channel_keeps_its_own_axis(self):
        words = ["x.npy", "--channels", "0,3", *WHERE, "--edges", "0,9,20", "--edges", "0,7,12,20"]
        expected = [
            np.histogram(x[x > 5], edges)[0].tolist()
            for x, edges in zip(self.columns[[0, 3]], [[0, 9, 20], [0, 7, 12, 20]])
        ]
        self.assertEqual(self.json("hist", *words, "-o", "h.npy")["counts"], expected)
        self.assertEqual(np.load(self.folder / "h.npy").tolist(), sum(expected, []))
        self.assertEqual(np.diff(self.json("group", *words)["offsets"]).tolist(), sum(expected, []))
        self.assertRegex(self.output("group", *words), rf"channel 3, \[7, 12\) +{expected[1][1]} ")

    def test_the_condition_is_on_the_first_input(self):
        y = np.arange(HEIGHT * WIDTH) % 16
        self.save("y.npy", y)
        options = ["--channels", "all", *WHERE, "--edges", "-9,8,20"]
        for inputs, pairs in [
            (["x.npy", "y.npy"], [(x, y) for x in self.columns]),
            (["y.npy", "x.npy"], [(y, x) for x in self.columns]),
        ]:
            expected = [np.histogram2d(a[a > 5], b[a > 5], [-9, 8, 20])[0] for a, b in pairs]
            np.testing.assert_equal(self.json("hist", *inputs, *options)["counts"], expected)

    def test_one_program_serves_every_channel(self):
        def source(channels):
            words = ["x.npy", "--channels", channels, *AXIS, *WHERE, *ROI, "--show-source"]
            return re.sub(r"(#define \w+) \d+", r"\1 n", self.call("hist", *words).stderr)

        self.assertIn("x > 5", source("all"))
        self.assertEqual(source("all"), source("0,1"))

    def test_one_channel_takes_its_column_of_the_mask_and_the_weights(self):
        x, mask, w = (self.arrays[name][PART][..., 2] for name in ["x", "own_mask", "own_weights"])
        self.arrays["own_mask"].tofile(self.folder / "mask.bin")
        words = ["x.npy", "--channels", 2, *ROI, "--mask", "mask.bin", "--mask-dtype", "uint8"]
        weights = self.save("part.npy", self.arrays["own_weights"][PART])
        result = self.json("hist", *words, "--weights", weights, *AXIS, "--closed")
        self.assertEqual(result["sums"], np.histogram(x[mask], EDGES, weights=w[mask])[0].tolist())

    def test_no_items(self):
        for words in [
            ["x.npy", "--roi", 1, 1, 0, 0],
            [self.save("none.npy", np.zeros((0, CHANNELS))), "--channels", "all"],
        ]:
            words += WHERE
            self.assertEqual(self.json("hist", *words, "--bins", 1)["counts"], [[0]] * CHANNELS)
            self.assertEqual(self.json("group", *words, "--bins", 1)["offsets"], [0] * 6)
            self.assertEqual(self.digitize(*words), [])
            self.assertEqual(self.output("count", *words), "0\n")

    def test_an_empty_mask_has_one_column(self):
        words = [self.save("none.npy", np.zeros((0, 2))), "--joint", "--bins", 1]
        mask = self.save("m.npy", np.zeros(0))
        self.assertEqual(self.json("hist", *words, "--mask", mask)["counts"], [[0]])

    @needs_images
    def test_an_image_with_a_colour_mask(self):
        pixels = (self.x[..., :3] + 2).astype("u1")
        mask = self.arrays["own_mask"][..., :3]
        for name, values in [("x.png", pixels), ("m.png", mask * 255)]:
            self.file(name, png(values.reshape(HEIGHT, -1).tolist(), colour=True))
        words = ["x.png", *WHERE, *ROI, "--mask", "m.png"]
        kept = np.where(mask & (pixels > 5), pixels, 0)[PART].reshape(-1, 3).T
        expected = [np.bincount(x[x > 0], minlength=256).tolist() for x in kept]
        self.assertEqual(self.json("hist", *words)["counts"], expected)
        self.assertIn("green, [", self.output("group", *words))


class Others(ArrayTest):
    def test_a_region_of_one_channel(self):
        grey = self.x[..., 0].copy()
        grey[PART] = part = np.sort(grey[PART], axis=None).reshape(3, 4)
        words = [self.save("grey.npy", grey), *ROI]
        self.assertEqual(
            self.json("hist", *words, *AXIS, "--closed", "--sorted")["counts"],
            np.histogram(part, EDGES)[0].tolist(),
        )
        self.assertEqual(
            self.digitize(*words, *AXIS, "--outside", "flow"),
            np.digitize(part.ravel(), EDGES).tolist(),
        )
        self.assertEqual(int(self.output("count", *words, *WHERE)), (part > 5).sum())

    def test_a_flat_input_may_come_before_the_picture(self):
        y = self.arrays["weights"]
        words = [self.save("y.npy", y.ravel()), "x.npy", "--channels", 1, "--edges", "-9,3,20"]
        expected = np.histogram2d(y[PART].ravel(), self.x[PART][..., 1].ravel(), [-9, 3, 20])[0]
        np.testing.assert_equal(self.json("hist", *words, *ROI)["counts"], expected)

    def test_only_the_first_of_several_axes_must_ascend(self):
        points = self.x.reshape(-1, CHANNELS)[:, :2]
        points = points[points[:, 0].argsort()]
        words = ["hist", self.save("p.npy", points), "--edges", "-9,8,20", "--sorted"]
        expected = np.histogram2d(*points.T, [-9, 8, 20])[0]
        np.testing.assert_equal(self.json(*words, "--joint")["counts"], expected)
        self.assert_fails("p.npy is not sorted in channel 1: item", *words, "--channels", "all")

    def test_unsorted_items_are_numbered_within_the_region(self):
        values = np.zeros((HEIGHT, WIDTH), "i4")
        values[3, 2] = -1
        words = [self.save("v.npy", values), *ROI, "--sorted"]
        self.assert_fails("v.npy is not sorted: item 5 (-1) follows item 4 (0)", "hist", *words)

    def test_pairs_with_no_meaning(self):
        turned = self.save("turned.npy", self.arrays["own_mask"].T)
        for cause, verb, options in [
            (
                "--joint takes one value for each item",
                "hist",
                ["--joint", "--mask", "own_mask.npy"],
            ),
            ("turned.npy has 240 items", "hist", ["--channels", "all", "--mask", turned]),
            ("--rows", "digitize", ["--rows", 2, "-o", "d.npy"]),
            ("--segments", "digitize", ["--segments", "0,2", "-o", "d.npy"]),
            ("--weights", "digitize", ["--weights", "weights.npy", "-o", "d.npy"]),
            ("--weights", "group", ["--weights", "weights.npy"]),
            ("--weights", "count", [*WHERE, "--weights", "weights.npy"]),
            ("--joint", "count", [*WHERE, "--joint"]),
        ]:
            with self.subTest(verb=verb, cause=cause):
                self.assert_fails(cause, verb, "x.npy", *options)
