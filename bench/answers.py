"""Scores the case card, the links and the outcome, and checks the figures in docs/answers.md.

Usage: python bench/answers.py PESHKAR SHARED [--fast] [--verbose]
"""

import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

Json = dict[str, Any]
Score = tuple[str, bool, str]  # What was measured, whether it was right, and the details.

ROOT = Path(__file__).parent.parent
TOLERANCE = 0.02  # Or two items, where there are few.

# The sample files of High Courts, by the second word of their names.
HIGH_COURTS = {
    **{name: name.title() for name in ("allahabad", "bombay", "chhattisgarh", "delhi", "gujarat")},
    **{name: name.title() for name in ("jharkhand", "karnataka", "kerala", "orissa", "patna")},
    **{name: name.title() for name in ("rajasthan", "telangana", "uttarakhand")},
    "andhra": "Andhra Pradesh",
    "mp": "Madhya Pradesh",
    "punjab": "Punjab and Haryana",
    "scrape": "Allahabad",
}

IDLE = {
    *("the", "of", "and", "ors", "anr", "others", "another", "etc", "ms", "mr", "mrs", "dr", "smt"),
    *("shri", "sri", "hon", "ble", "justice", "chief", "ltd", "limited", "pvt", "private", "co"),
}


def rows(text: str) -> list[Json]:
    return [json.loads(line) for line in text.split("\n") if line.strip()]


def words(name: str) -> list[str]:
    return [word for word in re.findall(r"[a-z]{2,}", name.lower()) if word not in IDLE]


def same_name(found: str, expected: str) -> bool:
    """Whether most words of the shorter name are in the longer, allowing for spelling."""
    short, long = sorted((words(found), words(expected)), key=len)
    if SequenceMatcher(None, "".join(short), "".join(long)).ratio() >= 0.85:
        return True
    alike = sum(any(SequenceMatcher(None, a, b).ratio() >= 0.8 for b in long) for a in short)
    return bool(short) and alike >= 0.75 * len(short) and len(words(found)) <= len(short) + 6


def score_card(case: Json, expect: Json) -> Iterator[Score]:
    yield "date", case["date"] == expect["date"], f"{case['date']} for {expect['date']}"
    yield "court", case["court"] == expect["court"], str(case["court"])
    for side in ("petitioner", "respondent"):
        first = next(iter(case[side + "s"]), "")
        yield side, same_name(first, expect[side]), f"{first!r} for {expect[side]!r}"
    if expect["bench"]:
        named = expect["bench"]
        titled = [judge for judge in named if words(judge)]  # Not just "the Chief Justice".
        found = all(any(same_name(own, judge) for own in case["judges"]) for judge in titled)
        details = f"{case['judges']} for {expect['bench']}"
        yield "bench", found, details
        yield "bench, and no one else", found and len(case["judges"]) == len(named), details
    if expect["case_number"]:
        number = re.findall(r"\d+", expect["case_number"])[0].lstrip("0")
        right = any(number in own for own in case["case_numbers"])
        yield "case number", right, f"{case['case_numbers']} for {expect['case_number']}"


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
    if "outcome" in expect:
        outcome = document["case"]["outcome"]
        return outcome == expect["outcome"], f"{outcome} for {expect['outcome']}"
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
    outcome = document["case"]["outcome"]
    for measure in ("precision", "recall") if outcome else ("recall",):
        yield f"outcome {measure}", outcome == key["outcome"], f"{outcome} for {key['outcome']}"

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


def report(scores: Iterable[tuple[str, Score]], verbose: bool) -> dict[str, list[bool]]:
    """Prints each measure's share of right answers, and returns the results of each."""
    tally: dict[str, list[bool]] = {}
    for name, (measure, right, details) in scores:
        tally.setdefault(measure, []).append(right)
        if verbose and not right:
            print(f"  {name}: {measure}: {details}")
    for measure, results in tally.items():
        print(f"{measure}: {sum(results) / len(results):.3f} ({sum(results)} of {len(results)})")
    return tally


