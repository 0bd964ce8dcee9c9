"""Scores `check` on generated drafts with planted faults, and on real judgments used as drafts."""

import json
import random
import re
import shutil
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from .bench import Bench, Figures, Json, is_blind, rows

DRAFTS = 30
REAL_OF_EACH_SOURCE = 40
SOURCES = ("ik-sc-1980-1998", "sc-2019-2021-flat", "sc-2024-2026", "hc-and-other")
CLAIMS = ("impossible", "mismatch", "misquoted")

RELIANCE = (
    "The petitioner relies on {}, which governs this case.",
    "It is settled by {} that such an order cannot stand.",
    "The impugned order overlooks the ratio of this Hon'ble Court in {}.",
    "The point is no longer open (see {}).",
)
QUOTING = (
    'In {}, this Court held that "{}"',
    "This Hon'ble Court in {} observed as under:\n\n“{}”",
    "As was said in {}: “{}”",
    '"{1}" So held this Court in {0}.',
)
IMPOSSIBLE = ("(1957) 3 SCC 214", "(2093) 2 SCC 18", "(2005) 41 SCC 77", "AIR 1931 SC 402")
PAST_THE_END = (
    "Section 612 of the Indian Penal Code",
    "Section 402 of the Bharatiya Nyaya Sanhita, 2023",
    "Article 421 of the Constitution of India",
    "Section 191 of the Negotiable Instruments Act, 1881",
)
REPLACED = ("Section 420 IPC", "s. 438 Cr.P.C.", "Section 65B of the Evidence Act", "S.498-A IPC")
OPPOSITES = {"shall": "may", "must": "may", "not": "", "is": "is not", "can": "cannot", "and": "or"}
INVENTED = (
    "no authority may deprive a citizen of a hearing merely because the file has grown too heavy.",
    "delay of any length must always be condoned where the applicant pleads poverty in writing.",
)


@dataclass
class Case:
    name: str
    citations: list[str]
    sentences: list[str]

    def cited(self, chance: random.Random) -> str:
        return f"{self.name}, {chance.choice(self.citations)}"


