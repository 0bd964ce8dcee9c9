"""Writes `python/peshkar/_parts.py` from the document's JSON Schema.

After a change to the document's shape:

    PESHKAR_UPDATE=1 cargo test --release -p peshkar-document
    python scripts/python_parts.py

With `--check` it writes nothing, and fails if the file is out of date.
"""

import json
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[1]
PLAIN = {"string": "str", "integer": "int", "number": "float", "boolean": "bool", "null": "None"}
HEAD = '''"""The parts of a document. Offsets count code points, so `text[start:end]` is the span."""

# Written by scripts/python_parts.py: do not edit.

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeVar

T = TypeVar("T")'''
PARTS = '''

class Parts(ABC):
    """A document's parts. Each is built when it is first used."""

    @abstractmethod
    def _part(self, kind: type[T], key: str) -> T: ...'''


def hint(schema: dict[str, Any]) -> str:
    if "$ref" in schema:
        return str(schema["$ref"].rpartition("/")[2])
    if "oneOf" in schema:
        return " | ".join(map(hint, schema["oneOf"]))
    kinds = schema["type"] if isinstance(schema["type"], list) else [schema["type"]]
    return " | ".join(PLAIN.get(kind) or f"list[{hint(schema['items'])}]" for kind in kinds)


def docstring(schema: dict[str, Any], indent: str) -> str:
    words = textwrap.fill(schema["description"], 90 - len(indent), subsequent_indent=indent)
    return f'{indent}"""{words}"""'


def definition(name: str, schema: dict[str, Any]) -> Iterator[str]:
    yield from ("", "", "@dataclass(frozen=True, slots=True)", f"class {name}:")
    yield from (docstring(schema, "    "), "")
    fields = {key: hint(schema["properties"][key]) for key in schema["required"]}
    if "start" in fields:
        fields = {"start": "int", "end": "int", "text": "str"} | fields
    yield from (f"    {key}: {kind}" for key, kind in fields.items())
    for key in sorted(schema["properties"].keys() - fields.keys()):
        yield f"    {key}: {hint(schema['properties'][key])} = None"


def module(document: dict[str, Any]) -> Iterator[str]:
    yield HEAD
    named = document["$defs"]
    structs = {name: schema for name, schema in named.items() if "enum" not in schema}
    for name in sorted(named.keys() - structs.keys()):
        yield f"{name} = Literal{json.dumps(named[name]['enum'])}"
    for name, schema in structs.items():
        yield from definition(name, schema)
    yield PARTS
    for key in document["required"]:
        if key not in ("version", "id", "text"):
            schema = document["properties"][key]
            yield from ("", "    @cached_property", f"    def {key}(self) -> {hint(schema)}:")
            yield docstring(schema, " " * 8)
            yield f'        return self._part({hint(schema)}, "{key}")'


if __name__ == "__main__":
    published = json.loads((ROOT / "docs/document.schema.json").read_text(encoding="utf-8"))
    source, path = "\n".join(module(published)) + "\n", ROOT / "python/peshkar/_parts.py"
    if "--check" not in sys.argv:
        path.write_text(source, encoding="utf-8")
    elif path.read_text(encoding="utf-8") != source:
        sys.exit(f"{path} is out of date: run scripts/python_parts.py")
