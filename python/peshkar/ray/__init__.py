"""Whole-court runs on Ray Data: files, archives or tables in, a folder of Parquet out.

Run it as `python -m peshkar.ray INPUT... -o FOLDER`, or call `run`.
"""

from ._job import Summary, run

__all__ = ["Summary", "run"]
