"""Sealing and signing. Both return plain bytes, since neither applies a verifier's demands."""

import time
from collections.abc import Callable
from datetime import datetime, timezone
from typing import Any, Literal, TypeAlias

from ._blueprint import Blueprint
from ._errors import Finding, conclude, notify
from ._files import Exact, File, Source, bytes_of, read, read_exact
from ._native import (
    NULL, Handle, c_text, c_text_or_null, choose, expect, ffi, lib, new_result, output_of, sized,
)
from ._settings import ABSENT, Absent, Settings, read_files, seconds_of

Kind: TypeAlias = Literal["blueprint", "deployment"]

_KINDS = {"blueprint": lib.ABP_BLUEPRINT, "deployment": lib.ABP_DEPLOYMENT}


class _Job:
    """Calls of the library on one input, with what they have told so far."""

    def __init__(self, file: File, host: Source | Absent = ABSENT) -> None:
        self.verifier = Settings(files=read_files({"host": host})).load()
        self.findings: list[Finding] = []
        self._file = file
        self._result = new_result()

    def call(self, function: Any, *arguments: Any) -> bytes:
        """Makes a call that ends with the result, and returns its output."""
        self._conclude(function(*arguments, self._result.ptr))
        return output_of(self._result)

    def make(self, noun: str, function: Any, *arguments: Any) -> Handle:
        """Makes a call from the verifier to a new "draft" or "artifact"."""
        made = ffi.new(f"abp_{noun} **")
        status = function(self.verifier.ptr, *arguments, self._result.ptr, made)
        handle = Handle(made[0], getattr(lib, f"abp_{noun}_free")) if made[0] else None
        self._conclude(status)
        assert handle
        return handle

    def write(self, function: Any, *arguments: Any) -> bytes:
        """The bytes of the artifact that a call makes."""
        artifact = self.make("artifact", function, *arguments)
        return sized(lib.abp_artifact_get, artifact.ptr, b"") or b""

    def _conclude(self, status: int) -> None:
        self.findings += conclude(status, self._result, {None: [self._file]})


def seal(
    draft: Source,
    *,
    kind: Kind | None = None,
    fit: bool = False,
    strip_annotations: bool = False,
    previous: Blueprint | None = None,
    blueprint: Blueprint | None = None,
    host: Source | Absent = ABSENT,
) -> bytes:
    """Gives a draft canonical form and its digest. `Invalid` has all of a draft's faults.

    `fit` rewrites any JSON Schema into the protocol's dialect, and `strip_annotations` only removes
    keywords such as "title". `previous` numbers the draft after that release, and dates it now.
    `blueprint` seals a deployment that binds that release; without it, `kind` is "blueprint" by
    default. `host` states what extensions are supported.

    Each loosened schema and each dropped signature gets a `Notice`.
    """
    file = read("draft", draft, lib.ABP_MAX_DRAFT_SIZE)
    expect("fit", fit, (bool,))
    expect("strip_annotations", strip_annotations, (bool,))
    usual = "blueprint" if blueprint is None else "deployment"
    as_kind = choose("kind", usual if kind is None else kind, _KINDS)
    if (fit or strip_annotations) and as_kind != lib.ABP_BLUEPRINT:
        raise ValueError("fit and strip_annotations are only for sealing a blueprint")
    job = _Job(file, host)
    if fit:
        opened = job.make("draft", lib.abp_draft_open_fitted, file.data, len(file.data))
    else:
        opened = job.make("draft", lib.abp_draft_open, as_kind, file.data, len(file.data))
    if strip_annotations:
        job.call(lib.abp_draft_strip_annotations, opened.ptr)
    if previous is not None:
        job.call(lib.abp_draft_follow, opened.ptr, _held("previous", previous), _timestamp(None))
    if blueprint is not None:
        job.call(lib.abp_draft_bind, opened.ptr, _held("blueprint", blueprint))
    sealed = job.write(lib.abp_draft_seal, opened.ptr)
    notify(job.findings)
    return sealed


def sign(
    data: Exact,
    key: Exact,
    *,
    key_id: str | None = None,
    passphrase: bytes | None = None,
    signer: Callable[[bytes], bytes | str] | None = None,
    created_at: datetime | None = None,
    kind: Kind = "blueprint",
    host: Source | Absent = ABSENT,
) -> bytes:
    """Adds a signature to a sealed artifact, in place of any that has the same id.

    `key` is a private key file: PKCS#8 or OpenSSH's. `key_id` is by default the stem of its path.
    A `passphrase` is taken byte for byte, so strip any line break from one that was in a file.

    For a key that stays in a KMS, give its public key, and a `signer` that returns the pure Ed25519
    signature of its argument, raw or in base64.
    """
    file, key_file = read_exact("an artifact", data), read_exact("key", key)
    job, when = _Job(file, host), _timestamp(created_at)
    artifact = choose("kind", kind, _KINDS), file.data, len(file.data)
    if signer is None:
        name = key_file.stem if key_id is None else key_id
        if name is None:
            raise TypeError("a key that is given as bytes has no name, so it needs a key_id")
        secret = ffi.new("unsigned char[]", lib.ABP_PRIVATE_KEY_SIZE)
        try:
            _Job(key_file).call(lib.abp_read_private_key, *_key(key_file, passphrase), secret)
            signed = job.write(lib.abp_sign, *artifact, c_text("key_id", name), secret, when)
        finally:
            ffi.buffer(secret)[:] = bytes(len(secret))
    else:
        jwk = _export(key_file, key_id, passphrase, lib.ABP_BARE_KEY_IS_PUBLIC)
        message = job.call(lib.abp_prepare_signature, job.verifier.ptr, *artifact, jwk, when)
        given = signer(message)
        answer = given.encode() if isinstance(given, str) else bytes_of("a signature", given)
        signed = job.write(lib.abp_attach_signature, *artifact, jwk, when, answer, len(answer))
    notify(job.findings)
    return signed


def public_key(key: Exact, *, key_id: str | None = None, passphrase: bytes | None = None) -> bytes:
    """The public key of any key file, as the JSON text of a JWK that a `Verifier` takes."""
    return _export(read_exact("key", key), key_id, passphrase, lib.ABP_KEY_AS_JWK)


def _export(file: File, key_id: str | None, passphrase: bytes | None, options: int) -> bytes:
    ids = c_text_or_null("key_id", key_id), c_text_or_null("a name", file.stem)
    return _Job(file).call(lib.abp_export_key, *_key(file, passphrase), *ids, options)


def _key(file: File, passphrase: bytes | None) -> tuple[Any, ...]:
    """The first arguments of the calls that read a key file."""
    phrase = b"" if passphrase is None else bytes_of("passphrase", passphrase)
    return NULL, file.data, len(file.data), NULL if passphrase is None else phrase, len(phrase)


def _held(what: str, blueprint: Blueprint) -> Any:
    expect(what, blueprint, (Blueprint,))
    return blueprint._handle.ptr


def _timestamp(moment: datetime | None) -> bytes:
    seconds = int(time.time()) if moment is None else seconds_of("created_at", moment)
    return f"{datetime.fromtimestamp(seconds, timezone.utc):%Y-%m-%dT%H:%M:%S}Z".encode()