def cases(bench: Bench) -> Iterator[Case]:
    """Judgments by the name and citations in their headings, which our own reading had no part in."""
    for row in rows(bench.data / "treatment/older.jsonl.zst"):
        heading = re.search(r"\n(.+) vs (.+) on .+\nEquivalent citations: (.+)", row["text"])
        if heading and "..." not in heading[0] and is_blind(row["id"]) != bench.verbose:
            text = " ".join(row["text"][len(row["text"]) // 2 :].split())
            sentences = re.findall(r"(?<=[a-z]\. )(?:We|It|The) [a-z ,]{90,220}\.", text)
            citations = re.findall(r"AIR \d+ SC \d+|\d+ SCR \(\d\) \d+", heading[3])
            if sentences and citations:
                yield Case(f"{heading[1]} v. {heading[2]}", citations, sentences)


def misquoted(sentence: str, chance: random.Random) -> str:
    words = sentence.split()
    turning = [at for at, word in enumerate(words) if word in OPPOSITES]
    if turning and chance.random() < 0.6:
        at = chance.choice(turning)
        words[at] = OPPOSITES[words[at]]
    else:
        at = chance.choice([at for at, word in enumerate(words) if len(word) > 4])
        words[at] = chance.choice(("wholly", "arbitrary", f"never {words[at]}"))
    return " ".join(filter(None, words))


def paragraphs(pool: list[Case], overruled: Case, chance: random.Random) -> list[tuple[str, str]]:
    """Each with the kind of fault in it, or with none."""
    a, b, c, d, e, f, g, h, i, j = chance.sample(pool, 10)

    def rely(case: str) -> str:
        return chance.choice(RELIANCE).format(case)

    def quote(case: Case, words: str) -> str:
        return chance.choice(QUOTING).format(case.cited(chance), words)

    elsewhere = re.sub(r"\d+$", lambda page: str(int(page[0]) + 317), d.citations[0])
    true = chance.choice(j.sentences).split()
    return [
        ("", rely(a.cited(chance))),
        ("mismatch", rely(f"{b.name}, {chance.choice(c.citations)}")),
        ("mismatch", rely(f"{d.name}, {elsewhere}")),
        ("impossible", rely(f"{e.name}, {chance.choice(IMPOSSIBLE)}")),
        ("impossible", f"The complaint invokes {chance.choice(PAST_THE_END)}."),
        ("overruled", rely(overruled.cited(chance))),
        ("misquoted", quote(f, misquoted(chance.choice(f.sentences), chance))),
        ("misquoted", quote(g, chance.choice(INVENTED))),
        ("", quote(h, chance.choice(h.sentences))),
        ("", quote(j, " ".join([*true[:8], "…", *true[11:]]))),
        ("", rely(i.name)),
        ("replaced", f"The petitioner also invokes {chance.choice(REPLACED)}."),
    ]


def check(bench: Bench, library: Path, text: str) -> Json:
    printed = bench.run("check", "-", "--fast", "--library", library, "-f", "json", text=text)
    report: Json = json.loads(printed or '{"authorities": 0, "findings": []}')
    return report


def planted(bench: Bench, library: Path) -> Figures:
    chance, pool = random.Random(19), list(cases(bench))
    cited = (precedent for row in rows(bench.older()) for precedent in row["precedents"])
    overruled = [
        Case(case["name"], case["citations"], [])
        for case in cited
        if case["treatment"] == "overruled" and case["name"] and case["citations"]
    ]
    found, sound = list[bool](), list[bool]()
    for _ in range(DRAFTS):
        parts = paragraphs(pool, chance.choice(overruled), chance)
        chance.shuffle(parts)
        text, places = "WRITTEN SUBMISSIONS\n\n", []
        for number, (_, words) in enumerate(parts, 1):
            start, text = len(text), f"{text}{number}. {words}\n\n"
            places.append(range(start, len(text)))
        findings = check(bench, library, text)["findings"]
        for (kind, words), place in zip(parts, places, strict=True):
            kinds = {finding["kind"] for finding in findings if finding["start"] in place}
            (found if kind else sound).append(
                right := kind in kinds if kind else not kinds & {*CLAIMS}
            )
            if bench.verbose and not right:
                print(f"wanted {kind or 'nothing'}, got {kinds}: {words!r}")
    print(f"{len(found)} faults planted, beside {len(sound)} sound paragraphs")
    return {
        "planted faults found": sum(found) / len(found),
        "sound paragraphs passed": sum(sound) / len(sound),
    }


def false_alarms(bench: Bench, library: Path) -> Figures:
    """Every such claim counts as false, though courts do miscite and misquote."""
    authorities, alarms = 0, Counter[str]()
    for source in SOURCES:
        judgments = rows(bench.data / f"corpus/{source}.jsonl.zst")
        chosen = (row for row in judgments if is_blind(row["id"]) != bench.verbose)
        for row in islice(chosen, REAL_OF_EACH_SOURCE):
            report = check(bench, library, row["text"])
            authorities += report["authorities"]
            for finding in report["findings"]:
                if finding["kind"] in CLAIMS:
                    alarms[finding["kind"]] += 1
                    if bench.verbose:
                        print(row["id"], finding["message"])
    print(f"{authorities} authorities of real judgments: {dict(alarms)}")
    return {"alarms for each authority of real judgments": alarms.total() / authorities}


def measure(bench: Bench) -> Figures:
    library = bench.work / "recorded-library"
    if not library.exists():
        shutil.copytree(bench.library("older", bench.older()), library)
        records = bench.data / "supreme-court-records.jsonl.zst"
        bench.run("library", "add", records, "--library", library)
    return planted(bench, library) | false_alarms(bench, library)
