"""Scores provisions and cited cases, and checks the figures in docs/authorities.md.

Usage: python bench/authorities.py PESHKAR SHARED [--fast] [--verbose]
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from stated import check_page
from treatment import analyse, unpack

Json = dict[str, Any]
Score = tuple[str, bool, str]  # What was measured, whether it was right, and the details.

ROOT = Path(__file__).parent.parent


def rows(text: str) -> list[Json]:
    return [json.loads(line) for line in text.split("\n") if line.strip()]


def provision_name(provision: Json) -> str:
    rule = f" rule {provision['rule']}" if provision.get("rule") else ""
    return f"{provision['kind']} {provision['number']}{rule}"


def is_pair(provision: Json, name: str, statute: str | None) -> bool:
    own = provision["statute"]
    linked = own is None if statute is None else own is not None and statute in own.lower()
    return provision_name(provision) == name and linked


def group_of(document: Json, piece: str) -> int | None:
    """The one precedent that has a mention overlapping this piece of the text."""
    pattern = re.compile(r"\s+".join(map(re.escape, piece.split())))
    place = pattern.search(document["text"], document["title_end"])
    assert place, f"{document['id']} lacks {piece!r}"
    spans = document["entities"]
    found = [
        index
        for index, precedent in enumerate(document["precedents"])
        for mention in precedent["mentions"]
        if spans[mention]["start"] < place.end() and place.start() < spans[mention]["end"]
    ]
    return found[0] if len(set(found)) == 1 else None


def score_passage(document: Json, expect: Json) -> tuple[bool, str]:
    if "provisions" in expect:
        found, pairs = document["provisions"], expect["provisions"]
        right = all(any(is_pair(own, *pair) for own in found) for pair in pairs)
        details = str([(provision_name(own), own["statute"]) for own in found])
        return right and len(found) == len(pairs), details
    groups = [{group_of(document, piece) for piece in group} for group in expect["precedents"]]
    apart = len(set().union(*groups) - {None}) == len(groups)
    details = str(
        [(own["name"], own["citations"], own["mentions"]) for own in document["precedents"]]
    )
    return apart and all(len(group) == 1 for group in groups), details


def score_judgment(document: Json, key: Json) -> Iterator[Score]:
    """Pairs count once a judgment, without sub-clauses. A group must be whole and unmixed."""
    linked = [own for own in document["provisions"] if own["statute"]]
    found = {(f"{own['kind']} {own['number'].split('(')[0]}", own["statute"]) for own in linked}
    pairs = [(name, act) for act, names in key["provisions"].items() for name in names]
    for name, statute in sorted(found):
        right = any(name == other and act in statute.lower() for other, act in pairs)
        yield "pair precision", right, f"{name} of {statute}"
    for name, act in pairs:
        right = any(name == other and act in statute.lower() for other, statute in found)
        yield "pair recall", right, f"{name} of {act}"

    groups = [{group_of(document, piece) for piece in group} for group in key["precedents"]]
    whole = [group for group in groups if len(group) == 1 and None not in group]
    for group, pieces in zip(groups, key["precedents"], strict=True):
        yield "group recall", whole.count(group) == 1, str(pieces)
    for index, own in enumerate(document["precedents"]):
        # Of a group that is split in two, one part is wrong.
        owners = [group - {None} for group in groups if index in group]
        right = len(owners) == 1 and index == next(iter(owners[0]))
        yield "group precision", right, f"{own['name']} {own['citations']}"


def keyed_judgments(data: Path, ids: set[str]) -> Iterator[Json]:
    for name in sorted({name.rsplit("-", 1)[0] for name in ids}):
        yield from (row for row in unpack(data / f"corpus/{name}.jsonl.zst") if row["id"] in ids)


def measure(command: list[str], data: Path) -> Iterator[tuple[str, Score]]:
    passages = rows((ROOT / "crates/law/tests/it/passages.jsonl").read_text(encoding="utf-8"))
    passages = [row for row in passages if "outcome" not in row["expect"]]
    keys = rows((ROOT / "bench/answers-key.jsonl").read_text(encoding="utf-8"))
    texts = [*passages, *keyed_judgments(data, {key["id"] for key in keys})]
    documents = {document["id"]: document for document in analyse(command, texts)}
    for row in passages:
        yield row["id"], ("passages", *score_passage(documents[row["id"]], row["expect"]))
    for key in keys:
        yield from ((key["id"], score) for score in score_judgment(documents[key["id"]], key))


def main() -> int:
    peshkar, shared, *flags = sys.argv[1:]
    command = [peshkar, "analyze", "--format", "jsonl", *{"--fast"} & set(flags)]
    tally: dict[str, list[bool]] = {}
    for name, (measured, right, details) in measure(command, Path(shared, "data")):
        tally.setdefault(measured, []).append(right)
        if "--verbose" in flags and not right:
            print(f"  {name}: {measured}: {details}")
    figures = {name: sum(results) / len(results) for name, results in tally.items()}
    return check_page("authorities.md", figures)


if __name__ == "__main__":
    sys.exit(main())
