#!/usr/bin/env bash
# Cards for people and catalogues, from outside.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"
# shellcheck source=manual.sh
source "$ROOT/tests/cli/manual.sh"

cp -R "$ROOT/examples" .
run_page spec/display.md

# release FILE [SED-SCRIPT]: seals the example's draft with that edit.
release() { sed -e "${2:-}" examples/blueprint.draft.json | abp seal - -o "$1"; }
mkdir shelf
release shelf/a.json
release shelf/b.json 's/refund-desk/other/'
abp keygen -o one &>/dev/null && abp keygen -o two &>/dev/null
abp sign shelf/a.json --key one.key -o signed.json
abp sign signed.json --key two.key -o twice.json

# ---- Signatures ----
for format in text markdown; do
    run abp card signed.json --format $format
    expect "an unchecked signature is a claim, as $format" 0 'Not checked' '!erified'
done
run abp card twice.json --format text --key one.jwk --key two.jwk
expect "a key vouches for no producer" 0 $'Signature verified\n      one, two\n' '!as its producer'
abp trust add com.example one.jwk --trust trust.json &>/dev/null
run abp card twice.json --format text --trust trust.json
expect "a trust file does, for its own keys alone" 0 $'only a claim\n      two\n' $'as its producer\n      one\n'
abp trust revoke two.jwk --trust revoked.json &>/dev/null
run abp card twice.json shelf/b.json --format text --key one.jwk --key two.jwk --allow-unsigned \
    --trust revoked.json --trust trust.json
expect "a catalogue is held to the trust file" 1 'shelf/b.json' '!Catalogue'
run abp card twice.json signed.json --format text --key two.jwk --key one.jwk --trust revoked.json --trust trust.json
expect "a revoked key stands out" 0 '1 release of' '(a copy)' 'a bad signature' 'lapsed key' $'outside its time\n      two\n'

# ---- Inputs ----
page=$(abp card shelf --format html)
abp convert shelf/b.json --to cbor -o b.cbor
same "order, form and repeats leave no trace" "$(abp card b.cbor shelf/a.json shelf --format html -j1)" "$page"
same "nor do lines" "$(awk 1 shelf/*.json | abp card - --lines --format html)" "$page"
run abp card shelf
expect "the protocol's card is of one blueprint" 2 'add --format'
same "json is the name of the protocol's card" "$(abp card signed.json --format json)" "$(abp card signed.json)"
run abp card - --format json <<<'{}'
expect "and that form reports a failure as JSON" 1 '"verdict":"invalid"'
run abp card shelf --format text --check card.json
expect "and so is --check" 2 'one blueprint'
mkdir bare
run abp card bare --format text
expect "an empty directory is no catalogue" 2 'holds no file'

# ---- Output ----
for format in text markdown html; do
    abp card signed.json --format $format -o "page.$format"
    run abp card shelf --format $format -o "page.$format"
    expect "a catalogue replaces a card, as $format" 0
    run abp card signed.json --format $format -o "page.$format"
    expect "and a card a catalogue" 0
done
mkdir none
for line in 'show signed.json' 'diff signed.json shelf/b.json' 'diff none shelf' 'diff shelf shelf'; do
    read -ra words <<<"$line"
    for format in text markdown; do
        abp "${words[@]}" --format $format >report.txt 2>/dev/null
        run abp card signed.json --format text -o report.txt
        expect "the $format of $line is known as a report" 0
    done
done
for command in card show; do
    page() { abp "$command" signed.json --format "$1"; }
    { echo 'Team, a note' && page text; } >before.txt
    { echo '## Refunds, reviewed' && page markdown; } >before.md
    { page text && printf '\nMy note\n\n' && page text; } >between.txt
    { page markdown && printf '\nMy note\n'; } >after.md
    { page html && echo 'My note'; } >after.html
    for notes in before.{txt,md} between.txt after.{md,html}; do
        run abp "$command" signed.json --format text -o "$notes"
        expect "$notes, which quotes the page of $command, is kept" 2 'would be lost'
    done
done
{ abp show signed.json && cat one.key; } >with-key.txt
run abp show signed.json -o with-key.txt
expect "a private key at the end of a report is kept" 2 'it holds a private key'
before=$(cksum <page.html)
sed 's/"max_depth":3/"max_depth":4/' shelf/a.json >shelf/tampered.json
run abp card shelf --format html -o page.html
expect "one bad input fails a catalogue" 1 'tampered.json' digest_mismatch
same "and the old page stays" "$(cksum <page.html)" "$before"

# ---- The producer's words ----
for source in '' '--tools examples/tools.json'; do
    read -ra words <<<"$source"
    run abp init "${words[@]}"
    expect "init $source leaves room for them" 0 '"local.abp/about"' '"summary"'
done
run abp verify shelf/a.json
expect "they draw no warning" 0 '!warning'
release slip.json 's/"title"/"titel"/' 2>/dev/null
run abp card slip.json --format text
expect "but a slip in them does" 0 'only the strings "title" and "summary" are shown' 'Looks up an order'

# ---- Wide characters: the name takes 2 + 2 × 10 columns, and the accent none ----
release wide.json $'s/orders.read/注文を全部読み取るよ/; s/issue_refund/e\xcc\x81/'
run env LC_ALL=C abp show wide.json
expect "tables align in any locale" 0 $'  payments.refund         money ' $'  "注文を全部読み取るよ"  ordinary ' \
    $'  "e\xcc\x81"   money '
