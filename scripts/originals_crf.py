# mypy: disable-error-code="import-not-found,import-untyped"
"""The LouTAL paper's tagger on CRFsuite, for originals.py. It reads what conllu.py wrote."""

import json
import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import pycrfsuite

WINDOW = 4
Span = tuple[int, int, str]
Token = tuple[int, int, dict[str, str]]


def read_conllu(path: Path) -> dict[str, list[list[list[str]]]]:
    documents = {}
    for block in path.read_text(encoding="utf-8").split("# newdoc\n")[1:]:
        parts = [part.split("\n") for part in block.split("\n\n") if part.strip()]
        sentences = [[line.split("\t") for line in part] for part in parts]
        documents["".join(row[1] for rows in sentences for row in rows)] = sentences
    return documents


def shape(word: str) -> str:
    kinds = (
        "X" if c.isupper() else "x" if c.isalpha() else "d" if c.isdigit() else c for c in word
    )
    return re.sub(r"(.)\1{4,}", r"\1\1\1\1", "".join(kinds))


def tokens(text: str, sentences: list[list[list[str]]]) -> Iterator[Token]:
    end = 0
    for rows in sentences:
        for _, form, _, _, xpos, feats, head, deprel, _, notes in rows:
            start = text.index(form, end)
            end = start + len(form)
            if "=Yes" not in notes:
                head = "_" if head == "_" else form if head == "0" else rows[int(head) - 1][1]
                name = notes.partition("NER=")[2].partition("|")[0]
                own = {"form": form, "xpos": xpos, "shape": shape(form), "NER": name}
                yield start, end, own | {"deprel": deprel, "head": head, "feats": feats}


def features(sequence: list[Token]) -> Iterator[list[str]]:
    own = [token[2] for token in sequence]
    roots = [f"root={it['form']}" for it in own if it["form"] == it["head"]]
    for at in range(len(own)):
        near = range(max(0, at - WINDOW), min(len(own), at + WINDOW + 1))
        window = [f"{i - at} {key}={value}" for i in near for key, value in own[i].items()]
        yield [*window, f"first={own[0]['form']}", f"last={own[-1]['form']}", *roots[:1]]


def tags(sequence: list[Token], spans: set[Span]) -> Iterator[str]:
    previous = None
    for start, end, _ in sequence:
        label = next((label for low, high, label in spans if low <= start and end <= high), None)
        yield "O" if label is None else f"{'I' if label == previous else 'B'}-{label}"
        previous = label


def spans_of(sequence: list[Token], path: list[str]) -> set[Span]:
    spans: list[Span] = []
    for (start, end, _), tag, before in zip(sequence, path, ["O", *path], strict=False):
        if tag.startswith("I") and tag[2:] == before[2:]:
            spans[-1] = (spans[-1][0], end, tag[2:])
        elif tag != "O":
            spans.append((start, end, tag[2:]))
    return set(spans)


def crfsuite_f1(train: list[Path], dev: list[Path], conllu: Path, kind: str, epochs: int) -> float:
    """Strict macro F1."""
    documents = read_conllu(conllu)

    def examples(files: list[Path]) -> Iterator[tuple[list[Token], set[Span]]]:
        for row in (row for file in files for row in json.loads(file.read_text(encoding="utf-8"))):
            text, spans = row["data"]["text"], set()
            for value in (result["value"] for result in row["annotations"][0]["result"]):
                words = text[value["start"] : value["end"]]
                start = value["end"] - len(words.lstrip())
                spans.add((start, start + len(words.strip()), value["labels"][0]))
            yield list(tokens(text, documents["".join(text.split())])), spans

    trainer = pycrfsuite.Trainer("l2sgd" if kind == "l2-sgd" else "pa", verbose=False)
    settings = {"c2": 1.0, "period": 25} if kind == "l2-sgd" else {"type": 0, "epsilon": 1e-6}
    dense = {"feature.possible_states": True, "feature.possible_transitions": True}
    trainer.set_params(settings | dense | {"max_iterations": epochs})
    for sequence, spans in examples(train):
        if set(path := list(tags(sequence, spans))) - {"O"}:
            trainer.append(list(features(sequence)), path)
    right: Counter[str] = Counter()
    both: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        trainer.train(f"{folder}/model")
        tagger = pycrfsuite.Tagger()
        tagger.open(f"{folder}/model")
        for sequence, spans in examples(dev):
            found = spans_of(sequence, tagger.tag(list(features(sequence))))
            right.update(span[2] for span in found & spans)
            both.update(span[2] for span in [*found, *spans])
    return sum(2 * right[label] / count for label, count in both.items()) / len(both)
