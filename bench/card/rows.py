"""Prints the line model's training rows.

Usage: python bench/card/rows.py SHARED > rows.jsonl
"""

import json
import random
import re
import sys
from collections.abc import Iterator
from itertools import chain, groupby
from pathlib import Path

from fiction import Judgment, Piece
from texts import Json, corpus, unpacked

FICTIONAL = 5000
LONGEST = 6000  # A longer title is mostly a list of addresses, which would outweigh the rest.
SIDES = ("petitioner", "respondent")
COUNSEL = "for_petitioner for_respondent counsel"
REGIONS = {
    "PETITIONER": "petitioner",
    "RESPONDENT": "respondent",
    "JUDGE": "coram",
    "LAWYER": COUNSEL,
}
# The labelled titles mark only names and the court, so other words may be nearly anything.
UNMARKED = f"petitioner respondent before_petitioner before_respondent coram {COUNSEL} number below versus date prayer other"
ENDS = r"ors|anr|others?|another|v|vs|versus|aged?|rep\w*|thr\w*|by|son|wife|[swdrc]/o|petitioners?|appellants?|respondents?"
RUNS_ON = re.compile(rf"(?i)(?:[ (&)]*\n?[ \t(]*(?!(?:{ENDS})\b)[a-z]+\b){{1,6}}")
TITLES = re.compile(
    r"(?i)(?:\d+\W+|(?:mr|mrs|ms|dr|smt|shri|sri|shree|sh|thiru|tmt|kum|km|miss|prof|adv)\b[. ]*)+"
)


def row(pieces: list[Piece]) -> Json:
    """Offsets count bytes. A name's serial number and titles are no part of it."""
    parts: list[Piece] = []
    for (region, naming, _), group in groupby(pieces, lambda it: (it.region, it.naming, it.name)):
        words = "".join(piece.text for piece in group)
        titles = TITLES.match(words) if naming == 1 else None
        cut = titles.end() if titles and titles.end() < len(words) else 0
        if naming == 1 and region in SIDES:
            # All that a side has before its first name leads up to it; later, only its own line.
            lead = parts.pop() if parts and parts[-1][1:3] == (region, 0) else Piece("", region)
            last = next((it for it in reversed(parts) if it.text.strip()), Piece(""))
            start = lead.text.rfind("\n") + 1 if last.region == region else 0
            parts += [Piece(lead.text[:start], region)]
            parts += [Piece(lead.text[start:] + words[:cut], f"before_{region}")]
        else:
            parts.append(Piece(words[:cut], region))
        parts.append(Piece(words[cut:], region, naming))
    text, spans = b"", []
    for part in parts:
        if part.region and part.text.strip():
            spans.append([len(text), len(text) + len(part.text.encode()), part.region, part.naming])
        text += part.text.encode()
    return {"text": text.decode(), "spans": spans}


def unmarked(text: str, start: int, end: int, before: list[Piece]) -> list[Piece]:
    """The words between two marks. Those that run on from a party's name may be more of it."""
    rest = RUNS_ON.match(text, start, end) if before and before[-1].region in SIDES else None
    cut = rest.end() if rest else start
    # They seldom mark the subject of an "In re" matter.
    subject = re.search(r"(?i)\bin\s+re\b", text[cut:end])
    regions = "" if subject else UNMARKED + " court" * (start < 400)
    return [Piece(text[start:cut], ""), Piece(text[cut:end], regions)]


def labelled_titles(data: Path, chance: random.Random) -> Iterator[list[Piece]]:
    """The train titles, whose capitals were lowered, set as files have them."""
    for title in json.loads((data / "entities/train-preamble.json").read_text(encoding="utf-8")):
        text, end = title["data"]["text"], 0
        pieces: list[Piece] = []
        marks = sorted(
            (it["value"] for it in title["annotations"][0]["result"]), key=lambda it: it["start"]
        )
        versus = re.search(r"(?i)\b(versus|vs|v/s)\b", text)
        for mark in marks:
            label = mark["labels"][0]
            is_first = versus is not None and mark["end"] < versus.start()
            pieces += unmarked(text, end, mark["start"], pieces)
            end = mark["end"]
            words = text[mark["start"] : end]
            if label == "COURT":
                has_judge = (
                    re.search(r"(?i)court\s+of\s+(?!the|judicature|small)", words)
                    and "High" not in words
                )
                pieces.append(Piece(words, "" if has_judge else "court"))
            elif label == "RESPONDENT" and is_first:
                pieces.append(Piece(words, ""))  # Mostly a slip of the labels.
            else:
                # They also take in an office's address, which the card leaves out.
                name, *address = re.split(r"(?=,)", words, maxsplit=1)
                pieces.append(Piece(name, REGIONS.get(label, ""), 1, end))
                pieces += [Piece(rest, REGIONS.get(label, "")) for rest in address]
        pieces += unmarked(text, end, len(text), pieces)
        upper, narrow = chance.random() < 0.3, chance.random() < 0.5

        def reset(piece: Piece, upper: bool = upper, narrow: bool = narrow) -> Piece:
            words = re.sub(r"[ \t]+", " ", piece.text) if narrow else piece.text
            return Piece(words.upper() if upper else words, piece.region, piece.naming, piece.name)

        if len(text) < LONGEST:
            yield [reset(piece) for piece in pieces]


def fictional(data: Path, chance: random.Random) -> Iterator[list[Piece]]:
    sentences = json.loads((data / "entities/train-judgment.json").read_text(encoding="utf-8"))
    prose = [" ".join(it["data"]["text"].split()) for it in sentences]
    prose = [
        it for it in prose if len(it) < 260 and not re.search(r"(?i)counsel|advocate|[<~_]", it)
    ]
    records = unpacked(data / "supreme-court-records.jsonl.zst")
    recorded = [
        " ".join((it[side] or "").split())
        for it in records
        for side in ("petitioner", "respondent")
    ]
    trimmed = re.compile(r"\b(ORS|ANR|OTHERS?|ANOTHER|ETC|THR\w*|BY|REP\w*|VS?)\b|[,/<]")
    recorded = [name for name in recorded if len(name) > 3 and not trimmed.search(name)]
    for _ in range(FICTIONAL):
        yield Judgment(chance, prose, recorded).pieces()


def labelled_judgments(data: Path) -> Iterator[list[Piece]]:
    """Judgments of the corpus, in which all of the judges and some other things are marked."""
    lines = Path(__file__).with_name("labels.jsonl").read_text(encoding="utf-8").splitlines()
    labels = {it["id"]: it["spans"] for it in map(json.loads, lines)}
    for judgment in corpus(data, set(labels)):
        text, pieces, done = judgment["text"], [], 0
        for start, end, region, naming in labels[judgment["id"]]:
            pieces += [
                Piece(text[done:start], "coram", 3),
                Piece(text[start:end], region, naming, end),
            ]
            done = end
        yield [*pieces, Piece(text[done:], "coram", 3)]


def main() -> None:
    data, chance = Path(sys.argv[1], "data"), random.Random(1)
    sources = labelled_titles(data, chance), labelled_judgments(data), fictional(data, chance)
    for pieces in chain(*sources):
        print(json.dumps(row(pieces)))


if __name__ == "__main__":
    main()
