#!/usr/bin/env bash
# What people do to a file, and whether the message names it. Members: review/message_test.c.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"
cp "$ROOT"/examples/{blueprint.json,blueprint.draft.json,deployment.json,receipt.json} .
cp "$ROOT"/examples/{publisher.jwk,host.json} .
size=$(wc -c <blueprint.json)
intact='the content is otherwise valid and its digest matches'

# Verifies standard input as a.json, and expects a denial with help and the given texts.
denied() {
    cat >a.json
    run abp verify a.json
    expect "$1" 1 $'\n  help: ' "${@:2}"
}
edited() { sed "$1" blueprint.json; }
pretty() { abp canon --pretty blueprint.json; }
repeat() { head -c "$1" /dev/zero | tr '\0' "$2"; }
list() { seq -s, -f "$1" "$2"; }

# Runs the command that the help shows.
follow() {
    local command=${err#*\`}
    eval "${command%%\`*}" 2>/dev/null
}

# Follows the help, and expects the original bytes in a.json, or in the file that $2 names.
restores() {
    follow
    same "$1" "$(cksum <"${2:-a.json}")" "$(cksum <blueprint.json)"
}

# ---- Spelling ----
denied "a final newline" "a.json:1:$((size + 1)): non_canonical_bytes: the file ends with a line break, which canonical form forbids" "$intact" < <(cat blueprint.json - <<<'')
restores "its help restores the bytes"
denied "pretty-printing" ':1:2: ' pretty-printed "$intact" '!CRLF' < <(pretty)
denied "a final CRLF" CRLF "$intact" '!pretty' < <(edited 's/$/\r\n/')
denied "a byte order mark" 'invalid_syntax: the file starts with a byte order mark,' "$intact" < <(edited 's/^/\xef\xbb\xbf/')
denied "all of them at once" 'byte order mark' CRLF pretty-printed "$intact" < <(pretty | sed 's/$/\r/; 1s/^/\xef\xbb\xbf/')
restores "one command undoes them all"
denied "a mark before broken JSON" 'byte order mark' "!$intact" < <(printf '\xef\xbb\xbf{"a":}')
denied "spaces after colons" 'white space outside its strings' "$intact" < <(edited 's/":/": /g')
denied "1.0 for 1" 'release_number: the file writes 1.0 for 1' "$intact" < <(edited 's/"release_number":1/&.0/')
denied "an escaped slash" 'blueprint_id: ' 'needless escape' "$intact" < <(edited 's|/|\\/|')
denied "unsorted members" 'out of order' "$intact" < <(edited 's/\("critical":{}\),\("optional":{[^}]*}}\)/\2,\1/')
denied "code point order" 'by code point' < <(edited 's|"optional":{|&"a/b":{"\xef\xac\x81":1,"\xf0\x9f\x98\x80":2},|')
denied "a reformatted edit" 'changed after sealing' "!$intact" < <(pretty | sed 's/40000/40001/')
denied "a reformatted fault" 'still denied, at 2:3: unknown_member' 'did you mean blueprint_id?' "!$intact" < <(pretty | sed 's/blueprint_id/blueprint_ip/')
denied "an edit after sealing" 'digest_mismatch: content_digest: ' 'changed after sealing' 'abp seal a.json' < <(edited 's/40000/40001/')

denied "a signature's word" 'or federation-envelope; found "plan"' 'ask the signer' < <(edited 's/"purpose":"blueprint"/"purpose":"plan"/')

# ---- Other encodings and formats ----
for encoding in UTF-16 UTF-16LE UTF-16BE UTF-32; do
    denied "$encoding" "in $encoding, not UTF-8" < <(iconv -f UTF-8 -t $encoding blueprint.json)
    restores "the help converts $encoding" converted.json
done
denied "Latin-1" 'invalid_encoding: producer.toolchain: ' Latin-1 '!-o a.json' < <(edited 's/"abp"/"caf\xe9"/')
denied "an empty file" 'a.json:1:1: invalid_syntax: the file is empty' </dev/null
denied "a blank file" 'empty but for white space' <<<''
denied "gzip" gzip unpack < <(gzip <blueprint.json)
denied "a zip archive" 'zip archive' < <(printf 'PK\3\4\0\0')
denied "a program" 'binary data' < <(head -c 4096 "$BUILD/abp")
denied "CBOR named .json" 'is CBOR' '--from cbor' < <(abp convert blueprint.json --to cbor)
denied "a saved page" HTML 'raw file' <<<$'\n<!DOCTYPE html><html></html>'
denied "a saved page with a mark" HTML < <(printf '\xef\xbb\xbf<html>')
denied "an LFS pointer" 'git lfs pull' <<<'version https://git-lfs.example/spec/v1'
denied "YAML" 'YAML, not JSON' pixiecore <<<$'# a note\nname: refunds'
denied "Dhall" 'Dhall, not JSON' seihou <<<'let S = ./schema.dhall in S'
echo '{ name = "a" }' >a.dhall
run abp verify a.dhall
expect "Dhall by its name" 1 'Dhall, not JSON'
denied "prose" 'not JSON' <<<'Please find it attached.'

# ---- Slips in JSON ----
denied "truncation" 'ends before the JSON does' 'cut short' < <(head -c 900 blueprint.json)
denied "truncation in a character" 'middle of a character' < <(printf '{"a":"\xe2\x82')
denied "a comment" ':2:3: ' 'no comments' <<<$'{\n  // why\n}'
denied "a comment at the end" trailing_bytes 'no comments' <<<'{} /* why */'
denied "a trailing comma" ':1:12: invalid_syntax: a.b' 'trailing comma' <<<'{"a":{"b":1,}}'
denied "single quotes" 'single quotes' <<<"{'a':1}"
denied "curly quotes" 'curly quote' < <(printf '{\xe2\x80\x9ca\xe2\x80\x9d:1}')
denied "a no-break space" 'no-break space' < <(printf '{"a":\xc2\xa01}')
denied "a bare name" 'double quotes' <<<'{a:1}'
denied "a missing comma" ':2:1: ' 'comma or colon that is missing' <<<$'{"a":1\n"b":2}'
denied "a missing colon" 'comma or colon that is missing' <<<'{"a"1}'
denied "an open string" 'missing quote' <<<$'{"a":"b\n}'
denied "a backslash" 'write \\ for' <<<'{"a":"C:\x"}'
denied "Python's True" 'true, false or null' <<<'{"a":True}'
denied "a bare point" 'write a number as' <<<'{"a":.5}'
denied "a repeated member" ':1:13: duplicate_member: a.b: ' <<<'{"a":{"b":1,"b":2}}'
denied "a brace too many" 'closes too early' <<<'{}}'
denied "JSON Lines" ':2:1: trailing_bytes' '--lines' < <(cat blueprint.json - blueprint.json <<<'')
denied "two files in one" 'second JSON value' '!--lines' < <(cat blueprint.json blueprint.json)

# ---- Other things ----
denied "a draft" 'unsealed draft' 'abp seal a.json' '!abp canon' <blueprint.draft.json
follow
run abp verify sealed.json
expect "its help writes an artifact" 0
denied "a draft in canonical form" 'missing_required_field: this is an unsealed draft' < <(abp canon blueprint.draft.json)
declare -A files=([blueprint]=blueprint.json [deployment]=deployment.json [envelope]=receipt.json)
for is in "${!files[@]}"; do
    for asked in "${!files[@]}"; do
        [[ $is != "$asked" ]] || continue
        run abp verify "${files[$is]}" --kind "$asked"
        expect "$is as $asked" 1 "$is, not a" "--kind $is"
    done
done
denied "a key" 'this is a key' 'after --key' <publisher.jwk
denied "a host file" 'this is a host file' <host.json
denied "a card" 'this is a card' '--check' < <(abp card blueprint.json)
denied "a list" 'JSON array' < <(edited 's/.*/[&]/')
denied "JSON encoded twice" 'encoded twice' < <(edited 's/"/\\"/g; s/.*/"&"/')
denied "a package's manifest" 'some other JSON' <<<'{"name": "left-pad"}'
sed 's/"blueprint_release":{[^}]*},//' deployment.json >b.json
run abp verify b.json --kind deployment
expect "a missing member does not change the kind" 1 'member blueprint_release is missing'

# ---- Limits ----
denied "bytes" 'ceiling:bytes' 5000000 < <(repeat 5000001 ' ')
denied "depth" 'ceiling:depth' '64 levels' < <(repeat 100000 '[')
denied "members" 'ceiling:members: a.1001: ' '1000 members' <<<"{\"a\":{$(list '"%g":0' 1001)}}"
denied "items" 'ceiling:items: [10000]: ' '10000 items' <<<"[$(list %g 10001)]"
row="[$(list %g 9999)]"
denied "nodes" 'ceiling:nodes' '200000 values' < <(printf '['; for _ in {1..21}; do printf '%s,' "$row"; done)
denied "a string" 'ceiling:string: a: ' '100000 bytes' <<<"{\"a\":\"$(repeat 100001 x)\"}"
denied "a name" ':1:2: ceiling:key' '1000 bytes' <<<"{\"$(repeat 1001 .)\":1}"
same "the long name is cut short" "$((${#err} < 300))" 1
denied "a number" 'ceiling:number_lexeme' '64 characters' <<<"[0.$(repeat 64 1)]"
run abp verify blueprint.json --limit depth=2
expect "a lowered limit" 1 'raise --limit depth' 'the protocol allows 64'

# ---- Advice fits the reader ----
echo '{"a":1,}' >typed.json
run abp seal typed.json
expect "a draft is not sent to canon" 1 'trailing comma' '!abp canon'
iconv -f UTF-8 -t UTF-16 blueprint.draft.json >typed.json
run abp seal typed.json
expect "a draft in UTF-16 is saved again" 1 'save it as UTF-8' '!abp canon'
pretty >'my; file.json'
run abp verify 'my; file.json'
expect "an odd name stays out of a command to paste" 1 'abp canon FILE'
pretty >'my file (1).json'
run abp verify 'my file (1).json'
restores "a downloaded copy's name is quoted" 'my file (1).json'
run abp verify - < <(pretty)
expect "a pipe is not written to" 1 'abp canon -' '!-o'
sed 's/"amount"/"x"/; s/"currency"/"y"/' blueprint.draft.json >typed.json
run abp seal typed.json
same "all that an object lacks is said once" "$(grep -c 'amount and currency are missing' <<<"$err")" 1

# ---- Help that works as it is printed ----
for name in registry.jsonl lines.json; do
    { cat blueprint.json && echo && sed 's/":/": /g' blueprint.json; } >$name
    run abp verify --lines $name
    expect "a line's help is about that line" 1 "sed -n 2p $name | abp canon -" '!-o'
    same "and gives its bytes" "$(follow)" "$(<blueprint.json)"
done
{ cat blueprint.json && echo; } >one.jsonl
run abp verify one.jsonl
expect "JSON Lines that is read whole needs the flag" 1 --lines '!abp canon'
run abp seal - < <(sed 's/ 50000/ 9223372036854775807/' blueprint.draft.json)
expect "no string is offered for a bound" 1 'remove it' 9007199254740991 '!string'
run abp seal - < <(sed 's/40000/9223372036854775807/' blueprint.draft.json)
expect "nor for a ceiling" 1 9007199254740991 '!string'
run abp seal - < <(sed 's/ 50000/ 9007199254740991/; s/40000/9007199254740991/' blueprint.draft.json)
expect "the number that is offered seals" 0
run abp canon - < <(repeat 300 '[')
expect "canon names its own depth" 1 'limit of 256 levels'
run abp canon - < <(echo "[$(yes 0, | head -n 1000001 | tr -d '\n')0]")
expect "and its own count of values" 1 'limit of 1000000 values'
printf '\xef\xbb\xbf{"pins": 1}' >marked.json
run abp verify blueprint.json --trust marked.json
expect "a byte order mark is no column" 2 'marked.json:1:10: '
