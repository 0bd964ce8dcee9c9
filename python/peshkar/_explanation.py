"""Why a model gave a label, and what it has learnt of one."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Contribution:
    """One feature's part in a score. A positive weight favours the label."""

    feature: str
    weight: float
    spans: list[tuple[int, int]]


@dataclass(frozen=True, slots=True)
class Reason:
    """One reason in a whole sentence. `rule` says that a rule decided, whatever the margin."""

    text: str
    spans: list[tuple[int, int]]
    rule: bool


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
    reasons: list[Reason]


@dataclass(frozen=True, slots=True)
class Explanations:
    """The explanations of the sentence, the entity and the cited case at one offset."""

    role: Explanation | None
    entity: Explanation | None
    treatment: Explanation | None


@dataclass(frozen=True, slots=True)
class LabelProfile:
    """The features most for and against a label, and the moves to and from it."""

    label: str
    features_for: list[Contribution]
    features_against: list[Contribution]
    transitions: list[Contribution]
