#!/usr/bin/env bash
# check.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"
# shellcheck source=manual.sh
source "$ROOT/tests/cli/manual.sh"

cp -r "$ROOT/examples" .
run_page_apart docs/hosting.md

refund=(examples/blueprint.json --call payments.refund)
good='{"order": "A-1", "cents": 900}'
echo "$good" >good.json
echo '{"order": "A-1", "cents": 50001}' >much.json

run abp check "${refund[@]}" - <<<'{"cents": 90000}'
expect "each fault has its place" 1 '-:1:1: unmet: the required member "order" is missing' \
    '-:1:11: unmet: cents: the number is above the maximum of 50000'
run abp check "${refund[@]}" - --lines --json <<<'{"order": "A-1", "cents": 0.5}'
expect "a fraction is no integer" 1 '{"input":"-","line":1,"verdict":"unmet",' \
    '{"rule":"schema","message":"cents: this is a fraction, and must be an integer","pointer":"/cents"}'

run abp check "${refund[@]}" good.json --json
expect "a report names the release and what the call needs" 0 '"verdict":"valid"' \
    "\"content_digest\":\"$(abp digest examples/blueprint.json)\"" \
    '"approval_trait":"human_required","authority_trait":"local_policy"'
run abp check examples/blueprint.json good.json --result payments.refund --json
expect "a result needs neither" 0 '"use":"result"' '!_trait'
run abp check "${refund[@]}" good.json much.json missing.json
expect "each value is judged, and the highest code wins" 2 'good.json: valid' 'much.json:1:27: unmet' \
    'missing.json: error'
run abp check "${refund[@]}" good.json --quiet
expect "--quiet lists nothing that is valid" 0 '!valid'

for flags in '' '--call a --input b'; do
    # shellcheck disable=SC2086 # the flags are words
    run abp check examples/blueprint.json good.json $flags
    expect "the flags '$flags' do not say what the value is" 2 'just one of --call'
done
run abp check "${refund[@]}"
expect "there must be a value" 2 'VALUE is missing'
run abp check "${refund[@]}" --lines - </dev/null
expect "even among lines" 2 'no line to check'
mkdir calls
run abp check "${refund[@]}" calls
expect "and in a directory" 2 'no file named *.json'
run abp check - - --call payments.refund </dev/null
expect "standard input holds one thing" 2 'only one input'

sed 's/50000/90000/' examples/blueprint.json >tampered.json
run abp check tampered.json much.json --call payments.refund --json
expect "a blueprint that is invalid allows nothing" 1 '"input":"tampered.json"' '"code":"digest_mismatch"' '!much.json'
abp sign examples/blueprint.json --remove publisher -o unsigned.json
run abp check unsigned.json good.json --call payments.refund --key examples/publisher.jwk
expect "nor does one that is unmet" 1 'no signature' '!good.json'
abp convert examples/blueprint.json --to cbor -o blueprint.cbor
run abp check blueprint.cbor good.json --call payments.refund --from cbor
expect "--from is about the blueprint" 0 'valid call'

printf '\xef\xbb\xbf{\r\n\t"cents": 9.0e2,\r\n\t"order": 1\r\n}\r\n' >saved.json
run abp check "${refund[@]}" saved.json
expect "any editor's layout will do" 0 'valid call'
iconv -t UTF-16 good.json >wide.json
run abp check "${refund[@]}" wide.json
expect "and another encoding is named" 2 'UTF-16'
run abp check examples/blueprint.json - --input request <<<'{"order": "", "reason": "", "\u001b[2J": 1}'
expect "a name stays text" 1 '\u001b[2J' $'!\e'

for ((i = 0; i < 2000; i++)); do echo "{\"order\": $i, \"cents\": $((49001 + i))}"; done >calls.jsonl
run abp check "${refund[@]}" calls.jsonl --lines --json --jobs 4
same "half of the lines pass" "$(grep -c '"verdict":"valid"' <<<"$out")" 1000
same "threads change nothing" "$out" "$(abp check "${refund[@]}" calls.jsonl --lines --json --jobs 1)"

# A host that keeps the command running gets each answer before it sends the next call.
coproc guard { abp check "${refund[@]}" - --lines --json; }
calls=${guard[1]}
echo "$good" >&"$calls"
read -r -t 60 answer <&"${guard[0]}"
exec {calls}>&-
wait
run echo "$answer"
expect "a line is answered at once" 0 '"verdict":"valid"'
