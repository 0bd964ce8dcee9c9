"""Places in a judgment, as the key of structures stores them: offsets without text.

A place is `[offset, check]`. The offset counts only ASCII letters, and the check is the CRC-32 of
the letters from there on. So a place survives a reader that spaces or cleans a file differently.
"""

import re
import zlib
from bisect import bisect_left

Place = list[int]

CHECKED = 24
REACH = 4000


class Letters:
    """The letters of one text."""

    def __init__(self, text: str) -> None:
        runs = list(re.finditer(r"[A-Za-z]+", text))
        self.letters = "".join(run[0] for run in runs).encode()
        self.starts = [run.start() for run in runs]
        self.counts = [0]
        for run in runs:
            self.counts.append(self.counts[-1] + len(run[0]))

    def before(self, offset: int) -> int:
        """How many letters stand in the words that start before an offset of the text."""
        return self.counts[bisect_left(self.starts, offset)]

    def span(self, item: dict[str, int]) -> range:
        return range(self.before(item["start"]), self.before(item["end"]))

    def check(self, offset: int, *, backwards: bool) -> int:
        start = max(0, offset - CHECKED) if backwards else offset
        return zlib.crc32(self.letters[start : start + CHECKED])

    def find(self, place: Place, *, backwards: bool = False) -> int | None:
        """The nearest offset with the place's check. An end is checked backwards."""
        offset, check = place
        near = (offset + step * sign for step in range(REACH) for sign in (1, -1))
        inside = (at for at in near if 0 <= at <= len(self.letters))
        return next((at for at in inside if self.check(at, backwards=backwards) == check), None)

    def between(self, start: Place, end: Place) -> range | None:
        """The letters between two places. If a reader has lost one, the length gives it."""
        first, last = self.find(start), self.find(end, backwards=True)
        length = end[0] - start[0]
        if first is not None:
            return range(first, first + length if last is None else last)
        return None if last is None else range(last - length, last)
