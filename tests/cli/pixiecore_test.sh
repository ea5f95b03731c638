#!/usr/bin/env bash
# abp pixiecore on files and units.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"

cp -r "$ROOT/examples/pixiecore" project
cd project || exit 2
blueprint=ticket-triage/ticket-triage.yaml
dataset=ticket-triage/evaluations/ticket-triage.yaml

sed 's/^version: .*/version: 1.10/' $blueprint >number.yaml
run abp pixiecore validate number.yaml
expect "a fault has a place and a way out" 1 'number.yaml:2:10: error: version' 'in quotes'
sed 's/^name: .*/name: Triage: tickets/' $blueprint >colon.yaml
run abp pixiecore validate colon.yaml
expect "and so has bad YAML" 1 'colon.yaml:1:13: error: this is not YAML' 'in quotes'
run abp pixiecore validate - <<<$'name:\xc2\xa0a\nrole: b'
expect "a no-break space is named" 1 no-break
run abp pixiecore validate - <<<$'```yaml\nname: a\n```'
expect "as is a fence" 1 fence
run abp pixiecore validate absent.yaml
expect "a file that cannot be read is no verdict" 2 absent.yaml
run abp pixiecore validate /dev/zero
expect "an endless file is refused" 2 '2 MiB'
printf '%s\n' 'name: "a\e[2J"' 'version: 1.0.0' 'role: wizard' 'prompt: "Feature: f"' \
    'output_schema: {}' >odd.yaml
run abp pixiecore validate odd.yaml
expect "a name stays text, and incomplete Gherkin is a warning" 0 'a\u001b[2J' '4:9: warning'
run abp pixiecore render odd.yaml --json
expect "an unknown role may send other messages" 0 'needs a plugin' 'Role: wizard'

{ printf '\xef\xbb\xbf' && sed 's/$/\r/' $blueprint; } >windows.yaml
printf '\xef\xbb\xbf{\r\n"ticket": "Help",\r\n"seats": 2\r\n}\r\n' >inputs.json
run abp pixiecore render windows.yaml --inputs inputs.json --input seats=3 --json
expect "a flag overrides the file of inputs" 0 'with 3 seats wrote \"Help\"'
same "a byte order mark and CRLF change nothing" "$out" \
    "$(abp pixiecore render $blueprint --input ticket=Help --input seats=3 --json)"
run abp pixiecore render $blueprint --inputs - <<<$'{"ticket": "a",\n"seats": "0"}'
expect "a coerced input keeps its place" 1 ':2:10: error: inputs.seats'
run abp pixiecore render $blueprint --input ticket=a --input other=b
expect "an undeclared input is refused" 1 inputs.other
for flag in --lenient --json; do
    run abp pixiecore render $blueprint --input ticket=a $flag -o rendered$flag
    same "-o takes what would be printed, $flag" "$status $out$(<rendered$flag)" \
        "0 $(abp pixiecore render $blueprint --input ticket=a $flag)"
done
run abp pixiecore render $blueprint --input ticket=a --input other=b --lenient
expect "or dropped" 0 'with 1 seats'
run abp pixiecore render $blueprint --input ticket
expect "an input needs a value" 2 NAME=VALUE
run abp pixiecore render $blueprint --input ticket=a --input ticket=b
expect "and only one" 2 twice
run abp pixiecore render $blueprint --inputs - <<<'[]'
expect "inputs are an object" 2 'JSON object'
for row in $'UTF-16 \xff\xfe{' 'comma {"a": 1, }' 'comments // a' 'fence ```'; do
    run abp pixiecore render $blueprint --inputs - <<<"${row#* }"
    expect "bad JSON names its cause" 2 "${row%% *}"
done
run abp pixiecore check-output $blueprint - <<<$'```json\n{"queue":\n"sales"}\n```'
expect "each fault of a response is placed" 1 ':3:1: error: response.queue' '"urgency"' '"summary"'
run abp pixiecore check-output $blueprint - <<<'{"queue": 1, "queue": 2}'
expect "a repeated name is no verdict" 2 'cannot be read exactly'

run abp pixiecore play $dataset --case=outage --mode=mock
same "play prints PixieCore's members in its order" "$(tr -d ' \n' <<<"$out")" "$(tr -d ' \n' <<EOF
{"schema": "pixiecore.blueprint-playground/v1",
 "dataset": {"name": "Ticket triage cases", "version": "1.0.0", "path": "$dataset"},
 "blueprint": {"path": "$blueprint", "version": "1.0.0"},
 "case": {"id": "outage", "tags": ["support", "urgent"]}, "mode": "mock",
 "mock": {"provider": "playground-mock", "model": "dataset-expected-output",
          "output": {"queue": "access", "urgency": 3, "summary": "Nobody can log in."}},
 "replay_command": "pixiecore blueprint play $dataset --case=outage --mode=mock"}
