"""Fine-tunes the teacher on BUILD roles, and labels judgments with an ensemble of such models."""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import torch
from files import read_label_studio
from network import DEVICE, WIDTH, Encoder, Tuner, half_precision, padded
from texts import AFFIXES, UNKNOWN, WORDS, Ints, Vocabulary, tokenise
from torch import Tensor, nn
from torch.nn import functional

ROLES = [
    *("PREAMBLE", "FAC", "RLC", "ISSUE", "ARG_PETITIONER", "ARG_RESPONDENT", "ANALYSIS"),
    *("STA", "PRE_RELIED", "PRE_NOT_RELIED", "RATIO", "RPC", "NONE"),
]
WINDOW, LONGEST = 512, 20_000
Sentence = tuple[int, int, int]


@dataclass
class Judgment:
    rows: Ints
    sentences: list[Sentence]


class Head(nn.Module):
    """A BiLSTM over the sentences' mean token states and their places in the judgment."""

    def __init__(self) -> None:
        super().__init__()
        self.dropout = nn.Dropout(0.3)
        self.norm = nn.LayerNorm(WIDTH)
        self.place = nn.Linear(6, WIDTH)
        self.lstm = nn.LSTM(WIDTH, WIDTH // 2, bidirectional=True)
        self.alone = nn.Linear(WIDTH, len(ROLES))
        self.together = nn.Linear(2 * WIDTH, len(ROLES))

    def forward(self, sentences: Tensor) -> tuple[Tensor, Tensor]:
        count = len(sentences)
        at = torch.arange(count, device=DEVICE).float()
        near = [(-distance / reach).exp() for distance in (at, count - at) for reach in (4, 20)]
        place = torch.stack([at / count, (at / count) ** 3, *near], 1)
        x = self.dropout(self.norm(sentences))
        context = self.dropout(self.lstm(x + self.place(place))[0])
        return self.together(torch.cat([x, context], 1)), self.alone(x)


def new_head() -> nn.Module:
    return Head()


def read(data: Path, part: str, vocabulary: Vocabulary) -> list[Judgment]:
    judgments = []
    for words, spans in read_label_studio(data / "roles" / "build" / f"{part}.json"):
        text = tokenise(words, 0)
        found = [(*text.tokens_in(start, end), ROLES.index(role)) for start, end, role in spans]
        if sentences := [sentence for sentence in found if sentence[0] < sentence[1]]:
            judgments.append(Judgment(vocabulary.rows(text), sentences))
    return judgments


def sentence_scores(
    model: tuple[Encoder, nn.Module], rows: Ints, sentences: list[Sentence], shift: int
) -> tuple[Tensor, Tensor]:
    """Tokens are encoded in windows that cross sentences; `shift` moves the windows' edges."""
    encoder, head = model
    batch, real = padded(np.split(rows, range(WINDOW - shift, len(rows), WINDOW)))
    with half_precision():
        states = encoder(batch, real)
    sums = functional.pad(states[real].float().T.cumsum(1), (1, 0)).T
    start, end, _ = torch.tensor(sentences, device=DEVICE).T
    together, alone = head((sums[end] - sums[start]) / (end - start)[:, None])
    return together, alone


def varied(judgment: Judgment) -> Judgment:
    """Perhaps splits the preamble by line, as peshkar does, and perhaps loses the layout."""
    rows, sentences = judgment.rows.copy(), judgment.sentences
    if random.random() < 0.5:
        sentences = []
        for start, end, role in judgment.sentences:
            lines = np.nonzero(rows[start + 1 : end, -1] >= WORDS + AFFIXES + 3)[0] + start + 1
            cuts = [int(line) for line in lines if role == 0 and line < 400]
            sentences += [(a, b, role) for a, b in pairwise([start, *cuts, end])]
    if random.random() < 0.25:
        rows[:, -1] = np.minimum(rows[:, -1], WORDS + AFFIXES + 1)
    elif random.random() < 0.3:
        rows[:, -1] += (rows[:, -1] == WORDS + AFFIXES + 1) * (np.arange(len(rows)) % 13 == 0) * 2
    rows[np.random.random(len(rows)) < 0.05, 0] = UNKNOWN
    return Judgment(rows, sentences)


def tune(encoder: Encoder, judgments: list[Judgment], rate: float, epochs: int) -> nn.Module:
    head = new_head().to(DEVICE)
    tuner = Tuner(encoder, head, rate)
    for epoch in range(epochs):
        for step, judgment in enumerate(map(varied, random.sample(judgments, len(judgments)))):
            shift = random.randrange(WINDOW - 32)
            scores = sentence_scores((encoder, head), judgment.rows, judgment.sentences, shift)
            roles = torch.tensor([role for _, _, role in judgment.sentences], device=DEVICE)
            together, alone = (functional.cross_entropy(part, roles) for part in scores)
            tuner.step(together + 0.3 * alone, (epoch + step / len(judgments)) / epochs)
    return head


@torch.no_grad()
def predict(models: list[tuple[Encoder, nn.Module]], judgment: Judgment) -> Tensor:
    votes = [
        sentence_scores(model, judgment.rows, judgment.sentences, at * WINDOW // len(models))[0]
        for at, model in enumerate(models)
    ]
    return torch.stack(votes).softmax(-1).mean(0).cpu()


def score(models: list[tuple[Encoder, nn.Module]], judgments: list[Judgment]) -> str:
    chances = torch.cat([predict(models, judgment) for judgment in judgments])
    gold = torch.tensor([role for judgment in judgments for _, _, role in judgment.sentences])
    found = chances.argmax(1)
    right = gold[gold == found].bincount(minlength=len(ROLES))
    macro = (2 * right / torch.cat([gold, found]).bincount(minlength=len(ROLES))).nanmean()
    loss = functional.nll_loss(chances.log(), gold)
    return f"micro F1 {right.sum() / len(gold):.4f}, macro F1 {macro:.4f}, loss {loss:.3f}"


def label(
    models: list[tuple[Encoder, nn.Module]], vocabulary: Vocabulary, documents: list[dict[str, Any]]
) -> Iterator[dict[str, Any]]:
    for document in documents:
        text = tokenise(document["text"], 0)
        spans = [{"start": s["start"], "end": s["end"]} for s in document["sentences"]]
        sentences = [(*text.tokens_in(span["start"], span["end"]), 0) for span in spans]
        if len(text.start) > LONGEST or not spans or any(a == b for a, b, _ in sentences):
            continue
        chances = predict(models, Judgment(vocabulary.rows(text), sentences)).tolist()
        labelled = []
        for span, row in zip(spans, chances, strict=True):
            likely = {role: round(p, 2) for role, p in zip(ROLES, row, strict=True) if p >= 0.005}
            labelled.append({**span, "role": ROLES[row.index(max(row))], "probabilities": likely})
        yield {"id": document["id"], "text": document["text"], "sentences": labelled}
