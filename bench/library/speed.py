"""Times adding and asking, from process start to exit, beside SQLite's FTS5 on the same text."""

import json
import os
import shutil
import sqlite3
import subprocess
from itertools import islice
from pathlib import Path
from statistics import median

from .bench import Bench, Figures, rows

RUNS = 5
QUERIES = (
    "anticipatory bail",
    "court",
    "dying declaration corroboration",
    "natural justice hearing dismissal",
    "income tax capital expenditure",
    "arbitration award set aside",
    '"rarest of rare"',
    '"beyond reasonable doubt"',
    '"burden of proof" insanity',
    "tenant OR lessee OR licensee",
    "dowry NOT murder",
    "compensation land acquisition market value",
)
CASES = ("(1978) 1 SCC 248", "AIR 1950 SC 27", "Bachan Singh v. State of Punjab, 1980")

RANKED = "select id, {} from t where t match '{}' order by rank limit 10"
SNIPPET = "snippet(t, 1, '[', ']', '…', 40)"


def cost(*command: str | Path) -> tuple[float, float]:
    """The processor seconds and the peak megabytes of one run."""
    running = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(running.pid, 0)
    running.returncode = os.waitstatus_to_exitcode(status)
    assert running.returncode in (0, 1), command
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def milliseconds(*command: str | Path) -> float:
    return 1000 * median(cost(*command)[0] for _ in range(RUNS))


def fts5(bench: Bench, files: list[Path]) -> Path:
    path = bench.work / "corpus.sqlite"
    if not path.exists():
        with sqlite3.connect(path) as database:
            database.execute(
                "create virtual table t using fts5(id unindexed, text, tokenize=porter)"
            )
            texts = ((row["id"], row["text"]) for file in files for row in rows(file))
            database.executemany("insert into t values (?, ?)", texts)
            database.execute("insert into t(t) values ('optimize')")
    return path


def adding(bench: Bench) -> Figures:
    sample = bench.kept("sample", lambda: rows(bench.data / "corpus/ik-sc-1980-1998.jsonl.zst"))
    library, options = bench.work / "sample-library", (sample, "--fast", "--jobs", "1")
    shutil.rmtree(library, ignore_errors=True)
    analysing, _ = cost(bench.peshkar, "analyze", *options, "--format", "jsonl")
    added, _ = cost(bench.peshkar, "library", "add", *options, "--library", library)
    return {"speed of adding, against analyze": analysing / added}


def measure(bench: Bench) -> Figures:
    files = sorted(bench.data.glob("corpus/*.jsonl.zst"))
    library, database = bench.library("corpus", *files), fts5(bench, files)
    info = json.loads(bench.run("library", "info", "--library", library, "--format", "json"))

    def ours(*args: str | Path) -> float:
        return milliseconds(bench.peshkar, *args, "--library", library, "--format", "jsonl")

    def theirs(query: str, column: str) -> float:
        return milliseconds("sqlite3", database, RANKED.format(column, query))

    searches = [ours("search", query) for query in QUERIES]
    bare = [ours("search", query, "--passages", "0") for query in QUERIES]
    likes = []
    for row in islice(rows(files[-1]), 0, 200, 20):
        (bench.work / "like.txt").write_text(row["text"], encoding="utf-8")
        likes.append(ours("search", "--like", bench.work / "like.txt"))
    return adding(bench) | {
        "disk, against the text": info["disk_bytes"] / info["text_bytes"],
        "search, median ms": median(searches),
        "search, slowest ms": max(searches),
        "FTS5's time against ours, with passages": sum(theirs(q, SNIPPET) for q in QUERIES)
        / sum(searches),
        "FTS5's time against ours, without": sum(theirs(q, "rank") for q in QUERIES) / sum(bare),
        "--like, median ms": median(likes),
        "--like, slowest ms": max(likes),
        "cites, slowest ms": max(ours("cites", case) for case in CASES),
    }
