import json
import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def judgment():
    return (ROOT / "crates/cli/tests/it/judgment.txt").read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def pdf(judgment):
    """The judgment as a one-page PDF."""
    plain = judgment.replace("₹", "Rs. ").splitlines()
    lines = [line for paragraph in plain for line in textwrap.wrap(paragraph, 95) or [""]]
    shown = b"".join(b"<%s> '\n" % line.encode("cp1252").hex().encode() for line in lines)
    content = b"BT /F 10 Tf 14 TL 60 790 Td\n" + shown + b"ET"
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        (
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R"
            b"/Resources<</Font<</F 5 0 R>>>>>>"
        ),
        b"<</Length %d>>\nstream\n%s\nendstream" % (len(content), content),
        b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
    ]
    file, table = b"%PDF-1.4\n", b"xref\n0 6\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(file)
        file += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    return file + table + b"trailer\n<</Size 6/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF" % len(file)


@pytest.fixture(scope="session")
def binary():
    return Path(os.environ.get("PESHKAR_BINARY", ROOT / "target/release/peshkar")).absolute()


@pytest.fixture(scope="session")
def command(binary):
    """Runs the Rust binary itself, and returns the rows that it writes."""

    def run(*args, format="jsonl"):
        ran = subprocess.run([binary, *args, "--format", format], capture_output=True, check=False)
        assert ran.returncode < 2, ran.stderr
        if format == "json":
            return json.loads(ran.stdout)
        return [json.loads(line) for line in ran.stdout.splitlines()]

    return run


@pytest.fixture(scope="session")
def confined():
    """Runs a script where loopback is the only network, and returns what it prints as JSON."""
    isolate = ["unshare", "--net", "--map-root-user"]
    if sys.platform != "linux" or subprocess.run([*isolate, "true"], check=False).returncode != 0:
        pytest.skip("needs a network namespace")

    def run(*args, wrapper=()):
        shell = ["sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
        call = [*isolate, *shell, *wrapper, sys.executable, *args]
        ran = subprocess.run(call, capture_output=True, text=True, timeout=900, check=False)
        assert ran.returncode == 0, ran.stderr[-5000:]
        return json.loads(ran.stdout.splitlines()[-1])

    return run
