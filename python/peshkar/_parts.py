"""The parts of a document. Offsets count code points, so `text[start:end]` is the span."""

# Written by scripts/python_parts.py: do not edit.

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeVar

T = TypeVar("T")
Citer = Literal["counsel", "court", "quotation"]
OpinionKind = Literal["majority", "concurring", "dissenting", "split"]
Outcome = Literal["allowed", "partly_allowed", "dismissed", "remanded", "withdrawn", "disposed"]
Side = Literal["petitioner", "respondent"]
Source = Literal["precedent", "statute", "order", "record"]
Treatment = Literal["followed", "distinguished", "disapproved", "overruled", "referred"]


@dataclass(frozen=True, slots=True)
class Case:
    """Who, where, when, and who won. What is unknown is null or empty."""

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
    division: str | None
    evidence: list[Evidence]


@dataclass(frozen=True, slots=True)
class Counsel:
    """An advocate who appeared."""

    name: str
    side: Side | None


@dataclass(frozen=True, slots=True)
class Counterpart:
    """A section of the code that replaced a provision's own, or that its own replaced."""

    statute: str
    number: str


@dataclass(frozen=True, slots=True)
class Entity:
    """A name, date, provision or other legal entity."""

    start: int
    end: int
    text: str
    label: str
    confidence: float


@dataclass(frozen=True, slots=True)
class Evidence:
    """The words behind one answer of the case card."""

    start: int
    end: int
    text: str
    field: str
    index: int


@dataclass(frozen=True, slots=True)
class Footnote:
    """A footnote, moved out of the sentence that it interrupted."""

    start: int
    end: int
    text: str
    anchor: int | None


@dataclass(frozen=True, slots=True)
class Opinion:
    """What one judge wrote."""

    start: int
    end: int
    text: str
    kind: OpinionKind | None
    author: str | None
    joined_by: list[str]
    summary: list[int]


@dataclass(frozen=True, slots=True)
class Person:
    """One person, under one name for all the ways in which the judgment spells it."""

    name: str
    label: str
    mentions: list[int]


@dataclass(frozen=True, slots=True)
class Precedent:
    """A cited case."""

    name: str | None
    citations: list[str]
    case_number: str | None
    court: str | None
    date: str | None
    mentions: list[int]
    paragraphs: list[str]
    roles: list[str]
    sentences: list[int]
    treatment: Treatment | None
    treatment_sentence: int | None
    cited_by: list[Citer]


@dataclass(frozen=True, slots=True)
class Provision:
    """One section, article, rule or order."""

    kind: str
    number: str
    statute: str | None
    mentions: list[int]
    counterparts: list[Counterpart]
    no_counterpart: bool
    rule: str | None = None


@dataclass(frozen=True, slots=True)
class Quotation:
    """A passage taken from elsewhere."""

    start: int
    end: int
    text: str
    source: Source | None
    precedent: int | None


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence and its rhetorical role."""

    start: int
    end: int
    text: str
    role: str
    confidence: float
    paragraph: str | None
    page: int | None
    salience: float | None
    quoted: bool


@dataclass(frozen=True, slots=True)
class Statute:
    """An Act, under one name for all its short forms."""

    name: str
    mentions: list[int]


class Parts(ABC):
    """A document's parts. Each is built when it is first used."""

    @abstractmethod
    def _part(self, kind: type[T], key: str) -> T: ...

    @cached_property
    def title_end(self) -> int:
        """The offset at which the cause title ends; 0 when there is none."""
        return self._part(int, "title_end")

    @cached_property
    def footnotes(self) -> list[Footnote]:
        """The footnotes, whose text follows the body."""
        return self._part(list[Footnote], "footnotes")

    @cached_property
    def sentences(self) -> list[Sentence]:
        """The sentences with their roles, in order and apart."""
        return self._part(list[Sentence], "sentences")

    @cached_property
    def entities(self) -> list[Entity]:
        """The entities, in order and apart."""
        return self._part(list[Entity], "entities")

    @cached_property
    def case(self) -> Case:
        """The case card."""
        return self._part(Case, "case")

    @cached_property
    def statutes(self) -> list[Statute]:
        """The Acts cited."""
        return self._part(list[Statute], "statutes")

    @cached_property
    def provisions(self) -> list[Provision]:
        """The provisions cited, each with its Act."""
        return self._part(list[Provision], "provisions")

    @cached_property
    def precedents(self) -> list[Precedent]:
        """The cases cited."""
        return self._part(list[Precedent], "precedents")

    @cached_property
    def summary(self) -> list[int]:
        """The court's brief, as indices of `sentences`."""
        return self._part(list[int], "summary")

    @cached_property
    def quotations(self) -> list[Quotation]:
        """The passages taken from elsewhere, in order and apart."""
        return self._part(list[Quotation], "quotations")

    @cached_property
    def opinions(self) -> list[Opinion]:
        """The opinions of the bench, in order and apart."""
        return self._part(list[Opinion], "opinions")

    @cached_property
    def people(self) -> list[Person]:
        """The people named, each once."""
        return self._part(list[Person], "people")
