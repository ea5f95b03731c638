#!/usr/bin/env bash
# What the manual says is not promised, shown to be so.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"
# shellcheck source=manual.sh
source "$ROOT/tests/cli/manual.sh"

cp -r "$ROOT/examples" .
run_page docs/security.md

hex=0123456789abcdef0123456789abcdef
run with "\"$hex\""
expect "a bare key is denied" 1 forbidden_portable_value
run with "\"$hex\\\\n\""
expect "but not with a line break after it" 0
run with "{\"$hex\": 1}"
expect "nor as a member's name" 0

# The list of promises must not go on naming a test that has moved.
while read -r path; do
    run test -e "$ROOT/$path"
    expect "$path exists" 0
done < <(grep -oE '(tests|fuzz|\.ci)/[a-z0-9_./-]*' "$ROOT/spec/promises.md" | sort -u)