EOF
)"
run abp pixiecore play $dataset --case none
expect "the case must exist" 1 'id none'
run abp pixiecore play $dataset --case wish --mode real
expect "no model is called" 2 'never calls a model'

# Plays a copy of the dataset after a sed script.
play_edited() {
    sed "$1" $dataset >'ticket-triage/evaluations/a copy.yaml'
    run abp pixiecore play 'ticket-triage/evaluations/a copy.yaml' --case wish
}
play_edited ''
expect "the replay command quotes its path" 0 "play 'ticket-triage/evaluations/a copy.yaml' --case"
play_edited 's/id: outage/id: wish/'
expect "case ids differ" 1 'cases[1].id'
play_edited 's/^  version: .*/  version: "1.0"/'
expect "a pin is compared as text" 1 blueprint.version
play_edited 's/urgency: 1/urgency: 0/'
expect "the expected output must fit the schema" 1 ':17:49: error: expected_output.urgency'
play_edited 's/^version: .*/version: 1.0.0-01+a.b/'
expect "a prerelease may have leading zeros" 0
play_edited 's/^tags:/labels:/'
expect "a dataset has no other keys" 1 'labels is not allowed'
play_edited "s|path: .*|path: $PWD/$blueprint|"
expect "the blueprint's path is relative" 1 relative
cp $blueprint ../outside.yaml
ln -s ../outside.yaml link.yaml
for path in ../../../outside.yaml ../../link.yaml; do
    play_edited "s|path: .*|path: $path|"
    expect "$path is outside the project" 1 'leads out of the project'
done
play_edited 's|path: .*|path: ../../odd.yaml|; /^  version/d'
expect "only built-in roles run" 1 'role must be'

run abp pixiecore create new/a-b --operation router --name '"{x}": #1'
expect "create makes a unit and its parents" 0 'Created Blueprint scaffold at new/a-b'
run abp pixiecore test new/a-b
expect "which passes test" 0 '"valid": true' '"contract_test": "tests/a-b.contract.test.ts"' '!warning'
run abp pixiecore play new/a-b/evaluations/a-b.yaml --case first
expect "and plays" 0 '"name": "\"{x}\": #1"'
run abp pixiecore create new/a-b --operation router
expect "create replaces nothing" 2 'exists already'
run abp pixiecore create Bad --operation router
expect "a unit's name is lower case" 2 lower-case
run abp pixiecore create good --operation poet
expect "the operation is one of eight" 2 classifier
run abp pixiecore create good --operation router --name ' '
expect "the name is not blank" 2 blank
empty "a refusal leaves nothing behind" "$(ls -d Bad good 2>/dev/null)"
for path in new/a-b/ ./new//a-b// new/a-b/. new/a-b/tests/.. new/a-b/tests/../; do
    run abp pixiecore test "$path"
    expect "$path names the unit" 0 '"unit": "a-b"'
done
run env -C new/a-b abp pixiecore test .
expect "and so does . within it" 0 '"unit": "a-b"'
run abp pixiecore create ./c-d// --operation router
run abp pixiecore test c-d
expect "create takes final slashes too" 0 '"unit": "c-d"'
echo "import '@pixieworks/pixiecore/internal';" >>new/a-b/tests/a-b.contract.test.ts
run abp pixiecore test new/a-b
expect "a contract test keeps to the public API" 1 'public API'
: >new/a-b/tests/a-b.contract.test.ts
run abp pixiecore test new/a-b
expect "and imports it" 1 'must import'
sed -i '/^  version/d' new/a-b/evaluations/a-b.yaml
run abp pixiecore test new/a-b
expect "a unit pins its version" 1 'must pin'
run abp pixiecore test ticket-triage
expect "a missing part is a verdict" 1 'contract.test.ts: error'

# ---- The shipped example ----
cd .. && cp -r "$ROOT/examples" . && cd examples/pixiecore || exit 2
triage=ticket-triage/ticket-triage.yaml
sed 's/{{ seats }}/{{ users }}/' $triage >typo.yaml
run abp pixiecore validate typo.yaml
expect "an undeclared input has its place" 1 \
    'typo.yaml:24:32: error: prompt.Scenario[0].Instruction.Given uses {{ users }}, which input_placeholders does not declare'
{ cat $triage && echo 'tool: [search]'; } >slip.yaml
run abp pixiecore validate slip.yaml
expect "a slip is only a warning" 0 'slip.yaml:47:1: warning: tool is ignored; did you mean tools?'
run abp pixiecore render $triage --input ticket=Hi --input seats=0
expect "inputs must fit input_schema" 1 'error: inputs.seats must be at least 1'
run abp pixiecore play ticket-triage/evaluations/ticket-triage.yaml --case outage
expect "a case of its dataset plays" 0 '"queue": "access",'
