#!/usr/bin/env bash
# verify, card and digest: results, reports and exit codes.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"
cp "$ROOT"/examples/{blueprint.json,deployment.json,receipt.json,publisher.jwk,host.json} .
id=com.example/refund-desk
digest=$(grep -o 'sha-256:[^"]*' blueprint.json | head -1)
other=sha-256:AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA
key=$(sed -n 's/.*"x": "\(.*\)"/\1/p' publisher.jwk)
sed 's/40000/40001/' blueprint.json >tampered.json
sed 's/"max_depth":3/"max_depth":"3"/' blueprint.json >typed.json

# ---- verify ----
run abp verify blueprint.json
expect "without keys a signer is only claimed" 0 "valid blueprint $id, release 1" "$digest" \
    'claimed signer "publisher"' 'not verified: tenancy' '!signed by'
empty "a plain success is silent on standard error" "$err"
run abp verify - <blueprint.json
expect "standard input" 0 "$digest"
run abp verify deployment.json --kind=deployment
expect "a deployment" 0 "valid deployment of $id"
run abp verify receipt.json --kind envelope
expect "an envelope" 0 'valid envelope'
run abp verify tampered.json
expect "an edit is denied" 1 digest_mismatch
empty "a denial leaves standard output empty" "$out"
run abp verify blueprint.json --quiet
same "--quiet prints nothing for a valid file" "$status$out$err" 0
run abp verify blueprint.json --expect-digest "$digest"
expect "the expected digest" 0
run abp verify blueprint.json --expect-digest $other
expect "another digest" 1 unmet "$digest" $other
run abp verify blueprint.json --expect-digest abc
expect "a malformed digest" 2 'a digest is sha-256:'

# ---- The report ----
run abp verify --json blueprint.json --key publisher.jwk
same "a valid report" "${out%%,\"not_verified\":\[\"tenancy\",*}" \
    "{\"input\":\"blueprint.json\",\"verdict\":\"valid\",\"kind\":\"blueprint\",\"blueprint_id\":\"$id\",\"release_number\":1,\"content_digest\":\"$digest\",\"signatures\":[{\"key_id\":\"publisher\",\"status\":\"verified\",\"key\":\"$key\"}]"
run abp verify --json typed.json
same "a denial's report" "${out%%,\"message\":\"ceilings.max_depth: *}$err" \
    "{\"input\":\"typed.json\",\"verdict\":\"invalid\",\"denial\":{\"stage\":\"structure\",\"code\":\"invalid_type\",\"subject\":[\"ceilings\",\"max_depth\"],\"offset\":$(grep -bo '"3"' typed.json | cut -d: -f1),\"position\":{\"line\":1,\"column\":817}"
run abp verify --json --lines - < <(cat blueprint.json && echo && cat typed.json)
expect "a position counts in the file's lines" 1 '"position":{"line":2,"column":817}'
abp convert typed.json --to cbor -o typed.cbor
run abp verify --json typed.cbor
expect "CBOR has no position" 1 '"offset":816' '!position'
run abp verify --json blueprint.json --expect-digest $other
expect "an unmet report" 1 '"verdict":"unmet"' "\"content_digest\":\"$digest\"" '"unmet":[{"rule":"pin","message":' '!not_verified'
run abp verify --json absent.json
expect "an error's report" 2 '{"input":"absent.json","verdict":"error","message":"cannot read it'

# ---- Bad inputs among good ones ----
: >empty.json
ln -s loop.json loop.json
mkdir nothing
run abp verify --json empty.json absent.json loop.json nothing tampered.json blueprint.json
same "every input is reported in order, and the highest code wins" \
    "$status $(grep -o '"verdict":"[a-z]*' <<<"$out" | cut -d'"' -f4 | xargs)" \
    '2 invalid error error error invalid valid'
run abp verify tampered.json blueprint.json
expect "a denial does not stop the rest" 1 digest_mismatch 'blueprint.json: valid'
run timeout 20 abp verify - < <(yes)
expect "an endless pipe" 1 ceiling:bytes
if ((EUID)); then
    install -m 000 blueprint.json closed.json
    run abp verify closed.json
    expect "a file that may not be read" 2 'Permission denied'
