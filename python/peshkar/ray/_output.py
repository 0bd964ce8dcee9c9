"""The output folder, which is also the record of what is finished.

A shard is finished exactly when `NAME.parquet` exists. Its list of inputs, `_shards/NAME.json`,
is stored first, and the Parquet file arrives by a rename, so no crash can leave it otherwise.
"""

import hashlib
import json
import uuid
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass

from .. import Tally
from ._store import Place

_VERSION = 1


@dataclass(frozen=True)
class Record:
    """What one finished shard holds."""

    version: int
    options: str
    inputs: list[str]
    analysed: int
    failed: int


class Output:
    """A folder of results, all made with one analyser's options and models."""

    def __init__(self, folder: Place, options: str) -> None:
        self.folder = folder
        self._records = folder / "_shards"
        self._options = options
        self._run = uuid.uuid4().hex

    def finished(self) -> list[Record]:
        """The records of the finished shards. Makes the folder if need be."""
        self.folder.system.create_dir(self._records.path)
        files = [name for name in self.folder.children() if name.endswith(".parquet")]
        with ThreadPoolExecutor(32) as threads:
            return list(threads.map(self._record, files))

    def begin(self, inputs: list[str]) -> int:
        """Notes an attempt at a shard, and returns how many this run has made."""
        note = self._records / f"{_name(inputs)}.attempts"
        try:
            runs = note.read().split()
        except FileNotFoundError:
            runs = []
        runs.append(self._run.encode())
        note.write(b"\n".join(runs))
        return runs.count(runs[-1])

    def commit(self, inputs: list[str], results: Place, tally: Tally) -> None:
        """Stores a shard's results. Doing so twice replaces them."""
        name = _name(inputs)
        record = Record(_VERSION, self._options, inputs, tally.analysed, tally.failed)
        self._put(self._records / f"{name}.json", json.dumps(asdict(record)).encode())
        self._put(self.folder / f"{name}.parquet", results)

    def _put(self, target: Place, content: bytes | Place) -> None:
        staged = self._records / f"{uuid.uuid4().hex}.partial"
        if isinstance(content, bytes):
            staged.write(content)
        else:
            content.copy_to(staged)
        self.folder.system.move(staged.path, target.path)

    def _record(self, file: str) -> Record:
        try:
            fields = json.loads((self._records / f"{file.removesuffix('.parquet')}.json").read())
        except FileNotFoundError:
            raise self._refusal(f"{file}, which this job did not write") from None
        if fields["version"] != _VERSION:
            raise self._refusal("results from a newer peshkar")
        if fields["options"] != self._options:
            raise self._refusal(f"results made with other options, {fields['options']}")
        return Record(**fields)

    def _refusal(self, content: str) -> ValueError:
        return ValueError(f"{self.folder.name} holds {content}: choose another output folder")


def _name(inputs: list[str]) -> str:
    return hashlib.sha256(json.dumps(inputs).encode()).hexdigest()[:24]
