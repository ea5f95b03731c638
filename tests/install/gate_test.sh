#!/usr/bin/env bash
# The steps of examples/ci/blueprints.yml, on pull requests to a small repository.
# shellcheck source=checks.sh
source "$(dirname "$0")/checks.sh"

export RUNNER_TEMP=$SCRATCH GITHUB_STEP_SUMMARY=$SCRATCH/summary.md ACCEPTED=''
export GIT_{AUTHOR,COMMITTER}_{NAME,EMAIL}=test@example.com

# The script of the step whose name starts so, run as a runner does with `shell: bash`.
step() {
    sed -n "/- name: $1/,/^$/s/^ \{10\}//p" "$ROOT/examples/ci/blueprints.yml" | grep -v '^[A-Z0-9]*: ' \
        >"$SCRATCH/step" && bash --noprofile --norc -eo pipefail "$SCRATCH/step"
}
gate() { step Verify && step Hold; }

# Takes the file, the key and an edit of the example's draft.
release() {
    sed "$3" "$ROOT/examples/blueprint.draft.json" | abp seal - | abp sign - --key "../$2.key" -o "$1"
}
trust() { echo "{\"producers\": {\"com.example\": {\"keys\": [$(<"../$1.jwk")]}}}" >trust.json; }
next='s/"release_number": 1/"release_number": 2/'
narrower="$next; s/\"max_depth\": 3/\"max_depth\": 2/"
wider="$next; s/\"max_depth\": 3/\"max_depth\": 9/"

# Commits the working tree, runs the job on that commit, and goes back.
propose() {
    : >"$GITHUB_STEP_SUMMARY"
    git add --all && git commit --quiet --message proposal
    run gate
    out+=$(<"$GITHUB_STEP_SUMMARY")
    git reset --quiet --hard base
}

abp keygen -o publisher &>/dev/null && abp keygen -o stranger &>/dev/null
git init --quiet repository && cd repository && mkdir blueprints || exit
file='blueprints/refund desk.json'
trust publisher && release "$file" publisher ''
git add --all && git commit --quiet --message base && git tag base

echo text >notes.txt
propose
expect "a change to no blueprint passes" 0 ': valid'

release "$file" publisher "$narrower"
propose
expect "a narrower release passes, with a report" 0 max_depth

release "$file" publisher "$wider"
digest=$(abp digest "$file")
propose
expect "a wider one is held" 1 "add $digest to ABP_ACCEPTED" max_depth
release "$file" publisher "$wider"
ACCEPTED="sha-256:other $digest" propose
expect "until it is accepted" 0 '!::error'

rm "$file" && release blueprints/renamed.json publisher "$wider"
propose
expect "a new name does not get it past" 1 "add $digest"

release elsewhere.json publisher "$narrower" && ln -s ../elsewhere.json blueprints/link.json
propose
same "nor may a link point where changes are not seen" "$((status > 0))" 1

trust stranger && release "$file" stranger "$narrower"
ACCEPTED=$(abp digest "$file") propose
expect "a pull request cannot bring its own key" 1 unmet

sed -i 's/"max_depth":3/"max_depth":2/' "$file"
propose
expect "an edit after signing fails" 1 digest_mismatch
