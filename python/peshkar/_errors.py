"""The package's exceptions."""

from typing import Any


class PeshkarError(Exception):
    """The base of the package's own exceptions."""

    __module__ = "peshkar"


class InputError(PeshkarError, ValueError):
    """An input that could not be analysed.

    A call for one judgment raises it. A batch yields it in that input's place, and goes on.
    `kind` is a short, stable name for the cause, such as `"encrypted"`.
    """

    __module__ = "peshkar"

    def __init__(self, id: str, kind: str, message: str) -> None:
        super().__init__(id, kind, message)
        self.id = id
        self.kind = kind
        self.message = message

    def __str__(self) -> str:
        return f"{self.id}: {self.message}"

    def to_dict(self) -> dict[str, Any]:
        """The error object, as the command writes it."""
        return {"id": self.id, "error": {"kind": self.kind, "message": self.message}}


class ModelError(PeshkarError, ValueError):
    """A model, a recipe or some training data that cannot be used."""

    __module__ = "peshkar"
