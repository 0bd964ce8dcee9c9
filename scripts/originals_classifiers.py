# mypy: disable-error-code="import-not-found,import-untyped"
"""The papers' classifiers in scikit-learn, XGBoost and PyTorch, for originals.py."""

from typing import Any

import torch
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier
from torch import nn
from xgboost import XGBClassifier

BATCH = 64


def dense(rows: Any) -> Any:
    return rows.astype("float32").toarray() if hasattr(rows, "toarray") else rows


class Network:
    """The mixup paper's perceptron, or without hidden units its logistic regression."""

    def __init__(self, hidden: int, patience: int, seed: int) -> None:
        self.hidden, self.patience = hidden, patience
        torch.manual_seed(seed)

    def fit(self, rows: Any, classes: Any) -> "Network":
        rows, classes = torch.tensor(dense(rows)), torch.tensor(classes)
        output = nn.Linear(self.hidden or rows.shape[1], int(classes.max()) + 1)
        nn.init.xavier_uniform_(output.weight)
        order, held = torch.randperm(len(rows)), torch.arange(0)
        if self.hidden:
            first = nn.Linear(rows.shape[1], self.hidden)
            nn.init.kaiming_uniform_(first.weight)
            self.model: Any = nn.Sequential(first, nn.ReLU(), output)
            optimiser = torch.optim.Adam(self.model.parameters(), 1e-3, weight_decay=0.0015)
            held, order = order[: len(rows) // 10], order[len(rows) // 10 :]
        else:
            self.model = output
            optimiser = torch.optim.SGD(output.parameters(), 0.5, momentum=0.9, weight_decay=1e-4)

        def loss_on(batch: Any) -> Any:
            return nn.functional.cross_entropy(self.model(rows[batch]), classes[batch])

        best, waited = float("inf"), 0
        for _ in range(200 if self.hidden else 1000):
            for batch in (order if self.hidden else torch.randperm(len(rows))).split(BATCH):
                optimiser.zero_grad()
                loss = loss_on(batch)
                loss.backward()
                optimiser.step()
            optimiser.param_groups[0]["lr"] *= 1.0 if self.hidden else 0.95
            watched = (loss_on(held) if self.hidden else loss).item()
            best, waited = (watched, 0) if watched < best - 0.001 else (best, waited + 1)
            if waited >= self.patience:
                break
        return self

    def predict(self, rows: Any) -> Any:
        return self.model(torch.tensor(dense(rows))).argmax(1).numpy()


def classifier(recipe: str, seed: int) -> Any:
    kind = recipe.rsplit("-", 1)[1]
    if kind == "mlp":
        return Network(100, 7, seed)
    if kind == "logistic":
        return Network(0, 10 if "tfidf" in recipe else 5, seed)
    return {
        "bow": LogisticRegression(),
        "sbert": KNeighborsClassifier(15),
        "svm": LinearSVC(dual=True, random_state=seed),
        "knn": KNeighborsClassifier(5),
        "tree": DecisionTreeClassifier(max_depth=5, random_state=seed),
        "forest": RandomForestClassifier(10, max_depth=5, random_state=seed),
        "adaboost": AdaBoostClassifier(algorithm="SAMME.R", random_state=seed),
        "bayes": make_pipeline(FunctionTransformer(dense), GaussianNB()),
        "boosting": XGBClassifier(max_depth=3, learning_rate=0.1, base_score=0.5, n_jobs=1),
    }[kind]
