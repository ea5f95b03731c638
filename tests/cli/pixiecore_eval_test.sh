#!/usr/bin/env bash
# abp pixiecore eval, and validate on many inputs.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"

cat >b.yaml <<'END'
name: Sorter
version: 1.0.0
role: assistant
prompt: Sort {{ text }}
input_placeholders: [text]
output_schema: {type: object, properties: {n: {type: number}}}
END

# dataset CASE... takes the members of each case.
dataset() {
    printf '%s\n' 'schema: pixiecore.blueprint-eval-dataset/v1' 'name: d' 'version: 1.0.0' 'tags: [t]' \
        'blueprint: {path: b.yaml}' 'cases:' >d.yaml
    printf -- '- {tags: [t], %s}\n' "$@" >>d.yaml
}
plain='inputs: {text: x}, expected_output: {n: 1}, comparison: {mode: exact}'
answer() { python3 -c 'import json, sys; print(json.dumps({"id": sys.argv[1], "response": sys.argv[2]}))' "$@"; }
score() { run abp pixiecore eval d.yaml --responses r.jsonl "$@"; }

# ---- Comparisons, as PixieCore's manual defines them ----
while IFS='|' read -r comparison expected response code message; do
    dataset "id: a, inputs: {text: x}, expected_output: $expected, comparison: {mode: $comparison}"
    answer a "$response" >r.jsonl
    score
    expect "$comparison: $response against $expected" "$code" "$message"
done <<'END'
exact|{n: 1, a: [x, {b: null}]}|{"a": ["x", {"b": null}], "n": 1.0}|0|a: passed
exact|{n: 1}|```json {"n": 1} ```|0|1 passed, 0 failed
exact|{a: [1, 2]}|{"a": [2, 1]}|1|r.jsonl:1: error: case a: response.a[0] is 2, but 1 is expected
exact|{a: [1]}|{"a": [1, 1]}|1|has 2 items, but 1 are expected
exact|{a: 1}|{"a": "1"}|1|is "1", but 1
exact|{a: null}|{}|1|lacks the expected member a
exact|{}|{"a": null}|1|response.a is not expected
exact|{a: .nan}|{"a": 0}|1|no JSON can equal
exact|{n: 1}|Sure!|1|is not JSON
exact|{n: x}|{"n": "x"}|1|response.n must be of type
exact|{errors: [1]}|{"errors": [1]}|1|PixieCore rejects
exact|{n: 1}|{"n": 2, "n": 1}|2|cannot be read exactly
schema|{n: 1}|{"n": 2}|0|passed
schema|{n: x}|{"n": 2}|1|d.yaml:7:
fields, pointers: [/a/1, /b~1c]|{a: [0, 1], b/c: 2, n: 3}|{"a": [9, 1], "b/c": 2}|0|passed
fields, pointers: [/a, /b]|{a: 1, b: 2}|{"a": 1, "b": 3}|1|response.b is 3
fields, pointers: [/a]|{a: null}|{}|1|response has nothing at /a
fields, pointers: [/a]|{}|{"a": 1}|1|expected_output has nothing at /a
fields, pointers: [/a]|{}|{}|1|has nothing at /a
set, pointer: /a|{a: [1, {x: 1, y: 2}, 1]}|{"a": [{"y": 2, "x": 1.0}, 1, {"x": 1, "y": 2}]}|0|passed
set, pointer: /a|{a: [1, 2]}|{"a": [1, 1]}|1|lacks the expected item 2
set, pointer: /a|{a: [1]}|{"a": [1, "1"]}|1|response.a[1] is "1", which is not expected
set, pointer: /a|{a: []}|{"a": {}}|1|must be a list
set, pointer: /a|{a: 1}|{"a": 1}|1|must be a list
numeric_tolerance, pointers: [/n], absolute_tolerance: 0.5|{n: 1}|{"n": 0.5}|0|passed
numeric_tolerance, pointers: [/n], absolute_tolerance: 0.5|{n: 1}|{"n": 0.25}|1|more than 0.5 from the expected 1
numeric_tolerance, pointers: [/n], relative_tolerance: 0.25|{n: -8}|{"n": -10}|0|passed
numeric_tolerance, pointers: [/n], relative_tolerance: 0.25|{n: 8}|{"n": 10.5}|1|more than 2
numeric_tolerance, pointers: [/n], relative_tolerance: 0.25, absolute_tolerance: 1|{n: 8}|{"n": 10.5}|1|more than 2
numeric_tolerance, pointers: [/n], relative_tolerance: 0.25, absolute_tolerance: 3|{n: 8}|{"n": 11}|0|passed
numeric_tolerance, pointers: [/a], absolute_tolerance: 1|{a: 0}|{"a": "0"}|1|must be a number
custom, comparator: acme.judge|{n: 1}|{"n": 1}|2|only PixieCore can run
END

