"""Devices, forks, threads, imports, Ctrl-C and exit."""

import itertools
import linecache
import multiprocessing
import signal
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


def test_a_later_process_loads_the_stored_programs(tmp_path, monkeypatch):
    monkeypatch.setenv("HISTOCL_CACHE", str(tmp_path))
    stored = []
    for _ in range(2):
        finished = run_python("import histocl; print(histocl.histogram([1, 1, 3], 2, (0, 4))[0])")
        assert (finished.stdout, finished.stderr) == ("[2 1]\n", "")
        stored.append({each.name: each.stat().st_ino for each in tmp_path.iterdir()})
    assert stored[0] == stored[1] != {}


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


@pytest.mark.parametrize(("dtype", "way"), [(float, "count_array"), (int, "stream_histogram")])
def test_other_threads_run_during_a_call(monkeypatch, dtype, way):
    stream = getattr(histocl._core, way)
    turns, seen, finished = [], [], threading.Event()

    def take_turns():
        while not finished.wait(1e-4):
            turns.append(None)

    def watched(*arguments):
        before = len(turns)
        stream(*arguments)
        seen.append(len(turns) - before)

    monkeypatch.setattr(histocl._core, way, watched)
    samples, interval = np.zeros(2**20, dtype), sys.getswitchinterval()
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


@pytest.mark.parametrize("pause", [0.05, 1.5])
def test_exit_while_a_daemon_thread_is_in_a_call(pause):
    finished = run_python(f"""
import threading, time, histocl, numpy as np
def count():
    while True:
        histocl.histogram(np.zeros(2**20), range=(0, 1))
threading.Thread(target=count, daemon=True).start()
time.sleep({pause})
""")
    assert (finished.returncode, finished.stderr) == (0, "")


def test_exit_waits_for_work_on_a_queue():
    finished = run_python("""
import atexit, threading
atexit.register(lambda: print(counts.events[-1].command_execution_status))
import histocl, numpy as np, pyopencl as cl, pyopencl.array
context = cl.Context([cl.get_platforms()[0].get_devices()[0]])
samples = pyopencl.array.to_device(cl.CommandQueue(context), np.zeros(1000))
samples.add_event(gate := cl.UserEvent(context))
counts, _ = histocl.histogram(samples, range=(-1, 1))
opener = threading.Timer(0.5, gate.set_status, [0])
opener.daemon = True
opener.start()
""")
    assert (finished.returncode, finished.stdout) == (0, "0\n")


def test_ctrl_c_at_any_moment_leaves_counts_and_sums_alike():
    ones = np.ones(1000)
    plan = histocl.HistogramPlan(ones, histocl.regular(16, 0, 16), ones)
    total = plan(ones, ones)
    for moment in itertools.count():
        steps = itertools.count()

        def interrupt(frame, event, _, moment=moment, steps=steps):
            # Python looks for signals at calls, and each time round a loop.
            line = linecache.getline(frame.f_code.co_filename, frame.f_lineno or 0)
            loops = event == "line" and line.lstrip().startswith("for ")
            if (loops or event in ("call", "c_return")) and next(steps) == moment:
                raise KeyboardInterrupt
            return interrupt

        sys.settrace(interrupt)
        sys.setprofile(interrupt)
        try:
            plan.accumulate(total, ones, ones)
            break
        except KeyboardInterrupt:
            assert total.counts.tolist() == total.statistics["sum"].tolist()
        finally:
            sys.setprofile(None)
            sys.settrace(None)
    assert moment > 20


@pytest.mark.parametrize(("dtype", "caller"), [(float, "quick_histogram"), (int, "count")])
def test_ctrl_c_ends_a_stream_between_its_chunks(dtype, caller):
    samples = np.zeros(2**27, dtype)
    turns = itertools.count(1)

    def note_where(_, frame):
        # A call that took no notice would let the handler run once, at its end. The timer goes on
        # after the interrupt, and a second one would end the whole test run.
        if frame.f_code.co_name == caller and next(turns) == 4:
            raise KeyboardInterrupt

    histocl.histogram(samples[: 2**24], range=(0, 1))
    before = signal.signal(signal.SIGALRM, note_where)
    signal.setitimer(signal.ITIMER_REAL, 0.001, 0.001)
    try:
        with pytest.raises(KeyboardInterrupt):
            histocl.histogram(samples, range=(0, 1))
        signal.pause()
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)
