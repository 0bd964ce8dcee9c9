"""Turns judgments into the teacher's input: rows of an embedding table for each token."""

from __future__ import annotations

import re
import zlib
from collections import Counter
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int32]

TOKEN = re.compile(r'(\s*)([^\W\d_]+|\d+|[()\[\]"]|(\S)\3*)')
PLAIN = str.maketrans("‘’“”\u00ad–—‐−", "''\"\"-----")
WORDS, AFFIXES, GAPS = 40_000, 24_000, 5
MASK, UNKNOWN = 0, 1
ROWS = WORDS + AFFIXES + 2 * GAPS


@dataclass
class Text:
    """A text's tokens. `spelling` indexes `spellings`; `layout` is the gap and the zone."""

    start: Ints
    end: Ints
    spelling: Ints
    layout: Ints
    spellings: list[str] = field(repr=False)

    def tokens_in(self, start: int, end: int) -> tuple[int, int]:
        """The range of tokens that overlap a span of characters."""
        first = int(np.searchsorted(self.end, start, side="right"))
        return first, max(first, int(np.searchsorted(self.start, end)))


def gap_of(space: str) -> int:
    """None, a space, a wide space, a line break or a blank line."""
    if "\n" in space:
        return 3 if space.count("\n") == 1 else 4
    return 2 if len(space) > 2 or "\t" in space else min(len(space), 1)


def tokenise(text: str, title_end: int) -> Text:
    """Capitals are folded in a cause title, as they are in the labelled ones."""
    index: dict[str, int] = {}
    columns: list[tuple[int, int, int, int]] = []
    for match in TOKEN.finditer(text.translate(PLAIN).rstrip()):
        space, word, mark = match.groups()
        start, end = match.span(2)
        in_title = start < title_end
        if mark:
            word = word[:2]
        elif in_title and word.isupper():
            word = word.capitalize()
        gap = 1 if space == " " or not columns else gap_of(space)
        columns.append((start, end, index.setdefault(word, len(index)), gap + GAPS * in_title))
    starts, ends, spelling, layout = np.array(columns, dtype=np.int32).reshape(-1, 4).T
    return Text(starts, ends, spelling, layout, list(index))


class Vocabulary:
    """The commonest words, each with a row; all words also have hashed affixes and a shape."""

    def __init__(self, words: list[str]) -> None:
        self.words = words
        self.index = {word: row for row, word in enumerate(words, UNKNOWN + 1)}
        self.cache: dict[str, list[int]] = {}

    @classmethod
    def of(cls, texts: list[Text]) -> Vocabulary:
        counts = Counter(word.lower() for text in texts for word in text.spellings)
        return cls([word for word, _ in counts.most_common(WORDS - UNKNOWN - 1)])

    def word_rows(self, word: str) -> list[int]:
        if word not in self.cache:
            low = word.lower()
            form = "d" if word.isdigit() else "X" if word.isupper() else "Xx"[word.islower()] + "x"
            shape = f"{form}{min(len(word), 6)}" if word[0].isalnum() else word
            parts = (shape, low[:3], low[-2:], low[-3:], low[:5], low[-5:])
            hashes = (zlib.crc32(f"{at}{part}".encode()) for at, part in enumerate(parts))
            rows = [WORDS + value % AFFIXES for value in hashes]
            self.cache[word] = [self.index.get(low, UNKNOWN), *rows]
        return self.cache[word]

    def rows(self, text: Text) -> Ints:
        """Eight rows for each token: the word first, its layout last."""
        words = np.array([self.word_rows(word) for word in text.spellings], dtype=np.int32)
        layout = text.layout + WORDS + AFFIXES
        return np.column_stack([words.reshape(-1, 7)[text.spelling], layout]).astype(np.int32)
