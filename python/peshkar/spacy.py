"""A spaCy component: `nlp.add_pipe("peshkar")`."""

from collections.abc import Iterable
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import filter_spans

from . import Analyzer, InputError


class Component:
    """Fills `doc.ents`, `doc.spans["roles"]`, `doc.spans["entities"]` and `doc._.peshkar`.

    A span grows to whole tokens. Where two entities then share a token, `doc.ents` keeps the
    longer, and `doc.spans["entities"]` both. `doc._.peshkar` is `Document.to_dict()`, with the
    exact offsets, or the error object for a text that could not be analysed.
    """

    def __init__(self, nlp: Language, name: str, options: dict[str, Any]) -> None:
        self.name = name
        self._analyzer = Analyzer(**options)

    def __call__(self, doc: Doc) -> Doc:
        try:
            row = self._analyzer.analyze(doc.text).to_dict()
        except InputError as error:
            row = error.to_dict()
        doc._.peshkar = row
        doc.spans["roles"] = _spans(doc, row.get("sentences", []), "role")
        doc.spans["entities"] = _spans(doc, row.get("entities", []), "label")
        doc.ents = filter_spans(doc.spans["entities"])
        return doc


def _spans(doc: Doc, rows: Iterable[dict[str, Any]], key: str) -> list[Span]:
    spans = (
        doc.char_span(row["start"], row["end"], row[key], alignment_mode="expand") for row in rows
    )
    return [span for span in spans if span is not None]


Doc.set_extension("peshkar", default=None, force=True)
Language.factory(
    "peshkar",
    default_config={"options": {}},
    assigns=["doc.ents", "doc.spans", "doc._.peshkar"],
    func=Component,
)
