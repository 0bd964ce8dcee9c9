"""Runs the Ray job several times on one local cluster, killing workers on the way."""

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


class Crashing(peshkar.Analyzer):
    """Takes its worker down on meeting one file."""

    def __setstate__(self, settings):
        super().__setstate__(settings)
        self.real, self._engine = self._engine, self

    @property
    def fingerprint(self):
        return self.real.fingerprint()

    def write(self, paths, *rest):
        if any("poison" in path for path in paths):
            os._exit(1)
        return self.real.write(paths, *rest)


def run(kind=peshkar.Analyzer):
    inputs = [folder / "court", (folder / "store").as_uri()]
    summary = peshkar.ray.run(inputs, folder / "out", kind(fast=True))
    written = {path.name: path.stat().st_mtime_ns for path in folder.glob("out/*.parquet")}
    return vars(summary) | {"written": written}


with connected("local"):
    threading.Thread(target=kill_whoever_writes, daemon=True).start()
    first, again = run(), run()
    (folder / "court" / "a-late.txt").write_text("The appeal is dismissed.")
    (folder / "court" / "poison.txt").write_text("The appeal is allowed.")
    extended = run(Crashing)
    (folder / "court" / "poison.txt").unlink()
    (folder / "court" / "a-late.txt").write_text("The petition is withdrawn.")
    changed = run()
runs = {"first": first, "again": again, "extended": extended, "changed": changed}
print(json.dumps({"killed": killed} | runs))
