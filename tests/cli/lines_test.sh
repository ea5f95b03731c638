#!/usr/bin/env bash
# Many inputs: --lines, directories and --jobs.
source "$(dirname "$0")/harness.sh"

good=$(<"$ROOT/examples/blueprint.json")
bad=${good/\"max_depth\":3/\"max_depth\":4}
verdicts() { sed -E 's/.*"line":([0-9]+),"verdict":"([a-z]+)".*/\1:\2/' <<<"$out" | paste -sd' '; }

printf '%s\n\n%s\r\n \t\r\n%s' "$good" "$bad" "$good" >mixed.jsonl
run abp verify --lines --json mixed.jsonl
same "LF and CRLF end a line, blank ones are skipped, the last needs no end" "$status $(verdicts)" \
    "1 1:valid 3:invalid 5:valid"
run abp verify --lines mixed.jsonl
expect "people get the file's line numbers" 1 'mixed.jsonl:1: valid' 'mixed.jsonl:3:' 'digest_mismatch'
run abp verify --lines --quiet mixed.jsonl
same "--quiet lists nothing valid" "$status $out" "1 "
run abp verify --lines --json - < <(printf '%s\r\r\n' "$good")
expect "only one CR belongs to the line's end" 1 non_canonical_bytes

size=${#good}
for over in 1 2 3 300000; do
    run abp verify --lines --json --limit "bytes=$size" - \
        < <(printf '%s\r\n%s%*s\n%s\n' "$good" "$good" "$over" '' "$good")
    same "a line $over over the limit is denied, and the next is read" \
        "$(verdicts) $(grep -c ceiling:bytes <<<"$out")" "1:valid 2:invalid 3:valid 1"
done

for ((i = 1; i <= 6000; i++)); do
    if ((i % 7)); then echo "$good"; else echo "$bad"; fi
done >many.jsonl
want=$(for ((i = 1; i <= 6000; i++)); do
    if ((i % 7)); then echo "$i:valid"; else echo "$i:invalid"; fi
done | paste -sd' ')
for jobs in 1 2 9; do
    run abp verify --lines --json --jobs "$jobs" many.jsonl
    same "$jobs jobs keep a file's order" "$status $(verdicts)" "1 $want"
done
run abp verify --lines --json --jobs 3 --key <(cat "$ROOT/examples/publisher.jwk") - < <(head -n 700 many.jsonl)
same "every job has the key, though a pipe gave it" "$(grep -c '"status":"verified"' <<<"$out")" 600
same "results and messages keep input order together" \
    "$(abp verify --lines many.jsonl 2>&1 | grep -o '^many.jsonl:[0-9]*' | cut -d: -f2 | paste -sd' ')" \
    "$(seq 6000 | paste -sd' ')"

for jobs in 1 2; do
    coproc FILTER { abp verify --lines --json --jobs "$jobs" -; }
    pid=$FILTER_PID requests=${FILTER[1]}
    for number in 1 2 3; do
        echo "$good" >&"$requests"
        read -r -t 60 out <&"${FILTER[0]}"
        same "line $number is answered before the next is sent" "$(verdicts)" "$number:valid"
    done
    exec {requests}>&-
    wait "$pid"
done

endless() { yes "$good" 2>/dev/null | abp verify --lines - 2>closed.err | head -n 1 && return "${PIPESTATUS[1]}"; }
run endless
same "a closed pipe ends an endless run" "$status $(<closed.err)" "2 abp: error: cannot write the output: Broken pipe"

mkdir -p tree/b/deep tree/.git empty
for name in a.json b/deep/c.JSON z.json; do printf %s "$good" >"tree/$name"; done
echo junk | tee tree/notes.txt >tree/.git/x.json
run abp verify tree
same "a directory gives its JSON files, in order" "$status $(cut -d: -f1 <<<"$out" | paste -sd' ')" \
    "0 tree/a.json tree/b/deep/c.JSON tree/z.json"
mkfifo tree/m.json && ln -s nowhere tree/n.json
run abp verify tree
expect "a pipe or a dead link in it is an error, and the rest is reported" 2 \
    'tree/m.json: error: cannot read it: it is not a regular file' 'tree/n.json: error' 'tree/z.json: valid'
mkdir wide && for ((i = 1000; i < 1400; i++)); do printf %s "$good" >"wide/$i.json"; done
run abp verify wide --jobs 4
same "many files keep their order" "$(cut -c6-9 <<<"$out" | paste -sd' ')" "$(seq 1000 1399 | paste -sd' ')"
cp mixed.jsonl tree/b
run abp verify --lines --json tree
same "with --lines a directory gives its JSON Lines files" "$(verdicts)" "1:valid 3:invalid 5:valid"

run abp verify empty tree/a.json
expect "an empty directory is no quiet pass" 2 'empty: error: the directory holds no file' 'a.json: valid'
run abp verify --lines - <<<''
expect "nor is an empty stream" 2 'there is no line to check'
run abp verify --lines absent.jsonl mixed.jsonl
expect "the highest exit code wins" 2 'absent.jsonl: error' 'mixed.jsonl:5: valid'
run abp verify --lines mixed.jsonl --jobs 0
expect "jobs start at one" 2 '--jobs takes a whole number from 1'

run script -qec 'abp verify --lines --quiet many.jsonl' /dev/null
expect "a terminal gets progress and a closing count" 1 ' ...' '5143 valid, 857 invalid, 0 unmet'
run abp verify --lines --quiet many.jsonl
expect "a pipe gets neither" 1 '!857 invalid'

# ---- Linked directories ----
mkdir -p linked/v2 linked/.git/inner linked2 && printf %s "$good" | tee linked/v2/a.json >linked2/b.json
ln -s v2 linked/latest && ln -s . linked/self
run abp verify linked
same "what a link leads to inside is checked once" "$status $(wc -l <<<"$out")" '0 1'
for target in ../linked2 .git/inner; do
    ln -sfn $target linked/vendor
    run abp verify linked
    expect "a link to $target is not passed over" 2 'linked/vendor: error: this link' 'linked/v2/a.json: valid'
done

# ---- Quiet, and descriptors that do not block ----
sed 's|"optional": {|&"com.example/notes": 1,|' "$ROOT/examples/blueprint.draft.json" | abp seal - -o noted.json
for flags in '--quiet -j1' -qj1 '-q -j=1'; do
    read -ra words <<<"$flags"
    run abp verify noted.json "${words[@]}"
    same "$flags prints nothing of a valid input" "$status$out$err" 0
done
unblocked() { python3 -c 'import os, sys; os.set_blocking(0, False); os.set_blocking(1, False); os.execvp("abp", ["abp", *sys.argv[1:]])' "$@"; }
late() { sleep 0.2 && cat "$@"; }
run unblocked verify - < <(late noted.json)
expect "input that comes late is waited for" 0 valid
run unblocked verify - --lines < <(late noted.json)
expect "by lines too" 0 valid
same "and so is a reader that comes late" "$(unblocked mutate noted.json --count 200 < <(:) | late | wc -l)" 200
