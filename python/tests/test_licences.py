import re
from importlib import metadata

import pytest

PERMISSIVE = r"\b(Apache|BSD|MIT)\b"


def test_the_wheel_carries_the_notices():
    files = {file.name: file for file in metadata.files("peshkar") if "licenses" in file.parts}
    assert files.keys() == {"LICENSE", "NOTICE", "THIRD-PARTY-LICENSES.txt"}
    assert "PDFium" in files["THIRD-PARTY-LICENSES.txt"].read_text(encoding="utf-8")


@pytest.mark.parametrize("requirement", metadata.requires("peshkar"))
def test_a_dependency_is_optional_and_permissively_licensed(requirement):
    assert "extra ==" in requirement
    fields = metadata.metadata(re.match(r"[\w-]+", requirement)[0])
    classifiers = [line for line in fields.get_all("Classifier", []) if line.startswith("License")]
    licence = fields.get("License-Expression") or " ".join(classifiers) or fields["License"]
    assert re.search(PERMISSIVE, licence) and "GPL" not in licence, licence
