#!/usr/bin/env bash
# Trust files, locks and policies in the command: the manual's page, edits on disk, and reports.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"
# shellcheck source=manual.sh
source "$ROOT/tests/cli/manual.sh"

run_page_apart docs/gating.md
cp "$ROOT"/examples/*.{json,jwk} . || exit
release() { sed "$2" blueprint.draft.json | abp seal - -o "$1"; }

# ---- Every command that verifies takes them ----
abp trust add com.example publisher.jwk --trust trust.json >/dev/null
abp trust revoke publisher.jwk --trust revoked.json >/dev/null
release second.json 's/"release_number": 1/"release_number": 2/' && abp lock second.json --lock later.lock >/dev/null
echo '{"rules": [{"name": "freeze", "deny": true}]}' >freeze.json
echo '{"order": "A-1"}' >call.json
for line in verify card digest show 'diff blueprint.json' 'check:call.json --call orders.read' \
    'reconcile:deployment.json --host host.json'; do
    read -ra words <<<"${line%%:*} blueprint.json $(sed -n 's/.*://p' <<<"$line")"
    run abp "${words[@]}" --trust trust.json --policy policy.json --now 2026-11-03T10:00:00Z
    expect "$line passes" 0
    run abp "${words[@]}" --trust trust.json --trust revoked.json --lock later.lock --policy freeze.json
    expect "$line gives every reason" 1 'key is revoked' 'moved on to release 2' 'rule freeze'
done

run abp verify blueprint.json --trust revoked.json
expect "revocations alone are no demand" 2 'revoked.json:1:1: error: the trust file only revokes'
run abp verify blueprint.json --trust revoked.json --key publisher.jwk
expect "but they hold for --key" 1 'key is revoked'
sed 's/"keys"/"threshold": 2, &/' trust.json >two.json
run abp verify blueprint.json --trust trust.json --trust two.json
expect "a threshold out of reach is told in its own file" 2 'two.json:4:20: error:'
run abp verify deployment.json --kind deployment --policy policy.json
expect "a policy cannot apply to a deployment" 2 'only of blueprints'
run abp verify blueprint.json --policy later.lock
expect "a file of another sort is named" 2 'this is a lock, not a policy' 'after --lock'
echo '{"rules": [{"name": "a", "require": {"ceilings": {"max_cost": {"EUR": 0.5}}}}]}' >euros.json
run abp verify blueprint.json --policy euros.json
expect "a cost is in millionths" 2 'euros.json:1:71' millionths

for file in trust.json later.lock freeze.json; do
    { printf '\xef\xbb\xbf' && sed 's/^  /\t/; s/$/\r/' "$file"; } >"saved-$file"
done
run abp verify blueprint.json --json --trust trust.json --lock later.lock --policy freeze.json
same "an editor's mark, tabs and line ends change nothing" "$out" \
    "$(abp verify blueprint.json --json --trust saved-trust.json --lock saved-later.lock --policy saved-freeze.json)"

# A run that outlasts a key stops passing it. Each answer is awaited, so no timing decides this.
ends=$(($(date +%s) + 2))
sed "s/\"kid\"/\"exp\": $ends, &/" publisher.jwk >brief.jwk
feed() {
    cat blueprint.json && echo
    until [[ -s answers ]] && (($(date +%s) > ends)); do sleep 0.2; done
    cat blueprint.json && echo
}
feed | abp verify - --lines --json --key brief.jwk >answers
run tail -n 1 answers
expect "the clock is read again" 0 '"line":2' '"rule":"key_expired"'

# ---- Edits ----
for i in {1..12}; do release "r$i.json" "s/refund-desk/r$i/"; done
for round in 1 2 3; do
    for i in {1..12}; do
        abp lock "r$i.json" --lock "$round.lock" >/dev/null &
        abp trust withdraw "r$i.json" --trust "$round.trust" >/dev/null &
    done
    wait
    same "edits at once, of a file that is missing, lose nothing" "$(cat "$round".{lock,trust} | grep -c sha-256)" 24
done
empty "and leave no other file" "$(compgen -G '.abp-*')"

cp later.lock kept.lock
run abp lock r1.json blueprint.json --lock later.lock
expect "a rollback is refused" 1 'blueprint.json: unmet' 'pass --allow-rollback'
run abp lock r1.json blueprint.draft.json --lock later.lock
expect "so is an input that fails" 1 'unsealed draft'
run abp lock r1.json --lock later.lock --trust trust.json
expect "or is not trusted" 1 'r1.json: unmet'
same "and nothing is written" "$(<later.lock)" "$(<kept.lock)"
run abp lock blueprint.json --lock never.lock --policy freeze.json
same "nor made" "$status $(compgen -G 'never*')" '1 '

run abp lock second.json --lock saved-later.lock
expect "an edit that changes nothing says so" 0 'nothing to change'
same "and leaves the layout alone" "$(grep -c $'\r' saved-later.lock)" 8
ln -s later.lock link.lock && chmod 640 later.lock && abp lock r1.json --lock link.lock >/dev/null
same "a link and a mode are kept" "$(stat -c %a later.lock) $(grep -c /r1 later.lock) $(readlink link.lock)" '640 1 later.lock'
chmod 444 later.lock && mkfifo pipe
for file in later.lock pipe - . blueprint.json; do
    run abp lock r2.json --lock "$file"
    expect "$file is not edited" 2 "$file:"
done
same "the blueprint is whole" "$(<blueprint.json)" "$(<"$ROOT/examples/blueprint.json")"

run abp trust withdraw blueprint.draft.json --trust trust.json
expect "a draft has no digest to withdraw" 1 'unsealed draft'
run abp trust revoke publisher.jwk --trust trsut.json
expect "a slip in the file's name is seen" 0 'trsut.json: note: there was no such file'
run abp trust add com.example renamed=publisher.jwk --trust trust.json
expect "a key is named as for --key" 0 'added the key "renamed"'

# ---- Directories ----
mkdir -p empty old new/deep && cp blueprint.json old && abp convert second.json --to cbor -o new/deep/x.cbor
run abp diff old new --json
expect "files are paired by their ids" 1 '"comparisons":[{' '"input":"new/deep/x.cbor"' 'a signer is dropped'
run abp diff empty new --format markdown -o report.md
run abp diff old old -o report.md
expect "a report replaces a report" 0
run abp diff old empty
expect "an empty NEW is more likely a slip" 2 'empty: error'
run abp diff old second.json
expect "a directory and a file" 2 'old is a directory and second.json is not'
cp blueprint.draft.json new/draft.json
run abp diff old new
expect "a file that fails stops the comparison" 1 'new/draft.json:1:2' '!Releases:'

# ---- Annotations ----
cp blueprint.draft.json $'a,b%\n::stop-commands::.json' && cp blueprint.json '##[error]x.json'
run abp verify a,b* '##[error]x.json' missing.json --format github
same "each input has one line" "$(cut -d ' ' -f 1 <<<"$out" | xargs)$err" '::error valid ::error'
expect "and a name stays text" 2 'file=a%2Cb%25%0A%3A%3Astop-commands%3A%3A.json,line=1,col=2,' '!##['
run abp verify blueprint.json --format github --json
expect "two formats are one too many" 2 'different formats'

# ---- $schema ----
# shellcheck disable=SC2016
hint() { sed '1s/{/{"$schema": "schema.json",/' "$1" >"hinted-$1"; }
for file in blueprint.draft.json host.json; do hint "$file"; done
same "a draft's is never sealed" "$(abp seal hinted-blueprint.draft.json)" "$(abp seal blueprint.draft.json)"
run abp seal hinted-blueprint.draft.json -o hinted-blueprint.draft.json
expect "nor lost by sealing in place" 2 'left as it is'
run abp reconcile blueprint.json deployment.json --host hinted-host.json
expect "a host file may have one" 0
hint blueprint.json
run abp verify hinted-blueprint.json
expect "an artifact may not" 1
