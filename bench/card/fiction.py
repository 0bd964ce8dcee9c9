"""Makes fictional judgments, with every word labelled, from the rules in grammar/."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

ONSETS = "b bh ch d dh g h j k kh l m n p r s sh t th v y kr pr"
ENDINGS = "a an ar al am esh i ika ini it u ur ya pal ani wal kar ppa raj nath ia"
BREAK = re.compile("~")
DIGIT = re.compile("#")
SYNTAX = re.compile(r"(\^\w+\{|<\$?\w+>|[{}|])")


class Piece(NamedTuple):
    """Some text, its region, and its place in a name: 0 none, 1 a name, 2 the rest of one."""

    text: str
    region: str = "other"
    naming: int = 0
    name: int = 0  # Tells one name from the next.
    upper: bool = False


@dataclass
class Choice:
    """Alternatives, each a row of words, rules and choices. `mark` is a region or a naming."""

    mark: str
    options: list[list["str | Choice"]]


def parse(tokens: Iterator[str], mark: str = "") -> Choice:
    choice = Choice(mark, [[]])
    for token in tokens:
        if token == "}":
            break
        if token == "|":
            choice.options.append([])
        elif token:
            choice.options[-1].append(parse(tokens, token[1:-1]) if token[-1] == "{" else token)
    return choice


@cache
def grammar() -> dict[str, tuple[list[list[str | Choice]], list[float]]]:
    """Each rule's alternatives, and their weights."""
    rules: dict[str, tuple[list[list[str | Choice]], list[float]]] = {}
    for path in sorted(Path(__file__).with_name("grammar").glob("*.txt")):
        for line in filter(None, path.read_text(encoding="utf-8").splitlines()):
            name, _, written = line.partition(" = ")
            assert written.count("{") == written.count("}"), f"{path.name}: braces of {name}"
            options, weights = rules.setdefault(name, ([], []))
            for option in parse(iter(SYNTAX.split(written))).options:
                first, last = option[0], option[-1]
                option[-1] = last.rstrip() if isinstance(last, str) else last
                weight = "1"
                if isinstance(first, str):
                    found = re.fullmatch(r" *(?:([\d.]+): )?(.*)", str(option[0]))
                    assert found
                    weight, option[0] = found[1] or weight, found[2]
                options.append(option)
                weights.append(float(weight))
    return rules


class Judgment:
    """One judgment as it is being made up."""

    def __init__(self, chance: random.Random, prose: list[str], recorded: list[str]) -> None:
        self.chance, self.prose, self.recorded = chance, prose, recorded
        self.remembered: dict[str, str] = {}
        self.serial = self.names = 0
        self.capitals = chance.choice([0.0, 0.5, 0.9, 1.0])

    def built_in(self, rule: str) -> str | None:
        pick = self.chance.choice
        match rule:
            case "word":
                middle = pick(["", "", pick(ONSETS.split()) + pick("aeiu")])
                parts = [pick(ONSETS.split()), pick("aaeiou"), middle, pick(ONSETS.split())]
                return "".join([*parts, pick(ENDINGS.split())]).title()
            case "A":
                return pick("AABCDGHJKKLMMNPRRSSTV")
            case "prose":
                return pick(self.prose)
            case "recorded":
                return pick([str.title, str.upper])(pick(self.recorded))
            case "reset" | "serial":
                self.serial = 0 if rule == "reset" else self.serial + 1
                return str(self.serial or "")
            case "first_petitioner" | "first_respondent":
                return f"<{rule}>"
        return None

    def expand(self, row: list[str | Choice], style: Piece) -> Iterator[Piece]:
        for part in row:
            if isinstance(part, Choice):
                yield from self.expand(
                    self.chance.choice(part.options), self.styled(part.mark, style)
                )
            elif not (part.startswith("<") and part.endswith(">")):
                digits = DIGIT.sub(lambda _: self.chance.choice("1234567890"), part)
                yield style._replace(text=digits)
            elif part[1] == "$":
                if part not in self.remembered:
                    pieces = self.expand([part.replace("$", "")], style)
                    self.remembered[part] = "".join(piece.text for piece in pieces)
                yield style._replace(text=self.remembered[part])
            elif (text := self.built_in(part[1:-1])) is not None:
                yield style._replace(text=text)
            else:
                yield from self.expand(self.chance.choices(*grammar()[part[1:-1]])[0], style)

    def styled(self, mark: str, style: Piece) -> Piece:
        if mark in ("name", "more"):
            self.names += 1
            return style._replace(naming=1 + (mark == "more"), name=self.names)
        if mark == "upper":
            return style._replace(upper=style.upper or self.chance.random() < self.capitals)
        return style._replace(region=mark, naming=0, name=0) if mark else style

    def pieces(self) -> list[Piece]:
        """The judgment, set as some file might have it."""
        pieces = list(self.expand(["<judgment>"], Piece("")))
        for side in ("petitioner", "respondent"):
            named = [it for it in pieces if it.region == side and it.naming and "<" not in it.text]
            first = "".join(it.text for it in named if it.name == named[0].name).replace("~", " ")
            first = first or "".join(it.text for it in self.expand(["<litigant>"], Piece("")))
            pieces = [
                it._replace(text=first.title()) if it.text == f"<first_{side}>" else it
                for it in pieces
            ]
        blank, noise = self.chance.choice([0, 0.3, 0.5, 0.9]), self.chance.choice([0, 0.01, 0.04])
        column = self.chance.choice([" ", "      "])
        lost = self.chance.choices([0, 0.15, 1], [14, 4, 2])[0]

        def line_break(_: re.Match[str]) -> str:
            if self.chance.random() < lost:
                return " "
            return "\n\n" if self.chance.random() < blank else "\n"

        laid_out = []
        for piece in pieces:
            if piece.text == "~" and not piece.naming and self.chance.random() < noise:
                stamp = "".join(
                    it.text
                    for it in self.expand([self.chance.choice(["<noise>", "<junk>"])], Piece(""))
                )
                laid_out.append(Piece(f"\n{stamp}".replace("~", "\n")))
            text = BREAK.sub(line_break, piece.text).replace("_", column)
            laid_out.append(piece._replace(text=text.upper() if piece.upper else text))
        return laid_out
