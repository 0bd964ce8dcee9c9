"""A named pipe makes a call wait for as long as a test likes, so nothing here is timed."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import peshkar
import pytest

pytestmark = pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")


@pytest.fixture
def pipe(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    return tmp_path / "pipe"


def test_other_threads_run_during_a_call(pipe, judgment):
    with ThreadPoolExecutor() as threads:
        document = threads.submit(peshkar.analyze_file, pipe)
        pipe.write_text(judgment, encoding="utf-8")
    assert document.result().text == judgment


@pytest.mark.parametrize(
    "call",
    [
        "peshkar.analyze_file('pipe')",
        "list(peshkar.analyze_files('pipe'))",
        "peshkar.Analyzer().write('pipe', 'out.json')",
        "import peshkar.__main__ as m; sys.argv[1:] = ['analyze', 'pipe']; m.main()",
    ],
)
def test_ctrl_c_ends_a_call(pipe, call):
    # A test run in the background inherits an ignored SIGINT.
    setup = "import peshkar, signal, sys; signal.signal(signal.SIGINT, signal.default_int_handler)"
    script = [sys.executable, "-c", f"{setup}; {call}"]
    child = subprocess.Popen(script, cwd=pipe.parent, stderr=subprocess.DEVNULL)
    with open(pipe, "wb"):
        child.send_signal(signal.SIGINT)
        assert child.wait(60) == -signal.SIGINT
    assert os.listdir(pipe.parent) == ["pipe"]
