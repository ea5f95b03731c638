#!/usr/bin/env bash
# What the manual says is not promised, shown to be so.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"
# shellcheck source=manual.sh
source "$ROOT/tests/cli/manual.sh"

cp -r "$ROOT/examples" .
run_page docs/security.md

# The page must not go on naming a test that has moved.
while read -r path; do
    run test -e "$ROOT/$path"
    expect "$path exists" 0
done < <(grep -oE '(tests|fuzz|\.ci)/[a-z0-9_./-]*' "$ROOT/docs/security.md" | sort -u)
