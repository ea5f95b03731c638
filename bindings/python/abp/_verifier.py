"""The verifier that threads share."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any, Literal, TypeAlias, TypeVar

from ._artifact import Artifact, Former, Held
from ._blueprint import Blueprint
from ._errors import failure, findings_in, settle
from ._files import Exact, File, Named, Source, read, read_exact
from ._import import Import, Tools, lists_in, reconcile
from ._native import (
    ENCODINGS, Encoding, Handle, c_text, choose, expect, ffi, lib, new_result, new_verifier,
)
from ._settings import ABSENT, Absent, Settings, read_files, read_keys, seconds_of, tick

Sources: TypeAlias = Source | Iterable[Source]
Opened = TypeVar("Opened", bound=Held)


class Verifier:
    """Decides which blueprints pass. It never changes, threads may share it, and it can be pickled.

    A file is a path, its bytes or its parsed JSON, and is read here, once. `keys`, `trust` and
    `policy` take one or several. A setting that cannot be used raises `Undecided`.

    With neither keys nor trust, no signature is checked.

    keys: public keys in any form. Every signature must then verify, and there must be one.
    trust: each producer's keys, pinned digests, and what is revoked.
    lock: the releases that someone has reviewed.
    policy: rules that every blueprint must keep.
    host: a host file, for its support and keys, and for `reconcile`.
    allow_unsigned: although there are keys, pass what has no signature.
    limits: tighter decoder limits, such as {"bytes": 65536}.
    engine: who checks signatures. The verdicts are the same, and "sodium" is faster.
    now: a fixed time. Without it, each verification reads the clock.
    """

    __slots__ = ("_pool", "__weakref__")

    def __init__(
        self,
        *,
        keys: Source | Named | Iterable[Source | Named] | Absent = ABSENT,
        trust: Sources | Absent = ABSENT,
        lock: Source | Absent = ABSENT,
        policy: Sources | Absent = ABSENT,
        host: Source | Absent = ABSENT,
        allow_unsigned: bool = False,
        limits: Mapping[str, int] | None = None,
        engine: Literal["openssl", "sodium"] = "openssl",
        now: datetime | None = None,
    ) -> None:
        expect("limits", {} if limits is None else limits, (Mapping,))
        files = read_files({"trust": trust, "lock": lock, "policy": policy, "host": host})
        seconds = None if now is None else seconds_of("now", now)
        self._pool = _Pool(
            Settings(read_keys(keys), files, allow_unsigned, dict(limits or {}), engine, seconds)
        )

    def __getstate__(self) -> Settings:
        return self._pool.settings

    def __setstate__(self, settings: Settings) -> None:
        self._pool = _Pool(settings)

    def verify(
        self, data: Exact, *, digest: str | Absent = ABSENT, encoding: Encoding = "json"
    ) -> Blueprint:
        """Verifies a blueprint, given as a Path or as the very bytes that arrived.

        Raises `Invalid` if the protocol denies it, and `Unmet` if it falls short of the settings or
        lacks the expected `digest`. The `encoding` is never guessed, not even from a file's name.
        """
        return self._pool.open(Blueprint, _BLUEPRINT, data, digest, encoding)

    def verify_deployment(
        self, data: Exact, *, digest: str | Absent = ABSENT, encoding: Encoding = "json"
    ) -> Artifact:
        """Verifies a deployment by itself. Its `id` and `release` are those that it binds."""
        return self._pool.open(Artifact, lib.ABP_DEPLOYMENT, data, digest, encoding)

    def open_former(self, data: Exact, *, encoding: Encoding = "json") -> Former:
        """Opens the old side of a `diff`, even if it is no longer trusted."""
        return self._pool.open(Former, _BLUEPRINT, data, ABSENT, encoding)

    def reconcile(
        self,
        blueprint: Exact,
        deployment: Exact,
        *,
        host: Source | Absent = ABSENT,
        tools: Tools | Absent = ABSENT,
        encoding: Encoding = "json",
    ) -> Import:
        """Checks a deployment of a blueprint against a host file, or else the verifier's own.

        `tools` is the list that a server gives now, or several that are `Named`. Each bound tool
        must then be in it, unchanged. Raises `Invalid` or `Unmet` as `verify` does.
        """
        files = read_exact("blueprint", blueprint), read_exact("deployment", deployment)
        if host is ABSENT and "host" not in self._pool.settings.files:
            raise TypeError("reconcile() needs a host, unless the Verifier was given one")
        hosts = [] if host is ABSENT else [read("host", host)]
        verifier = self._pool.copy(ABSENT, encoding)
        return reconcile(verifier, *files, hosts, [] if tools is ABSENT else lists_in(tools))


_OK, _BLUEPRINT, _ARTIFACT_PLACE = lib.ABP_OK, lib.ABP_BLUEPRINT, ffi.typeof("abp_artifact **")


class _Pool:
    """The library's verifier serves one thread at a time, so each call borrows an idle copy.

    Taking one off a list needs no lock, which a fork or a signal handler could find held.
    """

    __slots__ = ("settings", "_original", "_idle")

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._original = settings.load()
        self._idle: list[tuple[Handle, Handle]] = []

    def copy(self, digest: str | Absent, encoding: Encoding) -> Handle:
        """A verifier for one call, with that call's own settings."""
        verifier = new_verifier(self._original)
        if digest is not ABSENT:
            status = lib.abp_verifier_expect_digest(verifier.ptr, c_text("digest", digest))
            settle(status, verifier, "digest")
        form = choose("encoding", encoding, ENCODINGS)
        for kind in (lib.ABP_BLUEPRINT, lib.ABP_DEPLOYMENT):
            settle(lib.abp_verifier_set_encoding(verifier.ptr, kind, form), verifier, "encoding")
        if self.settings.now is None:
            tick(verifier)
        return verifier

    def open(
        self, opened: type[Opened], kind: int, data: Exact, digest: str | Absent, encoding: Encoding
    ) -> Opened:
        file = None if type(data) is bytes else read_exact("an artifact", data)
        text: Any = data if file is None else file.data
        is_plain = digest is ABSENT and encoding == "json"
        verifier, result = self._take() if is_plain else (self.copy(digest, encoding), new_result())
        try:
            made, size = ffi.new(_ARTIFACT_PLACE), len(text)
            if opened is Former:
                status = lib.abp_artifact_open_former(verifier.ptr, text, size, result.ptr, made)
            else:
                status = lib.abp_artifact_open(verifier.ptr, kind, text, size, result.ptr, made)
            if status != _OK:
                raise failure(status, findings_in(result, {None: [file or File(text)]}))
            return opened(Handle(made[0], lib.abp_artifact_free), result)
        finally:
            if is_plain:
                self._idle.append((verifier, result))

    def _take(self) -> tuple[Handle, Handle]:
        try:
            taken = self._idle.pop()
        except IndexError:
            return self.copy(ABSENT, "json"), new_result()
        if self.settings.now is None:
            tick(taken[0])
        return taken
