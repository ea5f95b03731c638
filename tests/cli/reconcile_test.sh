#!/usr/bin/env bash
# reconcile, and the C example of an import.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"
cp "$ROOT"/examples/{blueprint.json,blueprint.draft.json,deployment.json,deployment.draft.json,host.json,publisher.jwk} .

# with_host SED_SCRIPT [FLAG...] and with_deployment SED_SCRIPT reconcile an edited example.
with_host() {
    sed "$1" host.json >edited.json
    run abp reconcile blueprint.json deployment.json --host edited.json "${@:2}"
}
with_deployment() {
    sed "$1" deployment.draft.json | abp seal - --kind deployment -o other.json 2>/dev/null
    run abp reconcile blueprint.json other.json --host host.json
}

with_host ''
expect "the examples reconcile, with a table of who narrowed what" 0 \
    'reconciled com.example/refund-desk, release 1' 'signed by "publisher"' \
    '  bound                   requested       effective       narrowed by' \
    '  max_cost                0.25 EUR        0.10 EUR        deployment' \
    '  max_elapsed_ms          120000          60000           host' \
    $'  max_depth               3               3\n' 'not verified: tenancy' '!to check'
table=$out

with_host '1s/^/\xEF\xBB\xBF/; s/$/\r/'
same "a byte order mark and CRLF change nothing" "$out" "$table"
abp convert blueprint.json --to cbor -o blueprint.cbor 2>/dev/null
run abp reconcile blueprint.cbor - --host host.json <deployment.json
same "CBOR and standard input change nothing" "$out" "$table"

with_host '' --json
expect "--json prints the evidence record" 0 '{"verdict":"valid","evidence":{"blueprint_digest":"sha-256:' '"lifecycle_state":"active"}'

with_host 's/"amount": 2000000/"amount": 1/; s/"max_tokens": 100000/"max_tokens": 30000/'
expect "a small cost is not rounded, and a tie names both" 0 '0.000001 EUR' 'deployment and host'

sed -z 's/,\n  "observations".*/}/' host.json >unobserving.json
run abp reconcile blueprint.json deployment.json --host unobserving.json --now 2020-01-01T00:00:00Z
expect "a skipped check is listed, with how to get it" 0 binding_staleness binding_descriptors \
    'give observations.max_attestation_age_ms' 'or observations.observed'

# ---- The time ----
with_host '/"now"/d; s/86400000/1000/'
expect "an age limit with no time is held against the clock" 1 binding_attestation_stale
with_host '/"now"/d' --now 2026-11-04T08:00:00Z
expect "or against --now" 0 '!binding_staleness'
with_host '' --now 2026-11-04T08:00:01Z
expect "which overrides the host file's" 1 binding_attestation_stale
with_host '' --now yesterday
expect "and must be a time" 2 '--now takes'

# ---- What a host demands ----
abp sign blueprint.json --remove publisher -o stripped.json
run abp reconcile stripped.json deployment.json --host host.json
expect "a host's keys demand a signature" 1 'stripped.json: unmet' --allow-unsigned
run abp reconcile stripped.json deployment.json --host host.json --allow-unsigned
expect "unless none is needed" 0 '  state       active'
with_host 's/"orders.read"/"order.read"/'
expect "a misspelt observation leaves a tool unobserved" 1 'unmet' 'unobserved: orders.read'
with_deployment 's/"active"/"retired", "retired_at": "2026-11-03T10:00:00Z"/'
expect "a retired deployment is not imported" 1 'other.json:1:1493: unmet: the deployment is retired'
run abp verify other.json --kind deployment --json
expect "and verifying one shows its state" 0 '"lifecycle_state":"retired"'

narrow='s/"full"/"summary"/; s/"markers": \[\]/"markers": ["pci"]/'
with_host "$narrow"
expect "a protected clamp names every bound, the source and the way out" 1 \
    'edited.json:5:31: protected_bound_clamp_denied' \
    'classification_ceiling is narrowed from confidential to confidential+pci by the host' \
    'disclosure_ceiling is narrowed from full to summary by the host' \
    'set "protected_clamp": "acknowledge" in the host file'
with_host "$narrow" --json
expect "a denial has a JSON form" 1 '"input":"edited.json","verdict":"invalid"' \
    '"stage":"bounds","code":"protected_bound_clamp_denied","subject":["classification_ceiling"]'
with_host "$narrow; s/\"deny\"/\"acknowledge\"/"
expect "an acknowledged clamp is shown as one" 0 'host (acknowledged)'
with_deployment 's/"full"/"none"/'
expect "a deployment's clamp is placed in the deployment" 1 'other.json:1:' 'to none by the deployment'

with_host 's/max_tokens/max_token/'
expect "a misspelt member is named, placed and corrected" 2 'edited.json:15:' max_token 'max_tokens'
with_host 's/"deny"/"acknowlege"/'
expect "so is a misspelt word" 2 'edited.json:17:' protected_clamp acknowledge
with_host 's/"2026-11-03T12:00:00Z"/1793707200/'
expect "a mistyped now does not skip the staleness check" 2 'edited.json:21:' observations.now string
with_host '/max_depth/d'
expect "a missing bound is named" 2 max_depth
run abp reconcile blueprint.json deployment.json --host publisher.jwk
expect "so is a file that belongs to another flag" 2 'not a host file' 'goes after --key'

