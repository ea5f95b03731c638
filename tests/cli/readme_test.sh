#!/usr/bin/env bash
# The README's commands, and the links between the pages of the manual.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"
# shellcheck source=manual.sh
source "$ROOT/tests/cli/manual.sh"

cp -r "$ROOT/examples" .
run_page README.md

run "$ROOT/tools/demo" "$BUILD"
expect "make demo verifies, prints a card and denies" 0 '(verified)' 'A person must approve' digest_mismatch

for page in "$ROOT"/{README,CHANGELOG}.md "$ROOT"/{docs,spec}/*.md; do
    while read -r link; do
        [[ -e $(dirname "$page")/$link ]] || fail "$page links to $link, which is not there"
    done < <(grep -oP '\]\(\K[^):#]+(?=[)#])' "$page")
done

for page in "$ROOT"/{README,CHANGELOG}.md "$ROOT"/{docs,spec}/*.md; do
    while IFS='#' read -r file anchor; do
        grep -qiE "^#+ ${anchor//-/[ -]}\$" <(tr -d "'" <"$(dirname "$page")/${file:-${page##*/}}") ||
            fail "$page links to $file#$anchor, which is no heading"
    done < <(grep -oP '\]\(\K[^):]*#[^)]+' "$page")
done

for page in "$ROOT"/docs/*.md; do
    grep -qF "docs/${page##*/}" "$ROOT/README.md" || fail "the README does not list $page"
done

for page in "$ROOT"/spec/*.md; do
    [[ $page == */README.md ]] || grep -qF "(${page##*/})" "$ROOT/spec/README.md" || fail "spec/README.md does not list $page"
done

while read -r page; do
    grep -qE "run_page(_apart)? $page\$" "$ROOT"/tests/cli/*_test.sh || fail "no test runs the commands of $page"
done < <(cd "$ROOT" && grep -lx '.\{3\}console' docs/*.md spec/*.md)
