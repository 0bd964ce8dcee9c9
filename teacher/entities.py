"""Fine-tunes the teacher on entities, and labels texts with an ensemble of such models."""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from files import read_label_studio
from network import DEVICE, WIDTH, Encoder, Tuner, batches_by_length, half_precision, padded
from texts import AFFIXES, GAPS, UNKNOWN, WORDS, Ints, Vocabulary, tokenise
from torch import Tensor, nn
from torch.nn import functional

NAMES = ["JUDGE", "LAWYER", "OTHER_PERSON", "PETITIONER", "RESPONDENT", "WITNESS", "GPE", "ORG"]
TYPES = [*NAMES, "CASE_NUMBER", "COURT", "DATE", "PRECEDENT", "PROVISION", "STATUTE"]
# Tag 0 is outside; then each type has four: begin, inside, last, unit.
TAGS = 1 + 4 * len(TYPES)
LONGEST = 1536
Span = tuple[int, int, int]


@dataclass
class Passage:
    rows: Ints
    spans: list[Span]


def new_head() -> nn.Module:
    return nn.Sequential(nn.Dropout(0.2), nn.Linear(WIDTH, TAGS))


def read(data: Path, part: str, vocabulary: Vocabulary) -> list[Passage]:
    passages = []
    for kind in ("judgment", "preamble"):
        for words, spans in read_label_studio(data / "entities" / f"{part}-{kind}.json"):
            text = tokenise(words, len(words) if kind == "preamble" else 0)
            found = [(*text.tokens_in(a, b), TYPES.index(label)) for a, b, label in spans]
            kept = [span for span in found if span[0] < span[1] <= LONGEST]
            if len(text.start):
                passages.append(Passage(vocabulary.rows(text)[:LONGEST], kept))
    return passages


def varied(passage: Passage, mentions: dict[tuple[int, bool], list[Ints]]) -> Ints:
    """Rows with a last column of tags, after swapping some names and perhaps losing the layout."""
    pieces, at, titled = [], 0, in_title(passage.rows)
    for start, end, kind in passage.spans:
        if start < at:
            continue
        name = passage.rows[start:end]
        if kind < len(NAMES) and random.random() < 0.15:
            name = random.choice(mentions[kind, titled]).copy()
            name[0, -1] = passage.rows[start, -1]
        places = [3] if len(name) == 1 else [0, *[1] * (len(name) - 2), 2]
        pieces.append(np.pad(passage.rows[at:start], ((0, 0), (0, 1))))
        pieces.append(np.column_stack([name, np.array(places) + 1 + 4 * kind]))
        at = end
    rows = np.concatenate([*pieces, np.pad(passage.rows[at:], ((0, 0), (0, 1)))]).astype(np.int32)
    if random.random() < 0.12:
        rows[:, 7] = np.minimum(rows[:, 7], WORDS + AFFIXES + GAPS * titled + 1)
    rows[np.random.random(len(rows)) < 0.04, 0] = UNKNOWN
    return rows


def in_title(rows: Ints) -> bool:
    return bool(rows[0, -1] >= WORDS + AFFIXES + GAPS)


def tune(encoder: Encoder, passages: list[Passage], rate: float, epochs: int) -> nn.Module:
    mentions: dict[tuple[int, bool], list[Ints]] = {}
    for passage in passages:
        for start, end, kind in passage.spans:
            mentions.setdefault((kind, in_title(passage.rows)), []).append(passage.rows[start:end])
    head = new_head().to(DEVICE)
    tuner = Tuner(encoder, head, rate)
    for epoch in range(epochs):
        examples = [varied(passage, mentions) for passage in passages]
        batches = batches_by_length((len(e) * random.uniform(1, 1.3) for e in examples), 6000)
        random.shuffle(batches)
        for step, batch in enumerate(batches):
            rows, real = padded([examples[index] for index in batch])
            with half_precision():
                scores = head(encoder(rows[..., :-1], real)).flatten(0, 1)
            tags = rows[..., -1].masked_fill(~real, -100).flatten()
            loss = functional.cross_entropy(scores.float(), tags, label_smoothing=0.01)
            tuner.step(loss, (epoch + step / len(batches)) / epochs)
    return head


