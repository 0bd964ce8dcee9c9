import io
import json
import re
import shutil
import tarfile
from pathlib import Path

import peshkar
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

pytest.importorskip("ray")
ROWS = 2000


@pytest.fixture(scope="module")
def folder(tmp_path_factory, judgment, pdf):
    folder = tmp_path_factory.mktemp("ray")
    court, store = folder / "court", folder / "store"
    court.mkdir()
    store.mkdir()
    (court / "rao.pdf").write_bytes(pdf)
    (court / "torn.pdf").write_bytes(pdf[:60])
    for shard in range(2):
        ids = [f"row-{shard}-{row}" for row in range(ROWS)]
        table = pa.table({"id": ids, "text": [judgment] * ROWS})
        pq.write_table(table, court / f"{shard}.parquet")
    with tarfile.open(store / "2021.tar", "w") as archive:
        for name in ("a.pdf", "b.pdf"):
            member = tarfile.TarInfo(name)
            member.size = len(pdf)
            archive.addfile(member, io.BytesIO(pdf))
    return folder


@pytest.fixture(scope="module")
def runs(folder, confined):
    trace = ["strace", "-f", "--seccomp-bpf", "-e", "trace=connect", "-o", folder / "trace"]
    wrapper = trace if shutil.which("strace") else []
    return confined(Path(__file__).with_name("ray_scenario.py"), folder, wrapper=wrapper)


def test_every_document_appears_once_though_a_worker_is_killed(folder, runs):
    assert len(runs["killed"]) == 1
    expected = [f"row-{shard}-{row}" for shard in range(2) for row in range(ROWS)]
    expected += [f"{folder}/court/{name}" for name in ("rao.pdf", "torn.pdf", "a-late.txt")]
    expected += [f"file://{folder}/store/2021.tar!{name}" for name in ("a.pdf", "b.pdf")]
    assert sorted(pq.read_table(folder / "out")["id"].to_pylist()) == sorted(expected)


def test_a_bad_file_is_an_error_row(folder, runs):
    rows = pq.read_table(folder / "out", columns=["id", "error"]).to_pylist()
    assert [row["id"] for row in rows if row["error"]] == [f"{folder}/court/torn.pdf"]
    assert (runs["first"]["failed"], runs["first"]["unfinished"]) == (1, [])


def test_a_rerun_does_only_what_is_new(runs):
    assert runs["again"] == runs["first"] | {"skipped": 5}
    new = runs["extended"]["written"].items() - runs["first"]["written"].items()
    assert (len(new), runs["extended"]["analysed"]) == (1, runs["first"]["analysed"] + 1)


def test_a_changed_file_is_done_again(folder, runs):
    rows = pq.read_table(folder / "out", columns=["id", "text"]).to_pylist()
    assert [row["text"] for row in rows if "late" in row["id"][-12:]] == [
        "The petition is withdrawn."
    ]
    assert runs["changed"]["skipped"] == 5


def test_a_shard_that_kills_every_worker_stops_no_other(folder, runs):
    assert runs["extended"]["unfinished"] == [f"{folder}/court/poison.txt"]


def test_other_options_need_another_folder(folder, runs, confined):
    script = f"""
import json, peshkar.ray
try:
    peshkar.ray.run({json.dumps(str(folder / "court"))}, {json.dumps(str(folder / "out"))})
except ValueError as error:
    print(json.dumps(str(error)))
"""
    assert f"other options or models: {peshkar.Analyzer(fast=True)!r}" in confined("-c", script)


@pytest.mark.skipif(not shutil.which("strace"), reason="needs strace")
def test_the_cluster_tries_to_reach_nothing_but_itself(folder, runs):
    addresses = re.findall(
        r'inet_(?:addr\(|pton\(AF_INET6, )"([^"]+)"', (folder / "trace").read_text()
    )
    assert "127.0.0.1" in addresses or "::ffff:127.0.0.1" in addresses
    assert set(addresses) <= {"127.0.0.1", "::ffff:127.0.0.1", "::1"}
