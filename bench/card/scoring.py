"""Whether each answer of a card is right."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from texts import Json

Score = tuple[str, bool, str]  # The field, whether it was right, and the details.

IDLE = {
    *("the", "of", "and", "ors", "anr", "others", "another", "etc", "ms", "mr", "mrs", "dr", "smt"),
    *("shri", "sri", "hon", "ble", "justice", "chief", "ltd", "limited", "pvt", "private", "co"),
}


def words(name: str) -> list[str]:
    return [word for word in re.findall(r"[a-z]{2,}", name.lower()) if word not in IDLE]


def same_name(found: str | None, expected: str | None) -> bool:
    """Whether most words of the shorter name are in the longer, allowing for spelling."""
    if not found or not expected:
        return not found and not expected
    short, long = sorted((words(found), words(expected)), key=len)
    if SequenceMatcher(None, "".join(short), "".join(long)).ratio() >= 0.85:
        return True
    alike = sum(any(SequenceMatcher(None, a, b).ratio() >= 0.8 for b in long) for a in short)
    return bool(short) and alike >= 0.75 * len(short) and len(words(found)) <= len(short) + 6


def score(case: Json, key: Json) -> Iterator[Score]:
    """Scores the fields that the key has."""
    if "court" in key:
        # A district court has no standard name.
        is_standard = re.match("High Court|Supreme", key["court"] or "")
        right = (
            case["court"] == key["court"] if is_standard else same_name(case["court"], key["court"])
        )
        yield "court", right, f"{case['court']} for {key['court']}"
    if "date" in key:
        yield "date", case["date"] == key["date"], f"{case['date']} for {key['date']}"
    for side in ("petitioner", "respondent"):
        if side in key:
            first = next(iter(case[side + "s"]), None)
            yield side, same_name(first, key[side]), f"{first!r} for {key[side]!r}"
    if key.get("judges"):
        named = [judge for judge in key["judges"] if words(judge)]  # Not "the Chief Justice".
        found = all(any(same_name(own, judge) for own in case["judges"]) for judge in named)
        right = found and len(case["judges"]) == len(key["judges"])
        yield "bench", right, f"{case['judges']} for {key['judges']}"
    if key.get("case_number"):
        number = re.findall(r"\d+", key["case_number"])[0].lstrip("0")
        right = any(number in own for own in case["case_numbers"])
        yield "number", right, f"{case['case_numbers']} for {key['case_number']}"


def key_of_title(title: Json) -> Json:
    """The first parties and the judges that are marked in a Label Studio title."""
    marks = sorted(
        (it["value"] for it in title["annotations"][0]["result"]), key=lambda it: it["start"]
    )
    key: Json = {"judges": []}
    for mark in marks:
        label, name = mark["labels"][0].lower(), title["data"]["text"][mark["start"] : mark["end"]]
        if label in ("petitioner", "respondent"):
            key.setdefault(label, name)
        elif label == "judge" and not any(same_name(name, known) for known in key["judges"]):
            key["judges"].append(name)
    return key
