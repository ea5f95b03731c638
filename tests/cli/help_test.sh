#!/usr/bin/env bash
# Every command's help fits a screen, speaks as the others do, and has examples that work.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"
# shellcheck source=corpus.sh
source "$ROOT/tests/cli/corpus.sh"
unset PIXIECORE_BLUEPRINT_BASE_SHA "${!GIT_@}"

# The files that the examples name.
fresh ''
mkdir -p given/priv && mv corpus given/priv/conformance && cd given || exit 2
cp -R "$ROOT"/examples/*.{json,jwk} "$ROOT"/examples/pixiecore/{package.json,ticket-triage/*} .
cp -R "$ROOT/examples/seihou/web-service" .
mkdir .seihou && cp -R "$ROOT/examples/seihou/modules" .seihou/
cp blueprint.json old.json && cp blueprint.json new.json
abp init -o draft.json && abp seal draft.json -o v1.json
cp ticket-triage.yaml triage.yaml
echo '{"queue": "access", "urgency": 3, "summary": "Locked out."}' >response.txt
echo '{"order": "A-1", "cents": 900}' >call.json
abp card blueprint.json -o card.json
abp keygen -o release-2026 2>/dev/null
abp init --tools mail=tools.json 2>/dev/null | abp seal - -o b.json
cp release-2026.jwk kms.jwk
printf '#!/bin/sh\nopenssl pkeyutl -sign -rawin -in /dev/stdin -inkey release-2026.key\n' >kms-sign
chmod +x kms-sign
abp pixiecore create spam-filter --operation classifier &>/dev/null
git init -q && git -c user.name=Example -c user.email=ci@example.com commit -qm Start --allow-empty
git update-ref refs/remotes/origin/main HEAD
cd .. || exit 2

# Checks the help of the command that the arguments name, and then of each one under it.
check() {
    local help example subcommand
    run "$@" --help
    expect "$* has help" 0 "Usage: $*" 'Example: abp '
    help=$out
    empty "$*: lines over 80 columns" "$(grep '.\{81\}' <<<"$help")"
    empty "$*: lines past the 28th, besides a list of commands" "$(grep -v '^  [a-z]' <<<"$help" | tail -n +29)"
    empty "$*: flags whose help has a capital" "$(grep -E '^  -.*  [A-Z]' <<<"$help")"
    while read -r example; do
        if [[ $example == *--source* ]] && ! abp seihou --help &>/dev/null; then continue; fi
        rm -rf work
        if [[ $example =~ keygen|create ]]; then mkdir work; else cp -R given work; fi
        if [[ $example == 'abp init'* ]]; then rm work/draft.json; fi
        run bash -c "cd work && $example" </dev/null
        expect "$example" 0
    done < <(sed -n 's/^Example://; /^ *abp /p' <<<"${help##*$'\n\n'}")
    while read -r subcommand; do
        check "$@" "$subcommand"
    done < <(sed -n 's/^  \([a-z][a-z-]*\) .*/\1/p' <<<"$help")
}
check abp

under() { abp --help | sed -n "/^To $1/,/^$/ s/^  \([a-z]*\) .*/\1/p" | xargs; }
same "commands stand under the reader's task" "$(under host), $(under test)" "reconcile check receipt, mutate conformance"
