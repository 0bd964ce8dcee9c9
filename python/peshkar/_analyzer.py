"""The analyser, and the functions that use one with the default options."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal

from . import _native
from ._document import Document, Format, Rows
from ._errors import InputError
from ._explanation import Explanations, LabelProfile
from ._model import Model, as_model, native
from ._paths import StrPath, path_list
from ._typed import parse

Input = str | bytes | Mapping[str, Any]
"""A judgment's text, the bytes of its file, or a row with `text` and perhaps `id` and `sentences`."""


@dataclass(frozen=True, slots=True)
class Tally:
    """The results in an output. `resumed` counts those, of both kinds, from an earlier run."""

    analysed: int
    failed: int
    resumed: int


class Analyzer:
    """Analyses judgments, with the options of `peshkar analyze`. Threads may share one.

    Args:
        fast: Use the linear models alone.
        scheme: BUILD's 13 roles or AILA's 7.
        entities_model: A model from `train`, or its file.
        roles_model: The same for roles.
        brief: The brief's length: words (`300`), a share (`"10%"`) or `"auto"`.
        acts: A file with a table of your own Acts and their short forms.
        roles: Keep only the sentences with these roles, and the entities in them.
        entities: Keep only the entities of these types.
        text_column: The column or key of a table that holds the judgment.
        id_column: The column or key that names it.
        ocr: Read scanned pages with Tesseract, where it is installed.
    """

    __module__ = "peshkar"

    def __init__(
        self,
        *,
        fast: bool = False,
        scheme: Literal["build", "aila"] = "build",
        entities_model: Model | StrPath | None = None,
        roles_model: Model | StrPath | None = None,
        brief: int | str = "auto",
        acts: StrPath | None = None,
        roles: str | Iterable[str] = (),
        entities: str | Iterable[str] = (),
        text_column: str | None = None,
        id_column: str | None = None,
        ocr: bool = True,
    ) -> None:
        # Files are read now, so that a pickled analyser works on another machine.
        self.__setstate__(
            {
                "fast": fast,
                "scheme": scheme,
                "entities_model": as_model(entities_model),
                "roles_model": as_model(roles_model),
                "brief": str(brief),
                "acts": None if acts is None else Path(acts).read_bytes(),
                "roles": _label_list(roles),
                "entities": _label_list(entities),
                "text_column": text_column,
                "id_column": id_column,
                "ocr": ocr,
            }
        )

    @property
    def role_labels(self) -> list[str]:
        """The roles that its model gives."""
        return self._engine.role_labels()

    @property
    def entity_labels(self) -> list[str]:
        """The entity types that its model gives."""
        return self._engine.entity_labels()

    @property
    def fingerprint(self) -> str:
        """A hash of its version, models and options. Equal ones give equal results."""
        return self._engine.fingerprint()

    def analyze(self, text: Input, *, id: str = "text") -> Document:
        """Analyses a judgment, a cause title or one sentence. Raises `InputError`."""
        if isinstance(text, os.PathLike):
            raise TypeError("analyze takes a judgment's text: for a path, use analyze_file")
        return Document(self._engine.analyze(*self._content(text, id)))

    def analyze_file(self, path: StrPath) -> Document:
        """Analyses a PDF, Word, HTML or text file. Raises `OSError` or `InputError`."""
        os.stat(path)
        return Document(self._engine.analyze_file(path))

    def analyze_many(
        self, texts: Iterable[Input], *, jobs: int | None = None
    ) -> Iterator[Document | InputError]:
        """Streams a result for each text, in order, from `jobs` threads or all cores.

        A text's id is its position. One that fails gives an `InputError` in its place.
        """
        if isinstance(texts, str | bytes | Mapping):
            raise TypeError("analyze_many takes several texts: for one, use analyze")
        if hasattr(texts, "columns"):
            raise TypeError("analyze_many takes a table's column of texts, not the table")
        return self._stream(self._engine.batch(jobs), iter(texts))

    def analyze_files(
        self, paths: StrPath | Iterable[StrPath], *, jobs: int | None = None
    ) -> Iterator[Document | InputError]:
        """The same for every judgment in some files, folders, archives and tables."""
        return _ready(self._engine.batch(jobs, path_list(paths)))

    def write(
        self,
        paths: StrPath | Iterable[StrPath],
        output: StrPath,
        *,
        format: Format | None = None,
        rows: Rows | None = None,
        chunk_size: int | None = None,
        resume: bool = False,
        jobs: int | None = None,
    ) -> Tally:
        """Does what `peshkar analyze PATHS -o OUTPUT` does, with no Python in the loop."""
        inputs = path_list(paths)
        counts = self._engine.write(inputs, output, format, rows, chunk_size, resume, jobs, [])
        return Tally(*counts)

    def explain(self, document: Document | str, at: int) -> Explanations:
        """Why the sentence and the entity at an offset got their labels."""
        if isinstance(document, str):
            document = self.analyze(document)
        return parse(Explanations, json.loads(self._engine.explain(document._analysis, at)))

    def explain_label(self, label: str) -> LabelProfile:
        """What the model has learnt of a role or an entity type."""
        return parse(LabelProfile, json.loads(self._engine.explain_label(label)))

    def _stream(
        self, batch: _native.Batch, texts: Iterator[Input]
    ) -> Iterator[Document | InputError]:
        try:
            for index, text in enumerate(texts):
                batch.send(*self._content(text, str(index)))
                yield from _ready(batch)
        except Exception:
            # The source broke, but what was read ahead from it is still owed.
            batch.close()
            yield from _ready(batch)
            raise
        batch.close()
        yield from _ready(batch)

    def _content(self, given: Input, id: str) -> tuple[str, object]:
        if isinstance(given, str) or not isinstance(given, Mapping):
            return id, given
        text_key = self._settings["text_column"] or "text"
        own_id = given.get(self._settings["id_column"] or "id")
        id = id if own_id is None else str(own_id)
        if given.get("sentences") is None:
            return id, given.get(text_key)
        row = {text_key: given.get(text_key), "sentences": list(given["sentences"])}
        row[self._settings["id_column"] or "id"] = id
        return id, json.dumps(row, default=int).encode()

    def __getstate__(self) -> dict[str, Any]:
        return self._settings

    def __setstate__(self, settings: dict[str, Any]) -> None:
        self._settings = settings
        models = {name: native(settings[name]) for name in ("entities_model", "roles_model")}
        self._engine = _native.Engine(settings | models)

    def __repr__(self) -> str:
        options = ", ".join(f"{name}={value!r}" for name, value in self._settings.items())
        return f"peshkar.Analyzer({options})"


