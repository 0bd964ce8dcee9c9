"""Rhetorical roles, legal entities, authorities and a brief for Indian court judgments.

>>> document = analyze("He was convicted under Section 302 of the Indian Penal Code.")
>>> document.entities[0].text, document.entities[0].label
('Section 302', 'PROVISION')
"""

from ._analyzer import (
    Analyzer,
    Tally,
    analyze,
    analyze_file,
    analyze_files,
    analyze_many,
    explain,
    explain_label,
)
from ._document import Document, render
from ._errors import InputError, ModelError, PeshkarError
from ._explanation import Contribution, Explanation, Explanations, LabelProfile, Reason
from ._mask import Doubt, Masked, MaskedItem
from ._model import Model
from ._native import VERSION
from ._parts import (
    Case,
    Counsel,
    Counterpart,
    Entity,
    Evidence,
    Footnote,
    Opinion,
    Person,
    Precedent,
    Provision,
    Quotation,
    Sentence,
    Statute,
)
from ._tables import to_arrow, to_pandas, to_polars
from ._training import Score, Scores, evaluate, train

__version__ = VERSION

__all__ = [
    "Analyzer",
    "Case",
    "Contribution",
    "Counsel",
    "Counterpart",
    "Document",
    "Doubt",
    "Entity",
    "Evidence",
    "Explanation",
    "Explanations",
    "Footnote",
    "InputError",
    "LabelProfile",
    "Masked",
    "MaskedItem",
    "Model",
    "ModelError",
    "Opinion",
    "Person",
    "PeshkarError",
    "Precedent",
    "Provision",
    "Quotation",
    "Reason",
    "Score",
    "Scores",
    "Sentence",
    "Statute",
    "Tally",
    "analyze",
    "analyze_file",
    "analyze_files",
    "analyze_many",
    "evaluate",
    "explain",
    "explain_label",
    "render",
    "to_arrow",
    "to_pandas",
    "to_polars",
    "train",
]
