"""Scores quotations, opinions, outcomes and briefs, and checks the figures in the manual.

Usage: python bench/structure.py PESHKAR SHARED [--fast] [--verbose] [--no-rouge]

`--verbose` lists the errors on the open half of the key, and never those on the blind half.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

from key import Letters

Json = dict[str, Any]
Score = tuple[str, int, int, str]  # The measure, how much is right, of how much, and the details.

ROOT = Path(__file__).parent.parent
PAGES = ("docs/structure.md", "docs/brief.md")
GRANTS = {"allowed": True, "partly_allowed": True, "remanded": True, "dismissed": False}
NOT_THE_COURTS = {"FAC", "RLC", "ISSUE", "ARG_PETITIONER", "ARG_RESPONDENT", "PREAMBLE", "NONE"}
INLINE = re.compile(r'“[^“”]{1,600}”|"[^"\s][^"]{0,600}"')
TOLERANCE = 0.03  # Or two judgments, where there are few.


class Judgment:
    """An analysed judgment beside its row of the key. Spans count letters."""

    def __init__(self, document: Json, key: Json) -> None:
        self.document, self.key = document, key
        self.letters = Letters(document["text"])
        self.brief = [document["sentences"][index] for index in document["summary"]]

    def words(self, span: range) -> str:
        return self.letters.letters[span.start : span.stop].decode()[:90]

    def keyed(self, field: str) -> list[tuple[range, Any]]:
        spans = ((self.letters.between(*row[:2]), row[2:]) for row in self.key[field])
        return [(span, rest) for span, rest in spans if span]

    def quotations(self) -> Iterator[Score]:
        """The key has passages of whole sentences, so marked words within one are not counted."""
        keyed = self.keyed("quotations")
        right = {at for span, _ in keyed for at in span}
        spans = [self.letters.span(item) for item in self.document["quotations"]]
        inline = (match.span() for match in INLINE.finditer(self.document["text"]))
        marked = {at for a, b in inline for at in self.letters.span({"start": a, "end": b})}
        found = {at for span in spans for at in span} - (marked - right)
        for span in spans:
            own = found.intersection(span)
            yield "quotations, precision", len(own & right), len(own), self.words(span)
        for span, (source,) in keyed:
            yield "quotations, recall", len(found.intersection(span)), len(span), self.words(span)
            pairs = zip(spans, self.document["quotations"], strict=True)
            given = next(
                (item["source"] for own, item in pairs if span[len(span) // 2] in own), None
            )
            if source:
                yield "source given", given is not None, 1, self.words(span)
            if source and given:
                yield "source right", given == source, 1, f"{given}: {self.words(span)}"
        reasons = (
            self.letters.span(one) for one in self.brief if one["role"] not in NOT_THE_COURTS
        )
        quoted = [span for span in reasons if len(right.intersection(span)) * 2 > len(span)]
        if keyed:
            yield "briefs with nothing quoted", not quoted, 1, str([*map(self.words, quoted)])

    def holdings(self) -> Iterator[Score]:
        brief = {at for sentence in self.brief for at in self.letters.span(sentence)}
        held = [len(brief.intersection(span)) * 2 > len(span) for span, _ in self.keyed("holdings")]
        yield "briefs with a holding", any(held), 1, ""
        yield "holdings in the brief", sum(held), len(held), str(held)

    def opinions(self) -> Iterator[Score]:
        keyed, found = self.key["opinions"], self.document["opinions"]
        details = str([(item["kind"], item["author"], item["start"]) for item in found])
        if len(keyed) == 1:
            yield "single opinions left whole", len(found) == 1, 1, details
            return
        starts = [self.letters.find(item["start"]) or 0 for item in keyed[1:]]
        edges = [self.letters.before(found[0]["start"]), *starts, len(self.letters.letters)]
        spans = [range(*pair) for pair in pairwise(edges)]
        for item, span in zip(keyed, spans, strict=True):
            if item["kind"] != "order":
                kinds = [own["kind"] for own in found if is_same(span, self.letters.span(own))]
                yield "opinions of the right kind", kinds == [item["kind"]], 1, details
        dissents = [
            span for item, span in zip(keyed, spans, strict=True) if item["kind"] == "dissenting"
        ]
        lines = (self.letters.before(sentence["start"]) for sentence in self.brief)
        taken = [line for line in lines if any(line in span for span in dissents)]
        if dissents:
            yield "briefs with no line of a dissent", not taken, 1, str(taken)

    def paragraphs(self) -> Iterator[Score]:
        numbers = (sentence["paragraph"] for sentence in self.document["sentences"])
        values = [int(number.split(".")[0]) for number in numbers if number]
        gaps = sorted(set(range(min(values, default=0), max(values, default=0))) - set(values))
        if values:
            yield "paragraph numbers with no gap", not gaps, 1, str(gaps[:20])

    def scores(self) -> Iterator[Score]:
        for field in ("quotations", "holdings", "opinions"):
            if field in self.key:
                yield from getattr(self, field)()
        yield from self.paragraphs()
        if "outcome" in self.key:
            several = len(self.key.get("opinions", [])) > 1
            name = "outcome of several opinions" if several else "outcome"
            yield from score_outcome(name, self.document, self.key["outcome"])


def is_same(one: range, other: range) -> bool:
    """Whether two spans share most of the longer."""
    shared = min(one.stop, other.stop) - max(one.start, other.start)
    return shared * 2 > max(len(one), len(other))


def score_outcome(name: str, document: Json, expected: str | None) -> Iterator[Score]:
    found = document["case"]["outcome"]
    yield name, found == expected, 1, f"{found} for {expected}"
    sides = {GRANTS.get(found), GRANTS.get(expected or "")}
    yield "no wrong winner", sides != {True, False}, 1, f"{found} for {expected}"


def rows(text: str) -> list[Json]:
    return [json.loads(line) for line in text.split("\n") if line.strip()]


def corpus(data: Path, name: str, step: int = 1) -> Iterator[bytes]:
    command = ["zstd", "-dc", str(data / "corpus" / f"{name}.jsonl.zst")]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as unpacking:
        yield from islice(unpacking.stdout or [], 0, None, step)


def analyse(command: list[str], data: Path, ids: set[str]) -> dict[str, Json]:
    """The documents of some files and of some rows of the corpus."""
    files = sorted(name for name in ids if "/" in name)
    tables = {name.rsplit("-", 1)[0].replace("in-abs", "headnotes") for name in ids - {*files}}
    own_id = re.compile(rb'"id": ?"([^"]*)"')
    lines = (line for table in sorted(tables) for line in corpus(data, table))
    wanted = (line for line in lines if (found := own_id.search(line)) and found[1].decode() in ids)
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder, "texts.jsonl")
        table.write_bytes(b"".join(wanted))
        inputs: list[str | Path] = [*files, table]
        run = subprocess.run([*command, *inputs], cwd=data, stdout=subprocess.PIPE, check=True)
    return {document["id"]: document for document in rows(run.stdout.decode())}


def rouge_2(document: Json, headnote: str) -> float:
    """F1 of the most salient sentences, taken until they are as long as the headnote."""
    wanted = re.findall(r"[a-z0-9]+", headnote.lower())
    taken: dict[int, list[str]] = {}
    length = 0
    for sentence in sorted(document["sentences"], key=lambda sentence: -sentence["salience"]):
        if length < len(wanted):
            text = document["text"][sentence["start"] : sentence["end"]]
            taken[sentence["start"]] = re.findall(r"[a-z0-9]+", text.lower())
            length += len(taken[sentence["start"]])
    summary = [word for start in sorted(taken) for word in taken[start]]
    shared = Counter(pairwise(summary)) & Counter(pairwise(wanted))
    return 2 * shared.total() / max(1, len(summary) + len(wanted) - 2)


def salience(command: list[str], data: Path) -> float:
    """The mean ROUGE-2 on every tenth headnote, which the salience model did not learn from."""
    held_out = [json.loads(line) for line in corpus(data, "headnotes", step=10)]
    documents = analyse([*command, *{"--fast"} - {*command}], data, {row["id"] for row in held_out})
    return sum(rouge_2(documents[row["id"]], row["headnote"]) for row in held_out) / len(held_out)


def measure(command: list[str], data: Path) -> Iterator[tuple[str, bool, Score]]:
    """Each score, with its judgment's id and whether that is blind."""
    keys = rows((ROOT / "bench/structure-key.jsonl").read_text(encoding="utf-8"))
    # Some rows have only holdings, to be learnt from. Those with no labels are copies of keyed
    # judgments, which no model may learn from.
    keys = [key for key in keys if "quotations" in key or "opinions" in key]
    cards = rows((data / "more-courts/cards.jsonl").read_text(encoding="utf-8"))
    outcomes = {f"more-courts/{c['file']}": c["outcome"] for c in cards if c.get("outcome")}
    documents = analyse(command, data, {key["id"] for key in keys} | outcomes.keys())
    for key in keys:
        for score in Judgment(documents[key["id"]], key).scores():
            yield key["id"], key["blind"], score
    for name, outcome in outcomes.items():
        for score in score_outcome("outcome in more courts", documents[name], outcome):
            yield name, False, score


