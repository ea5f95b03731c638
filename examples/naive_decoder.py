"""A blueprint decoder that is too trusting on purpose, for docs/decoders.md to test. Never use it.

With no argument it reads one blueprint. With --lines it answers `abp mutate --lines`.
"""

import base64
import hashlib
import json
import sys

DOMAIN = b"agent-blueprint-protocol/blueprint-content\0"
UNCOVERED = ("content_digest", "signatures", "attestations")


def encode(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), sort_keys=True).encode()


def decode(data: bytes) -> dict[str, str]:
    try:
        blueprint = json.loads(data)
        covered = encode({name: blueprint[name] for name in blueprint if name not in UNCOVERED})
    except (ValueError, TypeError):
        return {"verdict": "invalid", "code": "invalid_syntax"}
    # More rules go here.
    hashed = base64.urlsafe_b64encode(hashlib.sha256(DOMAIN + covered).digest())
    digest = "sha-256:" + hashed.decode().rstrip("=")
    if "content_digest" not in blueprint or blueprint["content_digest"] != digest:
        return {"verdict": "invalid", "code": "digest_mismatch"}
    return {"verdict": "valid", "content_digest": digest}


if __name__ == "__main__":
    if sys.argv[1:] == ["--lines"]:
        for line in sys.stdin:
            case = base64.urlsafe_b64decode(json.loads(line)["base64url"] + "==")
            print(json.dumps(decode(case)), flush=True)
    else:
        answer = decode(sys.stdin.buffer.read())
        print(json.dumps(answer))
        sys.exit(answer["verdict"] != "valid")
