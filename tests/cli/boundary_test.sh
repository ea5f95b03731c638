#!/usr/bin/env bash
# The library decides and words, and the command adds only its own flags.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"

# shellcheck disable=SC2016
empty "no text of the library names a command or a flag of abp" \
    "$(grep -rE --include='*.c' --exclude=style.c '^[^*]*"[^"]*(`abp |[ "]--[a-z])' "$ROOT/src/libabp")"

while read -r _ name word _; do
    run grep -c "{$name," "$ROOT/src/cli/console/hint.c"
    expect "the remedy $word has a hint" 0
    run grep -c "^|.*\`${word//\"/}\`" "$ROOT/spec/report.md"
    expect "and is specified" 0
done < <(grep '^#define ABP_TO_' "$ROOT/src/libabp/base/finding.h")

# with FILE HEADER: checks the layers of a copy of src/ in which that file includes that header.
with() {
    rm -rf src && cp -R "$ROOT/src" . && echo "#include \"$2\"" >>"src/$1"
    run "$ROOT/tools/layers" src
}
with cli/commands/show.c base/span.h
expect "the core may use base/" 0
with cli/commands/show.c json/value.h
expect "but no other inner header" 1 'src/cli/commands/show.c may not include json/value.h'
with cli/commands/show.c cli/source/call.h
expect "not even through code that is exempt" 1 "the command's core uses only"
with libabp/verify/verify.c compare/diff.h
expect "and no layer includes a later one" 1 'may not include compare/diff.h'
