#!/usr/bin/env bash
# Output that cannot be written is exit 2 with the cause, and spoils no file, for every command.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"
# shellcheck source=corpus.sh
source "$ROOT/tests/cli/corpus.sh"

cp -r "$ROOT"/examples/* .
abp keygen -o signer >/dev/null 2>&1
sed 's/"max_depth":3/"max_depth":9/' blueprint.json >tampered.json
abp seal tampered.json -o wider.json 2>/dev/null
{ cat blueprint.json && echo; } >lines.jsonl
echo '{"id":"a","surface":"json.decode","input":{"text":"1"}}' >request.jsonl
mkdir old && cp blueprint.json old
fresh ''

# These also take -o FILE.
producers=(
    'card blueprint.json' 'card blueprint.json --format text' 'card blueprint.json wider.json --format html'
    'init'
    'canon blueprint.draft.json'
    'seal blueprint.draft.json'
    'sign blueprint.json --key signer.key'
    'key signer.key'
    'convert blueprint.json --to cbor'
    'receipt receipt.json --to a2a'
    'mutate blueprint.json --count 20'
)
printers=(
    '--help' '--version' 'verify --help'
    'verify blueprint.json' 'verify blueprint.json --json' 'verify tampered.json --json'
    'verify blueprint.json wider.json --jobs 2' 'verify --lines lines.jsonl'
    'digest blueprint.json' 'mutate blueprint.json --count 3 -- false'
    'show blueprint.json' 'show blueprint.json --json'
    'diff blueprint.json wider.json' 'diff blueprint.json blueprint.json --json'
    'check blueprint.json host.json --result payments.refund'
    'verify tampered.json --format github' 'diff old old'
    'explain' 'explain digest_mismatch'
    'reconcile blueprint.json deployment.json --host host.json'
    'reconcile blueprint.json deployment.json --host host.json --json'
    'receipt receipt.json --key worker.jwk' 'receipt receipt.json --key publisher.jwk --json'
    'conformance --corpus corpus' 'conformance --corpus corpus --results'
    'conformance --corpus corpus --serve'
    'mutate blueprint.json --count 1000000000'
)
# These make the file or folder `made`.
makers=('keygen -o made')
# These edit the file that follows, or make it.
editors=(
    'lock blueprint.json --lock' 'trust add a publisher.jwk --trust' 'trust revoke publisher.jwk --trust'
    'trust withdraw blueprint.json --trust'
)
makers+=("${editors[@]/%/ made}")

if abp --help | grep -q '^  pixiecore'; then
    unit=pixiecore/ticket-triage service=seihou/web-service
    echo '{"queue": "access", "urgency": 1, "summary": "No login."}' >response.txt
    git init -q pixiecore && git -C pixiecore add .
    producers+=("seihou render $service --var project.name=shop")
    printers+=(
        "pixiecore validate $unit/ticket-triage.yaml" "pixiecore inspect $unit/ticket-triage.yaml"
        "pixiecore render $unit/ticket-triage.yaml --input ticket=Hi --input seats=1"
        "pixiecore check-output $unit/ticket-triage.yaml response.txt" 'pixiecore test router'
        "pixiecore play $unit/evaluations/ticket-triage.yaml --case outage"
        "pixiecore eval $unit/evaluations/ticket-triage.yaml --requests"
        "pixiecore eval $unit/evaluations/ticket-triage.yaml --responses /dev/null"
        "seihou validate $service $service" "seihou validate $service --format github" 'seihou list'
        'pixiecore versions --root pixiecore'
        "seihou validate $service" "seihou vars $service" "seihou tools $service"
    )
    makers+=('pixiecore create made --operation router' 'seihou new made')
    abp pixiecore create router --operation router >/dev/null 2>&1
fi

commands_of() { abp "$@" --help | sed -n '/^Usage: .* COMMAND/,$ s/^  \([a-z-]*\)  .*/\1/p'; }
tried=$(printf '%s \n' "${producers[@]}" "${printers[@]}" "${makers[@]}")
for name in $(commands_of); do
    mapfile -t parts < <(commands_of "$name")
    for part in "${parts[@]:-}"; do
        run grep -q "^$name ${part:+$part }" <<<"$tried"
        expect "abp $name $part is tried here" 0
    done
done

# A pipe whose reader has gone, before anything is written to it.
exec {closed}> >(:)
wait $!

to_full_disk() { abp "$@" >/dev/full <request.jsonl; }
to_closed_pipe() { abp "$@" 1>&"$closed" <request.jsonl; }
# No file may grow. Messages go through a pipe, which the limit does not touch.
without_room() { (ulimit -f 0 && abp "$@" 2>&1) | cat && return "${PIPESTATUS[0]}"; }

for line in "${producers[@]}" "${printers[@]}"; do
    read -ra words <<<"$line"
    run to_full_disk "${words[@]}"
    expect "abp $line, on a full disk" 2 'cannot write the output: No space left on device'
    run to_closed_pipe "${words[@]}"
    expect "abp $line, into a closed pipe" 2 'cannot write the output: Broken pipe'
done

mkdir kept
for line in "${producers[@]}"; do
    read -ra words <<<"$line"
    echo before >kept/file
    run without_room "${words[@]}" -o kept/file --force
    expect "abp $line -o, without room" 2 'kept/file: error' 'File too large'
    same "abp $line -o leaves the old file and no other" "$(ls -A kept) $(<kept/file)" 'file before'
done

for line in "${makers[@]}"; do
    read -ra words <<<"$line"
    run without_room "${words[@]}"
    expect "abp $line, without room" 2 'File too large'
    empty "abp $line leaves nothing half made" "$(compgen -G 'made*')"
    rm -rf made*
done

for line in "${editors[@]}"; do
    read -ra words <<<"$line"
    echo >kept/file
    run without_room "${words[@]}" kept/file
    same "abp $line leaves the old file and no other" "$status $(ls -A kept) $(wc -c <kept/file)" '2 file 1'
    run to_full_disk "${words[@]}" kept/file
    expect "abp $line, on a full disk" 2 'cannot write the output: No space left on device'
done

mute() { abp "$@" 2>/dev/full; }
run mute verify tampered.json
expect "a denial that cannot be told is a denial still" 1
