import datetime

import duckdb
import peshkar
import pytest


@pytest.fixture(scope="module")
def results(judgment):
    return list(peshkar.analyze_many([judgment, "", "“The appeal” is dismissed."]))


def test_the_table_of_documents_holds_failures_too(results):
    rows = peshkar.to_arrow(results).to_pylist()
    assert rows[0]["sentences"] == results[0].to_dict()["sentences"]
    assert rows[0]["case"]["date"] == datetime.date(2021, 3, 4)
    assert [row["error"] and row["error"]["kind"] for row in rows] == [None, "empty", None]


def test_flat_tables_have_a_row_for_each_item(results):
    with pytest.warns(UserWarning, match="1 failed"):
        sentences = peshkar.to_pandas(results, "sentences")
    last = sentences.iloc[-1]
    assert (last["id"], last["index"], last["text"]) == ("2", 0, "“The appeal” is dismissed.")
    entities = peshkar.to_polars(results[0], "entities")
    assert entities["text"].to_list() == [entity.text for entity in results[0].entities]
    assert peshkar.to_arrow([], "precedents").column_names[:3] == ["id", "index", "name"]


def test_duckdb_reads_the_parquet_format(tmp_path, judgment):
    (tmp_path / "rao.txt").write_text(judgment, encoding="utf-8")
    peshkar.Analyzer().write(tmp_path / "rao.txt", tmp_path / "all.parquet")
    found = duckdb.execute(
        """SELECT year(d.case.date), d.text[e.start + 1 : e.end]
           FROM read_parquet(?) d, unnest(d.entities) t(e) WHERE e.label = 'PROVISION'""",
        [str(tmp_path / "all.parquet")],
    )
    assert found.fetchall() == [(2021, "Section 420")]
