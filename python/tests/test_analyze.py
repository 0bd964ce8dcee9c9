import dataclasses
import html
import itertools
import json
import pickle
import re
import zipfile
from pathlib import Path

import peshkar
import pytest


def test_a_file_gives_the_commands_document(tmp_path, pdf, command):
    path = tmp_path / "rao.pdf"
    path.write_bytes(pdf)
    document = peshkar.analyze_file(path)
    assert [document.to_dict()] == command("analyze", path)
    assert document.case.outcome == "allowed"
    assert document.sentences[-1].page == 1
    assert peshkar.analyze(pdf, id=str(path)) == document


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, ""),
        ({"fast": True, "scheme": "aila", "brief": 20}, "--fast --scheme aila --brief 20"),
        ({"roles": ["RLC", "RPC"], "entities": "STATUTE"}, "--roles RLC,RPC --entities STATUTE"),
    ],
)
def test_rows_give_the_commands_documents(tmp_path, judgment, command, options, flags):
    rows = [
        {"id": "whole", "text": judgment},
        {"id": "blank", "text": " "},
        {"id": 7, "text": judgment, "sentences": [{"start": 0, "end": 40}]},
    ]
    path = tmp_path / "rows.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    expected = command("analyze", path, *flags.split())
    analyzer = peshkar.Analyzer(**options)
    assert [result.to_dict() for result in analyzer.analyze_many(rows)] == expected
    assert [result.to_dict() for result in analyzer.analyze_files(path)] == expected
    assert analyzer.write(path, tmp_path / "out.json") == peshkar.Tally(2, 1, 0)
    assert json.loads((tmp_path / "out.json").read_bytes()) == expected


@pytest.mark.parametrize("prefix", ["", "𝐀 न्याय\r\n\r\n", "\udc80\ud800\n\n"])
def test_offsets_index_the_python_string(judgment, prefix):
    text = prefix + judgment
    document = peshkar.analyze(text)
    assert len(document.text) == len(text)
    parts = [*document.entities, *document.sentences, *document.case.evidence]
    parts = [part for part in parts if part.start >= len(prefix)]
    assert "Section 420" in [part.text for part in parts]
    assert all(text[part.start : part.end] == part.text for part in parts)


def test_typed_parts_hold_all_of_the_dictionary(judgment):
    def holds(typed, plain):
        if isinstance(plain, list):
            return all(holds(*pair) for pair in zip(typed, plain, strict=True))
        if isinstance(plain, dict):
            return all(holds(getattr(typed, key), value) for key, value in plain.items())
        return typed == plain

    document = peshkar.analyze(judgment)
    row = document.to_dict()
    assert row.pop("version") == 1
    assert holds(document, row)
    assert document.provisions[0].statute == "Indian Penal Code, 1860"
    assert any("appeal is allowed" in sentence.text for sentence in document.brief)
    with pytest.raises(dataclasses.FrozenInstanceError):
        document.entities[0].label = "COURT"


def test_a_batch_keeps_order_and_survives_bad_items(judgment):
    texts = [judgment, "The appeal is dismissed.", None, float("nan"), ""] * 100
    results = list(peshkar.Analyzer(fast=True).analyze_many(iter(texts), jobs=3))
    assert [result.id for result in results] == [str(index) for index in range(500)]
    assert [result.kind for result in results[2:5]] == ["bad_row", "bad_row", "empty"]
    assert [result.text for result in results[495:497]] == texts[:2]


def test_a_batch_reads_only_a_little_ahead():
    counter = itertools.count()
    endless = (f"Appeal {number} is dismissed." for number in counter)
    assert len(list(itertools.islice(peshkar.analyze_many(endless, jobs=2), 50))) == 50
    assert next(counter) < 200


def test_a_broken_source_loses_nothing_that_it_gave(judgment):
    def source():
        yield from [judgment] * 5
        raise ConnectionError

    results = []
    with pytest.raises(ConnectionError):
        results.extend(peshkar.analyze_many(source()))
    assert len(results) == 5


