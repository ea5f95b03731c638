#!/usr/bin/env bash
# explain.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"

run abp explain non_canonical_bytes
expect "a code has a meaning and a way out" 0 'RFC 8785' 'help: ' 'abp canon'
run abp explain ceiling:depth:
expect "a code that was copied with its colon" 0 '64 levels'
for code in unmet error corpus_hash_mismatch extension_deprecated; do
    run abp explain $code
    expect "$code is explained, though it denies nothing in an artifact" 0 'help: '
done
run abp explain --json digest_mismatch
expect "JSON" 0 '{"code":"digest_mismatch","meaning":"' '","help":"'
run abp explain digest_missmatch
expect "a misspelt code" 2 'did you mean digest_mismatch?'
empty "it prints no result" "$out"
run abp explain $'\e[2Jzzz'
expect "an unknown code" 2 '\u001b[2Jzzz' 'lists them all'

# The protocol's 74 codes, 8 limits and 3 further notices, our 2 verdicts, and the rules of our own.
run abp explain
same "the list is whole" "$(grep -c '^[a-z]' <<<"$out")" 109
same "it fits a screen's width" "$(grep -c '.\{81\}' <<<"$out")" 0
run abp explain --json
same "in JSON it has a line for each" "$(grep -c '^{"code":.*}$' <<<"$out")" 109
