#!/usr/bin/env python3
"""verify.py BLUEPRINT KEY: is this blueprint intact, and did the holder of this key sign it?

It calls libabp through ctypes. To use a library that is not installed, set LD_LIBRARY_PATH.
"""

import sys
from ctypes import CDLL, c_char_p, c_int, c_size_t, c_void_p
from dataclasses import dataclass

OK, INVALID, UNMET = 0, 1, 2  # abp_status; any other value means "could not tell"
BLUEPRINT = 0  # abp_kind
READ_LIMIT = 5_000_001  # one more than the protocol allows, so a longer file is denied, not cut

# Without its prototype, ctypes would pass each pointer as a 32-bit int.
abp = CDLL("libabp.so.0")
for name, returns, parameters in (
    ("abp_verifier_new", c_void_p, [c_void_p]),
    ("abp_verifier_free", None, [c_void_p]),
    ("abp_verifier_load_keys", c_int, [c_void_p, c_char_p, c_size_t, c_char_p]),
    ("abp_verifier_error", c_char_p, [c_void_p]),
    ("abp_verify", c_int, [c_void_p, c_int, c_char_p, c_size_t, c_void_p]),
    ("abp_result_new", c_void_p, [c_void_p]),
    ("abp_result_free", None, [c_void_p]),
    ("abp_result_blueprint_id", c_char_p, [c_void_p]),
    ("abp_result_digest", c_char_p, [c_void_p]),
    ("abp_result_code", c_char_p, [c_void_p]),
    ("abp_result_message", c_char_p, [c_void_p]),
):
    function = getattr(abp, name)
    function.restype, function.argtypes = returns, parameters


class Refused(Exception):
    """The verdict is no."""


class Undecided(Exception):
    """There is no verdict: the keys are unusable, or the library could not work."""


@dataclass(frozen=True)
class Release:
    blueprint_id: str
    digest: str


def verify(blueprint: bytes, keys: bytes) -> Release:
    """Returns only for a valid blueprint whose signatures verify under `keys`, a JWK or JWK Set."""
    verifier = abp.abp_verifier_new(None)
    result = abp.abp_result_new(None)

    def text(member: str) -> str:
        copy: bytes = getattr(abp, f"abp_result_{member}")(result)
        return copy.decode()

    try:
        if not verifier or not result:
            raise Undecided("out of memory")
        if abp.abp_verifier_load_keys(verifier, keys, len(keys), None) != OK:
            raise Undecided(abp.abp_verifier_error(verifier).decode())
        status = abp.abp_verify(verifier, BLUEPRINT, blueprint, len(blueprint), result)
        if status == OK:
            return Release(text("blueprint_id"), text("digest"))
        if status == INVALID:
            raise Refused(f"invalid: {text('code')}: {text('message')}")
        if status == UNMET:
            raise Refused(f"unmet: {text('message')}")
        raise Undecided(text("message"))
    finally:
        abp.abp_result_free(result)
        abp.abp_verifier_free(verifier)


def read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read(READ_LIMIT)


def main(arguments: list[str]) -> int:
    if len(arguments) != 2:
        print("usage: verify.py BLUEPRINT KEY.jwk", file=sys.stderr)
        return 2
    try:
        release = verify(read(arguments[0]), read(arguments[1]))
    except Refused as refusal:
        print(refusal)
        return 1
    except (Undecided, OSError) as error:
        print(f"could not tell: {error}", file=sys.stderr)
        return 2
    print(f"valid: {release.blueprint_id} {release.digest}")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
