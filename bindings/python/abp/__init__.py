"""Verify an agent blueprint before anyone trusts it.

    verifier = abp.Verifier(trust=Path("trust.json"), policy=Path("policy.json"))
    blueprint = verifier.verify(data)
    blueprint.check_call("payments.refund", {"order": "A-1", "cents": 900})

A failure raises a subclass of `Error`, so that no caller can forget to look. Every verdict and
finding comes from libabp, which is inside this package.
"""

from ._artifact import Artifact, Former, Signature
from ._author import public_key, seal, sign
from ._blueprint import Blueprint, Traits
from ._diff import Change, Diff, diff
from ._errors import Error, Finding, Invalid, Notice, Severity, Undecided, Unmet
from ._files import Named, Source
from ._import import Import
from ._native import VERSION, Format
from ._verifier import Verifier

__version__: str = VERSION

__all__ = [
    "Artifact",
    "Blueprint",
    "Change",
    "Diff",
    "Error",
    "Finding",
    "Format",
    "Former",
    "Import",
    "Invalid",
    "Named",
    "Notice",
    "Severity",
    "Signature",
    "Source",
    "Traits",
    "Undecided",
    "Unmet",
    "Verifier",
    "diff",
    "public_key",
    "seal",
    "sign",
]

# Tracebacks then name these as a handler must.
Error.__module__ = Invalid.__module__ = Unmet.__module__ = Undecided.__module__ = __name__
