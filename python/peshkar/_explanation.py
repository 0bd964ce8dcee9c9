"""Why a model gave a label, and what it has learnt of one."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Contribution:
    """One feature's part in a score. A positive weight favours the label."""

    feature: str
    weight: float
    spans: list[tuple[int, int]]


@dataclass(frozen=True, slots=True)
class Explanation:
    """What decided between a label and the next best. The weights sum to `margin`."""

    start: int
    end: int
    text: str
    label: str
    runner_up: str
    margin: float
    contributions: list[Contribution]


@dataclass(frozen=True, slots=True)
class Explanations:
    """The explanations of the sentence and the entity at one offset."""

    role: Explanation | None
    entity: Explanation | None


@dataclass(frozen=True, slots=True)
class LabelProfile:
    """The features most for and against a label, and the moves to and from it."""

    label: str
    features_for: list[Contribution]
    features_against: list[Contribution]
    transitions: list[Contribution]


def to_explanations(row: dict[str, Any]) -> Explanations:
    def one(found: dict[str, Any] | None) -> Explanation | None:
        if found is None:
            return None
        contributions = _contributions(found.pop("contributions"))
        return Explanation(**found, contributions=contributions)

    return Explanations(role=one(row["role"]), entity=one(row["entity"]))


def to_profile(row: dict[str, Any]) -> LabelProfile:
    label = row.pop("label")
    return LabelProfile(label, **{name: _contributions(rows) for name, rows in row.items()})


def _contributions(rows: list[dict[str, Any]]) -> list[Contribution]:
    return [
        Contribution(
            row["feature"],
            row["weight"],
            [(span["start"], span["end"]) for span in row.get("spans", [])],
        )
        for row in rows
    ]
