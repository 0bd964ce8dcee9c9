"""Runs the examples of README.md and docs/*.md, on fictional inputs.

A page's blocks run in order, in one new folder. What becomes of each depends on its language:

- `sh` and `python` must succeed. A server that a block starts runs until the block ends.
- In `console`, each `$` line must also print what follows it, up to a line with `…`. To rewrite
  the pages with what is printed now, set PESHKAR_UPDATE_DOCS=1.
- `pycon` is a doctest: Python must print what the page shows, where `...` stands for anything.
- `sql` runs in DuckDB, `json` must parse, and `rust` must be on a page that is a doctest.
- `toml` that opens with a comment such as `# mine.toml` is saved under that name.

A block that cannot run has `<!-- not run: the reason -->` on the line before it.
"""

import doctest
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tarfile
from pathlib import Path

import duckdb
import peshkar
import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^(<!-- not run: .+ -->\n)?```(\w*).*\n((?s:.*?))^```$", re.MULTILINE)
DEFAULT_PORT = "7150"

PRELUDE = r"""
set -euo pipefail
trap 'jobs -p | xargs -r kill; wait' EXIT
curl() { command curl --fail-with-body --silent --show-error --noproxy '*' "$@"; }
peshkar() {
    [[ $1 == serve && $* != *--export* ]] || { "$PESHKAR_BINARY" "$@"; return; }
    [[ $* == *--port* ]] || set -- "$@" --port "$PORT"
    : > serve.log
    "$PESHKAR_BINARY" "$@" 2>> serve.log &
    until grep -q http:// serve.log; do kill -0 $! || { cat serve.log; return 1; }; sleep 0.05; done
}
"""


@pytest.fixture(scope="module")
def inputs(tmp_path_factory, pdf):
    """Every file that the pages name without making it."""
    folder = tmp_path_factory.mktemp("inputs")
    for name in ("examples", "scripts"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copytree(ROOT / "crates/serve/tests/stored/0.1.0", folder / "store")
    for name in ("rao.pdf", "judgment.pdf", "judgments/rao.pdf", "corpus/rao.pdf"):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(pdf)
    with tarfile.open(folder / "court.tar", "w") as archive:
        archive.add(folder / "judgments", "judgments")
    (folder / "mine.txt").write_text("Coastal Tolls Act, 1911 | CT Act\n")
    (folder / "orders.csv").write_text("cnr,order\nK1,The appeal is allowed.\n")

    example = (ROOT / "examples/judgment.txt").read_text(encoding="utf-8")
    names = ["Meera", "Lata", "Usha", "Nila", "Radha", "Anita", "Kamala", "Sheela"]
    texts = [example.replace("Meera", name) for name in names]
    for name, text in zip(names, texts, strict=True):
        (folder / "corpus" / f"{name}.txt").write_text(text, encoding="utf-8")
    for name in ("judgments.parquet", "corpus.parquet"):
        peshkar.Analyzer().write(folder / "corpus", folder / name)
    documents = list(peshkar.analyze_many(texts))
    for name in ("labelled.json", "train.json", "taught.jsonl"):
        labelled = peshkar.render(documents[:6], name.rpartition(".")[2])
        (folder / name).write_text(labelled, encoding="utf-8")
    for name in ("held-out.json", "dev.json"):
        (folder / name).write_text(peshkar.render(documents[6:], "json"), encoding="utf-8")
    shutil.copy(ROOT / "crates/cli/tests/stored/0.1.0/corrections.jsonl", folder)
    return folder


def shell(script, binary):
    """Runs a script with a free port for the default one, and returns what it prints."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = str(probe.getsockname()[1])
    settings = {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "PESHKAR_BINARY": str(binary),
        "PESHKAR_CACHE": "cache",
        "PORT": port,
    }
    ran = subprocess.run(
        ["bash", "-c", PRELUDE + script.replace(DEFAULT_PORT, port)],
        env=os.environ | settings,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert ran.returncode == 0, f"{script}\n{ran.stdout[-500:]}\n{ran.stderr}"
    return ran.stdout


def check_transcript(page, code, binary):
    call, *shown = code.splitlines(keepends=True)
    printed = shell(call.removeprefix("$ "), binary).splitlines(keepends=True)
    if shown[-1:] == ["…\n"]:
        printed[len(shown) - 1 :] = shown[-1:]
    if os.environ.get("PESHKAR_UPDATE_DOCS"):
        updated = page.read_text(encoding="utf-8").replace(code, "".join([call, *printed]))
        page.write_text(updated, encoding="utf-8")
    else:
        assert printed == shown, "set PESHKAR_UPDATE_DOCS=1 to rewrite the page"


def check_session(page, code, names):
    session = doctest.DocTestParser().get_doctest(code, names, page.name, page.name, 0)
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    assert not runner.run(session, clear_globs=False).failed, "the difference is printed below"
    names.update(session.globs)


def is_doctest(page):
    sources = (path.read_text(encoding="utf-8") for path in ROOT.glob("crates/*/src/lib.rs"))
    return any(f'/{page.name}")]' in source for source in sources)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, inputs, binary, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(inputs, tmp_path / "page"))
    # The default library must not be the developer's own.
    for name in ("HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    names = {}
    for mark, language, code in BLOCK.findall(page.read_text(encoding="utf-8")):
        match "text" if mark and language != "rust" else language:
            case "sh":
                shell(code, binary)
            case "console":
                for transcript in re.split(r"(?m)^(?=\$ )", code)[1:]:
                    check_transcript(page, transcript, binary)
            case "python":
                exec(code, names)  # noqa: S102
            case "pycon":
                check_session(page, code, names)
            case "sql":
                duckdb.execute(code).fetchall()
            case "json":
                json.loads(code)
            case "rust":
                assert is_doctest(page), "include the page in a crate, under #[cfg(doctest)]"
            case "toml":
                if name := re.match(r"# (\S+\.toml)", code):
                    Path(name[1]).write_text(code, encoding="utf-8")
            case _:
                assert mark or language in ("text", "xml"), f"no way to check this:\n{code}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", line.lower()).replace(" ", "-") for line in headings]
            assert anchor in anchors, f"{path}#{anchor}"
