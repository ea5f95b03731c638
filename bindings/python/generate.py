"""generate.py OUTPUT HEADER...: has cffi write the extension module for the library's headers."""

import re
import sys
from pathlib import Path

import cffi

# cffi reads C that has no directives but numeric constants.
UNREADABLE = re.compile(r"^#ifdef .*?^#endif|^#(?!define \w+ \d+$)[^\n]*|\bABP_API\b", re.M | re.S)


def generate(output: str, headers: list[Path]) -> None:
    headers.sort(key=lambda header: header.name != "abp.h")  # the others build on it
    ffi = cffi.FFI()
    for header in headers:
        ffi.cdef(UNREADABLE.sub("", header.read_text(encoding="utf-8")))
    ffi.set_source("abp._libabp", "".join(f"#include <abp/{h.name}>\n" for h in headers))
    ffi.emit_c_code(output)


if __name__ == "__main__":
    generate(sys.argv[1], [Path(name) for name in sys.argv[2:]])