def test_exceptions_name_the_cause(tmp_path, judgment):
    with pytest.raises(FileNotFoundError, match="none.pdf"):
        peshkar.analyze_file(tmp_path / "none.pdf")
    with zipfile.ZipFile(tmp_path / "two.zip", "w") as archive:
        archive.writestr("a.txt", judgment)
        archive.writestr("b.txt", judgment)
    with pytest.raises(peshkar.InputError, match="two.zip") as caught:
        peshkar.analyze_file(tmp_path / "two.zip")
    assert caught.value.kind == "many_documents"
    with pytest.raises(peshkar.ModelError, match="two.zip"):
        peshkar.Analyzer(roles_model=tmp_path / "two.zip")
    with pytest.raises(ValueError, match="choose from"):
        peshkar.Analyzer(roles=["FCT"])
    with pytest.raises(ValueError, match="is an input"):
        peshkar.Analyzer().write(tmp_path / "two.zip", tmp_path / "two.zip", format="json")
    with pytest.raises(TypeError, match="analyze_file"):
        peshkar.analyze(Path("rao.pdf"))
    with pytest.raises(TypeError, match="several"):
        peshkar.analyze_many(judgment)


def test_results_and_analysers_pickle(tmp_path, judgment):
    acts = tmp_path / "acts.txt"
    acts.write_text("Coastal Tolls Act, 1911 | CT Act", encoding="utf-16")
    analyzer = peshkar.Analyzer(fast=True, acts=acts)
    acts.unlink()
    text = judgment + "\nThe levy falls under Section 4 of the CT Act."
    document, failure = analyzer.analyze_many([text, ""])
    copies = pickle.loads(pickle.dumps([analyzer, document, failure]))
    assert copies[0].analyze(text, id="0") == copies[1] == document
    assert "Coastal Tolls Act, 1911" in [statute.name for statute in copies[1].statutes]
    assert copies[2].to_dict() == failure.to_dict()
    assert peshkar.Document.from_dict(document.to_dict()) == document


def test_a_notebook_shows_the_page_in_a_frame(judgment):
    document = peshkar.analyze(judgment + '"><script>alert(1)</script>', id='"><b>')
    shown = document._repr_html_()
    assert shown.count("<") == 2
    assert html.unescape(re.search('srcdoc="([^"]*)"', shown)[1]) == document.render("html")


def test_an_explanation_sums_to_its_margin(judgment):
    found = peshkar.explain(judgment, judgment.index("Section 420"))
    assert (found.entity.label, found.entity.text) == ("PROVISION", "Section 420")
    for explanation in (found.role, found.entity):
        total = sum(part.weight for part in explanation.contributions)
        assert total == pytest.approx(explanation.margin, abs=0.01)
    assert "Section" in found.entity.reasons[0].text
    assert peshkar.explain_label("RPC").features_for[0].weight > 0
    with pytest.raises(IndexError):
        peshkar.explain(judgment, len(judgment))


def test_results_of_the_first_release_open():
    stored = Path(__file__).parents[2] / "crates/cli/tests/stored/0.1.0/results.jsonl"
    document = peshkar.Document.from_json(stored.read_text(encoding="utf-8").splitlines()[0])
    assert (document.case.counsel[0].name, document.provisions[1].rule) == ("Thomas Varkey", "11")
    assert document.footnotes[0].text == "1 (2004) 3 SCC 901"
    assert document.precedents[0].paragraphs == ["3"]
    assert "appeal is allowed" in document.brief[-1].text


def test_a_file_is_resumed_only_with_its_own_options(tmp_path, pdf):
    (tmp_path / "rao.pdf").write_bytes(pdf)
    paths = tmp_path / "rao.pdf", tmp_path / "out.jsonl"
    peshkar.Analyzer().write(*paths)
    assert peshkar.Analyzer().write(*paths, resume=True) == peshkar.Tally(1, 0, 1)
    with pytest.raises(ValueError, match="other options"):
        peshkar.Analyzer(fast=True).write(*paths, resume=True)


def test_every_key_of_the_json_is_a_typed_part():
    document = peshkar.analyze_file(Path(__file__).parents[2] / "examples/judgment.txt")
    for key, value in document.to_dict().items():
        if isinstance(value, list) and value and isinstance(value[0], dict):
            assert value[0].keys() <= set(dir(getattr(document, key)[0])), key
    assert document.opinions[0].text.startswith("1. The appellant ran")
    assert "Suresh Babu" in [person.name for person in document.people]
