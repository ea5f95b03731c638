#!/usr/bin/env bash
# examples/verify.py, against the shared library.
# shellcheck source=checks.sh
source "$(dirname "$0")/checks.sh"

export LD_LIBRARY_PATH=$BUILD
verify=(python3 "$ROOT/examples/verify.py")
blueprint=$ROOT/examples/blueprint.json
check_verifier Python "${verify[@]}"

run "${verify[@]}" <(cat "$blueprint" && printf '\0') "$ROOT/examples/publisher.jwk"
expect "bytes after a NUL reach the library" 1 'invalid: '
run "${verify[@]}" "$blueprint" "$blueprint"
expect "a file that holds no key is an error" 2 'no Ed25519 public key' '!Traceback'
run "${verify[@]}" absent.json "$blueprint"
expect "a missing file is an error" 2 absent.json '!Traceback'
