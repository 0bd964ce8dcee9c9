"""Plans shards, and has Ray Data analyse each into one Parquet file."""

import os
import pickle
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import ray

from .. import Analyzer, Tally
from .._document import Rows, encode
from .._paths import StrPath, path_list
from ._cluster import connected
from ._output import Output
from ._store import File, Place

SHARD_BYTES = 256 << 20

# Enough shards that the last few do not leave most cores idle.
_SHARDS_PER_CORE = 8

# Ray Data would retry for ever a shard that kills every worker it meets.
_ATTEMPTS = 4


@dataclass(frozen=True)
class Summary:
    """What the output folder holds now.

    `analysed` and `failed` count its rows. `skipped` counts the input files that an earlier run
    had finished, and `unfinished` names those that a rerun will try again.
    """

    analysed: int
    failed: int
    skipped: int
    unfinished: list[str]

    def __str__(self) -> str:
        line = f"{self.analysed:,} analysed, {self.failed:,} failed"
        if self.skipped:
            line += f"; {self.skipped:,} input files were already done"
        if self.unfinished:
            line += f"; {len(self.unfinished):,} are unfinished, first {self.unfinished[0]}"
        return line


@dataclass(frozen=True)
class _Task:
    analyzer: Analyzer
    rows: Rows | None
    chunk_size: int | None


def run(
    inputs: StrPath | Iterable[StrPath],
    output: StrPath,
    analyzer: Analyzer | None = None,
    *,
    rows: Rows | None = None,
    chunk_size: int | None = None,
    address: str | None = None,
    shard_bytes: int = SHARD_BYTES,
) -> Summary:
    """Analyses every judgment under `inputs` into Parquet files in the folder `output`.

    Both may be paths that every node sees, or URIs that `pyarrow.fs` knows. Small files are
    grouped into shards of up to `shard_bytes`; a larger file is a shard by itself. Inputs that
    `output` already holds are skipped, unless they have changed.
    Without `address`, `RAY_ADDRESS` or an earlier
    `ray.init`, a local cluster runs for the length of the call.
    """
    analyzer = analyzer or Analyzer()
    # Rows that cannot be written are refused here, and not by each shard.
    encode([], "parquet", rows, chunk_size)
    task = _Task(analyzer, rows, chunk_size)
    fingerprint = f"{analyzer.fingerprint} {rows} {chunk_size}"
    store = Output(Place.of(os.fspath(output)), fingerprint, f"{analyzer!r}, rows={rows!r}")
    files = {
        file.place.name: file
        for name in path_list(inputs)
        for file in Place.of(name).files()
        if not file.place.path.startswith(store.folder.path + "/")
    }
    if not files:
        raise ValueError("the inputs hold no files outside the output folder")
    store.outdate({name: file.stamp for name, file in files.items()})
    done = {name for record in store.finished() for name in record.inputs}
    pending = [files[name] for name in sorted(files.keys() - done)]
    if pending:
        with connected(address):
            _analyze(pending, task, store, shard_bytes)
    records = store.finished()
    return Summary(
        analysed=sum(record.analysed for record in records),
        failed=sum(record.failed for record in records),
        skipped=len(files) - len(pending),
        unfinished=sorted(files.keys() - {name for record in records for name in record.inputs}),
    )


def _analyze(files: list[File], task: _Task, store: Output, shard_bytes: int) -> None:
    cores = max(1, int(ray.cluster_resources().get("CPU", 1)))
    share = sum(file.size for file in files) // (cores * _SHARDS_PER_CORE)
    shards = sorted(_shards(files, min(shard_bytes, share)), key=lambda shard: -shard[0])
    items = [{"files": pickle.dumps(shard)} for _, shard in shards]
    dataset = ray.data.from_items(items, override_num_blocks=len(items))
    context = dataset.context
    context.retried_map_errors, context.max_map_retries = True, _ATTEMPTS - 1
    # One shard that keeps failing must not stop the rest; the summary names its files.
    context.max_errored_blocks = -1
    # Ray gives up after half an hour without a result, and a large archive takes longer.
    context.execution_no_progress_timeout_s = -1
    dataset.map(_analyze_shard, fn_args=(task, store), num_cpus=1).materialize()


def _shards(files: list[File], limit: int) -> Iterator[tuple[int, list[File]]]:
    total = 0
    shard: list[File] = []
    for file in files:
        if shard and total + file.size > limit:
            yield total, shard
            total, shard = 0, []
        total += file.size
        shard.append(file)
    yield total, shard


def _analyze_shard(item: dict[str, Any], task: _Task, store: Output) -> dict[str, int]:
    files: list[File] = pickle.loads(item["files"])
    stamps = {file.place.name: file.stamp for file in files}
    if store.begin(stamps) > _ATTEMPTS:
        raise RuntimeError(f"giving up on the shard that starts with {files[0].place.name}")
    with tempfile.TemporaryDirectory(prefix="peshkar-") as scratch:
        paths = [_local_path(file.place, f"{scratch}/{index}") for index, file in enumerate(files)]
        aliases = [pair for pair in zip(paths, stamps, strict=True) if pair[0] != pair[1]]
        results = f"{scratch}/results.parquet"
        write = task.analyzer._engine.write
        tally = Tally(*write(paths, results, None, task.rows, task.chunk_size, False, 1, aliases))
        store.commit(stamps, Place.of(results), tally)
    return {"analysed": tally.analysed, "failed": tally.failed}


def _local_path(file: Place, folder: str) -> str:
    if not file.scheme:
        # A node that cannot see the file must fail the shard, not record the file as bad.
        os.stat(file.path)
        return file.path
    os.mkdir(folder)
    copy = Place.of(folder) / file.path.rpartition("/")[2]
    file.copy_to(copy)
    return copy.path
