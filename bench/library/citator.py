"""How many of the links in the court's own citator `cites` finds."""

from collections import defaultdict
from collections.abc import Iterator

from .bench import Bench, Figures, Json, is_blind, rows


def true_links(bench: Bench) -> dict[str, set[str]]:
    """For each cited judgment, some of those that cite it."""
    citing = defaultdict(set)
    for row in rows(bench.data / "treatment/older.jsonl.zst"):
        for cited in row["cites"]:
            citing[cited].add(row["id"])
    return citing


def all_links(bench: Bench) -> dict[str, set[str]]:
    """For each judgment, those that it cites, by the court's citator or by ours."""

    def find() -> Iterator[Json]:
        library, known = bench.library("older", bench.older()), true_links(bench)
        for id in [row["id"] for row in rows(bench.older())]:
            found = {row["id"] for row in bench.ask(library, "cites", id)}
            yield {"id": id, "citing": sorted(found | known[id])}

    cited = defaultdict(set)
    for row in rows(bench.kept("links", find)):
        for citing in row["citing"]:
            cited[citing].add(row["id"])
    return cited


def measure(bench: Bench) -> Figures:
    library, found = bench.library("older", bench.older()), []
    for cited, citing in sorted(true_links(bench).items()):
        # Misses are shown only of the rest, so that the blind part stays so.
        if is_blind(cited) != bench.verbose:
            ours = {row["id"] for row in bench.ask(library, "cites", cited)}
            found += [id in ours for id in citing]
            for id in citing - ours if bench.verbose else ():
                print("missed:", id, "cites", cited)
    return {"citator links found": sum(found) / len(found)}
