"""Training and scoring."""

import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any, Literal

from . import _native
from ._document import Document
from ._model import Model, Task, as_model, native
from ._paths import StrPath

Data = StrPath | Iterable[StrPath | Document | Mapping[str, Any]]
Progress = Callable[[str, float], object]


@dataclass(frozen=True, slots=True)
class Score:
    """Precision, recall and F1 from 0 to 1, over `support` true items."""

    precision: float
    recall: float
    f1: float
    support: int


@dataclass(frozen=True, slots=True)
class Scores:
    """What `evaluate` found. `confusion` counts by true label, then by predicted label."""

    micro: Score
    macro: Score
    weighted: Score
    labels: dict[str, Score]
    confusion: dict[str, dict[str, int]]
    calibration_error: float


def train(
    task: Task,
    data: Data,
    *,
    recipe: StrPath = "default",
    seed: int = 0,
    start: Model | StrPath | None = None,
    progress: Progress | None = None,
) -> Model:
    """Trains a model, as `peshkar train` does. Raises `ModelError` for unusable data.

    Args:
        task: What to label.
        data: Files and folders of labelled data, or labelled documents and rows themselves.
        recipe: A built-in recipe's name, or a TOML file.
        seed: The same seed, data and recipe give the same model.
        start: A model to adapt.
        progress: Called now and then with a stage's name and the share of it that is done.
    """
    with _files(data) as files:
        return Model(_native.train(_plan(task, files, recipe, seed, start, progress)))


def evaluate(
    task: Task,
    data: Data,
    *,
    model: Model | StrPath | None = None,
    fast: bool = False,
    scheme: Literal["build", "aila"] = "build",
    recipe: StrPath | None = None,
    folds: int = 5,
    seed: int = 0,
    progress: Progress | None = None,
) -> Scores:
    """Scores a model, by default the embedded one, or cross-validates `recipe` by document."""
    if (model is not None) + fast + (recipe is not None) > 1:
        raise ValueError("give only one of model, fast and recipe")
    with _files(data) as files:
        if recipe is None:
            chosen = native(as_model(model)) or _native.Model.embedded(task, scheme, fast)
            scores = json.loads(chosen.evaluate(task, files))
        else:
            plan = _plan(task, files, recipe, seed, None, progress)
            scores = json.loads(_native.cross_validate(plan, folds))
    averages = {name: Score(**scores[name]) for name in ("micro", "macro", "weighted")}
    labels = {label: Score(**score) for label, score in scores["labels"].items()}
    return Scores(**scores | averages | {"labels": labels})


def _plan(
    task: Task,
    files: list[str],
    recipe: StrPath,
    seed: int,
    start: Model | StrPath | None,
    progress: Progress | None,
) -> dict[str, Any]:
    return {
        "task": task,
        "data": files,
        "recipe": os.fspath(recipe),
        "seed": seed,
        "start": native(as_model(start)),
        "progress": progress,
    }


@contextmanager
def _files(data: Data) -> Iterator[list[str]]:
    """The data's files. Rows pass through one too, so that they meet the same checks."""
    files, lines = [], []
    for item in [data] if isinstance(data, str | os.PathLike) else data:
        if isinstance(item, str | os.PathLike):
            files.append(os.fspath(item))
        else:
            lines.append(item.to_json() if isinstance(item, Document) else json.dumps(dict(item)))
    with ExitStack() as stack:
        if lines:
            from tempfile import TemporaryDirectory  # Slow to import, and seldom needed.

            files.append(os.path.join(stack.enter_context(TemporaryDirectory()), "rows.jsonl"))
            with open(files[-1], "w", encoding="utf-8") as file:
                file.writelines(f"{line}\n" for line in lines)
        yield files