with_host 's/2026-11-03T12/2026-11-05T12/'
expect "a stale attestation is placed" 1 binding_attestation_stale 'tool_bindings[0].attested_at'
with_host 's/"orders.read": "sha-256:./"orders.read": "sha-256:_/'
expect "a changed tool is denied" 1 binding_descriptor_mismatch 'has changed since it was attested'
with_deployment 's/"content_digest": "sha-256:./"content_digest": "sha-256:_/'
expect "another release is denied, with the digest at hand" 1 deployment_digest_mismatch \
    "the blueprint has the digest $(abp digest blueprint.json)"

# with_critical NAMESPACE [SCHEMA] seals a deployment with that extension, for a host with that schema.
with_critical() {
    local body="s|\"critical\": {}|\"critical\": {\"$1\": {}}|"
    sed "s|\"support\": {|&\"schemas\": {${2:+\"$1\": $2}},|" host.json >edited.json
    sed "$body" deployment.draft.json >other.draft.json
    run abp seal other.draft.json --kind deployment --host edited.json -o extended.json
}
with_critical io.github.baselabs/procedure
expect "the host is told where the procedure's schema is" 1 extension_schema_unavailable \
    'support.schemas' 'spec/grammar/derived/procedure.schema.json'
with_critical io.github.baselabs/federation true
expect "and is given the federation's" 1 extension_schema_digest_mismatch '{"additionalProperties"'
with_critical io.github.baselabs/federation "$(grep -o '{"additionalProperties".*' <<<"$err")"
run abp reconcile blueprint.json extended.json --host edited.json
expect "which is the pinned one" 0 reconciled
run abp reconcile blueprint.json extended.json --host host.json
expect "and which an import needs too" 1 extension_schema_unavailable '{"additionalProperties"'

with_host '/"keys"/d'
expect "a signature needs its key" 1 signature_key_unsupported '--key'
with_host '/"keys"/d' --key publisher.jwk
expect "which --key can give" 0 'signed by "publisher"'
abp seal blueprint.draft.json -o unsigned.json 2>/dev/null
run abp reconcile unsigned.json deployment.json --host host.json --key publisher.jwk
expect "with --key, a stripped signature is noticed" 1 'unsigned.json: unmet' --allow-unsigned
run abp reconcile unsigned.json deployment.json --host host.json --key publisher.jwk --allow-unsigned
expect "unless none is needed" 0 reconciled

with_host 's/{"ordinal".*}/"restricted"/'
expect "a deployment's form of a classification is corrected" 2 '{"ordinal": "internal", "markers": []}'
with_host 's/"key_id"/"kty": "OKP", "kid"/'
expect "so is a JWK among the keys" 2 'not written as a JWK' '!did you mean'
with_host 's/EUR/USD/'
expect "another currency is told which to use" 1 bound_unit_mismatch 'give max_cost in EUR'
with_deployment 's/"orders.read"/"orders.list"/'
expect "an undeclared operation is no matter of procedures" 1 binding_incomplete 'abp show' '!procedure'

run abp reconcile deployment.json blueprint.json --host host.json
expect "swapped operands are explained" 1 'deployment.json:' 'the blueprint comes first'
run abp reconcile blueprint.json absent.json --host host.json
expect "an unreadable artifact is no verdict" 2 'absent.json: error'
run abp reconcile blueprint.json deployment.json
expect "the host file is required" 2 --host
run abp reconcile - deployment.json --host - <blueprint.json
expect "standard input can be read only once" 2 'only one input'

run "$BUILD/examples/import" blueprint.json deployment.json host.json
expect "the C example imports the examples" 0 'imported com.example/refund-desk' 'token budget: 30000'
sed 's/"full"/"none"/' host.json >edited.json
run "$BUILD/examples/import" blueprint.json deployment.json edited.json
expect "and reports a denial" 1 'host:6:'

# shellcheck source=manual.sh
source "$ROOT/tests/cli/manual.sh"
ln -s "$ROOT/examples" examples
run_page spec/reconcile.md

mkdir starters && cd starters || exit 2
abp init | abp seal - -o mine.json
abp init --kind deployment --blueprint mine.json | abp seal - --kind deployment -o deployed.json
abp init --kind host --blueprint mine.json -o my-host.json
run abp verify deployed.json --kind deployment
expect "a deployment names the release that it binds" 0 'valid deployment of com.example/order-status, release 1'
run abp reconcile mine.json deployed.json --host my-host.json
expect "the three starting files fit each other" 0 'reconciled com.example/order-status, release 1'
run abp reconcile "$ROOT"/examples/{blueprint,deployment}.json --host "$ROOT/examples/host.json"
expect "an import names its signers, its state and each bound" 0 ', signed by "publisher"' ', unsigned' \
    'state       active' 'approval_trait          human_required  human_required' \
    'max_tokens              40000           30000           deployment' 'extensions, signatures'
