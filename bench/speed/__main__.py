"""Times every feature through every interface, beside the peers. See docs/speed.md."""

from __future__ import annotations

import argparse
import json
import os
import sys
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import quote

from measure import Cost, cost, duration, own_cost, row, size_of, table
from samples import USUAL, Samples, save_rows
from server import serving

HERE = Path(__file__).parent
MODES = {"default": (), "`--fast`": ("--fast",)}
WRITERS = [
    "jsonl",
    "json",
    "text",
    "markdown",
    "csv",
    "html",
    "label-studio",
    "opennyai",
    "parquet",
]
# Each task's command, and its address in the HTTP API.
TASKS = {
    "chunks": ("analyze --jobs=1 --format=jsonl --rows=chunks", "/api/analyze?rows=chunks"),
    "dates": ("analyze --jobs=1 --format=jsonl --rows=dates", "/api/analyze?rows=dates"),
    "docx": ("analyze --jobs=1 --format=docx", "/api/analyze?format=docx"),
    "mask": ("mask", "/api/mask"),
    "like": ("search --like", "/api/like"),
    "check": ("check", "/api/check"),
    "search": ("search", "/api/search"),
    "cites": ("cites", "/api/cites?case="),
}
WORDS, CASE = "natural justice", "(1978) 1 SCC 248"
SECTIONS = ["pipeline", "peers", "interfaces", "stages", "readers", "writers", "tasks", "corpus"]


def peer(name: str, *paths: Path) -> Cost:
    return own_cost(sys.executable, HERE / "peers.py", name, *paths)


