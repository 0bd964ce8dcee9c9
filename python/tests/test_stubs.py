import subprocess
import sys


def test_the_stub_matches_the_compiled_module(tmp_path):
    (tmp_path / "mypy.ini").write_text("[mypy]\nignore_errors = True\nno_site_packages = False\n")
    call = [sys.executable, "-m", "mypy.stubtest", "--mypy-config-file=mypy.ini", "peshkar._native"]
    ran = subprocess.run(call, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert ran.returncode == 0, ran.stdout
