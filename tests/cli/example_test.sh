#!/usr/bin/env bash
# examples/verify.c, which sees only the public header and the shared library.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"

verify=$BUILD/examples/verify
blueprint=$ROOT/examples/blueprint.json
key=$ROOT/examples/publisher.jwk
digest=$(grep -o 'sha-256:[^"]*' "$blueprint" | head -n 1)

run "$verify" "$blueprint" "$key"
expect "the signed example is valid" 0 "valid: com.example/refund-desk $digest"

sed 's/"max_depth":3/"max_depth":9/' "$blueprint" >edited.json
run "$verify" edited.json "$key"
expect "an edit after sealing is denied" 1 'invalid: digest_mismatch'

sed 's/"signatures":.*"triggers"/"triggers"/' "$blueprint" >stripped.json
run "$verify" stripped.json "$key"
expect "a stripped signature is no pass" 1 'unmet: '

run "$verify" "$blueprint" "$blueprint"
expect "a file that holds no key is an error" 2 'no Ed25519 public key'

run "$verify" absent.json "$key"
expect "a missing file is an error" 2 'absent.json: '

run "$verify"
expect "the usage is shown" 2 'usage: '
