#!/usr/bin/env bash
# The steps of examples/ci/blueprints.yml, on pull requests to a small repository.
# shellcheck source=checks.sh
source "$(dirname "$0")/checks.sh"

export RUNNER_TEMP=$SCRATCH/runner GITHUB_STEP_SUMMARY=$SCRATCH/summary.md ACCEPTED='' ROLLBACK=''
export GIT_{AUTHOR,COMMITTER}_{NAME,EMAIL}=test@example.com
unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE

# Each step after the one that installs abp becomes a script, as a runner makes it with `shell: bash`.
awk '/- name: Unpack/ { on = 1 }
     on && /- name:/ { script = "step-" ++count; in_run = 0 }
     in_run && sub(/^          /, "") { print >script }
     on && /run: \|/ { in_run = 1 }' "$ROOT/examples/ci/blueprints.yml"
steps=("$SCRATCH"/step-*)
same "the job has four steps to try" "${#steps[@]}" 4

gate() {
    local step
    rm -rf "$RUNNER_TEMP" && mkdir "$RUNNER_TEMP" && git worktree prune
    for step in "${steps[@]}"; do bash --noprofile --norc -eo pipefail "$step" || return; done
}

# Takes the file, the key, the release number and an edit of the example's draft.
release() {
    sed "s/\"release_number\": 1/\"release_number\": $3/; ${4:-}" "$ROOT/examples/blueprint.draft.json" |
        abp seal - | abp sign - --key "../$2.key" -o "$1" 2>/dev/null
    digest=$(abp digest "$1")
}
narrower='s/"max_depth": 3/"max_depth": 2/' wider='s/"max_depth": 3/"max_depth": 9/'
other='s/refund-desk/other/'

lock() { abp lock blueprints --lock abp.lock "$@" >/dev/null; }
lock_anew() { rm abp.lock && lock; }
trust() { abp trust "$@" --trust trust.json >/dev/null; }

# Runs the job on the merge of the working tree into main, as GitHub makes it.
propose() {
    : >"$GITHUB_STEP_SUMMARY"
    git switch --quiet --force-create change && git add --all && git commit --quiet --message change
    git switch --quiet --detach main && git merge --quiet --no-ff change --message merge
    run gate
    out+=$(<"$GITHUB_STEP_SUMMARY")
    git switch --quiet main
}
propose_again() { git restore --source=change . && propose; }
merge() { git merge --quiet change; }

for name in publisher spare stranger; do abp keygen -o "$name" 2>/dev/null; done
git init --quiet --initial-branch=main repository && cd repository || exit
file='blueprints/refund desk.json'
cp "$ROOT/examples/policy.json" . && trust add com.example ../publisher.jwk ../spare.jwk
git add --all && git commit --quiet --message start

# ---- What is new or wider ----
mkdir blueprints && release "$file" publisher 1 && release blueprints/other.json spare 1 "$other" && lock
cp "$file" ../first.json
propose
expect "a new id is held, and shown in full" 1 "--accept $digest" 'a new blueprint' 'At a glance'
ACCEPTED=$digest$'\r\n'$(abp digest ../first.json)
propose_again
expect "until it is accepted" 0 '2 accepted'
merge

echo text >notes.txt
propose
expect "a change to no blueprint passes" 0 'valid blueprint' '2 unchanged'

release "$file" publisher 2 "$narrower"
propose
expect "a release that is not locked fails on its file" 1 "::error file=$file,title=not_locked"
git restore --source=change . && lock
propose
expect "a narrower release passes, with a report" 0 max_depth 'a lower ceiling'

release "$file" publisher 2 "$wider" && lock
cp "$file" ../wide.json
propose
expect "a wider one is held" 1 "--accept $digest" 'a higher ceiling'
ACCEPTED+=" $digest"
propose_again
expect "until it is reviewed" 0 '1 accepted'
merge

release "$file" publisher 4 "$narrower" && release blueprints/between.json publisher 3 "${wider/9/99}" && lock
propose
expect "a wider release cannot hide below a narrower one" 1 "--accept $digest"

release "$file" publisher 3 "$narrower" && lock
propose
expect "the next narrows again" 0
merge

