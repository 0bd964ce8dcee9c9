import pytest

spacy = pytest.importorskip("spacy")


def test_the_component_fills_entities_and_roles(judgment):
    nlp = spacy.blank("en")
    nlp.add_pipe("peshkar", config={"options": {"fast": True}})
    doc, blank = nlp.pipe([judgment, ""])
    assert ("Section 420", "PROVISION") in [(span.text, span.label_) for span in doc.ents]
    assert doc.spans["roles"][-1].label_ == "RPC"
    assert spacy.tokens.Doc(nlp.vocab).from_bytes(doc.to_bytes())._.peshkar["text"] == judgment
    assert (blank.ents, blank._.peshkar["error"]["kind"]) == ((), "empty")
