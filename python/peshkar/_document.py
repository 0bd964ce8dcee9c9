"""An analysed judgment."""

import html
import json
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, Literal, TypeVar

from . import _native
from ._errors import InputError
from ._mask import Masked
from ._parts import Parts, Sentence
from ._paths import StrPath
from ._typed import parse

T = TypeVar("T")
TextFormat = Literal[
    "text", "json", "jsonl", "csv", "html", "markdown", "md", "label-studio", "opennyai"
]
Format = TextFormat | Literal["docx", "parquet"]
Rows = Literal["sentences", "entities", "judgments", "chunks", "dates", "precedents"]


class Document(Parts):
    """A judgment with its structure. Each part is built when it is first used."""

    __module__ = "peshkar"

    def __init__(self, analysis: _native.Analysis) -> None:
        self._analysis = analysis

    @classmethod
    def from_dict(cls, row: Mapping[str, Any]) -> "Document":
        """Reads back what `to_dict` or the command wrote."""
        return cls.from_json(json.dumps(dict(row)))

    @classmethod
    def from_json(cls, line: str) -> "Document":
        """Reads back what `to_json` or the command wrote."""
        return cls(_native.Analysis(line))

    def to_dict(self) -> dict[str, Any]:
        """The document as the command writes it, in a new dictionary."""
        row: dict[str, Any] = json.loads(self.to_json())
        return row

    def to_json(self) -> str:
        """The same as one line of JSON."""
        return self._analysis.to_json()

    def render(
        self,
        format: TextFormat = "text",
        *,
        rows: Rows | None = None,
        chunk_size: int | None = None,
    ) -> str:
        """The document as a whole file of one of the command's textual formats."""
        return render([self], format, rows=rows, chunk_size=chunk_size)

    def rows(self, rows: Rows, *, chunk_size: int | None = None) -> list[dict[str, Any]]:
        """What `peshkar analyze --rows` gives for it, such as its chunks or its list of dates."""
        table: list[dict[str, Any]] = json.loads(encode([self], "json", rows, chunk_size))
        return table

    def save(
        self,
        path: StrPath,
        format: Format | None = None,
        *,
        rows: Rows | None = None,
        chunk_size: int | None = None,
    ) -> None:
        """Writes it to a file, such as `note.docx`, whose extension implies the format."""
        self._analysis.save(path, format, rows, chunk_size)

    def mask(self, mask: str | Iterable[str] = (), keep: str | Iterable[str] = ()) -> Masked:
        """A copy without its private people, as from `peshkar mask --mask … --keep …`."""
        more, less = ([words] if isinstance(words, str) else list(words) for words in (mask, keep))
        return Masked(_native.Masked(self._analysis, more, less))

    @property
    def id(self) -> str:
        """The file's path, or the row's own id."""
        return self._analysis.id

    @cached_property
    def text(self) -> str:
        """The text that every offset indexes."""
        return self._analysis.text

    @property
    def brief(self) -> list[Sentence]:
        """The brief's sentences themselves."""
        return [self.sentences[index] for index in self.summary]

    @cached_property
    def _row(self) -> dict[str, Any]:
        return self.to_dict()

    def _part(self, kind: type[T], key: str) -> T:
        return parse(kind, self._row[key], self.text)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Document) and self.to_json() == other.to_json()

    def __hash__(self) -> int:
        return hash((self.id, self.text))

    def __reduce__(self) -> tuple[Any, ...]:
        return Document.from_json, (self.to_json(),)

    def __repr__(self) -> str:
        counts = f"{len(self.sentences)} sentences, {len(self.entities)} entities"
        return f"<peshkar.Document {self.id!r}: {counts}>"

    def _repr_html_(self) -> str:
        # The frame keeps the page's styles and script apart from the notebook's.
        return (
            f'<iframe title="{html.escape(self.id)}" sandbox="allow-scripts"'
            ' style="width:100%;height:42rem;border:1px solid #8884"'
            f' srcdoc="{html.escape(self.render("html"))}"></iframe>'
        )


def render(
    results: Iterable[Document | InputError],
    format: TextFormat,
    *,
    rows: Rows | None = None,
    chunk_size: int | None = None,
) -> str:
    """Some results as a whole file of one of the command's textual formats."""
    if str(format) in ("docx", "parquet"):
        raise ValueError(f"{format} is not text: use Document.save or Analyzer.write")
    return encode(results, format, rows, chunk_size).decode()


def encode(
    results: Iterable[Document | InputError],
    format: Format,
    rows: Rows | None = None,
    chunk_size: int | None = None,
) -> bytes:
    """Some results as the bytes of one file."""
    outcomes = [
        (result.id, result.kind, result.message)
        if isinstance(result, InputError)
        else result._analysis
        for result in results
    ]
    return _native.render(outcomes, format, rows, chunk_size)
