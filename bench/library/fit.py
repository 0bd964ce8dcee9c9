"""Fits the weights of `search --like`, on the queries that are not blind."""

import json
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize  # type: ignore[import-untyped, unused-ignore]

from .bench import ROOT, Bench, Json, is_blind, rows
from .like import Task, tasks

Array = NDArray[Any]

TABLE = ROOT / "crates/library/data/like.tsv"
SHRINKAGE = 0.003

# Every other sign can only speak for a case, so that no quirk of this corpus is learnt.
EITHER_WAY = ("length", "later")
# A description of facts mentions no case, and says nothing of when it will be decided.
NOT_FOR_FACTS = ("near_words", "near_phrases", "later", "age")


def shortlists(bench: Bench, signs: Path, task: Task) -> list[Json]:
    """Each with `right`: which of its judgments the query cites."""

    def make() -> list[Json]:
        queries = (row for row in rows(task.queries) if not is_blind(row["id"]))
        lines = "".join(json.dumps(row) + "\n" for row in queries if row["id"] in task.cited)
        printed = subprocess.check_output([signs, task.library], input=lines.encode())
        return [json.loads(line) for line in printed.splitlines()]

    lists = rows(bench.kept(f"signs of {task.name}", make))
    marked = (r | {"right": [id in task.cited[r["id"]] for id in r["ids"]]} for r in lists)
    return [row for row in marked if any(row["right"])]


def fitted(lists: list[Json], unused: tuple[str, ...]) -> dict[str, float]:
    """The weights under which a softmax over each shortlist best picks its cited cases."""
    names = lists[0]["names"]
    signs = np.concatenate([row["signs"] - np.mean(row["signs"], axis=0) for row in lists])
    right = np.concatenate([row["right"] / np.sqrt(sum(row["right"])) for row in lists])
    query = np.repeat(np.arange(len(lists)), [len(row["ids"]) for row in lists])
    spread, right = signs.std(axis=0) + 1e-6, right / right.sum()
    signs, wanted = signs / spread, np.bincount(query, right)[query]

    def loss(weights: Array) -> tuple[float, Array]:
        odds = np.exp(signs @ weights)
        chance = odds / np.bincount(query, odds)[query]
        slope = signs.T @ (chance * wanted - right) + 2 * SHRINKAGE * weights
        return SHRINKAGE * weights @ weights - right @ np.log(chance), slope

    bounds = [(0, 0) if n in unused else (None if n in EITHER_WAY else 0, None) for n in names]
    best = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", bounds=bounds)
    return dict(zip(names, best.x / spread, strict=True))


def fit(bench: Bench, signs: Path) -> None:
    masked, half_masked, facts = (shortlists(bench, signs, task) for task in tasks(bench))
    for_facts, for_judgment = fitted(facts, NOT_FOR_FACTS), fitted(masked + half_masked, ())
    comment = TABLE.read_text().splitlines()[0]
    lines = [f"{name}\t{for_facts[name]:.2f}\t{for_judgment[name]:.2f}" for name in for_facts]
    TABLE.write_text("\n".join([comment, *lines, ""]))