def best_tags(scores: Tensor, real: Tensor) -> Tensor:
    """Viterbi over well-formed tag sequences; padding counts as outside."""
    tag = torch.arange(TAGS, device=DEVICE)
    kind, place = (tag - 1) // 4, (tag - 1) % 4
    opens, closes = (place == 0) | (place == 3), place >= 2
    legal = closes[:, None] & opens | ~closes[:, None] & ~opens & (kind[:, None] == kind)
    moves = torch.where(legal, 0.0, -1e6)
    scores = scores.masked_fill(~real[..., None] & (tag > 0), -1e6)
    best, trail = scores[:, 0] + moves[0], []
    for position in range(1, scores.shape[1]):
        best, previous = (best[:, :, None] + moves).max(1)
        best = best + scores[:, position]
        trail.append(previous)
    path = [(best + moves[:, 0]).argmax(1, keepdim=True)]
    for previous in reversed(trail):
        path.append(previous.gather(1, path[-1]))
    return torch.cat(path[::-1], 1)


@torch.no_grad()
def predict(models: list[tuple[Encoder, nn.Module]], passages: list[Ints]) -> list[list[Span]]:
    found: list[list[Span]] = [[] for _ in passages]
    for batch in batches_by_length(map(len, passages), 131_072):
        rows, real = padded([passages[index] for index in batch])
        with half_precision():
            votes = [head(encoder(rows, real)).float().softmax(-1) for encoder, head in models]
        tags = best_tags(torch.stack(votes).mean(0).clamp_min(1e-9).log(), real).cpu().numpy()
        place = np.where(tags > 0, (tags - 1) % 4, 1)
        lines, starts = np.nonzero((place == 0) | (place == 3))
        for line, start, last in zip(lines, starts, np.nonzero(place >= 2)[1], strict=True):
            found[batch[line]].append((int(start), int(last) + 1, int(tags[line, start] - 1) // 4))
    return found


def score(models: list[tuple[Encoder, nn.Module]], passages: list[Passage]) -> str:
    found = predict(models, [passage.rows for passage in passages])
    right = sum(len({*spans} & {*p.spans}) for spans, p in zip(found, passages, strict=True))
    total = sum(map(len, found)) + sum(len(passage.spans) for passage in passages)
    return f"micro F1 {2 * right / total:.4f}"


def label(
    models: list[tuple[Encoder, nn.Module]], vocabulary: Vocabulary, documents: list[dict[str, Any]]
) -> Iterator[dict[str, Any]]:
    """Labels the cause title whole and each later sentence alone, as the training data was."""
    passages, places = [], []
    for number, document in enumerate(documents):
        title_end = document["title_end"]
        text = tokenise(document["text"], title_end)
        rows = vocabulary.rows(text)
        spans = [(s["start"], s["end"]) for s in document["sentences"] if s["start"] >= title_end]
        for first, end in (text.tokens_in(*span) for span in [(0, title_end), *spans]):
            for start in range(first, end, LONGEST):
                passages.append(rows[start : min(end, start + LONGEST)].copy())
                passages[-1][0, -1] = WORDS + AFFIXES + GAPS * in_title(passages[-1]) + 1
                places.append((number, text, start))
    entities: list[list[dict[str, Any]]] = [[] for _ in documents]
    for (number, text, at), found in zip(places, predict(models, passages), strict=True):
        for first, end, kind in found:
            span = {"start": int(text.start[at + first]), "end": int(text.end[at + end - 1])}
            entities[number].append({**span, "label": TYPES[kind]})
    for document, labelled in zip(documents, entities, strict=True):
        yield {"id": document["id"], "text": document["text"], "entities": labelled}
