"""A trained model."""

import json
from typing import Any, Literal
from zlib import crc32

from . import _native
from ._paths import StrPath

Task = Literal["entities", "roles"]


class Model:
    """A model from `train` or from its file. `Analyzer` and `evaluate` take one."""

    __module__ = "peshkar"

    def __init__(self, model: _native.Model) -> None:
        self._model = model
        info = json.loads(model.info())
        self.task: Task | None = info["task"]
        self.labels: list[str] = info["labels"]
        self.recipe: str = info["recipe"]
        self.fingerprint: str = info["fingerprint"]

    @classmethod
    def load(cls, path: StrPath) -> "Model":
        """Reads a model file. Raises `OSError` or `ModelError`."""
        return cls(_native.Model.load(path))

    @classmethod
    def from_bytes(cls, file: bytes) -> "Model":
        """Reads the bytes of a model file."""
        return cls(_native.Model(file))

    def save(self, path: StrPath) -> None:
        """Writes the model file, which the command reads too."""
        self._model.save(path)

    def to_bytes(self) -> bytes:
        """The bytes of the model file."""
        return self._model.to_bytes()

    def __reduce__(self) -> tuple[Any, ...]:
        return Model.from_bytes, (self.to_bytes(),)

    def __repr__(self) -> str:
        return f"<peshkar.Model of {self.task}, checksum {crc32(self.to_bytes()):08x}>"


def as_model(model: Model | StrPath | None) -> Model | None:
    """A model, given itself or its file."""
    return model if model is None or isinstance(model, Model) else Model.load(model)


def native(model: Model | None) -> _native.Model | None:
    """The model's compiled half."""
    return None if model is None else model._model
