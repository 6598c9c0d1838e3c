import numpy as np
import pytest
from support import assert_as_numpy, assert_refused_as_numpy, whole_numbers

KEYS = np.random.default_rng(0).integers(2, 12, 900)


@pytest.mark.parametrize("keys", [KEYS, KEYS.tolist(), KEYS[::-1], [], np.empty(0, np.int8)])
@pytest.mark.parametrize("minlength", [0, 5, np.int8(16)])
def test_counts(keys, minlength):
    assert_as_numpy("bincount", keys, minlength=minlength)


@pytest.mark.parametrize("weights", [whole_numbers(900), KEYS.tolist(), np.full(900, 2**62)])
def test_weights_give_doubles(weights):
    assert_as_numpy("bincount", KEYS, weights)


@pytest.mark.parametrize(
    ("keys", "options"),
    [
        ([3, -1], {}),
        (np.array([1.5]), {}),
        (np.empty(0), {}),
        ([[1, 2]], {}),
        (3, {}),
        ([1], {"minlength": -1}),
        ([1], {"minlength": 1.5}),
        ([1], {"weights": [1, 2]}),
        ([1], {"weights": np.array([1j])}),
    ],
)
def test_what_numpy_refuses(keys, options):
    assert_refused_as_numpy("bincount", keys, **options)
