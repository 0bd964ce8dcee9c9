"""The inputs that are timed: judgments of the corpus, in each size and each kind of file."""

from __future__ import annotations

import csv
import html
import json
import shutil
import subprocess
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from measure import size_of

USUAL = 10_000
SINGLES = {"one sentence": 150, "a 10 KB judgment": USUAL, "1,000 pages (2 MB)": 2_000_000}
FROM_EACH_FILE = 50
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def save_rows(path: Path, texts: Iterable[str]) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps({"text": text}, ensure_ascii=False) + "\n" for text in texts)
    return path


class Samples:
    def __init__(self, data: Path, folder: Path) -> None:
        self.data, self.folder = data, folder
        self.texts = [
            text
            for texts in self._corpus_files()
            for text in texts[:: max(1, len(texts) // FROM_EACH_FILE)]
        ]
        self.size = size_of(self.texts)
        self.rows = save_rows(folder / "sample.jsonl", self.texts)
        # Without its padding, a judgment of so many bytes has the usual number of words.
        lines = (" ".join(line.split()) for text in self.texts for line in text.splitlines())
        whole = "\n".join(lines)
        self.singles = {
            name: save_rows(folder / f"{length}.jsonl", [whole[:length]])
            for name, length in SINGLES.items()
        }
        self.usual = self.singles["a 10 KB judgment"]

    def _corpus_files(self) -> Iterator[list[str]]:
        for path in sorted((self.data / "corpus").glob("*.jsonl.zst")):
            lines = subprocess.check_output(["zstd", "-dc", path]).splitlines()
            yield [json.loads(line)["text"] for line in lines]

    def corpus(self) -> Path:
        """Every judgment that is in English; the command would refuse the others."""
        texts = (text for texts in self._corpus_files() for text in texts)
        return save_rows(self.folder / "corpus.jsonl", filter(_is_english, texts))

    def in_each_kind(self) -> dict[str, Path]:
        """The same judgments, saved in each way but PDF."""
        import pyarrow.parquet

        folders = {name: self.folder / name for name in ("text", "HTML", "Word")}
        for folder in folders.values():
            folder.mkdir()
        for number, text in enumerate(self.texts):
            (folders["text"] / f"{number}.txt").write_text(text, encoding="utf-8")
            printable = ("".join(filter(str.isprintable, line)) for line in text.splitlines())
            lines = [html.escape(line) for line in printable]
            page = f"<!doctype html><html><body><p>{'</p><p>'.join(lines)}</p></body></html>"
            (folders["HTML"] / f"{number}.html").write_text(page, encoding="utf-8")
            _save_word(folders["Word"] / f"{number}.docx", lines)
        with (sheet := self.folder / "sample.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([["text"], *([text] for text in self.texts)])
        parquet = self.folder / "sample.parquet"
        pyarrow.parquet.write_table(pyarrow.table({"text": self.texts}), parquet)
        subprocess.run(["zstd", "-qk", self.rows], check=True)
        archives = {
            name: Path(shutil.make_archive(str(self.folder / "sample"), kind, folders["text"]))
            for name, kind in {"tar": "tar", "tar.gz": "gztar", "zip": "zip"}.items()
        }
        tables = {"JSON Lines": self.rows, "jsonl.zst": Path(f"{self.rows}.zst"), "CSV": sheet}
        return {**tables, "Parquet": parquet, **folders, **archives}


def _is_english(text: str) -> bool:
    return len(text.encode()) < 1.2 * len(text)


def _save_word(path: Path, lines: list[str]) -> None:
    body = "".join(f"<w:p><w:r><w:t>{line}</w:t></w:r></w:p>" for line in lines)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("[Content_Types].xml", "<Types/>")
        document = f'<w:document xmlns:w="{WORD}"><w:body>{body}</w:body></w:document>'
        file.writestr("word/document.xml", document)
