#!/usr/bin/env bash
# A program that has only the public headers and the shared library prints the command's reports.
# shellcheck source=checks.sh
source "$(dirname "$0")/checks.sh"

cp "$ROOT"/examples/*.json "$ROOT"/examples/*.jwk .

# alike TEXT JOB [NAME=VALUE | FILE]...: both print one report, which has that text.
alike() {
    local text=$1 job=$2 word words=() command=("$2")
    shift 2
    case $job in
    blueprint | deployment | envelope) command=(verify --kind "$job") ;;
    check) command=(check --call payments.refund) ;;
    a2a) command=(receipt --carrier a2a) ;;
    esac
    for word in "$@"; do
        case $word in
        digest=*) words+=("--expect-$word") ;;
        *=*) words+=("--$word") ;;
        *.card) words+=(--check "$word") ;;
        *) words+=("$word") ;;
        esac
    done
    run abp "${command[@]}" --json "${words[@]}"
    local want=$out want_status=$status
    run "$BUILD/tests/install/abp_client" "$job" "$@"
    expect "$job $*" "$want_status" "$text"
    same "$job $*, as the command" "$out" "$want"
}

other=$(abp digest deployment.json --kind deployment)
abp sign blueprint.json --remove publisher -o unsigned.json
abp receipt receipt.json --to a2a -o task.json
sed 's/"max_depth"/"max_dept"/' blueprint.json >misspelt.json
sed 's/"max_tokens":[0-9]*/"max_tokens":1/' deployment.json >edited.json
sed 's/"issuer"/"isuer"/' receipt.json >stray.json
{ cat blueprint.json && echo; } >saved.json
for name in blueprint misspelt unsigned deployment edited receipt; do abp convert $name.json --to cbor -o $name.cbor; done
head -c 99 blueprint.cbor >short.cbor
echo "{\"pins\": {\"com.example/refund-desk\": [\"$other\"]}}" >pins.json
echo "{\"producers\": {\"com.example\": {\"keys\": [$(<worker.jwk)]}}}" >trust.json

for form in json cbor; do
    alike '"verdict":"valid"' blueprint key=publisher.jwk blueprint.$form
    alike 'ceilings.max_dept: the object has no member with this name; did you mean max_depth?' \
        blueprint misspelt.$form
    alike '"unmet":[{"rule":"unsigned"' blueprint key=publisher.jwk unsigned.$form
    alike '"lifecycle_state":"active"' deployment deployment.$form
    alike '"code":"digest_mismatch"' deployment edited.$form
    alike '"rule":"unsigned"' deployment key=publisher.jwk deployment.$form
    alike '"status":"verified"' envelope key=worker.jwk receipt.$form
    alike '"rule":"pin"' envelope digest="$other" receipt.$form
    alike '"evidence":{' reconcile host=host.json blueprint.$form deployment.$form
    alike "\"input\":\"edited.$form\"" reconcile host=host.json blueprint.json edited.$form
    alike '"rule":"unsigned"' reconcile host=host.json unsigned.$form deployment.json
    alike '"receipt":{' receipt context=receipt.context.json receipt.$form
done
alike '"position":{"line":1,"column":2674}' blueprint saved.json
alike 'at byte 9' blueprint short.cbor
alike '"code":"signature_key_unsupported"' blueprint key=worker.jwk blueprint.json
alike '"rule":"pin"' blueprint trust=pins.json blueprint.json
alike '"},{"rule":"untrusted"' blueprint key=publisher.jwk trust=trust.json digest="$other" unsigned.json
alike 'did you mean issuer?' envelope stray.json

sed 's/"full"/"none"/' host.json >narrow.json
alike '"input":"narrow.json"' reconcile host=narrow.json blueprint.json deployment.json
sed 's/"state": "active"/"state": "retired", "retired_at": "2027-01-01T00:00:00Z"/' deployment.draft.json |
    abp seal - --blueprint blueprint.json -o retired.json
alike '"pointer":"/lifecycle/state"' reconcile host=host.json blueprint.json retired.json

alike '"receipt":{' a2a key=worker.jwk task.json
alike 'the Task has no' a2a key=worker.jwk receipt.json
alike '"code":"signature_key_unsupported"' receipt key=publisher.jwk receipt.json
alike '"verdict":"error"' receipt receipt.json

sed 's/"max_depth": 3/"max_depth": 4/' blueprint.draft.json | abp seal - --previous blueprint.json -o wider.json
abp card blueprint.json -o true.card && abp card wider.json -o other.card
alike '"capability_requirements":[' show key=publisher.jwk blueprint.cbor
alike '"verdict":"invalid"' show misspelt.json
alike '"rule":"unsigned"' show key=publisher.jwk unsigned.json
alike '"verdict":"pass"' diff unsigned.json unsigned.cbor
alike '"class":"widening"' diff unsigned.json wider.json
alike '"input":"misspelt.json"' diff blueprint.json misspelt.json
alike '{"blueprint_id":' card blueprint.json true.card
alike '"pointer":"/content_digest"' card blueprint.json other.card

echo '{"order": "A-1", "cents": 900}' >call.json
alike '"approval_trait":"human_required"' check blueprint.json call.json
alike '"rule":"schema"' check blueprint.json host.json
alike '"verdict":"error"' check blueprint.json blueprint.cbor

run readelf --dynamic "$BUILD/tests/install/abp_client"
expect "that program has the shared library" 0 '[libabp.so.0]'
