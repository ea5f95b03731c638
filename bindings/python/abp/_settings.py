"""A verifier's settings as plain values, and giving them to the library."""

import enum
import math
import sys
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from ._errors import settle
from ._files import File, Named, read, several
from ._native import Handle, c_text, c_text_or_null, choose, expect, lib, new_verifier

_ENGINES = {"openssl": lib.ABP_ENGINE_OPENSSL, "sodium": lib.ABP_ENGINE_SODIUM}
_LOADERS = {
    "trust": lib.abp_verifier_load_trust,
    "lock": lib.abp_verifier_load_lock,
    "policy": lib.abp_verifier_load_policy,
    "host": lib.abp_verifier_load_host,
}


class Absent(enum.Enum):
    """The default of a demand. None is refused, since it is what a failed look-up gives."""

    ABSENT = enum.auto()

    def __repr__(self) -> str:
        return "..."


ABSENT = Absent.ABSENT


@dataclass(frozen=True)
class Settings:
    """Files are held by their bytes, so that a pickle decides alike on a machine without them."""

    keys: list[tuple[str | None, File]] = field(default_factory=list)
    files: dict[str, list[File]] = field(default_factory=dict)
    allow_unsigned: bool = False
    limits: dict[str, int] = field(default_factory=dict)
    engine: str = "openssl"
    now: int | None = None

    def load(self) -> Handle:
        """A new verifier of the library, which has all of these."""
        verifier = new_verifier()

        def apply(role: str, files: list[File], setter: Any, *arguments: Any) -> None:
            settle(setter(verifier.ptr, *arguments), verifier, role, files)

        for index, (key_id, file) in enumerate(self.keys):
            load = lib.abp_verifier_load_keys if key_id is None else lib.abp_verifier_load_keys_as
            name = c_text_or_null("a key's id", file.stem if key_id is None else key_id)
            role = _role("keys", index, len(self.keys))
            apply(role, [file], load, file.data, len(file.data), name)
        for setting, files in self.files.items():
            for index, file in enumerate(files):
                role = _role(setting, index, len(files))
                apply(role, [file], _LOADERS[setting], file.data, len(file.data))
        for limit, most in self.limits.items():
            expect("a limit", most, (int,))
            most = most if 0 <= most <= sys.maxsize else 0  # which the library refuses alike
            apply("limits", [], lib.abp_verifier_set_limit, c_text("a limit's name", limit), most)
        apply("engine", [], lib.abp_verifier_set_engine, choose("engine", self.engine, _ENGINES))
        expect("allow_unsigned", self.allow_unsigned, (bool,))
        apply("allow_unsigned", [], lib.abp_verifier_allow_unsigned, self.allow_unsigned)
        if self.now is None:
            tick(verifier)
        else:
            apply("now", [], lib.abp_verifier_set_time, self.now)
        trust = self.files.get("trust", [])
        apply("trust", trust, lib.abp_verifier_check_settings, lib.ABP_BLUEPRINT)
        return verifier


def tick(verifier: Handle) -> None:
    """Gives a verifier the clock's time."""
    if status := lib.abp_verifier_set_clock(verifier.ptr, int(time.time())):
        settle(status, verifier, "now")


def read_keys(keys: Any) -> list[tuple[str | None, File]]:
    given = [] if keys is ABSENT else several("keys", keys)
    named = [key if isinstance(key, Named) else Named(None, key) for key in given]
    return [(name, read("keys", source)) for name, source in named]


def read_files(given: Mapping[str, Any]) -> dict[str, list[File]]:
    return {
        role: [read(role, source) for source in several(role, sources)]
        for role, sources in given.items()
        if sources is not ABSENT
    }


def _role(name: str, index: int, count: int) -> str:
    """What to call one of several settings that has no path."""
    return f"{name}[{index}]" if count > 1 else name


def seconds_of(what: str, moment: datetime) -> int:
    expect(what, moment, (datetime,))
    if moment.utcoffset() is None:
        raise ValueError(f"{what} must have a time zone")
    return math.floor(moment.timestamp())
