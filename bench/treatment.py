"""Scores treatments against the reporters' headnotes, or writes them out as training data.

Usage: python bench/treatment.py PESHKAR SHARED [--fast] [--verbose]
       python bench/treatment.py PESHKAR SHARED --training OUT.jsonl

One judgment in four is blind: it is scored, and never written as training data.
"""

import json
import re
import subprocess
import sys
import zlib
from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from stated import check_page

Json = dict[str, Any]

# The reporter's words for each treatment. The first that fits a phrase decides.
WORDS = {
    "overruled": "overruled|reversed",
    "disapproved": "disapproved|not approved|dissented|not followed|doubted",
    "distinguished": "distinguished|inapplicable|not applicable",
    "followed": "followed|relied|approved|applied|affirmed",
    "referred": "",
}
NEGATIVE = "disapproved or overruled"
COMMON = {
    *("the", "and", "state", "union", "india", "commissioner", "income", "tax", "ltd", "limited"),
    *("singh", "others", "ors", "anr", "company", "pradesh", "for", "shri", "smt"),
    *("emperor", "king", "queen", "high", "court", "bengal", "bombay", "madras", "punjab", "bihar"),
}


def is_blind(row: Json) -> bool:
    return zlib.crc32(row["id"].encode()) % 4 == 0


def unpack(path: Path) -> Iterator[Json]:
    unpacked = subprocess.run(["zstd", "-dc", str(path)], stdout=subprocess.PIPE, check=True)
    return map(json.loads, unpacked.stdout.splitlines())


def reports(shared: Path) -> Iterator[Json]:
    """The reports, with the headnotes of the recent ones cut out."""
    for age in ("older", "recent"):
        for row in unpack(shared / f"data/treatment/{age}.jsonl.zst"):
            headnote = r"(?s)Issues? for Consideration.*?Judgment\s*/\s*Order of the Supreme Court"
            yield {**row, "age": age, "text": re.sub(headnote, "", row["text"], count=1)}


def analyse(command: list[str], rows: list[Json]) -> Iterator[Json]:
    table = "".join(json.dumps({"id": row["id"], "text": row["text"]}) + "\n" for row in rows)
    run = subprocess.run([*command, "-"], input=table.encode(), stdout=subprocess.PIPE, check=True)
    return map(json.loads, run.stdout.splitlines())


def words(text: str) -> list[str]:
    return [word for word in re.findall(r"[a-z]{3,}", text.lower()) if word not in COMMON]


def own_cases(group: Json) -> str:
    """A group's list, without any earlier group that was cut out along with it."""
    earlier = r"(?i)\b(?:%s|referred|explained|considered)(?: to| on| upon| from)? ?[.;,:]"
    return re.split(earlier % "|".join(filter(None, WORDS.values())), group["cases"])[-1]


def is_among(precedent: Json, cases: str) -> bool:
    """Whether a headnote's list has the case: most of its name, or a word of it and its page."""
    own = words(precedent["name"] or "")

    def found_in(text: str) -> int:
        listed = set(words(text))
        alike = ([other for other in listed if other[0] == word[0]] for word in own)
        pairs = zip(own, alike, strict=True)
        return sum(
            word in near or bool(get_close_matches(word, near, 1, 0.82)) for word, near in pairs
        )

    for citation in precedent["citations"]:
        numbers = re.findall(r"\d+", citation)
        page = re.search(rf"\b{numbers[0]}\b.{{0,24}}\b{numbers[-1]}\b", cases)
        if page and (not own or found_in(cases[max(0, page.start() - 160) : page.start()])):
            return True
    pivots = re.finditer(r"(?i)\b(?:vs?|re|case)\b", cases)
    names = (cases[max(0, pivot.start() - 80) : pivot.end() + 80] for pivot in pivots)
    return bool(own) and any(found_in(name) >= 0.7 * len(own) for name in names)


def headnote_treatment(precedent: Json, row: Json) -> str | None:
    """What the headnote says of a case, if it lists the case and says one thing."""
    said = {group["word"] for group in row["treated"] if is_among(precedent, own_cases(group))}
    found = {next(name for name in WORDS if re.search(WORDS[name], word)) for word in said}
    return found.pop() if len(found) == 1 else None


def merged(treatment: str) -> str:
    return NEGATIVE if treatment in ("disapproved", "overruled") else treatment


def figures(pairs: Counter[tuple[str, str]]) -> dict[str, float]:
    """Precision, recall and F1 from the counts of each true and given treatment."""
    scores, f1 = {}, 0.0
    names = ("followed", "distinguished", NEGATIVE, "referred")
    for name in names:
        right = pairs[name, name]
        true = sum(pairs[name, other] for other in names)
        given = sum(pairs[other, name] for other in names)
        print(f"  {name}: {right} right of {given} given and {true} in headnotes")
        scores[f"{name}, precision"] = right / max(1, given)
        scores[f"{name}, recall"] = right / max(1, true)
        f1 += 2 * right / max(1, true + given) / len(names)
    return {**scores, "macro F1": f1}


def score(command: list[str], rows: list[Json], verbose: bool) -> dict[str, float]:
    pairs: dict[str, Counter[tuple[str, str]]] = {"older": Counter(), "recent": Counter()}
    for row, document in zip(rows, analyse(command, rows), strict=True):
        for precedent in document["precedents"]:
            if true := headnote_treatment(precedent, row):
                given = precedent["treatment"]
                pairs[row["age"]][merged(true), merged(given)] += 1
                if verbose and merged(true) != merged(given):
                    print(f"  {row['id']}: {precedent['name']}: {given} for {true}")
    for age, counts in pairs.items():
        print(age)
        print(f"  macro F1: {figures(counts)['macro F1']:.3f}")
    print("all")
    return figures(pairs["older"] + pairs["recent"])


def write_training(command: list[str], rows: list[Json], path: Path) -> None:
    with path.open("w", encoding="utf-8") as out:
        for row, document in zip(rows, analyse(command, rows), strict=True):
            for precedent in document["precedents"]:
                precedent["treatment"] = headnote_treatment(precedent, row)
            if any(precedent["treatment"] for precedent in document["precedents"]):
                print(json.dumps(document), file=out)


def main() -> int:
    peshkar, shared, *flags = sys.argv[1:]
    command = [peshkar, "analyze", "--format", "jsonl"]
    command += {"--fast"} & set(flags)
    rows = list(reports(Path(shared)))
    if "--training" in flags:
        write_training(command, [row for row in rows if not is_blind(row)], Path(flags[-1]))
        return 0
    measured = score(command, [row for row in rows if is_blind(row)], "--verbose" in flags)
    # Negative treatment is rare, so one case moves its figures by a few hundredths.
    is_stale = check_page("treatment.md", {"macro F1": measured.pop("macro F1")})
    return is_stale | check_page("treatment.md", measured, slack=0.08)


if __name__ == "__main__":
    sys.exit(main())
