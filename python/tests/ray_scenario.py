"""Runs the Ray job three times on one local cluster, killing a worker during the first."""

import json
import os
import signal
import socket
import sys
import threading
import time
from pathlib import Path

import peshkar
import peshkar.ray
import psutil
from peshkar.ray._cluster import connected

assert [name for _, name in socket.if_nameindex() if name != "lo"] == [], "not confined"
folder = Path(sys.argv[1])
killed = []


def kill_whoever_writes():
    """Kills the first of our own workers that is part of the way through a shard."""
    while not killed:
        for child in psutil.Process().children(recursive=True):
            try:
                if any(file.path.endswith(".parquet.partial") for file in child.open_files()):
                    os.kill(child.pid, signal.SIGKILL)
                    killed.append(child.pid)
                    break
            except psutil.Error:
                pass
        time.sleep(0.01)


def run():
    inputs = [folder / "court", (folder / "store").as_uri()]
    summary = peshkar.ray.run(inputs, folder / "out", peshkar.Analyzer(fast=True))
    written = {path.name: path.stat().st_mtime_ns for path in folder.glob("out/*.parquet")}
    return vars(summary) | {"written": written}


with connected("local"):
    threading.Thread(target=kill_whoever_writes, daemon=True).start()
    first, again = run(), run()
    (folder / "court" / "a-late.txt").write_text("The appeal is dismissed.")
    extended = run()
print(json.dumps({"killed": killed, "first": first, "again": again, "extended": extended}))
