#!/usr/bin/env bash
# abp mutate with a program: decoders that are right, wrong or unruly.
# shellcheck disable=SC2016 # the scripts are for the decoders' own shells
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"

cp "$ROOT"/examples/{blueprint,deployment}.json .
mkdir tmp && export TMPDIR=$PWD/tmp
try() { run abp mutate blueprint.json "$@"; }
valid=(--case bytes/unchanged/1@0) invalid=(--case canonical/final-line-break/1@0) large=(--case limit/string/1@0)

# Whether the process whose id is in that file is gone, or soon will be.
ends() {
    local _
    for _ in {1..200}; do
        grep -qs '^State:.[^Z]' "/proc/$(<"$1")/status" || return 0
        sleep 0.05
    done
    return 1
}

# ---- Verdicts ----
try --count 50 --strict -- abp verify '{}'
expect "a right decoder passes, through a file" 0 'Passes: no failure in 50 cases.' '!Note'
try --count 5 -- sh -c 'touch "${1#--in=}.log" && abp verify "${1#--in=}" && ! read -r' - '--in={}'
expect "which may be a flag's value, and then standard input is empty" 0
run abp mutate deployment.json --kind deployment --count 50 --strict -- abp verify - --kind deployment
expect "deployments too" 0
try --count 40 --json -j1 -- true
one=$out
expect "one that reads nothing is told so" 1 '"total":40' '"kind":"accepted","expected_code":"' 'write {}' '!refused'
try --count 40 --json -j7 -- true
same "the report does not depend on the jobs" "$out" "$one"
try "${valid[@]}" -- sh -c 'cat >/dev/null; printf "first\nno \033[2J\n" >&2; exit 1'
expect "a refusal quotes its last words as text" 1 'Wrongly refused: 1 case' 'it said: no \u001b[2J' $'!\e' '!Note'
try "${invalid[@]}" --strict -- sh -c 'echo non_canonical_bytes_too; exit 1'
expect "part of a word is no answer" 1 'it did not give non_canonical_bytes'
printf 'def deny(code):\n    raise NameError\ndeny("non_canonical_bytes")\n' >broken.py
try "${invalid[@]}" --strict -- python3 broken.py
expect "nor is the source in a traceback" 1 'it said: NameError'
try --count 2 -- false
expect "a pass with no valid case says so" 0 'No case was valid'
try --count 60 -- sh -c 'test "$(wc -c </dev/stdin)" -lt 2700'
expect "one that opens /dev/stdin has read it" 1 '!never'
run abp mutate deployment.json -- true
expect "a file that will not do is no failure of the decoder" 2 '--kind deployment'
try "${invalid[@]}" -- sh -c 'exit 3'
expect "another exit code is a crash" 1 'Crashed' 'exited with code 3'
try --count 60 -- sh -c 'test "$(wc -c)" -lt 2700 || kill -SEGV $$'
same "what was accepted comes first" "$(grep -o '^[A-Z][a-z ]*:' <<<"$out" | head -n 2)" $'Wrongly accepted:\nCrashed:'

# ---- Replaying and saving ----
cp blueprint.json "it's a.json"
for script in 'exit 0 # '\''$x' $'# \\\'\nexit 0'; do
    run abp mutate "it's a.json" --count 5 --timeout 2.5 --save saved -- sh -c "$script"
    replay=$(grep -m 1 -o 'abp mutate .*' <<<"$out")
    run eval "$replay"
    expect "the command in a report replays its case" 1 'Fails 1 of 1 case: 1 wrongly accepted.' "$replay"
done
run abp verify saved
same "every input that failed is kept, once" "$(find saved -type f | wc -l)" "$(grep -c '^saved/.*json:[0-9]' <<<"$err")"

# ---- Unruly programs ----
try "${valid[@]}" --timeout 0.5 -- sh -c 'sleep 600 & echo $! >pid; wait'
expect "one that hangs times out" 1 'Timed out'
run ends pid
expect "and is ended with its children" 0
try "${valid[@]}" -- sh -c 'sleep 600 & echo $! >pid'
expect "a child that is left behind holds nothing up" 0 'left processes running in 1 case'
run ends pid
expect "and is ended" 0
for flood in yes 'yes >&2'; do
    try --count 2 -- sh -c "$flood"
    expect "$flood is stopped" 1 '2 crashed' 'printing over a megabyte'
done
try --count 500 --timeout 0.01 -j1 --json -- sleep 600
expect "one that never answers is given up" 1 '"total":20,' 'given up'

rm pid
abp mutate blueprint.json -j1 -- sh -c 'echo $$ >pid; exec sleep 600' '{}' &
while [[ ! -s pid ]]; do sleep 0.05; done
kill -TERM $!
run wait $!
expect "an interrupted run ends by that signal" 143
run ends pid
expect "after its decoder" 0
empty "and no run leaves a file" "$(ls -A tmp)"

# ---- Lines ----
# serve SCRIPT FLAGS...: the script runs for each line, which is in $l.
serve() { try --lines "${@:2}" -- sh -c "echo >>starts; while read -r l; do $1; done; echo >>ends"; }
no='echo "{\"verdict\":\"invalid\"}"'
serve "$no" --count 30
same "the program starts once, and may finish" "$(wc -l <starts) $(wc -l <ends)" '1 1'
expect "its verdicts count" 1 'wrongly refused' '!accepted'
serve 'echo boom >&2; exit 1' --count 3
expect "an exit is a crash, each time" 1 '3 crashed' 'exited with code 1; it said: boom'
serve "echo; $no" "${invalid[@]}" --strict
expect "a code must be there under --strict" 1 'it did not give non_canonical_bytes'
for answer in 'ready' '{"verdict":"invalid","id":"other"}' '{"verdict":"invalid"}\n{"verdict":"invalid"}'; do
    serve "printf '$answer\\n'" "${invalid[@]}"
    expect "$answer is no answer" 1 'this is not one line with its verdict'
done
try --lines "${large[@]}" --timeout 0.2 -- sleep 600
expect "one that reads nothing does not block us" 1 'it did not read its input'
try --lines "${invalid[@]}" --timeout 2 -- sh -c "read -r l; $no; sleep 600"
expect "one that stays after its input has ended is ended" 0 'did not exit'
try --lines "${invalid[@]}" -- sh -c "read -r l; $no; read -r l; exit 23"
expect "a crash at the end fails the last case" 1 'Fails 1 of 1 case' 'after its last answer it exited with code 23'
try --lines "${invalid[@]}" -- sh -c "read -r l; $no; read -r l; $no"
expect "and so does an answer too many" 1 'after its last answer it wrote more'
try --lines --count 2 --timeout 0.1 -- sleep 600
expect "one that may not flush is told" 1 'must flush'

# ---- A terminal ----
run script -qec 'abp mutate blueprint.json --count 3 -- abp verify -' /dev/null
expect "shows the progress" 0 '0 of 3 cases, 0 failed ...' $'\r\e[K'

# ---- Misuse ----
while IFS='|' read -r line message; do
    read -ra words <<<"$line"
    try "${words[@]}"
    expect "$line" 2 "$message" '!"expected"'
done <<'EOF'
--|a program must follow --
--strict|--strict is for testing a decoder
-- ./absent|./absent: error: cannot run it: No such file
--timeout 0 -- true|from 0.001 to 86400
--timeout 5s -- true|from 0.001 to 86400
--lines -- cat {}|{} has no meaning
--corpus seeds -- true|takes no program
--case a --seed 1|do not go together
--save blueprint.json -- true|Not a directory
EOF
