#!/usr/bin/env bash
# What -o replaces, what it refuses to, and how a file fares when it is replaced.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"
export SOURCE_DATE_EPOCH=1793620800 # so that signing twice gives the same bytes
cp "$ROOT"/examples/*.{json,jwk} .
abp keygen -o signer 2>/dev/null
ssh-keygen -q -t ed25519 -N '' -f id_ed25519
openssl pkey -in signer.key -outform DER -out signer.der
abp seal blueprint.draft.json -o plain.json
abp seal blueprint.draft.json --previous plain.json -o second.json
abp convert blueprint.json --to cbor -o blueprint.cbor
printf '# Digests\nsha-256:abc\n# Input ports\n# Output ports\n' >notes.txt
printf '{"pins":{"a/b":["%s"]}}' "$(abp digest plain.json)" >trust.json
head -c 900 blueprint.draft.json >unfinished.json
echo 'name: A' >source.yaml

# keeps FILE COMMAND...: the command does not replace the file.
keeps() {
    local before
    before=$(cksum <"$1")
    run abp "${@:2}" -o "$1"
    expect "abp ${*:2} refuses to replace $1" 2 "$1: error" --force
    same "and leaves it whole" "$(cksum <"$1")" "$before"
}

# Each takes -o, and writes something else when @ is plain than when it is second.
writers=(
    'seal @.json' 'sign @.json --key signer.key' 'canon @.json' 'canon @.json --pretty' 'card @.json'
    'convert @.json --to cbor' 'show @.json' 'show @.json --json' 'show @.json --format html'
    'show @.json --format markdown' 'diff plain.json @.json' 'diff plain.json @.json --json'
    'diff plain.json @.json --format markdown' 'mutate @.json --count 3'
)
for line in "${writers[@]}" init 'receipt receipt.json --to mcp'; do
    read -ra words <<<"${line//@/second}"
    for file in signer.key signer.der signer.jwk id_ed25519 id_ed25519.pub host.json trust.json \
        receipt.context.json deployment.draft.json deployment.json unfinished.json source.yaml notes.txt; do
        keeps "$file" "${words[@]}"
    done
done
for line in "${writers[@]}"; do
    rm -f made && touch made
    for name in plain second; do
        read -ra words <<<"${line//@/$name}"
        run abp "${words[@]}" -o made
        expect "abp ${words[*]} replaces an empty file, and its own kind" 0
    done
    same "with its result" "$(cksum <made)" "$(abp "${words[@]}" | cksum)"
done
keeps blueprint.cbor card plain.json
printf '{"ticket":"hello"}' >inputs.json
keeps inputs.json card plain.json
keeps inputs.json receipt receipt.json --to mcp
abp receipt receipt.json --to a2a -o task.json
keeps task.json card plain.json
run abp receipt receipt.json --to mcp -o task.json
expect "a Task replaces a Task" 0

# ---- Drafts ----
abp init -o draft.json
keeps draft.json init
keeps draft.json seal blueprint.draft.json
keeps draft.json canon plain.json --pretty
run abp canon plain.json --pretty -o blueprint.draft.json
expect "a draft gives way to the layout of its own seal" 0
sed -i 's/40000/40001/' blueprint.draft.json
keeps blueprint.draft.json canon plain.json --pretty
run abp init -o signer.der --force
expect "--force replaces anything" 0

# ---- Inputs ----
ln plain.json twin.json && ln -s plain.json link.json
for file in plain.json ./plain.json twin.json link.json; do keeps $file card plain.json; done
# shellcheck disable=SC2094 # that is the slip
keeps plain.json mutate - <plain.json
keeps plain.json diff plain.json second.json
keeps plain.json seal blueprint.draft.json --previous plain.json
keeps receipt.json receipt receipt.json --to envelope
sed 's/"maxLength"/"title": "Q", &/' draft.json >titled.json
keeps titled.json seal titled.json --strip-annotations
sed 's/40000/40001/' blueprint.json >edited.json
keeps edited.json seal edited.json
for line in 'canon draft.json' 'seal draft.json' 'sign draft.json --key signer.key' 'convert draft.json --to json'; do
    read -ra words <<<"$line"
    run abp "${words[@]}" -o draft.json
    expect "abp $line may replace its input" 0
done

# ---- Signatures ----
for name in plain second; do
    cp blueprint.json signed.json
    run abp seal $name.json -o signed.json
    expect "sealing $name.json over a signed file tells" 0 'signed.json: warning: dropped the signature of "publisher"'
done
run abp seal plain.json -o blueprint.cbor
expect "in the CBOR form too" 0 'dropped the signature of "publisher"'
run abp sign blueprint.json --key signer.key --key-id publisher
expect "and so does signing under another key's id" 0 'dropped the signature of "publisher"' --key-id
run abp sign draft.json --key signer.key -o draft.json
same "signing again drops nothing" "$status$err" 0

cp plain.json shared.json
for id in {1..12}; do abp sign shared.json --key signer.key --key-id "k$id" -o shared.json & done
wait
same "signers at once lose no signature" "$(abp verify shared.json | grep -c 'claimed signer')" 12
run flock shared.json timeout 20 abp sign shared.json --key signer.key -o shared.json
expect "a script's own lock is not waited for" 0
mkfifo slow.key
abp sign shared.json --key slow.key --key-id late -o shared.json 2>late.err &
{ cat second.json >shared.json && cat signer.key; } >slow.key
wait $!
same "another program's change is kept" "$? $(<shared.json)" "2 $(<second.json)"
run cat late.err
expect "and told" 0 'another program has changed it'

# ---- Streams ----
card=$(abp card plain.json)
ln -s /dev/stdout out.link
for name in /dev/stdout /dev/fd/1 /proc/self/fd/1 out.link; do
    echo earlier >log
    abp card plain.json -o $name >>log
    same "$name is written to as standard output is" "$(<log)" "earlier"$'\n'"$card"
done
abp card plain.json -o /dev/stderr 2>>log
same "and so is /dev/stderr" "$(<log)" "earlier"$'\n'"$card$card"

# ---- The file itself ----
chmod 0444 second.json
keeps second.json seal plain.json
run abp seal plain.json -o second.json --force
same "--force keeps the mode" "$status $(stat -c %a second.json)" '0 444'
if chown 12345:54321 shared.json 2>/dev/null; then
    abp seal plain.json -o shared.json
    same "the owner stays" "$(stat -c %u:%g shared.json)" 12345:54321
fi
mkdir releases && ln -s releases/new.json latest.json
abp seal plain.json -o latest.json
same "a link to no file yet is followed" "$(readlink latest.json) $(<releases/new.json)" "releases/new.json $(<plain.json)"
long=releases/$(printf 'n%.0s' {1..250}).json
abp seal plain.json -o "$long" && abp seal blueprint.json -o "$long"
same "the longest name serves" "$(<"$long")" "$(<blueprint.json)"

mkdir ended
for signal in TERM HUP; do
    abp mutate plain.json --count 1000000000 -o ended/cases.jsonl &
    until [[ -n $(ls -A ended) ]] || ! kill -0 $!; do sleep 0.01; done
    kill -$signal $!
    wait $! 2>/dev/null
    same "SIG$signal ends it, and leaves no file" "$? $(ls -A ended)" "$((128 + $(kill -l $signal))) "
done
