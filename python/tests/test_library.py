import json
import pickle
import signal
import subprocess
import time
from pathlib import Path

import peshkar
import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
FAST = peshkar.Analyzer(fast=True)


@pytest.fixture
def library(tmp_path):
    library = peshkar.Library(tmp_path / "library", FAST)
    assert library.add_files(EXAMPLES / "library") == peshkar.AddTally(5, 0, [])
    return library


def stems(cards):
    return [Path(card.id).stem for card in cards]


def test_it_answers_as_the_command_does(library, binary):
    call = [binary, "search", "s. 438 CrPC", "--library", library.folder, "--format", "json"]
    printed = json.loads(subprocess.run(call, capture_output=True, check=True).stdout)
    hits = library.search("s. 438 CrPC").hits
    assert [(hit.id, hit.score) for hit in hits] == [(h["id"], h["score"]) for h in printed["hits"]]
    passage = hits[0].passages[0]
    assert library.get(hits[0].key).text[passage.start : passage.end] == passage.text


def test_filters_counts_and_prior_cases(library):
    results = library.search(court="Kerala", years=(2011, None), order="oldest", counts=True)
    assert stems(results.hits) == ["pillai", "thomas"]
    assert results.counts.courts == [peshkar.Count("High Court of Kerala", 2)]
    assert (
        stems(library.search(like="The landlord wants the shop for her son.").hits)[0] == "thomas"
    )
    assert stems(library.search(like=EXAMPLES / "library/pillai.txt").hits)[0] == "nair"
    with pytest.raises(ValueError, match="not a role"):
        library.search("bail", role="gossip")


def test_cites_and_check(library):
    citing = library.cites("AIR 2004 SC 9870").citing
    assert (citing[0].treatment, citing[0].passage.paragraph) == ("overruled", "4")
    with pytest.raises(peshkar.CaseNotFoundError):
        library.cites("(1999) 1 SCC 9999")
    report = library.check(EXAMPLES / "draft.txt")
    assert not report.is_clean
    assert stems(f.source for f in report.findings if f.kind == "overruled") == ["khan"]


def test_a_name_that_fits_two_records_lists_both(library, tmp_path):
    rows = [{"name": "Anil Roy v. Mira Sen", "date": f"{year}-01-05"} for year in (1990, 2000)]
    (tmp_path / "records.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert library.add_files(tmp_path / "records.jsonl").added == 2
    with pytest.raises(peshkar.AmbiguousCaseError) as raised:
        library.cites("Anil Roy v. Mira Sen")
    assert sorted(case.year for case in raised.value.candidates) == [1990, 2000]


@pytest.mark.parametrize("name", ["results.jsonl", "results.json", "results.parquet"])
def test_finished_results_are_kept_as_they_are(tmp_path, name):
    (tmp_path / "empty.txt").touch()
    aila = peshkar.Analyzer(fast=True, scheme="aila")
    aila.write([EXAMPLES / "library", tmp_path / "empty.txt"], tmp_path / name)
    library = peshkar.Library(tmp_path / "library", FAST)
    tally = library.add_files(tmp_path / name)
    assert (tally.added, [failure.kind for failure in tally.failures]) == (5, ["failed_earlier"])
    path = EXAMPLES / "library/nair.txt"
    assert library.get(str(path)).to_dict() == aila.analyze_file(path).to_dict()

    assert library.add_files(path).already_there == 1
    assert [library.add_files(path, renew=True).added for _ in range(2)] == [1, 0]
    assert library.get(str(path)).to_dict() == FAST.analyze_file(path).to_dict()


def test_documents_come_and_go(library):
    tally = library.add(FAST.analyze_many(["The ferry licence is restored.", ""]))
    assert (tally.added, tally.failures[0].kind) == (1, "empty")
    assert pickle.loads(pickle.dumps(library)).search("ferry").total == 1
    assert library.remove("0") == 1
    assert (library.rebuild(), library.info().judgments) == ([], 5)


def test_a_killed_run_loses_nothing_that_was_there_and_can_be_run_again(library, binary, tmp_path):
    rows = [json.dumps({"id": n, "text": f"Plot {n} of the estate is sold."}) for n in range(40)]
    call = [binary, "library", "add", "-", "--fast", "--library", library.folder]
    with subprocess.Popen(call, stdin=subprocess.PIPE, text=True) as adding:
        # Padding fills the reader's first buffer, and the open pipe keeps the run going.
        adding.stdin.write("".join(f"{row}{' ' * 20_000}\n" for row in rows))
        adding.stdin.flush()
        while not (library.folder / "unfinished.json").exists():
            assert adding.poll() is None
            time.sleep(0.01)
        assert library.search("bakery").total == 1
        adding.send_signal(signal.SIGKILL)
    assert library.search("bakery").total == 1
    subprocess.run(call, input="\n".join(rows), text=True, check=True)
    assert library.info().judgments == 45
    assert not list(library.folder.rglob("*.partial"))


@pytest.mark.parametrize(
    ("draft", "status"),
    [
        ("See Usha Rao v. Anil Sen, (2012) 5 SCC 9440.", 0),
        ("Article 499 of the Constitution.", 1),
        ("", 2),
    ],
)
def test_the_status_of_check_needs_no_library(binary, tmp_path, draft, status):
    call = [binary, "check", "-", "--fast", "--library", tmp_path / "none"]
    ran = subprocess.run(call, input=draft, text=True, capture_output=True, check=False)
    assert ran.returncode == status
    assert not (tmp_path / "none").exists()
