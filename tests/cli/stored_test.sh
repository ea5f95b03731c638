#!/usr/bin/env bash
# Files in their first format still open. tests/stored/ holds them as they were written, so never edit it.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"

cp "$ROOT"/tests/stored/* .
run abp verify blueprint.json --key publisher.jwk
expect "a signed blueprint" 0 sha-256:Fl5FuQdo0KtC2y0ihRUaQmgdKKNgGWjMVPMMJCv2KWY '"publisher" (verified)'
run abp card blueprint.json --key publisher.jwk --format text
expect "has a card" 0 'Signature verified' '!says of itself'
run abp reconcile blueprint.json deployment.json --host host.json
expect "a deployment and a host file" 0 sha-256:nxlEQgNIZmo7iNleNNkVPWtPFkDCe3HjGa89P5k2fE4
run abp receipt receipt.json --context receipt.context.json
expect "a receipt and its context" 0 '"worker" (verified)'
