"""Checks every dependency's licence, and gathers the notices of those that are compiled in.

`python .github/licences.py` rewrites THIRD-PARTY-LICENSES.txt; `--check` fails if it is out of date.
"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from license_expression import Licensing  # type: ignore[import-untyped]

ROOT = Path(__file__).parents[1]
NOTICES = ROOT / "THIRD-PARTY-LICENSES.txt"
WORKFLOW = ROOT / ".github/workflows/release.yml"

# Each allows use in an Apache-2.0 binary, for a notice. MPL-2.0 also asks where the source is.
ALLOWED = {
    *("0BSD", "Apache-2.0", "BSD-2-Clause", "BSD-3-Clause", "BSL-1.0", "BlueOak-1.0.0", "CC0-1.0"),
    *("CDLA-Permissive-2.0", "ISC", "MIT", "MPL-2.0", "Unicode-3.0", "Zlib"),
    "Apache-2.0 WITH LLVM-exception",
}

HEAD = """\
The peshkar command and Python package are compiled from the Rust standard library (Apache-2.0) and
the crates below. Each is unmodified, and its source is at https://crates.io/crates/NAME. Where a
crate offers a choice that includes Apache-2.0, peshkar takes it under that licence, whose text is
in LICENSE. The crates' other notices follow the list, with those of the fonts and data in them.
"""

LICENCE_FILE = re.compile(r"licen[cs]e|copying|copyright|notice", re.IGNORECASE)
NOT_COMPILED = {".github", "benches", "examples", "test-data", "testdata", "tests"}

Crate = dict[str, Any]


def is_met(expression: str | None, licences: set[str]) -> bool:
    """Whether keeping to these licences satisfies an SPDX expression."""

    def holds(term: Any) -> bool:
        if term.isliteral:
            return str(term) in licences
        return (all if term.operator.strip() == "AND" else any)(map(holds, term.args))

    # Older crates write `A/B` for `A OR B`.
    return bool(expression and holds(Licensing().parse(expression.replace("/", " OR "))))


def cargo(*args: str) -> str:
    return subprocess.check_output(["cargo", *args, "--locked"], cwd=ROOT, encoding="utf-8")


def compiled_in() -> set[str]:
    """The crates in a released file, as `NAME vVERSION`. The Python module holds the command."""
    targets = re.findall(r"target: ([\w-]+) }", WORKFLOW.read_text())
    assert targets, f"{WORKFLOW} names no targets"
    options = ["--package=peshkar-python", "--edges=normal,no-proc-macro", "--prefix=none"]
    tree = cargo("tree", *options, *(f"--target={target}" for target in targets))
    return {" ".join(line.split()[:2]) for line in tree.splitlines()}


def notices_of(crate: Crate) -> Iterator[str]:
    folder = Path(crate["manifest_path"]).parent
    is_apache = is_met(crate["license"], {"Apache-2.0"})
    files = [
        file
        for file in sorted(folder.rglob("*"))
        if LICENCE_FILE.search(file.name)
        and file.is_file()
        and file.suffix not in {".rs", ".py", ".sh"}
        and NOT_COMPILED.isdisjoint(file.relative_to(folder).parts)
    ]
    for file in files:
        text = "\n".join(map(str.rstrip, file.read_text("utf-8").splitlines())).strip("\n")
        is_own = file.parent == folder and "NOTICE" not in file.name.upper()
        # The first is in LICENSE. The second is zstd's alternative, which is not taken.
        is_needless = re.match(r"\s*(Apache License\s+Version|GNU GENERAL PUBLIC)", text)
        if not (is_apache and is_own or is_needless):
            yield text
    if not files and not is_apache:
        authors = ", ".join(crate["authors"]) or f"the authors of {crate['name']}"
        yield f"Copyright {authors}. Under {crate['license']}, whose terms are given in this file."


def notices(crates: list[Crate]) -> str:
    holders = defaultdict(set)
    for crate in crates:
        for text in notices_of(crate):
            holders[text].add(crate["name"])
    listed = sorted({f"{crate['name']}: {crate['license']}\n" for crate in crates})
    sections = [
        f"\n{'=' * 80}\n{', '.join(sorted(names))}\n{'=' * 80}\n\n{text}\n"
        for text, names in sorted(holders.items(), key=lambda item: (min(item[1]), item[0]))
    ]
    return "".join([HEAD, "\n", *listed, *sections])


def main() -> None:
    packages = json.loads(cargo("metadata", "--format-version=1", "--all-features"))["packages"]
    crates = [crate for crate in packages if crate["source"]]
    scripts = json.loads((ROOT / "package-lock.json").read_text())["packages"]
    del scripts[""]
    licences = [(crate["name"], crate["license"]) for crate in crates]
    licences += [(name, package.get("license")) for name, package in scripts.items()]
    faults = [f"{name} is under {own}" for name, own in licences if not is_met(own, ALLOWED)]
    faults += [f"{name} would be shipped" for name, own in scripts.items() if not own.get("dev")]

    shipped = compiled_in()
    text = notices([crate for crate in crates if f"{crate['name']} v{crate['version']}" in shipped])
    if "--check" not in sys.argv:
        NOTICES.write_text(text, "utf-8", newline="\n")
    elif NOTICES.read_text("utf-8") != text:
        faults.append(f"{NOTICES.name} is out of date: run python .github/licences.py")
    if faults:
        sys.exit("\n".join(faults))
    print(f"{len(crates)} crates and {len(scripts)} npm packages have allowed licences")


if __name__ == "__main__":
    main()
