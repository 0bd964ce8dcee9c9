"""Copies the passages of analysed judgments from which an entity model has most to learn.

Those are the cause titles, the sentences that seem to name something, and a sample of the rest.
Each becomes a text of its own, since the true labels were given without context too.
"""

from __future__ import annotations

import json
import random
import re
import sys
from collections.abc import Iterator
from typing import Any

SURE = 0.97
# The share kept of sentences whose entities are all plain, and of those that seem to have none.
PLAIN_KEPT, EMPTY_KEPT = 0.3, 0.12
STOCK = "Court|High|Section|Act|Article|Rule|Appell|Respond|Petition|State|Tribunal|Judge|No|Rs|Ex"
NAME = re.compile(rf"(?<=[a-z,;] )(?!{STOCK})[A-Z][A-Za-z]")


def passages(document: dict[str, Any], chance: random.Random) -> Iterator[str]:
    text, entities = document["text"], document["entities"][::-1]
    yield text[: document["title_end"]]
    for sentence in document["sentences"]:
        start, end, own = sentence["start"], sentence["end"], []
        while entities and entities[-1]["start"] < end:
            own.append(entities.pop())
        if start < document["title_end"]:
            continue
        edges = [start, *(edge for entity in own for edge in (entity["start"], entity["end"])), end]
        between = " ".join(text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))
        is_doubtful = any(entity["confidence"] < SURE for entity in own) or NAME.search(between)
        if is_doubtful or chance.random() < (PLAIN_KEPT if own else EMPTY_KEPT):
            yield " ".join(text[start:end].split())


def main() -> None:
    chance, seen = random.Random(0), {""}
    for document in map(json.loads, sys.stdin):
        for text in passages(document, chance) if "text" in document else ():
            if text not in seen:
                seen.add(text)
                print(json.dumps({"text": text}))


if __name__ == "__main__":
    main()
