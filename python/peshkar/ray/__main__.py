"""The command line of the Ray job."""

import argparse
import sys

from .. import Analyzer
from ._job import SHARD_BYTES, run


def main() -> int:
    """Runs the job. Returns 0, 1 if an input failed or a shard is unfinished, or 2."""
    parser = argparse.ArgumentParser(
        prog="python -m peshkar.ray",
        description="Analyse judgments on a Ray cluster. Run it again to finish a stopped run.",
        epilog="`peshkar analyze --help` explains the analyser's options.",
    )
    add = parser.add_argument
    add("inputs", nargs="+", metavar="INPUT", help="a file or folder, or a URI such as s3://…")
    add("-o", "--output", required=True, metavar="FOLDER", help="where the Parquet files go")
    add("--rows", help="a row for each of these, such as chunks (default: whole documents)")
    add("--chunk-size", type=int, metavar="N", help="the most characters in a chunk")
    add("--address", help="a running cluster (default: $RAY_ADDRESS, else start a local one)")
    add("--shard-mb", type=int, default=SHARD_BYTES >> 20, help="the most input to group in a task")
    add = parser.add_argument_group("analyser", argument_default=argparse.SUPPRESS).add_argument
    add("--fast", action="store_true")
    add("--no-ocr", action="store_false", dest="ocr")
    for name in ["scheme", "entities-model", "roles-model", "brief", "acts", "roles", "entities"]:
        add(f"--{name}")
    add("--text-column")
    add("--id-column")
    options = vars(parser.parse_args())
    inputs, output = options.pop("inputs"), options.pop("output")
    address, shard_bytes = options.pop("address"), options.pop("shard_mb") << 20
    rows = {name: options.pop(name) for name in ("rows", "chunk_size")}
    try:
        analyzer = Analyzer(**options)
        summary = run(inputs, output, analyzer, address=address, shard_bytes=shard_bytes, **rows)
    except (ImportError, OSError, ValueError) as error:
        parser.exit(2, f"peshkar: {error}\n")
    print(f"peshkar: {summary}", file=sys.stderr)
    return 1 if summary.failed or summary.unfinished else 0


if __name__ == "__main__":
    sys.exit(main())
