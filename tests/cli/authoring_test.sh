#!/usr/bin/env bash
# The manual's walk-through, from an empty folder to a signed, converted and reviewed release.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"
# shellcheck source=manual.sh
source "$ROOT/tests/cli/manual.sh"

run_page docs/authoring.md
run_page_apart spec/files.md

# ---- What the page says and does not show ----
run abp diff v2.json v2.cbor
expect "the two forms are one release" 0
same "and converting back restores the bytes" "$(abp convert v2.cbor --to json | cksum)" "$(cksum <v2.json)"

abp canon v1.json --pretty | sed 's/"max_depth": 2/"max_depth": 5/' >again.json
run abp seal again.json --previous v1.json
expect "a sealed file gives a draft, whose old signature is dropped" 0 '"release_number":2' \
    'again.json: warning: dropped the signature of "release-2026", which was made for other content'

abp sign v2.json --key release-2026.key -o both.json
for year in 2026 2027; do
    abp trust add com.example release-$year.jwk --trust trust-$year.json >/dev/null
    run abp verify both.json --trust trust-$year.json
    expect "during a rotation, a trust file with the key of $year passes" 0
done
run abp verify v2.json --trust trust-2026.json
expect "after it, one with only the old key does not" 1

export ABP_PASSPHRASE='only an example'
openssl genpkey -algorithm ed25519 -aes256 -pass env:ABP_PASSPHRASE -out audit.key
abp key audit.key --format pem -o audit.pem
abp sign v1.json --key audit.key -o audited.json
run abp verify audited.json --key release-2026.jwk --key audit.pem
expect "an encrypted key from OpenSSL signs" 0 'signed by "audit" (verified)'