# ---- Replays of the release that was accepted ----
cp ../wide.json "$file"
propose
expect "a replay fails" 1 title=rollback
cp ../wide.json "$file" && lock --allow-rollback
propose
expect "with the lock edited back too" 1 'moved on to release 3'
cp ../wide.json blueprints/copy.json && lock_anew
propose
expect "and under another name, beside the newest" 1 'moved on to release 3'
rm "$file" && cp ../wide.json blueprints/copy.json && lock_anew
propose
expect "or in its place" 1 'moved on to release 3'

cp ../wide.json "$file" && lock --allow-rollback
ROLLBACK=--allow-rollback propose
expect "a reviewer can let one pull request go back" 0 'the release number went back'

rm "$file" && lock_anew
propose
expect "an id cannot be dropped from the lock" 1 '-    "com.example/refund-desk"'
rm "$file"
propose
expect "its file can be removed" 0 'the blueprint is gone'
merge
cp ../wide.json "$file" && lock_anew
propose
expect "and a replay after that still fails" 1 'moved on to release 3'
git reset --quiet --hard 'main@{1}'

release "$file" publisher 3 "${narrower/2/1}" && lock_anew
ACCEPTED+=" $digest"
propose
expect "a reused number fails, although it is accepted" 1 'the lock has other content'

release ../unseen.json publisher 1 's/refund-desk/unseen/' && abp lock ../unseen.json --lock abp.lock >/dev/null
propose
expect "nothing can be locked that the job has not seen" 1 '+    "com.example/unseen"'

# shellcheck disable=SC2016
abp canon abp.lock | sed 's/}$/, "$schema": "lock.schema.json"}\r/' >sorted && mv sorted abp.lock
propose
expect "the lock may be saved by any editor" 0

# ---- What a pull request brings along ----
trust add com.example ../stranger.jwk && release "$file" stranger 4 "$narrower" && lock
ACCEPTED+=" $digest"
propose
expect "it cannot bring its own key" 1 title=untrusted

echo '{"rules": [{"name": "lax", "blueprints": ["a/b"], "deny": true}]}' >policy.json
release "$file" publisher 4 's/human_required/none/' && lock
ACCEPTED+=" $digest"
propose
expect "nor its own policy" 1 title=policy money-needs-a-person

echo '{"rule": []}' >policy.json
propose
expect "nor leave a policy that would stop the next one" 2 'did you mean rules?'

release elsewhere.json publisher 4 "$narrower" && ln -s ../elsewhere.json blueprints/link.json && lock
propose
expect "a link is denied" 1 'not a plain file' blueprints/link.json
mkdir stash && release stash/x.json stranger 9 && ln -s ../stash blueprints/more
propose
expect "also to a directory" 1 'not a plain file' blueprints/more
mv abp.lock moved && ln -s moved abp.lock
propose
expect "or in the lock's place" 1 'not a plain file' abp.lock

sed -i 's/"max_depth":2/"max_depth":1/' "$file"
propose
expect "an edit after signing fails" 1 title=digest_mismatch

# ---- A stolen key ----
trust revoke ../publisher.jwk
propose
expect "revoking a key names what it signed" 1 "file=$file,title=key_revoked" '!other.json'
git restore --source=change . && abp sign "$file" --remove publisher --key ../spare.key -o "$file"
propose
expect "and passes once that is signed again" 0 'replaced by another trusted key'
merge
echo more >notes.txt
propose
expect "an unrelated pull request then passes" 0
release "$file" publisher 4 "$narrower" && lock
propose
expect "and the thief's does not" 1 title=key_revoked

trust revoke ../spare.jwk && trust add com.example ../stranger.jwk && git commit --quiet --all --message urgent
echo most >notes.txt
propose
expect "a revocation that went round the job stops it" 1 title=key_revoked
rm blueprints/other.json && release "$file" stranger 4 "$narrower" && lock
ACCEPTED='' propose
expect "the mended release needs review, as the old one is not trusted" 1 'no longer trusted'
ACCEPTED=$digest propose_again
expect "and then passes" 0
merge

rm trust.json && trust add com.example stranger=../publisher.jwk && git commit --quiet --all --message slip
abp sign "$file" --key ../publisher.key --key-id stranger -o "$file"
ACCEPTED=$digest propose
expect "a key that was replaced under its id does not block the repair" 0 'no longer trusted'
