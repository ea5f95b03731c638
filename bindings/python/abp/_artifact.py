"""A verified artifact, and the evidence about it."""

import json
from dataclasses import dataclass
from typing import Any, NoReturn, TypeVar

from ._errors import Finding, conclude, findings_in
from ._native import Handle, c_text, ffi, lib, new_result, report_of, sized, text_at

Self = TypeVar("Self", bound="Held")


@dataclass(frozen=True, slots=True)
class Signature:
    """A signature on an artifact.

    `key_id` is only the signer's claim. `key` has the 32 bytes of the public key that verified it,
    and is None if it was not checked or counts for nothing.
    """

    key_id: str
    key: bytes | None


class Held:
    """The library's copy of what it has verified, and its identity."""

    __slots__ = ("_handle", "_id", "_release", "_digest", "__weakref__")

    def __init__(self, handle: Handle, result: Handle) -> None:
        """Only a `Verifier` makes these."""
        self._id: bytes = ffi.string(lib.abp_result_blueprint_id(result.ptr))
        self._release: int = lib.abp_result_release_number(result.ptr)
        self._digest: bytes = ffi.string(lib.abp_result_digest(result.ptr))
        self._handle = handle

    @property
    def id(self) -> str:
        """The blueprint's id, such as "com.example/refund-desk"."""
        return self._id.decode()

    @property
    def release(self) -> int:
        """The blueprint's release number."""
        return self._release

    @property
    def digest(self) -> str:
        """The recomputed digest, which is the artifact's identity."""
        return self._digest.decode()

    def __repr__(self) -> str:
        return f"<abp.{type(self).__name__} {self.id!r}, release {self.release}, {self.digest}>"

    def __copy__(self: Self) -> Self:
        return self

    def __deepcopy__(self: Self, memo: object) -> Self:
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError("a verdict cannot be pickled; send the bytes, and verify them there")


class Former(Held):
    """A valid release that another is to replace. It serves only as the old side of `diff`."""

    __slots__ = ()


class Artifact(Held):
    """A verified blueprint or deployment. It never changes, and threads may share it."""

    __slots__ = ()

    @property
    def data(self) -> bytes:
        """The canonical JSON that was verified."""
        return sized(lib.abp_artifact_get, self._handle.ptr, b"") or b""

    def get(self, pointer: str = "") -> Any:
        """A new copy of the JSON value at an RFC 6901 pointer, such as "/ceilings/max_depth".

        Raises KeyError if there is none.
        """
        text = sized(lib.abp_artifact_get, self._handle.ptr, c_text("pointer", pointer))
        if text is None:
            raise KeyError(pointer)
        return json.loads(text)

    @property
    def signatures(self) -> tuple[Signature, ...]:
        """Every signature that it carries."""
        result = self._recall()
        count = lib.abp_result_signer_count(result.ptr)
        return tuple(_signature(result, index) for index in range(count))

    @property
    def not_verified(self) -> tuple[str, ...]:
        """What verifying has not established, such as "tenancy" or "signatures"."""
        result = self._recall()
        names: list[str] = []
        while name := lib.abp_result_not_verified(result.ptr, len(names)):
            names.append(text_at(name))
        return tuple(names)

    @property
    def warnings(self) -> tuple[Finding, ...]:
        """What it has that a reader would not expect."""
        return findings_in(self._recall(), {})

    def __str__(self) -> str:
        return report_of(self._recall())

    def _recall(self) -> Handle:
        result = new_result()
        conclude(lib.abp_artifact_recall(self._handle.ptr, result.ptr), result, {})
        return result


def _signature(result: Handle, index: int) -> Signature:
    key_id = sized(lib.abp_result_signer_id, result.ptr, index) or b""
    key = lib.abp_result_signer_key(result.ptr, index)
    return Signature(key_id.decode(), bytes(ffi.buffer(key, lib.ABP_KEY_SIZE)) if key else None)
