"""Comparing two releases."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NoReturn

from ._artifact import Former
from ._blueprint import Blueprint
from ._errors import Finding, failure, findings_in, reasons_in, settle
from ._native import (
    FORMATS, Format, Handle, c_text, choose, expect, lib, new_result, new_verifier, output_of,
)

_FAIL_ON = {"review": 0, "widening": lib.ABP_TOLERATE_REVIEW}


@dataclass(frozen=True, slots=True)
class Change:
    """One difference between two releases.

    `example` is the JSON text of a value that only one of the two schemas accepts, if there is one.
    """

    kind: Literal["widening", "review", "narrowing", "neutral"]
    place: str
    message: str
    example: str | None


class Diff:
    """What `diff` has found. It never changes."""

    __slots__ = ("_old", "_new", "_gate", "_options", "_passes", "_reasons", "_report")

    def __init__(self, old: Blueprint | Former, new: Blueprint, gate: Handle, options: int) -> None:
        """Only `diff` makes these."""
        self._old, self._new, self._gate, self._options = old, new, gate, options
        self._passes, self._reasons, self._report = self._compare("json")

    @property
    def passes(self) -> bool:
        """Whether the new release may replace the old one with no further review."""
        return self._passes

    @property
    def reasons(self) -> tuple[Finding, ...]:
        """Why it does not pass."""
        return self._reasons

    @property
    def changes(self) -> tuple[Change, ...]:
        """Every difference, the gravest first."""
        return tuple(
            Change(c["class"], c["place"], c["message"],
                   json.dumps(c["example"]) if "example" in c else None)
            for c in json.loads(self._report)["changes"]
        )

    def show(self, format: Format = "text") -> str:
        """The whole comparison, with the old and new value of each change."""
        return self._compare(format)[2]

    def __str__(self) -> str:
        return self.show().rstrip("\n")

    def __repr__(self) -> str:
        return f"<abp.Diff of {self._old!r} and {self._new!r}, passes={self.passes}>"

    def __bool__(self) -> NoReturn:
        raise TypeError("a Diff is neither true nor false; read its passes or its changes")

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Diff cannot be pickled; send its changes, or what it shows")

    def _compare(self, format: Format) -> tuple[bool, tuple[Finding, ...], str]:
        options = self._options | choose("format", format, FORMATS)
        verifier, result = new_verifier(self._gate), new_result()
        old, new = self._old._handle, self._new._handle
        status = lib.abp_compare(verifier.ptr, old.ptr, new.ptr, options, result.ptr)
        findings = findings_in(result, {})
        if status not in (lib.ABP_OK, lib.ABP_UNMET):
            raise failure(status, findings)
        return status == lib.ABP_OK, reasons_in(findings), output_of(result).decode()


def diff(
    old: Blueprint | Former,
    new: Blueprint,
    *,
    accept: str | Iterable[str] = (),
    fail_on: Literal["review", "widening"] = "review",
    allow_rollback: bool = False,
) -> Diff:
    """Compares a release with the one that it is to replace.

    It passes if nothing widens or needs review, or if `accept` has the new release's digest.
    `fail_on="widening"` tolerates what only needs review. `allow_rollback` makes a lower release
    number a change to review, which can be accepted.
    """
    if not isinstance(old, (Blueprint, Former)) or not isinstance(new, Blueprint):
        raise TypeError("diff() takes two blueprints that a Verifier has returned")
    expect("allow_rollback", allow_rollback, (bool,))
    gate = new_verifier()
    for digest in [accept] if isinstance(accept, str) else accept:
        settle(lib.abp_verifier_accept(gate.ptr, c_text("accept", digest)), gate, "accept")
    rollback = lib.ABP_ALLOW_ROLLBACK if allow_rollback else 0
    return Diff(old, new, gate, choose("fail_on", fail_on, _FAIL_ON) | rollback)