def _label_list(labels: str | Iterable[str]) -> list[str]:
    return labels.split(",") if isinstance(labels, str) else list(labels)


def _ready(batch: _native.Batch) -> Iterator[Document | InputError]:
    while (result := batch.take()) is not None:
        yield result if isinstance(result, InputError) else Document(result)


@cache
def _default() -> Analyzer:
    return Analyzer()


def analyze(text: Input, *, id: str = "text") -> Document:
    """Analyses a judgment, a cause title or one sentence. Raises `InputError`."""
    return _default().analyze(text, id=id)


def analyze_file(path: StrPath) -> Document:
    """Analyses a PDF, Word, HTML or text file. Raises `OSError` or `InputError`."""
    return _default().analyze_file(path)


def analyze_many(
    texts: Iterable[Input], *, jobs: int | None = None
) -> Iterator[Document | InputError]:
    """Streams a result for each text, in order. One that fails gives an `InputError`."""
    return _default().analyze_many(texts, jobs=jobs)


def analyze_files(
    paths: StrPath | Iterable[StrPath], *, jobs: int | None = None
) -> Iterator[Document | InputError]:
    """Streams a result for every judgment in some files, folders, archives and tables."""
    return _default().analyze_files(paths, jobs=jobs)


def explain(document: Document | str, at: int) -> Explanations:
    """Why the default models gave the sentence and the entity at an offset their labels."""
    return _default().explain(document, at)


def explain_label(label: str) -> LabelProfile:
    """What the default models have learnt of a role or an entity type."""
    return _default().explain_label(label)
