"""Write spaCy's analysis of some texts as CoNLL-U, for the loutal-crf and loutal-sbert recipes.

usage: python scripts/conllu.py [--model en_core_web_lg] DATA... > tokens.conllu

DATA is Label Studio JSON, or peshkar's JSON or JSON Lines. For any other file, take the text
from `peshkar analyze FILE --format jsonl`.
"""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path

import spacy
from spacy.tokens import Doc


def texts(path: Path) -> list[str]:
    contents = path.read_text(encoding="utf-8-sig").strip()
    rows = (
        json.loads(contents) if contents.startswith("[") else map(json.loads, contents.split("\n"))
    )
    return [row.get("data", row)["text"] for row in rows if "error" not in row]


def lines(document: Doc) -> Iterator[str]:
    yield "# newdoc"
    lengths = {token.i: len(entity) for entity in document.ents for token in entity}
    for sentence in document.sents:
        words = [token for token in sentence if not token.is_space]
        numbers = {token.i: number for number, token in enumerate(words, 1)}
        for token in words:
            head = 0 if token.head == token else numbers.get(token.head.i, "_")
            notes = (
                f"Stop={'Yes' if token.is_stop else 'No'}|Punct={'Yes' if token.is_punct else 'No'}"
            )
            if token.i in lengths:
                notes += f"|NER={token.ent_type_}|NERLength={lengths[token.i]}"
            tags = [token.pos_, token.tag_, token.morph, head, token.dep_]
            fields = [numbers[token.i], token.text, token.lemma_, *tags, "_", notes]
            yield "\t".join(str(field) or "_" for field in fields)
        if words:
            yield ""


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("data", nargs="+", type=Path)
    parser.add_argument(
        "--model", default="en_core_web_lg", help="a spaCy pipeline (default: %(default)s)"
    )
    arguments = parser.parse_args()
    distinct = dict.fromkeys(text for path in arguments.data for text in texts(path))
    for document in spacy.load(arguments.model).pipe(distinct, batch_size=16):
        sys.stdout.buffer.write(("\n".join(lines(document)) + "\n").encode())


if __name__ == "__main__":
    main()
