"""From what a caller gives, to the bytes that the library reads."""

import errno
import io
import json
import os
from collections.abc import Iterable, Mapping
from pathlib import PurePath
from typing import Any, NamedTuple, TypeAlias

from ._native import expect, lib

BUFFERS = (bytes, bytearray, memoryview)

# A file by its bytes or its path. A str is refused, since one from a sender must never name a file.
Exact: TypeAlias = bytes | bytearray | memoryview | os.PathLike[str]

# A file whose layout does not matter, so that its parsed JSON will do.
Loose: TypeAlias = Exact | Mapping[str, Any] | list[Any]

# A file of the caller's own, for which a str is a path.
Source: TypeAlias = Exact | Mapping[str, Any] | str


class Named(NamedTuple):
    """A key file with the id to give its key, or a tool list with the prefix of its tools."""

    name: str | None
    source: Loose


class File(NamedTuple):
    data: bytes
    path: str | None = None
    has_lines: bool = True  # parsed JSON has none that its owner could look at

    @property
    def stem(self) -> str | None:
        return None if self.path is None else PurePath(self.path).stem


def bytes_of(what: str, buffer: bytes | bytearray | memoryview) -> bytes:
    """Plain bytes, which no thread can change under the library, and whose length is true."""
    if type(buffer) is bytes:
        return buffer
    expect(what, buffer, BUFFERS)
    return memoryview(buffer).tobytes()


def read_exact(what: str, source: Exact, limit: int = lib.ABP_MAX_SIZE) -> File:
    """Reads one byte past the limit, so that the library refuses a longer file as such."""
    if isinstance(source, BUFFERS):
        return File(bytes_of(what, source))
    if not isinstance(source, os.PathLike):
        raise TypeError(f"{what} must be bytes or a Path, not {type(source).__name__}")
    with open(source, "rb") as file:
        return File(file.read(limit + 1), os.fsdecode(source))


def read_loose(what: str, source: Loose | str, limit: int = lib.ABP_MAX_SIZE) -> File:
    if isinstance(source, (Mapping, list)):
        text = json.dumps(source, ensure_ascii=False, separators=(",", ":"), default=as_dict)
        return File(text.encode("utf-8", "surrogatepass"), has_lines=False)
    if not isinstance(source, (bytes, bytearray, memoryview, os.PathLike)):
        raise TypeError(f"{what} must be bytes, a Path or parsed JSON, not {type(source).__name__}")
    return read_exact(what, source, limit)


def read(what: str, source: Loose | str, limit: int = lib.ABP_MAX_SIZE) -> File:
    if not isinstance(source, str):
        return read_loose(what, source, limit)
    if not os.path.exists(source):  # it may be a secret, so it is not quoted as open() would
        raise FileNotFoundError(
            errno.ENOENT,
            f"the str for {what} names no file; give a file's text as bytes, or its name as a Path",
        )
    return read_exact(what, PurePath(source), limit)


def several(what: str, sources: Any) -> list[Any]:
    """One source, or those of an iterable. None at all would demand nothing, so it is refused."""
    is_one = isinstance(sources, (*BUFFERS, str, Mapping, Named, io.IOBase))
    if is_one or not isinstance(sources, Iterable):
        return [sources]
    if not (listed := list(sources)):
        raise ValueError(f"{what} is empty; to demand nothing, leave it out")
    return listed


def as_dict(value: Any) -> dict[str, Any]:
    """The `default` of an encoder."""
    if not isinstance(value, Mapping):
        raise TypeError(f"JSON has no {type(value).__name__}")
    return dict(value)
