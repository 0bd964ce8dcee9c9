# mypy: disable-error-code="import-not-found,import-untyped"
"""Score and time the papers' recipes beside their Python originals, on one thread each.

usage: python scripts/originals.py --data DIR [--conllu FILE] RECIPE...

RECIPE is loutal-crf, loutal-bow, loutal-sbert, mixup-{tfidf,labse}-CLASSIFIER, or the name of a
sentence encoder. Both sides get the same splits; dense vectors come from peshkar's cache, and are
themselves checked by naming the encoder. Times are CPU seconds for reading, training and
predicting, without Python's imports.

It needs numpy, scikit-learn 1.5 (the last with SAMME.R), xgboost, torch, python-crfsuite,
sentence-transformers and xxhash.
"""

import argparse
import json
import os
import re
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", RAYON_NUM_THREADS="1")

import numpy as np
import xxhash
from originals_classifiers import classifier
from originals_crf import crfsuite_f1
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score

STOP_WORDS = Path(__file__).parent.parent / "crates/classify/data/stop-words.txt"
Split = tuple[list[Path], list[Path]]


def sentences(files: list[Path]) -> tuple[list[str], list[str]]:
    pairs = []
    for file in files:
        contents = file.read_text(encoding="utf-8")
        if file.suffix == ".json":
            for row in json.loads(contents):
                spans = [result["value"] for result in row["annotations"][0]["result"]]
                pairs += [[row["data"]["text"][s["start"] : s["end"]], *s["labels"]] for s in spans]
        else:
            pairs += [line.rsplit("\t", 1) for line in contents.split("\n") if line.strip()]
    return [" ".join(text.split()) for text, _ in pairs], [role.strip() for _, role in pairs]


def cached_vectors(texts: list[str], width: int, cache: Path) -> Any:
    record = np.dtype([("key", "V16"), ("vector", "<f4", width)])
    vectors: dict[bytes, Any] = {}
    for file in cache.glob("*/*.vectors-v1"):
        if file.stat().st_size % record.itemsize == 0:
            records = np.fromfile(file, record)
            vectors.update(zip(records["key"].tolist(), records["vector"], strict=True))
    return np.array([vectors[xxhash.xxh3_128_digest(text.encode())[::-1]] for text in texts])


def without_capitals(text: str) -> str:
    return re.sub(r"[^a-z #+_]", "", re.sub(r"[/(){}\[\]|@,;]", " ", text))


def features(recipe: str, train: list[str], test: list[str], cache: Path) -> tuple[Any, Any]:
    if recipe == "loutal-bow":
        stop_words = STOP_WORDS.read_text().split()
        terms = TfidfVectorizer(stop_words=stop_words, ngram_range=(1, 2), max_features=5000)
    elif "tfidf" in recipe:
        terms = TfidfVectorizer(preprocessor=without_capitals, ngram_range=(1, 3), min_df=10)
    else:
        vectors = cached_vectors(train + test, 768 if "labse" in recipe else 384, cache)
        return vectors[: len(train)], vectors[len(train) :]
    return terms.fit_transform(train), terms.transform(test)


def original(recipe: str, split: Split, seed: int, arguments: argparse.Namespace) -> float:
    if recipe == "loutal-crf":
        return crfsuite_f1(*split, arguments.conllu, arguments.trainer, arguments.epochs)
    (train, train_roles), (test, test_roles) = map(sentences, split)
    train_rows, test_rows = features(recipe, train, test, arguments.cache)
    roles, classes = np.unique(train_roles, return_inverse=True)
    predicted = classifier(recipe, seed).fit(train_rows, classes).predict(test_rows)
    return float(f1_score(test_roles, roles[predicted], average="macro"))


def ours(recipe: str, split: Split, seed: int, arguments: argparse.Namespace) -> float:
    task, keys = "roles", f'base = "{recipe}"\n'
    if recipe == "loutal-crf":
        task = "entities"
        keys += f"conllu = {json.dumps(str(arguments.conllu))}\n"
        keys += f'trainer = {{ kind = "{arguments.trainer}", epochs = {arguments.epochs} }}\n'
    with tempfile.TemporaryDirectory() as folder:
        toml, model = Path(folder, "recipe.toml"), Path(folder, "model")
        toml.write_text(keys, encoding="utf-8")
        peshkar(arguments, "train", task, *split[0], "--recipe", toml, "--seed", seed, "-o", model)
        scores = peshkar(arguments, "evaluate", task, *split[1], "--model", model, "--format=json")
    return float(json.loads(scores)["macro"]["f1"])


