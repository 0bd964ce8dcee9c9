"""A copy of a judgment with its private people masked."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from . import _native
from ._paths import StrPath
from ._typed import parse

MaskFormat = Literal["text", "html", "docx"]


@dataclass(frozen=True, slots=True)
class MaskedItem:
    """What a label such as `Witness 2` stands for, in each of its spellings."""

    label: str
    kind: str
    forms: list[str]
    count: int


@dataclass(frozen=True, slots=True)
class Doubt:
    """Words that were left in the copy, for a person to check."""

    word: str
    count: int
    context: str


class Masked:
    """A masked judgment. Only `text` may be published: the two lists hold real names."""

    __module__ = "peshkar"

    def __init__(self, copy: _native.Masked) -> None:
        self._copy = copy
        row = json.loads(copy.to_json())
        self.text: str = row["text"]
        self.masked = parse(list[MaskedItem], row["masked"])
        self.doubtful = parse(list[Doubt], row["doubtful"])

    def to_bytes(self, format: MaskFormat = "text") -> bytes:
        """The copy as a file, without the lists."""
        return self._copy.to_bytes(format)

    def save(self, path: StrPath, format: MaskFormat | None = None) -> None:
        """Writes the copy, without the lists. The extension implies the format."""
        self._copy.save(path, format or Path(path).suffix[1:].lower() or "text")

    def __repr__(self) -> str:
        return f"<peshkar.Masked: {len(self.masked)} masked, {len(self.doubtful)} doubtful>"
