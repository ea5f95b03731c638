"""Findings, and the exceptions that carry them."""

import enum
import warnings
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ._files import File
from ._native import Handle, lib, text_at, text_or_none


class Severity(enum.IntEnum):
    """What a finding means for the verdict."""

    NOTE = lib.ABP_NOTE
    WARNING = lib.ABP_WARNING
    ERROR = lib.ABP_ERROR
    SHORTFALL = lib.ABP_SHORTFALL
    DENIAL = lib.ABP_DENIAL


class Finding(NamedTuple):
    """One thing that the library has to tell. Its str() is safe to print.

    Decide by `rule`, since the wording of `message` and `help` may change. `name` is that of a
    policy's rule. `input` is the path of the file at fault or, if it has none, its role. `pointer`
    (RFC 6901), `line` and `column` lead into that file. `remedy` and `operand` give the way out in
    a form for programs.
    """

    severity: Severity
    rule: str | None
    message: str
    help: str | None
    name: str | None
    input: str | None
    pointer: str | None
    line: int | None
    column: int | None
    remedy: str | None
    operand: str | None

    def __str__(self) -> str:
        name = self.input if not self.input or self.input.isprintable() else ascii(self.input)
        place = ":".join(str(part) for part in (name, self.line, self.column) if part)
        text = ": ".join(part for part in (place, self.rule, self.message) if part)
        return f"{text}; {self.help}" if self.help else text


class Error(Exception):
    """The answer is not yes. `findings` has all that the library told, warnings included."""

    def __init__(self, findings: Sequence[Finding]) -> None:
        super().__init__(tuple(findings))

    def __str__(self) -> str:
        return "\n".join(map(str, self.reasons))

    @property
    def findings(self) -> tuple[Finding, ...]:
        """Every finding, in order."""
        findings: tuple[Finding, ...] = self.args[0]
        return findings

    @property
    def reasons(self) -> tuple[Finding, ...]:
        """The findings that are more than warnings. There is at least one."""
        return reasons_in(self.findings)

    @property
    def message(self) -> str:
        """What the first reason says."""
        return self.reasons[0].message

    @property
    def help(self) -> str | None:
        """The way out of the first reason."""
        return self.reasons[0].help

    @property
    def line(self) -> int | None:
        """The line of the first reason, from 1."""
        return self.reasons[0].line

    @property
    def column(self) -> int | None:
        """The column of the first reason, in characters from 1."""
        return self.reasons[0].column


class Invalid(Error):
    """The protocol denies the artifact."""

    @property
    def code(self) -> str:
        """The protocol's code for the first fault, such as "digest_mismatch"."""
        return self.reasons[0].rule or ""


class Unmet(Error):
    """It is well formed, but not what the caller demands, or not what the blueprint declares."""


class Undecided(Error):
    """There is no verdict, as when a setting cannot be used or a value is not JSON."""


class Notice(UserWarning):
    """What sealing or signing did or saw that the caller may not expect."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding)
        self.finding = finding


_VERDICTS = {lib.ABP_INVALID: Invalid, lib.ABP_UNMET: Unmet}
_SEVERITIES = {severity.value: severity for severity in Severity}

# The files of a call, by the library's name for each. None is its main input.
Files = Mapping[str | None, Sequence[File]]


def reasons_in(findings: Sequence[Finding]) -> tuple[Finding, ...]:
    return tuple(finding for finding in findings if finding.severity > Severity.WARNING)


def findings_in(result: Handle, files: Files) -> tuple[Finding, ...]:
    findings: list[Finding] = []
    while found := lib.abp_result_finding(result.ptr, len(findings)):
        role = text_or_none(found.input)
        findings.append(_finding(found, role, files.get(role, ())))
    return tuple(findings)


def failure(status: int, findings: Sequence[Finding]) -> Exception:
    """What to raise for any status but ABP_OK."""
    if status == lib.ABP_NO_MEMORY:
        return MemoryError()
    return _VERDICTS.get(status, Undecided)(findings)


def conclude(status: int, result: Handle, files: Files) -> tuple[Finding, ...]:
    """Raises unless the status is ABP_OK, and returns what else the call had to tell."""
    findings = findings_in(result, files)
    if status != lib.ABP_OK:
        raise failure(status, findings)
    return findings


def notify(findings: Sequence[Finding]) -> None:
    """Warns the caller of the public function that calls this."""
    for finding in findings:
        warnings.warn(Notice(finding), stacklevel=3)


def settle(status: int, verifier: Handle, role: str, files: Sequence[File] = ()) -> None:
    """Raises if a verifier has refused a setting, which came from one of these files."""
    if status != lib.ABP_OK:
        found = lib.abp_verifier_finding(verifier.ptr)
        raise failure(status, [_finding(found, role, files)] if found else [])


def _finding(found: Any, role: str | None, files: Sequence[File]) -> Finding:
    file = files[min(found.file, len(files) - 1)] if files else File(b"")
    line, column = (found.place.line, found.place.column) if file.has_lines else (0, 0)
    return Finding(
        _SEVERITIES[found.severity],
        text_or_none(found.rule),
        text_at(found.message),
        text_or_none(found.help),
        text_or_none(found.name),
        file.path or role,
        text_or_none(found.pointer),
        line or None,
        column or None,
        text_or_none(found.remedy),
        text_or_none(found.operand),
    )
