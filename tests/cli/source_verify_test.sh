#!/usr/bin/env bash
# verify --source: changed files, links, odd names, and seals that lie about their source.
# shellcheck source=source.sh
source "$(dirname "$0")/source.sh"

fresh
seal bp
run abp verify sealed.json --json
expect "without --source, the source is not verified" 0 '"signatures","source"]' '!warning'
verify bp --json
expect "with it, it is" 0 '"signatures"]' '!"source"'
run abp verify sealed.json --source bp
expect "modules are not passed over" 2 '--modules DIR'
mkdir -p bp/.git bp/empty modules/unused && touch bp/.git/HEAD modules/unused/module.dhall
mv bp moved
verify moved/
expect "its place, .git, empty folders and other modules do not count" 0

fresh
echo >>bp/prompt.md && echo '(' >>bp/blueprint.dhall && rm bp/files/conventions.md
mkdir bp/files/.git && touch bp/.hidden bp/files/.git/a modules/git-repository/new
echo '(' >>modules/project-basics/recipe.dhall
verify bp
expect "every difference is named, though nothing would load" 1 'digest_mismatch' \
    'changed "./blueprint.dhall", "./prompt.md", module file "./project-basics/recipe.dhall";' \
    'missing "./files/conventions.md";' \
    'added "./.hidden", "./files/.git/a", module file "./git-repository/new"'
verify bp --json
expect "the denial leads to the first" 1 \
    '"stage":"source","code":"digest_mismatch","subject":["extensions","optional","local.abp/source","files","./blueprint.dhall"]'
fresh && rm -r bp/blueprint.dhall modules/git-repository
verify bp
expect "also the main file, and a whole module" 1 'missing "./blueprint.dhall", module file "./git-repository/module.dhall"'

fresh && edit bp/prompt.md 's/$/\r/'
verify bp
expect "line endings" 1 '"./prompt.md" (only its line endings differ)' '.gitattributes'
seal bp && fresh && verify bp
expect "the other way too" 1 'only its line endings differ'
seal bp && edit bp/prompt.md '1s/^/\xef\xbb\xbf/' && verify bp
expect "a byte order mark" 1 'only a byte order mark differs'
edit bp/prompt.md 's/$/ \r/' && verify bp
expect "more than that is not excused" 1 '"./prompt.md"' '!only' '!.gitattributes'
fresh && cp sealed.json bp/
run abp verify bp/sealed.json --source bp --modules modules
expect "a sealed file inside its source" 1 'added "./sealed.json" (the sealed file itself'

fresh && mv bp/prompt.md outside.md && ln -s ../outside.md bp/prompt.md && mkfifo bp/pipe
verify bp
expect "a link to the same bytes is a change, and a pipe is not opened" 1 \
    'changed "./prompt.md" (a symbolic link)' 'added "./pipe"'
fresh && ln -s prompt.md bp/link && seal bp && verify bp
expect "a link that stays inside is sealed" 0
ln -sf files/conventions.md bp/link && verify bp
expect "with where it leads" 1 'changed "./link"'
rm bp/link && printf ./prompt.md >bp/link && verify bp
expect "and no file can stand in for it" 1 'changed "./link"'

fresh
odd=($'new\nline' $'\e[31mred' $'\xff' '%FF' '"quoted"' '-' url 'https:' 'ünï code')
for name in "${odd[@]}"; do echo "$name" >"bp/$name"; done
seal bp && verify bp
expect "odd names are sealed" 0
for name in "${odd[@]}"; do echo >>"bp/$name"; done
verify bp
expect "and told apart, harmlessly" 1 '"./new%0Aline"' '"./%1B[31mred"' '"./%FF"' '"./%25FF"' '"./\"quoted\""' $'!\e'

# forge SED-SCRIPT gives an edited copy of honest.json a good digest.
forge() {
    cp honest.json forged.json && edit forged.json "$1"
    reseal forged.json >sealed.json
    verify bp --json
}
fresh && seal bp && cp sealed.json honest.json
mkfifo trap
forge 's|"./prompt.md"|"./../trap":"x","'"$PWD"'/trap":"x",&|; s|"./git-repository/module.dhall"|"./../trap":"x",&|'
expect "no path is taken from the seal" 1 'missing \"./../trap\"' 'module file \"./../trap\"'
forge 's/"Bash\(make \*\)"/"Bash(true)"/'
expect "other tools" 1 '"stage":"source","code":"invalid_constraint","subject":["capability_requirements"]' \
    '\"Bash(make *)\" is left out' '\"Bash(true)\" is not in the source'
forge 's/"schema":\{"type":"integer"\}/"schema":true/'
expect "another schema" 1 '"subject":["input_ports"]' '\"port\" has another schema'
forge 's/"required":true/"required":false/'
expect "another required" 1 '\"project.name\" has another'
forge 's/"seihou.output"/"result"/g'
expect "another output" 1 '"subject":["output_ports"]'
forge 's/,"modules":\{[^}]*\}//'
expect "modules left out" 1 '"local.abp/source","modules"]'
forge 's/,"widened":\[[^]]*\]//'
expect "widening not owned up to" 1 '"local.abp/source","widened"]'
forge 's/"mapping":2/&,"more":1/'
expect "an unknown member" 1 'a member that the source does not give'
forge 's/"mapping":2/"mapping":0/'
expect "a mapping that never was" 1 '"local.abp/source","mapping"]'
forge 's/"files":\{[^}]*\}/"files":[]/'
expect "a malformed seal" 1 '"code":"invalid_type"'
forge 's/"mapping":2/"mapping":3/'
expect "a later mapping is no verdict" 2 '"verdict":"error"' 'does not know'
forge 's/"format":"seihou"/"format":"later"/'
expect "nor is a later format" 2 'does not know'
broken=$(echo '(' | tee bp/blueprint.dhall | openssl dgst -sha256 -binary | base64 | tr '+/' '-_' | tr -d =)
forge 's|("./blueprint.dhall":"sha-256:)[^"]*|\1'"$broken|"
expect "the right digests of an invalid source" 1 'make no source that can be sealed'

fresh && cp honest.json sealed.json
verify triage.yaml
expect "a source of another format" 1 'sealed from a Seihou blueprint, and triage.yaml is none'
verify absent
expect "an absent source is no verdict" 2 'absent: cannot read it'
verify bp --key "$ROOT/examples/publisher.jwk"
expect "a source does not stand in for a signature" 1 'unmet'
abp convert sealed.json --to cbor -o sealed.cbor
echo >>bp/prompt.md
run abp verify sealed.cbor --source bp --modules modules
expect "the CBOR form is checked alike" 1 'changed "./prompt.md"'
run abp verify "$ROOT/examples/blueprint.json" --source bp
expect "a blueprint with no source seal" 1 'was not sealed from a source'
run abp verify sealed.json honest.json --source bp
expect "one source, one input" 2 'takes one input'
