import json
import subprocess
import sys
import sysconfig
from pathlib import Path

SCRIPT = Path(sysconfig.get_path("scripts")) / "peshkar"


def test_the_wheel_installs_the_command(tmp_path, pdf, command):
    path = tmp_path / "rao.pdf"
    path.write_bytes(pdf)
    args = ["analyze", path, tmp_path / "none.pdf"]
    ran = subprocess.run([SCRIPT, *args, "--format", "json"], capture_output=True, check=False)
    assert ran.returncode == 1
    assert json.loads(ran.stdout) == command(*args)
    assert subprocess.run([SCRIPT, "analyze"], capture_output=True, check=False).returncode == 2


def test_the_package_needs_nothing_else():
    code = (
        "import sys; before = set(sys.modules); import peshkar; peshkar.analyze('It is allowed.');"
        "print({name.split('.')[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "{'peshkar'}"
