#!/usr/bin/env bash
# init, canon, seal and convert.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"
export SOURCE_DATE_EPOCH=1800000000

# The line and column, from 1, at which some text first stands in a file.
place_of() { awk -v text="$2" 'index($0, text) { print FILENAME ":" NR ":" index($0, text) ":"; exit }' "$1"; }

# ---- init ----
abp init -o draft.json
run abp seal draft.json -o v1.json
expect "a new draft seals as it stands" 0
run abp verify v1.json
expect "what was sealed verifies" 0 "release 1"
run cat draft.json
expect "a draft is indented, and dated by SOURCE_DATE_EPOCH" 0 '    "created_at": "2027-01-15T08:00:00Z"'
for bad in soon -1 1.5 253402300800 99999999999999999999; do
    run env SOURCE_DATE_EPOCH=$bad abp init
    expect "SOURCE_DATE_EPOCH=$bad is refused" 2 "SOURCE_DATE_EPOCH must be"
done

# ---- canon ----
run abp canon - <<<'{ "b": [1.0, 1e21, -0], "a": "\u00e9\/" }'
same "canon writes RFC 8785 bytes" "$out" '{"a":"é/","b":[1,1e+21,0]}'
same "canon undoes --pretty" "$(abp canon v1.json --pretty | abp canon - | cksum)" "$(cksum <v1.json)"
run abp canon - <<<$'{"a": 1,\n "a": 2}'
expect "canon does not choose between duplicates" 1 ":2:" duplicate_member
run abp canon absent.json
expect "an unreadable file is no verdict" 2 "absent.json: error: cannot read"

# ---- seal ----
{ printf '\xef\xbb\xbf' && sed 's/  /\t/g; s/$/\r/; s/: 60000/: 6.0e4/' draft.json; } >saved.json
same "a draft seals alike however it was saved" "$(abp seal saved.json)" "$(<v1.json)"
{ head -c 6000000 /dev/zero | tr '\0' ' ' && cat draft.json; } >spaced.json
same "indentation does not count against the byte limit" "$(abp seal spaced.json)" "$(<v1.json)"

sed 's/"read"/"reed"/; s/"max_depth": 2/"max_depth": 0/; s/"maxLength"/"title": "x", &/
     s|"toolchain": "abp"|"toolchain": "https://hunter2@example.com"|' draft.json >bad.json
cp v1.json kept.json
run abp seal bad.json -o kept.json
expect "every fault is listed at its place" 1 "4 faults" "--strip-annotations" '!hunter2' \
    "$(place_of bad.json '"reed"') invalid_constraint" \
    "$(place_of bad.json '"x"') schema_keyword_not_allowed" \
    "$(place_of bad.json '"https') forbidden_portable_value" "max_depth"
same "a failure leaves the output file alone" "$(<kept.json)" "$(<v1.json)"
run abp seal bad.json --strip-annotations
expect "places outlast a step that changes the draft" 1 "3 faults" "$(place_of bad.json '"reed"')"
same "faults come in the order of the file" "$(grep -o '^bad.json:[0-9]\+' <<<"$err")" \
    "$(grep -o '^bad.json:[0-9]\+' <<<"$err" | sort -t: -k2n)"

sed 's/"maxLength"/"title": "x", "default": "", &/' draft.json >titled.json
run abp seal titled.json --strip-annotations
same "annotations are all that is stripped" "$out" "$(<v1.json)"
expect "and they are named" 0 "default, title"

sed 's/"protocol_revision": 1/"protocol_revision": 2/' draft.json >future.json
run abp seal future.json
expect "what would not verify is not sealed" 1 "future.json:4:24: protocol_revision_unsupported"
echo '{"support": {"revisions": [2]}}' >host.json
run abp seal future.json --host host.json
expect "unless the host supports it" 0

run env SOURCE_DATE_EPOCH=1900000000 abp seal draft.json --previous v1.json
expect "--previous advances number and date" 0 '"release_number":2' '"2030-03-17T17:46:40Z"'
run abp seal - --previous v1.json < <(sed 's/"release_number": 1/"release_number": 7/' draft.json)
expect "a number further ahead stays" 0 '"release_number":7'
run abp seal - --previous v1.json < <(sed 's/order-status/other/' draft.json)
expect "another blueprint is no previous release" 2 "release of com.example/order-status"
run abp seal draft.json --previous draft.json
expect "the previous release must verify" 1 non_canonical_bytes
run abp seal - --previous v1.json --strip-annotations <<<'[]'
expect "steps leave a misshapen draft to the checks" 1 invalid_type

abp init --kind deployment -o site.json
run abp seal site.json --blueprint v1.json -o deployment.json
expect "a new deployment draft seals" 0
run abp verify deployment.json --kind deployment
expect "and verifies" 0
run cat deployment.json
expect "--blueprint fills in the release" 0 "\"content_digest\":\"$(abp digest v1.json)\""
run abp seal site.json --blueprint v1.json --kind blueprint
expect "--blueprint is for deployments" 2 "only for sealing a deployment"
run abp seal site.json
expect "a deployment sealed as a blueprint is one mistake" 1 "--kind deployment" '!faults'
run abp seal draft.json --blueprint v1.json
expect "and so is the reverse" 1 "not a deployment" '!faults'

# ---- convert ----
abp convert v1.json --to cbor -o v1.cbor
same "CBOR has the digest of the JSON" "$(abp digest v1.cbor)" "$(abp digest v1.json)"
same "a pipe is read in the other form" "$(abp convert - --to json <v1.cbor)" "$(<v1.json)"
same "CBOR can be opened for editing" "$(abp canon v1.cbor --pretty | abp seal -)" "$(<v1.json)"
abp seal draft.json -o sealed.cbor
same "seal writes the form that the name says" "$(cksum <sealed.cbor)" "$(cksum <v1.cbor)"
same "the bytes are those of RFC 8949 Appendix A" \
    "$(abp convert - --to cbor <<<'{"b": [2, 3], "a": 1}' | od -An -tx1)" " a2 61 61 01 61 62 82 02 03"
printf '\x82\x01\x18\x02' >long.cbor
run abp convert long.cbor --to json -o kept.json
expect "other CBOR is denied at its byte" 1 "non_canonical_bytes: at byte 2"
same "and harms no file" "$(<kept.json)" "$(<v1.json)"

run abp seal "$ROOT/examples/blueprint.draft.json" --previous "$ROOT/examples/deployment.json"
expect "--kind is not advised for a file that it does not describe" 1 'this is a deployment' '!give --kind'
