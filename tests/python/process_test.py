"""Devices, forks, threads and imports."""

import multiprocessing
import subprocess
import sys
import threading

import histocl
import numpy as np
import pytest
from support import assert_as_numpy, normal


def run_python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=120)


def test_choosing_a_device():
    finished = run_python(
        "import histocl; names = histocl.devices(); "
        "print(histocl.use_device(len(names) - 1) == histocl.use_device(names[-1]) == names[-1])"
    )
    assert (finished.stdout, finished.stderr) == ("True\n", "")
    with pytest.raises(ValueError, match="no device matches '99'; the devices are 0: "):
        histocl.use_device(99)
    assert_as_numpy("histogram", normal(100))


def test_optional_packages_are_not_imported():
    finished = run_python(
        "import sys, histocl; histocl.histogram([], range=(0, 1)); "
        "print({'pyopencl', 'dask', 'scipy'} & sys.modules.keys())"
    )
    assert (finished.stdout, finished.stderr) == ("set()\n", "")


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_is_told_why_it_cannot_run():
    histocl.devices()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        result = pool.apply_async(histocl.histogram, ([1.0],))
        with pytest.raises(histocl.Error, match="forked.*spawn"):
            result.get(timeout=60)


def test_other_threads_run_during_a_call(monkeypatch):
    stream = histocl._core.stream_histogram
    turns, seen, finished = [], [], threading.Event()

    def take_turns():
        while not finished.wait(1e-4):
            turns.append(None)

    def watched(*arguments):
        before = len(turns)
        stream(*arguments)
        seen.append(len(turns) - before)

    monkeypatch.setattr(histocl._core, "stream_histogram", watched)
    samples, interval = np.zeros(2**20), sys.getswitchinterval()
    thread = threading.Thread(target=take_turns)
    # The interpreter then switches threads only where one lets go of the GIL.
    sys.setswitchinterval(1000)
    thread.start()
    try:
        while not any(seen) and len(seen) < 100:
            histocl.histogram(samples, range=(0, 1))
    finally:
        finished.set()
        thread.join()
        sys.setswitchinterval(interval)
    assert any(seen)