def stated() -> dict[tuple[str, bool], float]:
    """The manual's figures, by measure and whether they are blind."""
    text = "".join((ROOT / page).read_text(encoding="utf-8") for page in PAGES)
    table = re.findall(r"^\| ([^|]+) \| (\d\.\d+|-) \| (\d\.\d+|-) \|", text, re.MULTILINE)
    cells = (
        (name, blind, cell)
        for name, *row in table
        for blind, cell in zip((True, False), row, strict=True)
    )
    return {(name.lower(), blind): float(cell) for name, blind, cell in cells if cell != "-"}


def main() -> int:
    peshkar, shared, *flags = sys.argv[1:]
    data = Path(shared, "data").resolve()
    command = [str(Path(peshkar).resolve()), "analyze", "--format", "jsonl", "--no-ocr"]
    command += {"--fast"} & set(flags)
    tally: dict[tuple[str, bool], list[int]] = defaultdict(lambda: [0, 0])
    for name, blind, (what, right, total, details) in measure(command, data):
        tally[what, blind] = [tally[what, blind][0] + right, tally[what, blind][1] + total]
        if "--verbose" in flags and not blind and right < total * 0.9:
            print(f"  {name}: {what}: {right:d} of {total}: {details}")
    figures = {}
    for (what, blind), (right, total) in sorted(tally.items()):
        print(f"{what}, {'blind' if blind else 'open'}: {right / total:.3f} ({right} of {total})")
        slack = 0 if what == "no wrong winner" else max(TOLERANCE, 2 / total)
        figures[what, blind] = (right / total, slack)
    if "--no-rouge" not in flags:
        figures["rouge-2", True] = (salience(command, data), 0.01)
        print(f"ROUGE-2: {figures['rouge-2', True][0]:.3f}")
    manual = stated()
    stale = [key for key, (got, slack) in figures.items() if abs(got - manual.get(key, -1)) > slack]
    if stale:
        print(f"The manual is out of date on {[what for what, _ in stale]}", file=sys.stderr)
    return int(bool(stale))


if __name__ == "__main__":
    sys.exit(main())
