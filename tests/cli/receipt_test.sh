#!/usr/bin/env bash
# `abp receipt`: the manual's page, and then what can go wrong.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"
# shellcheck source=manual.sh
source "$ROOT/tests/cli/manual.sh"

cp "$ROOT"/examples/*.{json,jwk} .
ln -s "$ROOT/examples" examples
run_page spec/federation.md

run abp receipt receipt.json --key worker.jwk --audience billing.example
expect "a receipt for someone else" 1 'receipt.json:1:13: audience_mismatch' 'another audience'
run abp verify --kind envelope receipt.json
expect "without a key, verify only decodes an envelope" 0 'claimed signer "worker"'
sed 's/"completed"/"failed"/' receipt.json >forged.json
run abp verify --kind envelope forged.json --key worker.jwk
expect "with a key it notices another ending" 1 digest_mismatch

run abp receipt receipt.json
expect "with no key there is no verdict" 2 'public key' '--key'
run abp receipt receipt.json --key publisher.jwk --json
expect "a denial is reported as by verify" 1 '"code":"signature_key_unsupported"' '!"receipt":' \
    '!--trust'
run abp receipt absent.json --key worker.jwk
expect "an unreadable envelope" 2 'absent.json: error: cannot read'
run abp receipt absent.json --key worker.jwk --carrier mcp --json
expect "an unreadable Task is reported too" 2 '"verdict":"error"' 'cannot read'
run abp receipt <(cat receipt.json && echo) --key worker.jwk
expect "an envelope must be exact" 1 non_canonical_bytes

abp convert receipt.json --to cbor -o receipt.cbor
run abp receipt receipt.cbor --key worker.jwk --subject other
expect "the CBOR form has no lines to name" 1 'receipt.cbor: audience_mismatch'
run abp receipt receipt.cbor --carrier a2a
expect "a Task is not CBOR" 2 'a Task is JSON'

# ---- The context ----

run abp receipt receipt.json --context receipt.context.json --issuer other.example
expect "a flag overrides the file" 1 'another issuer'
run abp receipt receipt.json --key worker.jwk --audience Desk
expect "a pin that no envelope could match" 2 '--audience: an identifier has'
run abp receipt receipt.json --key worker.jwk --context <(echo '{"audiance": "x"}')
expect "a misspelt member" 2 'did you mean' audience
run abp receipt receipt.json --key worker.jwk --context <(echo '{"created_before": 1}')
expect "a mistyped member" 2 created_before
run abp receipt receipt.json --key publisher.jwk --context receipt.context.json
expect "a key that is set aside is mentioned" 0 'warning' 'those are unused'
{ printf '\xEF\xBB\xBF' && sed 's/$/\r/' receipt.context.json; } >saved.json
run abp receipt receipt.json --context saved.json --json
same "a byte order mark and CRLF change nothing" "$status $out" \
    "0 $(abp receipt receipt.json --context receipt.context.json --json)"

# ---- Tasks ----

run abp receipt - --carrier a2a --key worker.jwk < <(printf '\xEF\xBB\xBF' && cat task.json && echo)
expect "a Task may be saved by an editor" 0 completed
run abp receipt task.json --carrier mcp --key worker.jwk --json
expect "the other transport's Task" 1 '"subject":["taskId"]' 'the Task has no'
run abp receipt task.json --key worker.jwk
expect "a Task is never guessed" 1 'with --carrier'
run abp receipt - --carrier a2a --key worker.jwk <<<"{\"jsonrpc\":\"2.0\",\"id\":1,\"result\":{\"task\":$(<task.json)}}"
expect "nor taken out of a response" 1 'jq .result.task FILE'
sed 's/"evidence_receipt":.*,"idem/"idem/; s/"terminal_state":"completed",//' receipt.json >new.json
run abp receipt new.json --key worker.jwk
expect "a task that has not ended" 1 'no receipt' '--kind envelope'
run abp receipt - --carrier a2a --key worker.jwk < <(sed 's/COMPLETED/FAILED/' task.json)
expect "a fault in the rebuilt envelope has no place in the Task" 1 '-: digest_mismatch'
echo kept >kept.json
run abp receipt forged.json --key worker.jwk --to mcp -o kept.json
same "a conversion honours keys, and a failure writes nothing" "$status $(<kept.json)" '1 kept'
run abp receipt receipt.json --to mcp --audience other
expect "a conversion compares nothing" 2 'cannot go with --audience'
run abp receipt receipt.json --key worker.jwk -o out.json
expect "a verdict is not a file" 2 'only with --to'

bulky() { printf '{"artifacts":["%s"],"n":9223372036854775807,' "$(head -c "$1" /dev/zero | tr '\0' a)" && tail -c +2 task.json; }
run abp receipt - --carrier a2a --key worker.jwk < <(bulky 6000000)
expect "what else a Task carries does not fail it" 0 completed
run abp receipt - --carrier a2a --key worker.jwk < <(bulky 64000000)
expect "up to a stated size" 1 'limit of 64000000 bytes'
run abp receipt - --carrier a2a --key worker.jwk < <(printf '{"result":' && bulky 6000000 && echo '}')
expect "nor hide it within a response" 1 'jq .result FILE'
run abp receipt - --carrier a2a --key worker.jwk < <(sed 's/TASK_STATE_COMPLETED/completed/' task.json)
expect "an older A2A's state names the version that is read" 1 'A2A 1.0'

run abp receipt "$ROOT/examples/blueprint.json"
expect "a file of another kind is named before any key is asked for" 1 'this is a blueprint'
