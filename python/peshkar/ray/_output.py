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

_VERSION = 2


@dataclass(frozen=True)
class Record:
    """What one finished shard holds. `inputs` gives each file's stamp, under its name."""

    version: int
    fingerprint: str
    options: str
    inputs: dict[str, str]
    analysed: int
    failed: int


class Output:
    """A folder of results, all made with one analyser's options and models."""

    def __init__(self, folder: Place, fingerprint: str, options: str) -> None:
        self.folder = folder
        self._records = folder / "_shards"
        self._fingerprint = fingerprint
        self._options = options
        self._run = uuid.uuid4().hex

    def finished(self) -> list[Record]:
        """The records of the finished shards. Makes the folder if need be."""
        self.folder.system.create_dir(self._records.path)
        files = [name for name in self.folder.children() if name.endswith(".parquet")]
        with ThreadPoolExecutor(32) as threads:
            return list(threads.map(self._record, files))

    def outdate(self, stamps: dict[str, str]) -> None:
        """Removes the shards in which an input has changed, so that they are done again."""
        stale = []
        for record in self.finished():
            changed = [name for name, own in record.inputs.items() if stamps.get(name, own) != own]
            if changed and (absent := record.inputs.keys() - stamps.keys()):
                raise self._refusal(
                    f"old results of {changed[0]} in one file with those of {min(absent)}, "
                    "which is not among the inputs"
                )
            if changed:
                stale.append(self.folder / f"{_name(record.inputs)}.parquet")
        for file in stale:
            self.folder.system.delete_file(file.path)

    def begin(self, inputs: dict[str, str]) -> int:
        """Notes an attempt at a shard, and returns how many this run has made."""
        note = self._records / f"{_name(inputs)}.attempts"
        try:
            runs = note.read().split()
        except FileNotFoundError:
            runs = []
        runs.append(self._run.encode())
        note.write(b"\n".join(runs))
        return runs.count(runs[-1])

    def commit(self, inputs: dict[str, str], results: Place, tally: Tally) -> None:
        """Stores a shard's results. Doing so twice replaces them."""
        name = _name(inputs)
        record = Record(
            _VERSION, self._fingerprint, self._options, inputs, tally.analysed, tally.failed
        )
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
            raise self._refusal("results from another version of peshkar")
        if fields["fingerprint"] != self._fingerprint:
            raise self._refusal(f"results made with other options or models: {fields['options']}")
        return Record(**fields)

    def _refusal(self, content: str) -> ValueError:
        return ValueError(f"{self.folder.name} holds {content}: choose another output folder")


def _name(inputs: dict[str, str]) -> str:
    return hashlib.sha256(json.dumps(list(inputs)).encode()).hexdigest()[:24]
