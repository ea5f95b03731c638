#!/usr/bin/env bash
# `abp show` and `abp diff`, from outside.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"
# shellcheck source=manual.sh
source "$ROOT/tests/cli/manual.sh"

cp -R "$ROOT/examples" .
run_page docs/reviewing.md
run_page_apart spec/comparing.md
run abp show examples/blueprint.json --key examples/publisher.jwk
expect "a summary opens with the facts that matter most" 0 'Highest impact    money' 'Mutating effects  1' \
    'Signatures        verified' 'Without approval  nothing that mutates or has raised impact' \
    'Data up to        confidential' 'Triggers          manual, delegated'

# release NAME NUMBER [SED-SCRIPT]: seals the example's draft with that edit.
release() {
    sed -e "s/\"release_number\": 1/\"release_number\": $2/" -e "${3:-}" \
        "$ROOT/examples/blueprint.draft.json" | abp seal - -o "$1.json" 2>/dev/null
}
release old 1
release narrower 2 's/"max_depth": 3/"max_depth": 2/'
release wider 2 's/"amount": 250000/"amount": 1500000/'
release schema 2 's/"maximum": 50000/"maximum": 90000/'
sed 's/"max_depth":2/"max_depth":9/' narrower.json >tampered.json
for key in first second; do abp keygen -o $key >/dev/null 2>&1; done
abp sign old.json --key first.key -o old-signed.json 2>/dev/null
abp sign narrower.json --key first.key -o new-signed.json 2>/dev/null
abp sign new-signed.json --key second.key -o new-twice.json 2>/dev/null
abp sign narrower.json --key second.key --key-id first -o new-other-key.json 2>/dev/null

run abp show old.json
expect "a summary is in human units" 0 'com.example/refund-desk, release 1' '0.25 EUR' '2 min' \
    '40,000' 'anyone could have written this' 'tenancy' $'!\e'
run abp show old-signed.json
expect "without a key a signer is only claimed" 0 'claimed signer, not checked'
run abp show old-signed.json --key first.jwk
expect "with the key it is verified" 0 'Public key' '!claimed signer'
run abp show old.json --key first.jwk
expect "an unmet blueprint is not shown" 1 'unmet' '!payments.refund'
run abp show tampered.json --format html -o page.html
expect "nor is an invalid one" 1 'digest_mismatch'
same "and no page is written" "$(echo page.*)" 'page.*'
run abp show old.json --format html -o page.html
run cat page.html
expect "the page stands alone" 0 "default-src 'none'" '!<script' '!href' '!src=' '!url('
same "--json is --format json" "$(abp show old.json --json)" "$(abp show old.json --format json)"
run abp show old.json --json --format html
expect "two formats are a misuse" 2 'different formats'
abp convert old.json --to cbor -o old.cbor
same "CBOR reads the same" "$(abp show old.cbor)" "$(abp show old.json)"

run abp diff old.json old.cbor
expect "a blueprint equals itself" 0 'No differences.'
run abp diff old.json narrower.json
expect "a narrower release passes" 0 'ceilings.max_depth' 'Passes: 0 widening, 0 to review, 1 narrowing'
run abp diff old.json wider.json --fail-on widening --format markdown
expect "a wider one fails" 1 'a higher ceiling' '0.25 EUR' '1.50 EUR' "--accept $(abp digest wider.json)"
run abp diff old.json schema.json
expect "a higher maximum widens, with an example" 1 'Now accepts  {"cents":50001,' \
    'capability_requirements[payments.refund].argument_schema.properties.cents.maximum'
run abp diff old.json schema.json --format markdown
expect "in Markdown too" 1 '| Now accepts |' '{"cents":50001,'
run abp diff old.json schema.json --json
expect "and for programs, with the limit that refused it" 1 '"example":{"cents":50001,' \
    '"refused_by":{"pointer":"/capability_requirements/1/argument_schema/properties/cents/maximum","value":50000}'
sed 's/"maxLength": 32/"maxLength": 8/' examples/blueprint.draft.json | abp seal - --previous old.json -o stricter.json
run abp diff <(abp seal examples/blueprint.draft.json) stricter.json
expect "an input that takes less needs review" 1 'Now refuses  {"order":"aaaaaaaaa","reason":""}'
run abp diff <(abp seal examples/blueprint.draft.json) stricter.json --fail-on widening
expect "unless only widening fails" 0 'Passes: 0 widening, 1 to review'
run abp diff old.json wider.json --json --accept "$(abp digest old.json)" --accept "$(abp digest wider.json)"
expect "an accepted release passes, and its changes are still told" 0 '"verdict":"accepted"' \
    '"class":"widening"' '"pointer":"/ceilings/max_cost"'
run abp diff old.json wider.json --accept "$(abp digest old.json)"
expect "another digest accepts nothing" 1 'not one that was accepted'
run abp diff old.json tampered.json --accept "$(abp digest narrower.json)"
expect "an invalid release is never accepted" 1 'digest_mismatch' '!Accepted'
run abp diff old-signed.json wider.json --key first.jwk --accept "$(abp digest wider.json)"
expect "nor is one that lacks the signature asked for" 1 'no signature' '!Accepted'
run abp diff tampered.json missing.json
expect "both files are judged, and the highest code wins" 2 'digest_mismatch' 'missing.json'
run abp diff old.json wider.json --accept yes
expect "--accept takes a digest" 2 'a digest is sha-256:'
run abp diff - -
expect "standard input is one file" 2 'only one input'

run abp diff old-signed.json narrower.json
expect "a dropped signer widens" 1 'signatures[first]' 'a signer is dropped'
run abp diff old-signed.json new-signed.json
expect "an unchecked signature needs review" 1 'not checked: no key was given'
run abp diff old-signed.json new-twice.json --key first.jwk --key second.jwk
expect "verified signatures are neutral" 0 'signed again, and verified' 'a new signer, verified'
sed 's/"second"/"first"/' second.jwk >impostor.jwk
run abp diff old-signed.json new-other-key.json --key first.jwk --key impostor.jwk
expect "another key under the same id needs review" 1 'another key has signed under this id'

# ---- Replays ----
release reused 2 's/"max_depth": 3/"max_depth": 1/'
while read -r new code flags; do
    read -ra words <<<"${flags//@/$(abp digest "$new.json")}"
    run abp diff narrower.json "$new.json" "${words[@]}"
    expect "narrower to $new with $flags" "$code" release_number
done <<'END'
old 1 --fail-on widening
old 1 --accept @
old 1 --allow-rollback
old 0 --allow-rollback --accept @
reused 1 --fail-on widening
reused 1 --allow-rollback --accept @
END

# ---- An input that fails, for programs ----
report=$(abp verify tampered.json --json)
for command in 'show --json' 'show --format json' 'card --json' 'diff old.json --json'; do
    read -ra words <<<"$command"
    run abp "${words[@]}" tampered.json -o unwritten
    expect "$command reports a denial" 1 '"verdict":"invalid"'
    same "as verify does, and not into the file" "$out$(compgen -G unwritten)" "$report"
done
