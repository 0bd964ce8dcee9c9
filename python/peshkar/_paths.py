"""Arguments that name files."""

import os
from collections.abc import Iterable

StrPath = str | os.PathLike[str]


def path_list(paths: StrPath | Iterable[StrPath]) -> list[str]:
    """One path or several, as a list."""
    return [
        os.fspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)
    ]
