"""Between Python's values and C's. cffi releases the GIL around every call of the library."""

from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

from ._libabp import ffi as ffi
from ._libabp import lib as lib

Format: TypeAlias = Literal["text", "markdown", "html", "json"]
Encoding: TypeAlias = Literal["json", "cbor"]

FORMATS = {
    "text": lib.ABP_AS_TEXT,
    "markdown": lib.ABP_AS_MARKDOWN,
    "html": lib.ABP_AS_HTML,
    "json": lib.ABP_AS_JSON,
}
ENCODINGS = {"json": lib.ABP_IN_JSON, "cbor": lib.ABP_IN_CBOR}

NULL = ffi.NULL


class Handle:
    """Owns one of the library's handles. Keep it alive for as long as its `ptr` is in use.

    In a cycle, another object's finalizer may run after this one's. It then finds no `ptr`, where
    `ffi.gc` would leave it one that is freed.
    """

    __slots__ = ("ptr", "_free")

    def __init__(self, pointer: Any, free: Any) -> None:
        self.ptr, self._free = pointer, free
        if not pointer:
            raise MemoryError

    def __del__(self) -> None:
        pointer = self.ptr
        del self.ptr
        self._free(pointer)


def choose(what: str, word: str, choices: Mapping[str, int]) -> int:
    """The library's constant for one of a few words."""
    if word not in choices:
        raise ValueError(f"{what} must be one of {', '.join(map(repr, choices))}, not {word!r}")
    return choices[word]


def expect(what: str, value: object, types: tuple[type, ...]) -> None:
    """Refuses a value that C, or a test of its truth, would take for something else."""
    if not isinstance(value, types) or (isinstance(value, bool) and bool not in types):
        raise TypeError(f"{what} must be {types[0].__name__}, not {type(value).__name__}")


def c_text(what: str, text: str) -> bytes:
    """A name for the library.

    A NUL would end it early, and so make it another name. It goes as bytes that are not UTF-8, as a
    lone surrogate does, and so equals no name in an artifact.
    """
    expect(what, text, (str,))
    return str.encode(text, "utf-8", "surrogatepass").replace(b"\0", b"\xc0\x80")


def c_text_or_null(what: str, text: str | None) -> Any:
    return NULL if text is None else c_text(what, text)


def text_at(pointer: Any) -> str:
    text: str = ffi.string(pointer).decode("utf-8", "backslashreplace")
    return text


def text_or_none(pointer: Any) -> str | None:
    return text_at(pointer) if pointer else None


def sized(get: Any, *arguments: Any) -> bytes | None:
    """A copy of what a function gives with its size, or None for NULL."""
    size = ffi.new("size_t *")
    pointer = get(*arguments, size)
    return bytes(ffi.buffer(pointer, size[0])) if pointer else None


def new_result() -> Handle:
    return Handle(lib.abp_result_new(NULL), lib.abp_result_free)


def new_verifier(like: Handle | None = None) -> Handle:
    pointer = lib.abp_verifier_new(NULL) if like is None else lib.abp_verifier_copy(like.ptr)
    return Handle(pointer, lib.abp_verifier_free)


def output_of(result: Handle) -> bytes:
    return sized(lib.abp_result_output, result.ptr) or b""


def report_of(result: Handle) -> str:
    """A result that has passed, in words for people."""
    if not (report := lib.abp_result_report(result.ptr, lib.ABP_AS_TEXT, NULL, 0)):
        raise MemoryError
    return text_at(report).rstrip("\n")


VERSION = text_at(lib.abp_version())
