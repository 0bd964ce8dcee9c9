"""What a library answers or raises. Offsets count code points."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Literal

from ._errors import InputError, PeshkarError
from ._parts import Citer, Outcome, Treatment
from ._typed import parse

Voice = Literal["court", "concurrence", "dissent", "split", "separate", "quotation"]
FindingKind = Literal[
    "impossible", "mismatch", "overruled", "disapproved", "misquoted", "replaced", "not_in_library"
]


@dataclass(frozen=True)
class Card:
    """One entry of a library: a judgment, or the record of a case without its text."""

    id: str
    key: str
    title: str
    court: str | None
    date: str | None
    citations: list[str]
    case_numbers: list[str]
    judges: list[str]
    outcome: Outcome | None
    has_text: bool
    sentences: int
    added: int


@dataclass(frozen=True, slots=True)
class Passage:
    """Words of a judgment, with where they stand and whose they are."""

    start: int
    end: int
    text: str
    partial: bool
    sentence: int
    paragraph: str | None
    page: int | None
    role: str
    voice: Voice
    marks: list[list[int]]


@dataclass(frozen=True)
class Hit(Card):
    """A judgment that matches, with its best passages."""

    score: float
    passages: list[Passage]


@dataclass(frozen=True, slots=True)
class Count:
    """How many judgments have one court, year, outcome, judge or Act."""

    value: str
    count: int


@dataclass(frozen=True, slots=True)
class Counts:
    """All the judgments that match, counted five ways."""

    courts: list[Count]
    years: list[Count]
    outcomes: list[Count]
    judges: list[Count]
    acts: list[Count]


@dataclass(frozen=True, slots=True)
class Results:
    """One page of hits. `relaxed` says that none has all the words, so these have some."""

    total: int
    library_size: int
    relaxed: bool
    hits: list[Hit]
    counts: Counts | None


@dataclass(frozen=True, slots=True)
class Cited:
    """A case as a library knows it. `card` is its entry, if it has one."""

    name: str | None
    citations: list[str]
    year: int | None
    card: Card | None


@dataclass(frozen=True)
class Citing(Card):
    """A judgment that cites a case, and the sentence that treats it."""

    treatment: Treatment
    cited_by: list[Citer]
    passage: Passage | None


@dataclass(frozen=True, slots=True)
class Quoted:
    """A sentence of a case, and how many judgments quote it."""

    passage: Passage
    count: int


@dataclass(frozen=True, slots=True)
class CitedBy:
    """What a library holds on one case. It cannot say that the case is good law."""

    case: Cited
    library_size: int
    citing: list[Citing]
    quoted: list[Quoted]


@dataclass(frozen=True)
class FindingSource(Card):
    """The entry that shows a finding, and its words on the matter."""

    passage: Passage | None


@dataclass(frozen=True, slots=True)
class Finding:
    """Something to look at in a draft: a fault, or else a note."""

    kind: FindingKind
    fault: bool
    start: int
    end: int
    text: str
    paragraph: str | None
    message: str
    source: FindingSource | None


@dataclass(frozen=True, slots=True)
class Report:
    """What checking a draft found."""

    id: str
    authorities: int
    cases: int
    cases_found: int
    library_size: int
    findings: list[Finding]

    @property
    def is_clean(self) -> bool:
        """Whether no finding is a fault. It says nothing of what the library lacks."""
        return not any(finding.fault for finding in self.findings)


@dataclass(frozen=True, slots=True)
class LibraryInfo:
    """What a library holds. Records are entries without a text."""

    folder: str
    version: int
    judgments: int
    records: int
    reviewed: int
    text_bytes: int
    disk_bytes: int
    first_year: int | None
    last_year: int | None
    courts: list[Count]


@dataclass(frozen=True, slots=True)
class AddTally:
    """What became of the inputs that a library was given."""

    added: int
    already_there: int
    failures: list[InputError]


class LibraryError(PeshkarError):
    """A library that cannot be read or written."""

    __module__ = "peshkar"


class CaseNotFoundError(LibraryError, LookupError):
    """A case that is not in the library. It may well exist."""

    __module__ = "peshkar"


class AmbiguousCaseError(LibraryError, LookupError):
    """A name or an id that fits several cases."""

    __module__ = "peshkar"

    def __str__(self) -> str:
        return str(self.args[0])

    @property
    def candidates(self) -> list[Cited]:
        """The cases that it fits."""
        return parse(list[Cited], json.loads(self.args[1]))
