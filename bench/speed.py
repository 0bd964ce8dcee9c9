"""Times the peshkar command beside its yardstick, spaCy's small NER, in one run.

Run it with a Python that has spaCy and en_core_web_sm. Times are processor time, the best of
three, except where a row says that it is by the clock.
"""

from __future__ import annotations

import argparse
import json
import os
import shutil
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

USUAL = 10_000
FORMATS = ["json", "text", "markdown", "csv", "html", "label-studio", "opennyai", "parquet"]


@dataclass(order=True)
class Cost:
    seconds: float
    clock: float
    megabytes: float


def cost(*command: str | Path, simd: str = "", repeats: int = 3) -> Cost:
    """GNU time measures memory, because a child of this process would inherit its peak."""
    costs = []
    for _ in range(repeats):
        with tempfile.NamedTemporaryFile("r") as report:
            began = time.perf_counter()
            child = subprocess.Popen(
                ["time", "--quiet", "--format", "%M", "--output", report.name, *command],
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env={**os.environ, "PESHKAR_SIMD": simd},
            )
            _, status, usage = os.wait4(child.pid, 0)
            clock = time.perf_counter() - began
            if status:
                raise SystemExit(f"failed: {command}")
            costs.append(Cost(usage.ru_utime + usage.ru_stime, clock, int(report.read()) / 1024))
    return min(costs)


def yardstick(texts: list[str]) -> float:
    """Bytes a second, on judgments cut to the usual size."""
    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ[variable] = "1"
    import spacy

    ner, texts, best = spacy.load("en_core_web_sm", enable=["ner"]), [t[:USUAL] for t in texts], 1e9
    for _ in range(3):
        began = time.process_time()
        for text in texts:
            ner(text)
        best = min(best, time.process_time() - began)
    return sum(len(text.encode()) for text in texts) / best


def sample(corpus: Path, each: int) -> list[str]:
    """Evenly spaced judgments from each file of the corpus."""
    texts = []
    for path in sorted(corpus.glob("*.jsonl.zst")):
        lines = subprocess.check_output(["zstd", "-dc", path]).splitlines()
        texts += [json.loads(line)["text"] for line in lines[:: max(1, len(lines) // each)]]
    return texts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("data", type=Path, help="the folder of public data")
    args = parser.parse_args()
    texts = sample(args.data / "corpus", 50)
    pace = yardstick(texts[:: len(texts) // 30])
    print(f"yardstick: {pace / 1e3:.0f} KB/s\n\n| what | default | `--fast` |\n| --- | --- | --- |")

    with tempfile.TemporaryDirectory() as folder:

        def saved(name: str, contents: str) -> Path:
            (path := Path(folder, name)).write_text(contents, encoding="utf-8")
            return path

        def both(*arguments: str | Path, simd: str = "", repeats: int = 3) -> list[Cost]:
            modes: tuple[list[str], ...] = ([], ["--fast"])
            return [cost(args.binary, *arguments, *m, simd=simd, repeats=repeats) for m in modes]

        def row(name: str, cells: list[str]) -> None:
            print(f"| {name} | {' | '.join(cells)} |", flush=True)

        def rates(size: int, costs: list[Cost]) -> list[str]:
            return [
                f"{size / c.seconds / 1e6:.1f} MB/s, {size / c.seconds / pace:.0f}×" for c in costs
            ]

        def latencies(costs: list[Cost]) -> list[str]:
            return [f"{c.clock * 1e3:,.0f} ms, {c.megabytes:.0f} MB" for c in costs]

        batch = saved("batch.jsonl", "".join(json.dumps({"text": text}) + "\n" for text in texts))
        size, lines = sum(len(text.encode()) for text in texts), ("--format", "jsonl")
        one = both("analyze", batch, *lines, "--jobs", "1")
        row("JSON Lines in and out, one core", rates(size, one))
        avx2 = both("analyze", batch, *lines, "--jobs", "1", simd="avx2")
        row("the same with AVX2 only", rates(size, avx2))
        two = zip(one, both("analyze", batch, *lines, "--jobs", "2"), strict=True)
        row("two cores against one, by the clock", [f"{a.clock / b.clock:.2f}×" for a, b in two])

        whole = "\n\n".join(texts)
        singles = {"one sentence": 150, "a 10 KB judgment": USUAL, "2 MB (1,000 pages)": 2_000_000}
        for name, length in singles.items():
            costs = both("analyze", saved("one.txt", whole[:length]), *lines)
            row(f"{name}, start to exit, by the clock", latencies(costs))
        costs = both("explain", saved("one.txt", whole[:USUAL]), "--at", str(USUAL // 2))
        row("`explain` in a 10 KB judgment, by the clock", latencies(costs))

        for name in FORMATS:
            written = cost(args.binary, "analyze", batch, "--fast", "--format", name, "--jobs", "1")
            row(f"`--format {name}`", ["", *rates(size, [written])])
        if shutil.which("pdftotext"):
            pdfs = sorted((args.data / "case-cards").glob("*.pdf"))
            peer = sum(cost("pdftotext", pdf, "-", repeats=1).seconds for pdf in pdfs)
            costs = both("analyze", *pdfs, *lines, "--jobs", "1")
            cells = [f"{peer / c.seconds:.1f}×" for c in costs]
            row("PDF to analysis, against `pdftotext` only extracting", cells)


if __name__ == "__main__":
    main()
