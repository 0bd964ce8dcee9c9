"""Scores `search --like` on the corpus's own citations, in the manner of AILA and IL-PCR."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from .bench import Bench, Figures, Json, is_blind, rows
from .citator import all_links, true_links

FEWEST_CITED = 2
FACT_WORDS = 500
PEOPLE = ("PETITIONER", "RESPONDENT", "OTHER_PERSON", "WITNESS", "JUDGE", "LAWYER")


@dataclass
class Task:
    """Queries, the library to put them to, and the right answers."""

    name: str
    queries: Path
    library: Path
    cited: dict[str, set[str]]


def blanked(document: Json, start: int, end: int, blanks: dict[str, str]) -> str:
    """A part of a judgment, with each entity of some types replaced."""
    pieces, text = [], document["text"]
    for entity in document["entities"]:
        if start <= entity["start"] < end and entity["label"] in blanks:
            pieces += [text[start : entity["start"]], blanks[entity["label"]]]
            start = entity["end"]
    return "".join([*pieces, text[start:end]])


def masked(document: Json) -> Json:
    """A judgment without its heading, and without the names of the cases that it cites."""
    start = document["text"].find("JUDGMENT:") + len("JUDGMENT:")
    text = blanked(document, start, len(document["text"]), {"PRECEDENT": " CITATION "})
    return {"id": document["id"], "text": text}


def facts(document: Json) -> Json:
    """Its first sentences of fact, without names or dates."""
    blanks = dict.fromkeys((*PEOPLE, "PRECEDENT", "DATE", "CASE_NUMBER"), "")
    told = [s for s in document["sentences"] if s["role"] in ("FAC", "RLC", "ISSUE")]
    words = " ".join(blanked(document, s["start"], s["end"], blanks) for s in told).split()
    return {"id": document["id"], "text": " ".join(words[:FACT_WORDS])}


def tasks(bench: Bench) -> Iterator[Task]:
    cited = {id: ids for id, ids in all_links(bench).items() if len(ids) >= FEWEST_CITED}
    pool = bench.analysed("masked", lambda: map(masked, rows(bench.older())))
    queries = bench.kept("judgments", lambda: (row for row in rows(pool) if row["id"] in cited))
    yield Task(
        "a judgment, with every citation masked", queries, bench.library("masked", pool), cited
    )

    # A query must not be in the library, where its own citations would give the answers away.
    rest = bench.kept("rest", lambda: (r for r in rows(bench.older()) if r["id"] not in cited))
    library = bench.library("rest", rest)
    outside = {id: ids - cited.keys() for id, ids in cited.items() if ids - cited.keys()}
    yield Task("a judgment, with only its own masked", queries, library, outside)

    def described() -> Iterator[Json]:
        told = (facts(row) for row in rows(bench.older()) if row["id"] in outside)
        return (row for row in told if len(re.findall(r"\w+", row["text"])) >= 100)

    yield Task("facts alone", bench.analysed("facts", described), library, outside)


def average_precision(ranked: list[str], right: set[str]) -> float:
    ranks = [rank for rank, id in enumerate(ranked, 1) if id in right]
    return sum(found / rank for found, rank in enumerate(ranks, 1)) / len(right)


def f1(answers: list[tuple[list[str], set[str]]], top: int) -> float:
    """Over all the queries' first `top` answers together."""
    found = sum(len(right.intersection(ranked[:top])) for ranked, right in answers)
    return 2 * found / sum(top + len(right) for _, right in answers)


def scored(bench: Bench, task: Task) -> Figures:
    answers = []
    for query in rows(task.queries):
        if query["id"] in task.cited and is_blind(query["id"]):
            options = ("--like", "-", "--top", "100", "--passages", "0")
            hits = bench.ask(task.library, "search", *options, text=query["text"])
            answers.append(([hit["id"] for hit in hits], task.cited[query["id"]]))
    print(f"{task.name}: {len(answers)} queries, F1 of the first three {f1(answers, 3):.3f}")
    return {task.name: mean(average_precision(*answer) for answer in answers)}


def measure(bench: Bench) -> Figures:
    return {name: figure for task in tasks(bench) for name, figure in scored(bench, task).items()}


def measure_sample(bench: Bench) -> Figures:
    """A quick form, by the court's own citator alone, among the judgments that it links."""
    cited = defaultdict(set)
    for id, citing in true_links(bench).items():
        for query in filter(is_blind, citing):
            cited[query].add(id)
    ids = set(cited).union(*cited.values())
    pool = bench.kept("few", lambda: (masked(r) for r in rows(bench.older()) if r["id"] in ids))
    return scored(bench, Task("the first, on a sample", pool, bench.library("few", pool), cited))
