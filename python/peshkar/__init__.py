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
from ._library import Library
from ._library_answers import (
    AddTally,
    AmbiguousCaseError,
    Card,
    CaseNotFoundError,
    Cited,
    CitedBy,
    Citing,
    Count,
    Counts,
    Finding,
    FindingSource,
    Hit,
    LibraryError,
    LibraryInfo,
    Passage,
    Quoted,
    Report,
    Results,
)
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
    "AddTally",
    "AmbiguousCaseError",
    "Analyzer",
    "Card",
    "Case",
    "CaseNotFoundError",
    "Cited",
    "CitedBy",
    "Citing",
    "Contribution",
    "Counsel",
    "Count",
    "Counterpart",
    "Counts",
    "Document",
    "Doubt",
    "Entity",
    "Evidence",
    "Explanation",
    "Explanations",
    "Finding",
    "FindingSource",
    "Footnote",
    "Hit",
    "InputError",
    "LabelProfile",
    "Library",
    "LibraryError",
    "LibraryInfo",
    "Masked",
    "MaskedItem",
    "Model",
    "ModelError",
    "Opinion",
    "Passage",
    "Person",
    "PeshkarError",
    "Precedent",
    "Provision",
    "Quotation",
    "Quoted",
    "Reason",
    "Report",
    "Results",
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