# ---- The file of responses ----
dataset "id: a, $plain" "id: b, $plain" "id: c, $plain"
{ printf '\xef\xbb\xbf' && answer c '{"n": 1}' && echo && answer b '{"n": 2}' && answer a '{"n": 1}'; } |
    sed 's/$/\r/' >r.jsonl
score
same "cases come in the dataset's order" "$status $out" '1 a: passed
b: failed
c: passed
2 passed, 1 failed, 0 could not be scored'
score --quiet --json
same "JSON, of those that did not pass" "$out$err" '{"id":"b","verdict":"failed","problems":[{"severity":"error",'\
'"message":"case b: response.n is 2, but 1 is expected","file":"r.jsonl","line":3}]}'
{ answer a '{"n": 1}' && answer b '{"n": 2}'; } >r.jsonl
score
expect "a missing response is no verdict" 2 'case c: no line has a response' 'a: passed' 'b: failed' 'c: error'
answer c '{"n": 1}' >>r.jsonl
answer a '{"n": 1}' >>r.jsonl
score
expect "nor is a second one" 2 'r.jsonl:4: error: line 1 has a response for a already' 'a: error'
dataset "id: a, $plain"
{ answer a '{"n": 1}' && answer $'\ez' '{}'; } >r.jsonl
score
expect "an unknown id" 2 'no case with the id \u001bz'
for line in '{"id": "a"}' '{"id": "a", "response": null}' '{"id": "a", "response": {"n": 1}}' '[]' '{'; do
    { answer a '{"n": 1}' && echo "$line"; } >r.jsonl
    score
    expect "the line $line" 2 'r.jsonl:2: error: the line' 'a: passed'
done
run abp pixiecore eval d.yaml --responses - < <(yes)
expect "endless lines that are no responses" 2 '-:100: error' '!passed'
cp b.yaml plain.yaml && sed -i 's/type: object,/& unevaluatedProperties: false,/' b.yaml
dataset "id: a, ${plain/exact/schema}" "id: b, $plain"
{ answer a '{"z": 1}' && answer b '{"n": 1}'; } >r.jsonl
score
expect "a rule that only PixieCore's mode schema applies" 2 'would apply unevaluatedProperties' 'a: error' 'b: passed'
mv plain.yaml b.yaml
run abp pixiecore eval d.yaml --responses /dev/zero
expect "an endless line" 2 'limit of 16 MiB'
run abp pixiecore eval d.yaml --responses absent
expect "no file" 2 'absent: error: cannot read it'
run abp pixiecore eval d.yaml
expect "no flag" 2 'either --requests or --responses'

# ---- Requests ----
dataset "id: a, $plain" "id: b, ${plain/text: x/txet: x}" "id: c, ${plain/text: x/text: y}"
run abp pixiecore eval d.yaml --requests
expect "a case with bad inputs fails, and the others are printed" 1 'case b: ' txet '{"id":"c","messages":['
same "a request has the messages of render" "$(head -n 1 <<<"$out" | sed 's/"id":"a",//' | abp canon -)" \
    "$(abp pixiecore render b.yaml --input text=x --json | abp canon -)"
run abp pixiecore eval d.yaml --responses - < <(answer a '{"n": 1}' && answer c '{"n": 1}')
expect "it fails in scoring too, and needs no response" 1 '2 passed, 1 failed'
sed -i 's/assistant/critic/; s/\[text\]/[text, file_path]/' b.yaml
dataset "id: a, ${plain/text: x/text: x, file_path: a.pdf}"
run abp pixiecore eval d.yaml --requests
expect "what the messages lack is told" 0 'needs a plugin' 'case a: PixieCore would attach'

# ---- validate ----
sed 's/1.0.0/one/' b.yaml >bad.yaml
{ cat b.yaml && echo 'tool: [a]'; } >slip.yaml
run abp pixiecore validate bad.yaml absent.yaml b.yaml
same "each input gets a line" "$status $out" '2 bad.yaml: invalid
absent.yaml: could not be checked
b.yaml: Blueprint valid: Sorter (1.0.0)'
run abp pixiecore validate slip.yaml bad.yaml --quiet
expect "--quiet" 1 'bad.yaml:2:10: error: version' '!slip'
run abp pixiecore validate slip.yaml bad.yaml absent.yaml --json
expect "--json" 2 '"verdict":"valid","problems":[{"severity":"warning",' '"name":"Sorter","version":"1.0.0"}' \
    '"verdict":"invalid","problems":[{"severity":"error",' '"file":"bad.yaml","line":2,"column":10}]}' \
    '"verdict":"error","problems":[{"severity":"undecided",'
same "has a line for each, and no message" "$(wc -l <<<"$out")$err" 3
run abp pixiecore validate slip.yaml bad.yaml --format github
expect "annotations" 1 '::warning file=slip.yaml,line=7,col=1,' '::error file=bad.yaml,line=2,col=10,'