def peshkar(arguments: argparse.Namespace, *words: object) -> str:
    settings = os.environ | {"PESHKAR_CACHE": str(arguments.cache)}
    command = [arguments.peshkar, *map(str, words)]
    done = subprocess.run(command, capture_output=True, text=True, env=settings, check=False)
    if done.returncode:
        raise SystemExit(done.stderr)
    return done.stdout


def timed(work: Callable[..., Any], *inputs: object) -> tuple[Any, float]:
    def clock() -> float:
        return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    start = clock()
    return work(*inputs), clock() - start


def splits(recipe: str, data: Path) -> list[Split]:
    if recipe.startswith("loutal"):
        folder = data / ("entities" if recipe == "loutal-crf" else "roles/build")
        return [(sorted(folder.glob("train*.json")), sorted(folder.glob("dev*.json")))]
    files = sorted((data / "roles/aila").glob("*.txt"))
    return [([f for f in files if f not in files[fold::5]], files[fold::5]) for fold in range(5)]


def compare_recipe(recipe: str, arguments: argparse.Namespace) -> None:
    seeds = arguments.seeds if recipe.endswith(("forest", "logistic", "mlp")) else 1
    chosen = splits(recipe, arguments.data)[: arguments.folds]
    cells = []
    for side in (ours, original):
        runs = [[timed(side, recipe, s, seed, arguments) for s in chosen] for seed in range(seeds)]
        f1, seconds = np.array(runs).mean(axis=1).T
        spread = f" ({f1.min():.3f}-{f1.max():.3f})" if seeds > 1 else ""
        cells += [f"{f1.mean():.3f}{spread}", f"{seconds.mean():.2f}"]
    print(f"| {recipe} | {len(chosen)} | {' | '.join(cells)} |", flush=True)


def compare_encoder(name: str, arguments: argparse.Namespace) -> None:
    from sentence_transformers import SentenceTransformer

    texts = sentences(sorted((arguments.data / "roles/aila").glob("*.txt")))[0]
    texts = texts[:: len(texts) // arguments.sample]
    with tempfile.TemporaryDirectory() as folder:
        data, toml = Path(folder, "sample.txt"), Path(folder, "recipe.toml")
        data.write_text("".join(f"{text}\tFacts\n" for text in texts), encoding="utf-8")
        toml.write_text(f'base = "loutal-sbert"\nfeatures.name = "{name}"\n', encoding="utf-8")
        afresh = argparse.Namespace(peshkar=arguments.peshkar, cache=Path(folder))
        words = ["train", "roles", data, "--recipe", toml, "-o", Path(folder, "model")]
        _, our_seconds = timed(peshkar, afresh, *words)
        theirs, their_seconds = timed(lambda: SentenceTransformer(name, device="cpu").encode(texts))
        cosines = (cached_vectors(texts, theirs.shape[1], Path(folder)) * theirs).sum(axis=1)
    least = f"least cosine {cosines.min():.6f}"
    print(f"| {name} | | {least} | {our_seconds:.2f} | | {their_seconds:.2f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("recipes", nargs="+")
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--peshkar", default="target/release/peshkar")
    parser.add_argument("--cache", type=Path, default=Path.home() / ".cache/peshkar")
    parser.add_argument("--folds", type=int, default=5, help="how many of AILA's five to run")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--sample", type=int, default=300, help="sentences for an encoder")
    parser.add_argument("--conllu", type=Path, help="needed for loutal-crf")
    parser.add_argument("--trainer", default="passive-aggressive", help="or l2-sgd")
    parser.add_argument("--epochs", type=int, default=200)
    arguments = parser.parse_args()
    if "loutal-crf" in arguments.recipes and not arguments.conllu:
        parser.error("loutal-crf needs --conllu")
    print("| recipe | splits | our macro F1 | seconds a split | Python's macro F1 | seconds |")
    print("| --- " * 6 + "|")
    for recipe in arguments.recipes:
        (compare_encoder if "/" in recipe else compare_recipe)(recipe, arguments)


if __name__ == "__main__":
    main()
