import dataclasses
import json
import pickle
from pathlib import Path

import peshkar
import pytest

CLAIM, ORDER = "The plaintiff claims {} rupees as rent.", "The suit is decreed for {} rupees."


@pytest.fixture(scope="module")
def rows():
    def row(number):
        claim, order = CLAIM.format(number * 70), ORDER.format(number * 30)
        text = f"{claim} {order}"
        sentences = [
            {"start": 0, "end": len(claim), "role": "CLAIM"},
            {"start": len(claim) + 1, "end": len(text), "role": "ORDER"},
        ]
        return {"text": text, "sentences": sentences}

    return [row(number) for number in range(1, 21)]


@pytest.fixture(scope="module")
def model(rows):
    return peshkar.train("roles", rows, recipe="fast")


def test_a_model_learns_the_users_labels(model):
    analyzer = pickle.loads(pickle.dumps(peshkar.Analyzer(roles_model=model)))
    document = analyzer.analyze(f"{CLAIM.format(5)} {ORDER.format(4)}")
    assert [sentence.role for sentence in document.sentences] == model.labels == ["CLAIM", "ORDER"]


def test_scores_are_the_commands(tmp_path, rows, model, command):
    data, file = tmp_path / "rows.jsonl", tmp_path / "roles.model"
    data.write_text("".join(json.dumps(row) + "\n" for row in rows))
    model.save(file)
    scores = dataclasses.asdict(peshkar.evaluate("roles", data, model=file))
    expected = command("evaluate", "roles", data, "--model", file, format="json")
    assert scores == {key: expected[key] for key in scores}


def test_a_recipe_is_cross_validated(rows):
    scores = peshkar.evaluate("roles", rows, recipe="fast", folds=2)
    assert (scores.micro.f1, scores.labels["ORDER"].support) == (1, 20)


def test_an_exception_from_progress_ends_training(rows):
    def stop(stage, done):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        peshkar.train("roles", rows, recipe="fast", progress=stop)


def test_bad_data_is_named():
    row = {"text": "Short.", "entities": [{"start": 0, "end": 99, "label": "ORG"}]}
    with pytest.raises(peshkar.ModelError, match="past the end"):
        peshkar.train("entities", [row], recipe="fast")


@pytest.mark.parametrize("version", ["v1", "v2"])
def test_the_papers_released_models_open(version, command, tmp_path):
    path = Path(__file__).parents[2] / f"crates/papers/tests/stored/{version}/loutal-bow.model"
    analyzer = pickle.loads(pickle.dumps(peshkar.Analyzer(roles_model=path)))
    (tmp_path / "order.txt").write_text("The vessel Kaveri is arrested in port.")
    assert analyzer.analyze_file(tmp_path / "order.txt").sentences[0].role == "ARREST"
    [row] = command("analyze", tmp_path / "order.txt", "--roles-model", path)
    assert row["sentences"][0]["role"] == "ARREST"
