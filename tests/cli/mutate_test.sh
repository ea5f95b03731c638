#!/usr/bin/env bash
# abp mutate from outside. tests/testkit/mutate/ compares its labels with the verifier.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"
# shellcheck source=manual.sh
source "$ROOT/tests/cli/manual.sh"

cp -R "$ROOT"/examples{,/deployment.json} .
run_page docs/decoders.md
run abp mutate blueprint.json --lines -- python3 better.py --lines
expect "the manual's new rule stops 49 cases, and raises on a lone surrogate" 1 UnicodeEncodeError \
    'Fails 430 of 1,000 cases: 425 wrongly accepted, 2 crashed, 3 wrongly refused.'
run abp mutate deployment.json --kind deployment --count 500 --corpus seeds
expect "a deployment gives seeds" 0

sum() { abp mutate "$@" | cksum; }
same "it writes as many lines as asked" "$(wc -l <cases.jsonl)" 1000
same "a file gets what standard output does" "$(sum blueprint.json --seed 7)" "$(cksum <cases.jsonl)"
same "a larger count only adds" "$(sum blueprint.json --seed=7 --count 9)" "$(head -n 9 cases.jsonl | cksum)"
run test "$(sum blueprint.json --seed 8)" != "$(cksum <cases.jsonl)"
expect "another seed gives other cases" 0
forms() { cut -d @ -f 1 | sort -u; }
same "the first 400 have every form" "$(head -n 400 cases.jsonl | forms)" "$(forms <cases.jsonl)"

abp convert blueprint.json --to cbor -o blueprint.cbor
same "the CBOR form gives the same cases" "$(sum blueprint.cbor --seed 7)" "$(cksum <cases.jsonl)"

same "and so for a deployment" "$(abp mutate deployment.json --kind deployment --count 400 | forms)" \
    "$(abp mutate deployment.json --kind deployment | forms)"

line=$(grep -m 1 '"base64url":' cases.jsonl)
id=$(cut -d '"' -f 4 <<<"$line")
same "an id alone gives its case" "$(abp mutate blueprint.json --case "$id")" "$line"
abp mutate blueprint.json --case "$id" --corpus one
same "bytes that are not UTF-8 come through base64url" "$(cut -d '"' -f 8 <<<"$line")" \
    "$(basenc --base64url -w 0 one/* | tr -d =)"
run abp mutate blueprint.json --case list/no-trigger/1@1
expect "an id of another file is refused" 2 'it has no case'

files=(seeds/*)
echo mine >"${files[0]}"
run abp mutate deployment.json --kind deployment --count 501 --corpus seeds
same "a corpus only grows" "$status $(find seeds -type f | wc -l) $(<"${files[0]}")" '0 501 mine'
run abp mutate blueprint.json --corpus cases.jsonl
expect "and is a directory" 2 'cases.jsonl: error: cannot write it: Not a directory'

sed 's/"max_depth":3/"max_depth":4/' blueprint.json >stale.json
run abp mutate stale.json -o cases.jsonl
expect "an invalid blueprint is denied" 1 'stale.json:1:' digest_mismatch
same "and the file is left alone" "$(wc -l <cases.jsonl)" 1000
sed 's/"revisions": .1./"revisions": [2]/' "$ROOT/examples/host.json" >host.json
sed 's/"protocol_revision":1/"protocol_revision":2/' blueprint.json >draft.json
abp seal draft.json --host host.json -o later.json 2>/dev/null
run abp mutate later.json --count 1
expect "one that only negotiation would deny will do" 0 '"expected":'
run abp mutate absent.json
expect "a missing file is an error" 2 'absent.json: error'
run abp mutate blueprint.json --count 0
expect "so is a count of none" 2 '--count takes a whole number from 1'