def analyse(command: list[str], inputs: list[Path], texts: list[Json]) -> dict[str, Json]:
    """The documents of some files and texts, by file name or id."""
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder, "texts.jsonl")
        lines = (json.dumps({"id": row["id"], "text": row["text"]}) + "\n" for row in texts)
        table.write_text("".join(lines), encoding="utf-8")
        run = subprocess.run([*command, *inputs, table], stdout=subprocess.PIPE, check=True)
    return {Path(document["id"]).name: document for document in rows(run.stdout.decode())}


def corpus(data: Path, name: str, step: int = 1) -> Iterator[Json]:
    command = ["zstd", "-dc", str(data / "corpus" / f"{name}.jsonl.zst")]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as unpacking:
        yield from map(json.loads, islice(unpacking.stdout or [], 0, None, step))


def keyed_judgments(data: Path, ids: set[str]) -> Iterator[Json]:
    for name in sorted({name.rsplit("-", 1)[0] for name in ids}):
        yield from (row for row in corpus(data, name) if row["id"] in ids)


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
    """The mean ROUGE-2 on every tenth judgment, which the salience model did not learn from."""
    held_out = list(corpus(data, "headnotes", step=10))
    documents = analyse([*command, "--fast"], [], held_out)
    return sum(rouge_2(documents[row["id"]], row["headnote"]) for row in held_out) / len(held_out)


def measure(command: list[str], shared: Path) -> Iterator[tuple[str, Score]]:
    def read(path: Path) -> list[Json]:
        return rows(path.read_text(encoding="utf-8"))

    data = shared / "data"
    cards = read(data / "case-cards.jsonl")
    passages = read(ROOT / "crates/law/tests/it/passages.jsonl")
    keys = read(ROOT / "bench/answers-key.jsonl")
    courts = {
        path: f"High Court of {HIGH_COURTS[place]}"
        for path in sorted((data / "files").iterdir())
        if (place := path.name.removeprefix("txt-").partition("-")[2].split("-")[0]) in HIGH_COURTS
    }
    files = [*courts, *(data / card["file"] for card in cards if "file" in card)]
    texts = [card for card in cards if "text" in card] + passages
    texts += keyed_judgments(data, {key["id"] for key in keys})
    documents = analyse(command, files, texts)

    for card in cards:
        case = documents[Path(card.get("file") or card["id"]).name]["case"]
        yield from ((card["id"], score) for score in score_card(case, card["expect"]))
    for path, court in courts.items():
        found = documents[path.name]["case"]["court"]
        yield path.name, ("High Court named", found == court, str(found))
        yield path.name, ("no wrong court", found in (court, None), str(found))
    for row in passages:
        yield row["id"], ("passages", *score_passage(documents[row["id"]], row["expect"]))
    for key in keys:
        yield from ((key["id"], score) for score in score_judgment(documents[key["id"]], key))


def main() -> int:
    peshkar, shared, *flags = sys.argv[1:]
    command = [peshkar, "analyze", "--format", "jsonl"]
    tally = report(
        measure([*command, *{"--fast"} & set(flags)], Path(shared)), "--verbose" in flags
    )
    figures = {
        name: (sum(results) / len(results), max(TOLERANCE, 2 / len(results)))
        for name, results in tally.items()
    }
    figures["no wrong court"] = (figures["no wrong court"][0], 0)
    figures["ROUGE-2"] = (salience(command, Path(shared, "data")), TOLERANCE / 2)
    print(f"ROUGE-2: {figures['ROUGE-2'][0]:.3f}")

    page = (ROOT / "docs/answers.md").read_text(encoding="utf-8")
    stated = dict(re.findall(r"^\| ([^|]+) \| (\d\.\d+) \|", page, re.MULTILINE))
    stale = False
    for name, (figure, slack) in figures.items():
        if abs(figure - float(stated.get(name, -1))) > slack:
            print(f"docs/answers.md gives {stated.get(name)} for {name}", file=sys.stderr)
            stale = True
    return int(stale)


if __name__ == "__main__":
    sys.exit(main())