class Bench:
    def __init__(self, built: Path, samples: Samples) -> None:
        self.binary, self.library = built / "peshkar", built / "examples" / "speed"
        self.samples, self.data, self.folder = samples, samples.data, samples.folder
        # The peers get judgments cut to the usual size, which is where spaCy is fastest.
        cut = [text[:USUAL] for text in samples.texts[:: len(samples.texts) // 30]]
        self.cut, self.cut_size = save_rows(self.folder / "cut.jsonl", cut), size_of(cut)
        self.yardstick = peer("spacy", self.cut)

    def analyze(self, *arguments: str | Path, jobs: int = 1, simd: str = "") -> Cost:
        lines = [] if "--format" in arguments else ["--format=jsonl"]
        return cost(self.binary, "analyze", f"--jobs={jobs}", *lines, *arguments, simd=simd)

    def rate(self, spent: Cost, size: int | None = None) -> str:
        pace = (size or self.samples.size) / spent.processor_seconds
        ratio = pace / (self.cut_size / self.yardstick.seconds)
        shown = f"{pace / 1e6:.1f} MB/s" if pace >= 1e6 else f"{pace / 1e3:.0f} KB/s"
        return f"{shown}, {ratio:.{0 if ratio >= 10 else 1 if ratio >= 1 else 2}f}×"

    def pipeline(self) -> None:
        table("JSON Lines in and out", *MODES)
        rows = self.samples.rows
        one = [self.analyze(rows, *mode) for mode in MODES.values()]
        row("one core", *map(self.rate, one))
        for simd in ("avxvnni", "avx2", "portable"):
            costs = (self.analyze(rows, *mode, simd=simd) for mode in MODES.values())
            row(f"one core, `PESHKAR_SIMD={simd}`", *map(self.rate, costs))
        two = (self.analyze(rows, *mode, jobs=2) for mode in MODES.values())
        gains = (f"{a.seconds / b.seconds:.2f}×" for a, b in zip(one, two, strict=True))
        row("two cores against one, by the clock", *gains)

    def peers(self) -> None:
        entities, roles = self.data / "entities/train-judgment.json", self.data / "roles/aila"
        crf, ours = self.folder / "crfsuite.model", self.folder / "own.model"
        table("training on one core", "the peer", "`--recipe fast`")
        for name, theirs, task, labelled in (
            ("entities; CRFsuite", peer("crfsuite-training", entities, crf), "entities", entities),
            ("AILA roles; scikit-learn", peer("sklearn-training", roles), "roles", roles),
        ):
            row(
                name,
                theirs,
                cost(self.binary, "train", task, labelled, "--recipe=fast", "-o", ours),
            )
        table("peer, for its one task", "speed", "memory")
        one = size_of([json.loads(self.samples.usual.read_bytes())["text"]])
        for name, spent, size in (
            ("spaCy's small NER: the yardstick", self.yardstick, self.cut_size),
            (
                "CRFsuite, with features made in Python",
                peer("crfsuite", self.cut, crf),
                self.cut_size,
            ),
            ("scikit-learn, TF-IDF and an SVM", peer("sklearn", self.cut, roles), self.cut_size),
            ("an encoder of RoBERTa-base's size", peer("transformer", self.samples.usual), one),
        ):
            row(name, self.rate(spent, size), f"{spent.megabytes:,.0f} MB")

    def corpus(self) -> None:
        table("command", *MODES)
        corpus = self.samples.corpus()
        row("the whole corpus", *(self.analyze(corpus, *mode) for mode in MODES.values()))

    def interfaces(self) -> None:
        inputs = {**self.samples.singles, "300 judgments": self.samples.rows}
        usual, dev = self.samples.usual, self.data / "entities/dev-judgment.json"
        roles, model = self.data / "roles/aila", self.folder / "own.model"
        for name, mode in MODES.items():
            table(name, "command", "Rust", "Python", "HTTP")
            for size, path in inputs.items():
                with serving(self.binary, *mode) as server:
                    row(
                        size,
                        self.analyze(path, *mode),
                        *self.called("analyze", path, *mode),
                        server.analyze(path),
                    )
            with serving(self.binary, *mode) as server:
                command = cost(self.binary, "explain", usual, f"--at={USUAL // 2}", *mode)
                row(
                    "explain, in 10 KB",
                    command,
                    *self.called("explain", usual, *mode),
                    server.explain(usual),
                )
            command = cost(self.binary, "evaluate", "entities", dev, *mode)
            row("evaluate, on 949 sentences", command, *self.called("evaluate", dev, *mode), "")
            recipe = f"--recipe={'fast' if mode else 'default'}"
            command = cost(self.binary, "train", "roles", roles, recipe, "-o", model)
            row("train, on 60 judgments", command, *self.called("train", roles, *mode), "")
        first = "import peshkar; peshkar.analyze('The appeal is allowed.').to_dict()"
        print(f"\nPython, from its start to a first result: {cost(sys.executable, '-c', first)}")

    def stages(self) -> None:
        table("stage, for each megabyte", *MODES)
        runs = [
            json.loads(
                cost(self.library, "stages", self.samples.rows, *mode, keep_output=True).output
            )
            for mode in MODES.values()
        ]
        for stages in zip(*runs, strict=True):
            row(stages[0][0], *(duration(spent * 1e6 / self.samples.size) for _, spent in stages))

    def readers(self) -> None:
        table("reader, with `--fast`", "speed", "memory")
        for name, path in self.samples.in_each_kind().items():
            spent = self.analyze(path, "--fast")
            row(name, self.rate(spent), f"{spent.megabytes:.0f} MB")
        table("PDFs", "`pdftotext`, only extracting", *MODES)
        pdfs = sorted((self.data / "case-cards").glob("*.pdf"))
        theirs = cost("sh", "-c", 'for pdf; do pdftotext "$pdf" -; done', "sh", *pdfs)
        row(f"{len(pdfs)} with text", theirs, *(self.analyze(*pdfs, *m) for m in MODES.values()))
        scan = self.data / "files/odd-scanned-01.pdf"
        row("a scan, through Tesseract", "", *(self.analyze(scan, *m) for m in MODES.values()))

    def writers(self) -> None:
        table("writer, with `--fast`", "speed", "memory")
        for name in WRITERS:
            spent = self.analyze(self.samples.rows, "--fast", "--format", name)
            row(f"`{name}`", self.rate(spent), f"{spent.megabytes:.0f} MB")

    def called(self, job: str, given: str | Path, *mode: str) -> list[Cost]:
        """What a job costs through Rust and through Python."""
        programs: list[list[str | Path]] = [[self.library], [sys.executable, HERE / "package.py"]]
        return [own_cost(*program, job, given, *mode) for program in programs]

    def tasks(self) -> None:
        library, rows = self.folder / "library", self.samples.rows
        os.environ["PESHKAR_LIBRARY"] = str(library)
        table("task", "command", "Rust", "Python", "HTTP")
        command = cost(self.binary, "library", "add", "--jobs=1", rows, runs=1)
        with serving(self.binary) as server:
            row(
                "`library add`, 300 judgments", command, *self.called("add", rows), server.add(rows)
            )

        def through_all(name: str, job: str, given: str | Path, *request: Any) -> None:
            command = cost(self.binary, *TASKS[job][0].split(), given)
            with serving(self.binary, library=library) as server:
                row(name, command, *self.called(job, given), server.call(*request))

        asked = json.dumps({"words": WORDS}).encode()
        through_all("`search`", "search", WORDS, TASKS["search"][1], asked)
        through_all("`cites`", "cites", CASE, TASKS["cites"][1] + quote(CASE))
        long = self.samples.singles["1,000 pages (2 MB)"]
        for size, path in ("10 KB", self.samples.usual), ("1,000 pages", long):
            for job in ("chunks", "dates", "docx", "mask", "like", "check"):
                name = TASKS[job][0].replace(" --jobs=1", "").replace(" --format=jsonl", "")
                through_all(f"`{name}`, {size}", job, path, TASKS[job][1], path.read_bytes())

    def against(self, other: Path) -> None:
        short = [text for text in self.samples.texts if 3000 <= len(text) <= 10_000]
        inputs = {
            "": self.samples.rows,
            ", 3 to 10 KB": save_rows(self.folder / "short.jsonl", short * 4),
        }
        table("speed against the other build", "default", "default, AVX2 only", "`--fast`")
        for name, rows in inputs.items():
            gains = []
            for mode, simd in ((), ""), ((), "avx2"), (("--fast",), ""):
                theirs = cost(
                    other, "analyze", "--jobs=1", "--format=jsonl", rows, *mode, simd=simd
                )
                ours = self.analyze(rows, *mode, simd=simd)
                gains.append(f"{theirs.processor_seconds / ours.processor_seconds:.2f}×")
            row(f"judgments{name}", *gains)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data")
    parser.add_argument("--built", type=Path, default=Path("target/release"))
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=SECTIONS)
    parser.add_argument("--against", type=Path, help="another build's command, to compare with")
    args = parser.parse_args()
    # `evaluate` has no --jobs.
    os.environ["RAYON_NUM_THREADS"] = "1"
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(args.built, Samples(args.data, Path(folder)))
        print(f"The yardstick ran at {bench.cut_size / bench.yardstick.seconds / 1e3:.0f} KB/s.")
        for section in args.only:
            getattr(bench, section)()
        if args.against:
            bench.against(args.against)


if __name__ == "__main__":
    main()
