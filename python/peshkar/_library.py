"""A folder of analysed judgments, to search and to cite from."""

import json
import os
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Literal

from . import _native
from ._analyzer import Analyzer
from ._document import Document
from ._errors import InputError
from ._library_answers import AddTally, CitedBy, LibraryInfo, Report, Results, Voice
from ._parts import Outcome
from ._paths import StrPath, path_list
from ._typed import parse

Names = str | Iterable[str]

_BATCH = 1000
"""How many documents `add` keeps in memory and commits at once."""


def _listed(names: Names) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


class Library:
    """The library that the commands `library`, `search`, `cites` and `check` work on.

    Args:
        folder: Where it is. By default `PESHKAR_LIBRARY`, or else in your data folder. It is made
            when something is first added.
        analyzer: What analyses the files and texts that it is given.
    """

    __module__ = "peshkar"

    def __init__(self, folder: StrPath | None = None, analyzer: Analyzer | None = None) -> None:
        self._library = _native.Library(folder or os.environ.get("PESHKAR_LIBRARY") or None)
        self._analyzer = analyzer or Analyzer()

    @property
    def folder(self) -> Path:
        """Where it is."""
        return Path(self._library.folder())

    def add(self, documents: Document | Iterable[Document | InputError]) -> AddTally:
        """Keeps analysed judgments, such as those of `analyze_many`, each once."""
        results = iter([documents] if isinstance(documents, Document) else documents)
        added, given, failures = 0, 0, []
        while batch := list(islice(results, _BATCH)):
            if not all(isinstance(result, Document | InputError) for result in batch):
                raise TypeError("add takes analysed documents: for paths, use add_files")
            analyses = [result._analysis for result in batch if isinstance(result, Document)]
            failures += [result for result in batch if isinstance(result, InputError)]
            added, given = added + self._library.add(analyses), given + len(analyses)
        return AddTally(added, given - added, failures)

    def add_files(
        self, paths: StrPath | Iterable[StrPath], *, jobs: int | None = None, renew: bool = False
    ) -> AddTally:
        """Does what `peshkar library add PATHS` does, with no Python in the loop."""
        engine = self._analyzer._engine
        added, there, failures = self._library.add_files(engine, path_list(paths), jobs, renew)
        return AddTally(added, there, [InputError(*failure) for failure in failures])

    def remove(self, cases: Names) -> int:
        """Erases entries, given their ids, keys or own citations. Returns how many."""
        return self._library.remove(_listed(cases))

    def rebuild(self) -> list[str]:
        """Makes the index anew. Returns the reason why any judgment could not be read."""
        return self._library.rebuild()

    def info(self) -> LibraryInfo:
        """What it holds."""
        return parse(LibraryInfo, json.loads(self._library.info()))

    def get(self, case: str) -> Document:
        """A judgment with its corrections, given its id, key, citation or name."""
        return Document(self._library.get(case))

    def search(
        self,
        words: str = "",
        *,
        like: Document | str | os.PathLike[str] | None = None,
        role: Names = (),
        voice: Voice | Iterable[Voice] = (),
        court: Names = (),
        judge: Names = (),
        years: int | tuple[int | None, int | None] = (None, None),
        outcome: Outcome | Iterable[Outcome] = (),
        act: Names = (),
        section: Names = (),
        order: Literal["relevance", "newest", "oldest", "added"] = "relevance",
        top: int = 10,
        skip: int = 0,
        passages: int = 2,
        counts: bool = False,
    ) -> Results:
        """The best judgments first, with the options of `peshkar search`.

        `like` asks for prior cases: for a document, a description of facts, or a `Path`.
        """
        first, last = (years, years) if isinstance(years, int) else years
        filters = {
            "roles": role,
            "voices": voice,
            "courts": court,
            "judges": judge,
            "outcomes": outcome,
            "acts": act,
            "sections": section,
        }
        search = {
            "words": words,
            "from": first,
            "to": last,
            "order": order,
            "top": top,
            "skip": skip,
            "passages": passages,
            "counts": counts,
            **{name: _listed(values) for name, values in filters.items()},
        }
        example = None if like is None else self._analysis(like)
        return parse(Results, json.loads(self._library.search(json.dumps(search), example)))

    def cites(self, case: str) -> CitedBy:
        """The judgments that cite a case. Raises `CaseNotFoundError` or `AmbiguousCaseError`."""
        return parse(CitedBy, json.loads(self._library.cites(case)))

    def check(self, draft: Document | str | os.PathLike[str]) -> Report:
        """Checks the authorities of a draft: a document, its text, or a `Path`."""
        if isinstance(draft, str) and "\n" not in draft and os.path.isfile(draft):
            raise TypeError("check takes a draft's text: for a file, pass pathlib.Path(name)")
        return parse(Report, json.loads(self._library.check(self._analysis(draft))))

    def _analysis(self, given: Document | str | os.PathLike[str]) -> _native.Analysis:
        if isinstance(given, Document):
            return given._analysis
        if isinstance(given, str):
            return self._analyzer.analyze(given)._analysis
        return self._analyzer.analyze_file(given)._analysis

    def __reduce__(self) -> tuple[type["Library"], tuple[Path, Analyzer]]:
        return Library, (self.folder, self._analyzer)

    def __repr__(self) -> str:
        return f"peshkar.Library({str(self.folder)!r})"
