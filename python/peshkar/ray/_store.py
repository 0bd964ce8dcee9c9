"""Files by name, on a disk or in an object store."""

import os
import posixpath
from collections.abc import Iterator
from dataclasses import dataclass

from pyarrow import fs


@dataclass(frozen=True)
class Place:
    """A file or folder. `scheme` is `s3://` or the like, and empty for a plain path."""

    system: fs.FileSystem
    scheme: str
    path: str

    @classmethod
    def of(cls, name: str) -> "Place":
        scheme, separator, _ = name.partition("://")
        if not separator:
            return cls(fs.LocalFileSystem(), "", os.path.abspath(name).replace(os.sep, "/"))
        system, path = fs.FileSystem.from_uri(name)
        return cls(system, scheme + separator, path.rstrip("/"))

    @property
    def name(self) -> str:
        """Its name without any password or options that the URI had."""
        return self.scheme + self.path

    def __truediv__(self, child: str) -> "Place":
        return Place(self.system, self.scheme, posixpath.join(self.path, child))

    def files(self) -> Iterator["File"]:
        """Itself or the files under it, but for hidden ones and markers."""
        own = self.system.get_file_info(self.path)
        if own.type == fs.FileType.NotFound:
            raise FileNotFoundError(f"{self.name}: no such file or folder")
        if own.is_file:
            yield File(self, own.size, own.mtime_ns)
            return
        for info in self.system.get_file_info(fs.FileSelector(self.path, recursive=True)):
            parts = info.path[len(self.path) :].split("/")
            hidden = any(part.startswith((".", "~$")) or part in _CLUTTER for part in parts)
            if info.is_file and not hidden:
                yield File(Place(self.system, self.scheme, info.path), info.size, info.mtime_ns)

    def children(self) -> list[str]:
        """The names directly in this folder."""
        found = self.system.get_file_info(fs.FileSelector(self.path))
        return [info.base_name for info in found]

    def read(self) -> bytes:
        with self.system.open_input_stream(self.path, compression=None) as stream:
            return bytes(stream.read())

    def write(self, content: bytes) -> None:
        with self.system.open_output_stream(self.path, compression=None) as stream:
            stream.write(content)

    def copy_to(self, target: "Place") -> None:
        with (
            self.system.open_input_stream(self.path, compression=None) as source,
            target.system.open_output_stream(target.path, compression=None) as sink,
        ):
            sink.upload(source, buffer_size=8 << 20)


@dataclass(frozen=True)
class File:
    """An input file as its store lists it."""

    place: Place
    size: int
    modified: int | None

    @property
    def stamp(self) -> str:
        """What changes when the file does, and needs no download to tell."""
        return f"{self.size} {self.modified}"


_CLUTTER = {"_SUCCESS", "__MACOSX", "Thumbs.db", "desktop.ini"}
