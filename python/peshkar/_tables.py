"""Results as tables, through Arrow."""

import importlib
import warnings
from collections.abc import Iterable
from types import ModuleType
from typing import TYPE_CHECKING, Literal, get_args

from ._document import Document, Rows, encode
from ._errors import InputError

if TYPE_CHECKING:
    import pandas
    import polars
    import pyarrow

TableRows = Literal[
    "documents",
    "judgments",
    "chunks",
    "dates",
    "sentences",
    "entities",
    "statutes",
    "provisions",
    "precedents",
    "quotations",
    "opinions",
    "people",
]
_COMMANDS_ROWS: dict[str, Rows] = {"judgments": "judgments", "chunks": "chunks", "dates": "dates"}
Results = Document | Iterable[Document | InputError]


def to_arrow(
    results: Results, rows: TableRows = "documents", *, chunk_size: int | None = None
) -> "pyarrow.Table":
    """A table with a row for each document, or for each item of one of its lists.

    Documents, judgments, chunks and dates are as the command writes them in Parquet, failures
    included. The others start with the document's `id` and the item's `index` in its list.
    """
    if rows not in get_args(TableRows):
        raise ValueError(f"rows must be one of {', '.join(get_args(TableRows))}, not {rows!r}")
    arrow = _extra("pyarrow", "arrow")
    results = [results] if isinstance(results, Document) else list(results)
    own = _COMMANDS_ROWS.get(rows)
    encoded = arrow.BufferReader(encode(results, "parquet", own, chunk_size))
    file = _extra("pyarrow.parquet", "arrow").ParquetFile(encoded)
    if own or rows == "documents":
        return file.read()

    failures = [result for result in results if isinstance(result, InputError)]
    if failures:
        warnings.warn(f"{len(failures)} failed input(s) gave no rows: {failures[0]}", stacklevel=2)
    compute = _extra("pyarrow.compute", "arrow")
    documents = file.read(["id", rows])
    lists = documents[rows]
    lengths = compute.list_value_length(lists).fill_null(0).to_pylist()
    items = compute.list_flatten(lists)
    columns = {
        "id": documents["id"].take(compute.list_parent_indices(lists)),
        "index": arrow.array((index for n in lengths for index in range(n)), arrow.int32()),
    }
    columns |= zip((field.name for field in items.type), items.flatten(), strict=True)
    if rows == "sentences":
        analysed = (result for result in results if isinstance(result, Document))
        texts = (sentence.text for document in analysed for sentence in document.sentences)
        columns["text"] = arrow.array(texts, arrow.string())
    return arrow.table(columns)


def to_pandas(
    results: Results, rows: TableRows = "documents", *, chunk_size: int | None = None
) -> "pandas.DataFrame":
    """`to_arrow` as a pandas table."""
    _extra("pandas", "pandas")
    return to_arrow(results, rows, chunk_size=chunk_size).to_pandas()


def to_polars(
    results: Results, rows: TableRows = "documents", *, chunk_size: int | None = None
) -> "polars.DataFrame":
    """`to_arrow` as a Polars table."""
    return _extra("polars", "polars").from_arrow(to_arrow(results, rows, chunk_size=chunk_size))


def _extra(module: str, extra: str) -> ModuleType:
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise ImportError(f"this needs {module}: pip install 'peshkar[{extra}]'") from error
