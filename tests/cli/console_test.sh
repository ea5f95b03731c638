#!/usr/bin/env bash
# What all commands share: flags, help, colour and escaping.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"
cp "$ROOT/examples/blueprint.json" .
: >empty.json
unset NO_COLOR

# ---- The command line ----
run abp
expect "no command" 2 'Usage: abp'
run abp verify
expect "no input is never a quiet pass" 2 'INPUT is missing'
run abp verfy blueprint.json
expect "a misspelt command" 2 'did you mean verify?'
run abp verify --jsno blueprint.json
expect "a misspelt flag" 2 'did you mean --json?'
run abp verify blueprint.json --key
expect "a flag without its value" 2 '--key needs a value'
run abp verify blueprint.json --key ''
expect "an empty value, as from an unset variable" 2 '--key needs a value'
run abp verify blueprint.json --json=yes
expect "a switch with a value" 2 'takes no value'
run abp verify blueprint.json --kind plan
expect "a word that a flag lacks" 2 'blueprint|deployment|envelope'
run abp verify blueprint.json --engine sodium --engine openssl
expect "a flag given twice" 2 'given twice'
run abp digest blueprint.json empty.json
expect "an operand too many" 2 'one operand too many'
cp blueprint.json ./--json
run abp verify -- --json
expect "-- ends the flags" 0 '--json: valid'
for line in 'verify - -' 'verify - --key -' 'digest - --key id=-' 'card - --check -' 'diff - -' \
    'seal - --previous -' 'sign - --key - --key-id a' 'receipt - --context -'; do
    run bash -c "abp $line <blueprint.json"
    expect "$line: standard input is read once" 2 "abp ${line%% *}: error: only one input"
done
run abp card - -o - --json <blueprint.json
expect "and - for the output is no input" 0 '{"blueprint_id":'
run abp diff blueprint.json blueprint.json --format markdown -o report.md
same "-o takes a report off standard output" "$status $out $(grep -c 'No differences' report.md)" '0  1'
for number in -1 +1 ' 1' 1x 18446744073709551616; do
    run abp mutate blueprint.json --seed "$number"
    expect "'$number' is no seed" 2 'takes a whole number'
done
run abp convert blueprint.json --to cbor -o binary.json
expect "an output's name that belies its form" 0 'binary.json: warning: ' '--from cbor'
run abp convert blueprint.json --to cbor -o blueprint.cbor
expect "and one that does not" 0 '!warning'
run abp seal - --from cbor --previous blueprint.json -o next.json <blueprint.cbor
expect "--from is about the draft, not its previous release" 0
run bash -c 'abp digest blueprint.json >/dev/full'
expect "output that cannot be written" 2 'cannot write the output'

# ---- Colour ----
on_terminal() { run script -qec "$1" /dev/null </dev/null; }
run abp verify blueprint.json empty.json
expect "no colour in a pipe" 1 $'!\e'
on_terminal 'abp verify blueprint.json'
expect "colour for a result on a terminal" 0 $'\e[1;32mvalid'
on_terminal 'abp verify empty.json'
expect "colour for a message on a terminal" 1 $'\e[1;31minvalid_syntax'
on_terminal 'NO_COLOR=1 abp verify blueprint.json; NO_COLOR=1 abp verify empty.json'
expect "none under NO_COLOR" 1 valid $'!\e'
on_terminal 'abp verify --json blueprint.json'
expect "none in JSON" 0 $'!\e'
on_terminal 'abp verify blueprint.json >result.txt'
same "each stream decides for itself" "$(grep -c $'\e' result.txt) $(grep -c ': valid' result.txt)" '0 1'

# ---- Text stays text ----
reverse=$'\xe2\x80\xae'
name=$'a\e[2J\n'$reverse$'\xff.json'
cp blueprint.json "$name"
run abp verify "$name"
expect "a file's name" 0 'a\u001b[2J\u000a\u202e\xff.json: valid' $'!\e' "!$reverse"
run abp verify --json "$name"
same "a report with it is still one line of JSON" "$(abp canon - <<<"$out" >/dev/null && wc -l <<<"$out")" 1
sed "s/^{/{\"\\\\u001b[2J$reverse\":1,/" blueprint.json >member.json
sed "s/\"publisher\"/\"\\\\u001b[2J$reverse\"/g" blueprint.json >signer.json
for flag in --quiet --json; do
    run abp verify member.json $flag
    expect "a member's name, $flag" 1 'u001b[2J' u202e $'!\e' "!$reverse"
    run abp verify signer.json $flag --key "$ROOT/examples/publisher.jwk"
    expect "an unknown signer's id, $flag" 1 'u001b[2J' u202e $'!\e' "!$reverse"
done
run abp verify signer.json
expect "a claimed signer's id" 0 'u001b[2J' u202e $'!\e' "!$reverse"
