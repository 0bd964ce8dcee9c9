"""Turns JSON into the dataclasses that describe it."""

from collections.abc import Callable, Hashable
from dataclasses import is_dataclass
from functools import cache
from types import UnionType
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

T = TypeVar("T")
Reader = Callable[[Any, str], Any]


def parse(kind: type[T], value: Any, text: str = "") -> T:
    """A JSON value as a `kind`. A part with offsets but no words takes them from `text`."""
    made: T = _reader(cast(Hashable, kind))(value, text)
    return made


def _as_it_is(value: Any, _text: str) -> Any:
    return value


@cache
def _reader(kind: Any) -> Reader:
    if get_origin(kind) is tuple:
        return lambda span, _text: (span["start"], span["end"])
    if get_origin(kind) in (list, UnionType):
        inner = _reader(get_args(kind)[0])
        if inner is _as_it_is:
            return _as_it_is
        if get_origin(kind) is list:
            return lambda items, text: [inner(item, text) for item in items or ()]
        return lambda value, text: None if value is None else inner(value, text)
    if not (isinstance(kind, type) and is_dataclass(kind)):
        return _as_it_is
    fields = {name: _reader(hint) for name, hint in get_type_hints(kind).items()}
    nested = {name: read for name, read in fields.items() if read is not _as_it_is}

    def read_fields(row: dict[str, Any], text: str) -> Any:
        made = {name: read(row.get(name), text) for name, read in nested.items()}
        if "start" in row and "text" not in row:
            made["text"] = text[row["start"] : row["end"]]
        return kind(**row | made)

    return read_fields
