"""The parts of a document. Offsets count code points, so `text[start:end]` is the span."""

from dataclasses import dataclass
from typing import Literal

Outcome = Literal["allowed", "partly_allowed", "dismissed", "remanded", "withdrawn", "disposed"]


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence and its rhetorical role. `paragraph` is the judgment's own number."""

    start: int
    end: int
    text: str
    role: str
    confidence: float
    paragraph: str | None
    page: int | None
    salience: float | None


@dataclass(frozen=True, slots=True)
class Entity:
    """A name, date, provision or other legal entity."""

    start: int
    end: int
    text: str
    label: str
    confidence: float


@dataclass(frozen=True, slots=True)
class Footnote:
    """A footnote. `anchor` is the offset in the body at which its marker stood."""

    start: int
    end: int
    text: str
    anchor: int | None


@dataclass(frozen=True, slots=True)
class Counsel:
    """An advocate who appeared."""

    name: str
    side: Literal["petitioner", "respondent"] | None


@dataclass(frozen=True, slots=True)
class Evidence:
    """The words behind item `index` of the case card's `field`."""

    start: int
    end: int
    text: str
    field: str
    index: int


@dataclass(frozen=True, slots=True)
class Case:
    """Who, where, when, and who won. `date` is `YYYY-MM-DD`."""

    court: str | None
    date: str | None
    case_numbers: list[str]
    neutral_citation: str | None
    citations: list[str]
    petitioners: list[str]
    respondents: list[str]
    judges: list[str]
    lawyers: list[str]
    counsel: list[Counsel]
    outcome: Outcome | None
    evidence: list[Evidence]


@dataclass(frozen=True, slots=True)
class Statute:
    """An Act, under one name for all its short forms. `mentions` index the entities."""

    name: str
    mentions: list[int]


@dataclass(frozen=True, slots=True)
class Provision:
    """One section, article, rule or order. `mentions` index the entities."""

    kind: str
    number: str
    statute: str | None
    mentions: list[int]
    rule: str | None = None


@dataclass(frozen=True, slots=True)
class Precedent:
    """A cited case, with the paragraphs, roles and sentences in which it is cited."""

    name: str | None
    citations: list[str]
    mentions: list[int]
    paragraphs: list[str]
    roles: list[str]
    sentences: list[int]
