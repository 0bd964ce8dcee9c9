"""Runs one peer on one core, and prints the seconds that its work took: peers.py WORK FILE."""

from __future__ import annotations

import json
import os
import re
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

TOKEN = re.compile(r"[^\W\d_]+|\d+|\S")
# As many passes as peshkar's `fast` recipe makes in each of its two runs.
EPOCHS = 12
Work = Callable[[], object]


def texts_of(path: Path) -> list[str]:
    return [json.loads(line)["text"] for line in path.read_bytes().splitlines()]


def spacy_ner(path: Path) -> Work:
    import spacy

    ner, texts = spacy.load("en_core_web_sm", enable=["ner"]), texts_of(path)
    ner(texts[0])
    return lambda: [len(ner(text).ents) for text in texts]


def transformer(path: Path) -> Work:
    """RoBERTa-base's layers, with random weights, which cost the same as trained ones."""
    import torch

    layer = torch.nn.TransformerEncoderLayer(768, 12, 3072, activation="gelu", batch_first=True)
    encoder = torch.nn.TransformerEncoder(layer, 12).eval().requires_grad_(False)
    # Its pieces are more than our tokens, so this flatters it.
    windows = torch.randn(sum(len(TOKEN.findall(text)) for text in texts_of(path)), 768).split(512)
    return lambda: [encoder(window[None]).shape for window in windows]


def crf_features(words: list[str]) -> list[list[str]]:
    own = [(word.lower(), word[:3], word[-3:], word.istitle(), word.isdigit()) for word in words]
    return [
        [
            f"{near - at},{kind}={fact}"
            for near in range(max(0, at - 1), min(len(words), at + 2))
            for kind, fact in enumerate(own[near])
        ]
        for at in range(len(words))
    ]


def crfsuite_training(path: Path, model: Path) -> None:
    import pycrfsuite

    trainer = pycrfsuite.Trainer("ap", {"max_iterations": EPOCHS}, verbose=False)
    for task in json.loads(path.read_bytes()):
        tokens = list(TOKEN.finditer(task["data"]["text"]))
        tags = ["O"] * len(tokens)
        for span in (result["value"] for result in task["annotations"][0]["result"]):
            inside = [at for at, t in enumerate(tokens) if span["start"] <= t.start() < span["end"]]
            for at in inside:
                tags[at] = f"{'B' if at == inside[0] else 'I'}-{span['labels'][0]}"
        trainer.append(crf_features([token[0] for token in tokens]), tags)
    trainer.train(str(model))


def crfsuite(path: Path, model: Path) -> Work:
    import pycrfsuite

    (tagger := pycrfsuite.Tagger()).open(str(model))
    texts = texts_of(path)
    return lambda: [len(tagger.tag(crf_features(TOKEN.findall(text)))) for text in texts]


def sklearn_training(folder: Path) -> Callable[[], Any]:
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    def fit() -> Any:
        files = (path.read_text(encoding="utf-8") for path in sorted(folder.glob("*.txt")))
        pairs = [
            line.rsplit("\t", 1) for text in files for line in text.split("\n") if "\t" in line
        ]
        model = make_pipeline(TfidfVectorizer(ngram_range=(1, 2)), LinearSVC())
        return model.fit(*zip(*pairs, strict=True))

    return fit


def sklearn(path: Path, labelled: Path) -> Work:
    model, texts = sklearn_training(labelled)(), texts_of(path)
    return lambda: [len(model.predict(text.split(". "))) for text in texts]


def main() -> None:
    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ[variable] = "1"
    peers: dict[str, Callable[..., Work]] = {
        "spacy": spacy_ner,
        "transformer": transformer,
        "crfsuite-training": lambda *paths: lambda: crfsuite_training(*paths),
        "crfsuite": crfsuite,
        "sklearn-training": sklearn_training,
        "sklearn": sklearn,
    }
    work = peers[sys.argv[1]](*map(Path, sys.argv[2:]))
    began = time.process_time()
    work()
    print(time.process_time() - began)


if __name__ == "__main__":
    main()
