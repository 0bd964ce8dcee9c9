import zipfile

import peshkar
import pytest

TEXT = "Smt. Kamini Deshpande (PW-2) saw it at the dairy. Kamini then fled."


def test_a_copy_holds_no_private_name(tmp_path):
    masked = peshkar.analyze(TEXT).mask(mask="dairy")
    assert masked.text.startswith("Smt. [Witness 1] (PW-2) saw it at the [")
    assert masked.masked[0].forms == ["Kamini Deshpande", "Kamini"]
    assert "Kamini" not in repr(masked)
    assert masked.to_bytes().decode() == masked.text

    masked.save(tmp_path / "copy.DOCX")
    body = zipfile.ZipFile(tmp_path / "copy.DOCX").read("word/document.xml").decode()
    assert "[Witness 1]" in body and "Kamini" not in body
    with pytest.raises(ValueError, match="text, html or docx"):
        masked.save(tmp_path / "copy.json")


def test_a_name_can_be_kept():
    assert "Kamini Deshpande" in peshkar.analyze(TEXT).mask(keep=["Kamini Deshpande"]).text
