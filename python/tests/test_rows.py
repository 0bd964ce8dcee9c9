import zipfile

import peshkar
import pytest


@pytest.fixture(scope="module")
def document(judgment):
    return peshkar.Analyzer(fast=True).analyze(judgment)


def test_a_document_gives_its_dates_and_chunks(document):
    assert [row["date"] for row in document.rows("dates")] == ["2016-06-12", "2021-03-04"]
    chunks = document.rows("chunks", chunk_size=200)
    assert max(len(chunk["text"]) for chunk in chunks) <= 200
    assert "".join("".join(chunk["text"].split()) for chunk in chunks) == "".join(
        document.text.split()
    )


def test_tables_hold_the_same_rows(document):
    table = peshkar.to_arrow(document, "chunks", chunk_size=200)
    assert table["start"].to_pylist() == [
        chunk["start"] for chunk in document.rows("chunks", chunk_size=200)
    ]
    assert str(peshkar.to_arrow(document, "judgments")["date"][0]) == "2021-03-04"


def test_a_note_is_saved_for_word(document, tmp_path):
    document.save(tmp_path / "note.docx")
    body = zipfile.ZipFile(tmp_path / "note.docx").read("word/document.xml").decode()
    assert "High Court of Kerala" in body
    with pytest.raises(ValueError, match="not text"):
        document.render("docx")
    with pytest.raises(ValueError, match="csv, jsonl"):
        document.save(tmp_path / "note.html", rows="chunks")


def test_the_fingerprint_follows_the_options():
    same = [peshkar.Analyzer(fast=True, roles=roles) for roles in ("FAC,RPC", "rpc,facts")]
    others = [peshkar.Analyzer(fast=True), peshkar.Analyzer(fast=True, ocr=False)]
    assert same[0].fingerprint == same[1].fingerprint
    assert len({analyzer.fingerprint for analyzer in same + others}) == 3