fi

# ---- Limits and hosts ----
size=$(wc -c <blueprint.json)
run abp verify blueprint.json --limit "bytes=$size"
expect "a limit that is just met" 0
run abp verify blueprint.json --limit "bytes=$((size - 1))"
expect "a limit that is just passed" 1 ceiling:bytes
run abp verify blueprint.json --limit depth=65
expect "a limit cannot be loosened" 2 'from 1 to 64'
run abp verify blueprint.json --limit deep=3
expect "an unknown limit" 2 'bytes, depth, members'
run abp verify blueprint.json --host host.json
expect "a whole host file serves" 0
echo '{"support":{"revisions":[2]}}' >next.json
run abp verify blueprint.json --host next.json
expect "a host without the revision" 1 protocol_revision_unsupported
run abp verify blueprint.json --host next.json --json
expect "the digest is reported once it has matched" 1 '"stage":"negotiation"' "$digest"
sed 's/"required_core_fields": \[/&"triggers"/' "$ROOT/examples/blueprint.draft.json" | abp seal - >needy.json
run abp verify needy.json --host host.json
expect "a host without a core field" 1 '"triggers"' support.core_fields
echo '{"support":{"revision":[1]}}' >slip.json
run abp verify blueprint.json --host slip.json
expect "a slip in a host file" 2 'slip.json:1:13: error: ' 'did you mean revisions?'
echo '{"suport":{"revisions":[2]}}' >slip.json
run abp verify blueprint.json --host slip.json
expect "a slip at its root" 2 'slip.json:1:2: error: ' 'did you mean support?'
sed 's/max_tokens/max_token/' host.json >slip.json
run abp verify blueprint.json --host slip.json
expect "a slip in what only reconcile reads" 2 'did you mean max_tokens?'
echo '{"protected_clamp":"deny"}' >silent.json
run abp verify blueprint.json --host silent.json
expect "a host file may state no support" 0
run abp verify needy.json --host silent.json
expect "and then has no core fields, as in reconcile" 1 required_core_field_unsupported
printf '{"support":{"registry":{"a/b":{"owner":"%0100001d"}}}}' 0 >long.json
run abp verify blueprint.json --host long.json
expect "its strings may be as long as reconcile allows" 0
run abp verify blueprint.json --host publisher.jwk
expect "a key for a host file" 2 'not a host file' 'goes after --key'

# ---- card and digest ----
card="{\"blueprint_id\":\"$id\",\"content_digest\":\"$digest\"}"
run abp card blueprint.json -o card.json
same "a card is canonical, with no line break" "$(cat card.json - <<<.)" "$card."
run abp card blueprint.json --check card.json
expect "the true card" 0
abp canon --pretty card.json | sed 's/$/\r/; 1s/^/\xef\xbb\xbf/' >saved.json
run abp card blueprint.json --check saved.json
expect "a card that an editor saved" 0
echo "${card/$digest/$other}" >false.json
run abp card blueprint.json --check false.json
expect "a card for other content" 1 "content_digest is not the blueprint's"
echo "${card%\}},\"trusted\":true}" >boastful.json
run abp card blueprint.json --check boastful.json
expect "a card that says more" 1 'no member "trusted"'
run abp card blueprint.json --check empty.json
expect "an empty card" 2 'is empty'
run abp card tampered.json -o card.json
same "a denial leaves the old card alone" "$status $(<card.json)" "1 $card"
run abp digest blueprint.json
same "digest prints the digest alone" "$out" "$digest"
run abp digest tampered.json
same "no digest for a denied file" "$status$out" 1
run abp digest nothing
expect "a directory where a file belongs" 2 'is a directory'

# ---- The manual ----
# shellcheck source=manual.sh
source "$ROOT/tests/cli/manual.sh"
mkdir manual && cd manual && cp -r "$ROOT/examples" . && run_page docs/verifying.md
run abp verify --lines --json - <registry.jsonl
expect "lines from standard input are numbered" 1 '{"input":"-","line":1,"verdict":"valid",' \
    '{"input":"-","line":2,"verdict":"invalid",'
