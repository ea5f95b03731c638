#!/usr/bin/env bash
# abp seihou validate and new: loading, each check, base modules and the reports.
# shellcheck source=seihou.sh
source "$(dirname "$0")/seihou.sh"

run abp seihou validate "$ROOT/examples/seihou/web-service" --modules "$ROOT/examples/seihou/modules"
expect "the example is valid" 0 "Blueprint 'web-service' is valid." '3 variable(s)' '!⚠' '!✗'

run abp seihou new shop
run abp seihou validate shop
expect "a new blueprint is valid" 0 "Blueprint 'shop' is valid." '!⚠'
echo mine >shop/prompt.md
run abp seihou new shop
expect "new refuses a directory that is there" 2 'File exists'
same "and leaves it alone" "$(<shop/prompt.md)" mine
run abp seihou new ./stall//
expect "new takes a name as a shell completes it" 0 'Created stall/.'
run abp seihou validate ./stall//
expect "and so does validate" 0 "Blueprint 'stall' is valid."
run abp seihou new ../Shop
expect "new refuses a bad name" 2 'must fit'

run abp seihou validate
expect "no blueprint is no verdict" 2 'there is no blueprint.dhall'
run abp seihou validate stall/blueprint.dhall
expect "a blueprint's own file stands for its directory" 0 "Blueprint 'stall' is valid."
run abp seihou validate shop/prompt.md
expect "a file is not a blueprint" 2 'name the directory'
run abp seihou validate shop --modules absent
expect "a mistyped directory is no verdict" 2 'absent: error: cannot open'

check "a type error has its place" 'tags = [ 1, "a" ]' 1 'bp/blueprint.dhall:3:18: expected Natural' \
    '1 error(s) found' '!Tags'
check "extra fields and empty lists of any type pass" 'f = Natural/even, vars = [] : List Bool' 0
check "Text is not Optional Text" 'version = "1"' 1 'version must be an Optional'
check "nor the reverse" 'name = Some "a"' 1 'name must be Text, but is an Optional'
check "a union is not Text" 'tags = [ < a >.a ]' 1 'tags[0] must be Text, but is a union'
# shellcheck disable=SC2016 # the backticks are Dhall's
check "nor an Optional, whatever its names" 'version = let U = < Some : Text > in (U.`Some` "1")' 1 'but is a union'
check "a map is not a list of files" 'files = toMap { src = "a" }' 1 'files[0] lacks the field'
check "a list must be one" 'tags = {=}' 1 'tags must be a List, but is a record'
check "an unknown type" 'vars = [ S.VarDecl::{ name = "a", type = "float" } ]' 1 'unknown type "float"'
check "a default that does not fit" \
    'vars = [ S.VarDecl::{ name = "a", type = "int", default = Some "x" } ]' 1 'the default of vars[0]'
check "a condition that does not parse" \
    'prompts = [ S.Prompt::{ var = "a", text = "?", when = Some "a" } ]' 1 'prompts[0].when'
echo '[ 1 ]' >bp/blueprint.dhall
run abp seihou validate bp
expect "the value must be a record" 1 'must be a record, but is a List'

check "every failure is listed, and checks are counted" '
    name = "Demo", version = Some " ", prompt = "\n", tags = [ "a", "", " " ],
    vars = let v = S.VarDecl::{ name = "a", type = "text" } in [ v, v, v ],
    prompts = [ S.Prompt::{ var = "b", text = "?" } ], allowedTools = Some [ "" ],
    launch = Some S.Launch::{ provider = Some "other", mode = Some "" }, versionProbe = Some ""' \
    1 '"Demo" does not fit' 'the version is blank' 'the prompt is blank' 'tags[1]' 'tags[2]' \
    'asks for "b"' 'allowedTools[0]' 'provider "other"' 'mode is blank' 'probe is blank' '9 error(s)'
same "a repeated name is reported once" "$(grep -c 'variable is named "a"' <<<"$out")" 1
check "launch words ignore case and space" 'launch = Some S.Launch::{ effort = Some " Max " }' 0
check "text from the blueprint cannot steer a terminal" 'name = "a\u001b[2J"' 1 '\u001b' $'!\e'

step() { echo "S.BlueprintMigration::{ from = \"$1\", to = \"$2\", prompt = \"${3-Go.}\" ${4-} }"; }
edge=', entails = [ S.EntailedEdge::{ blueprint = "acme-demo", from = "2", to = "1" } ]'
check "migrations ascend by number" "migrations = [ $(step 1.9 1.10), $(step 1.10 2) ]" 0
check "broken migrations" "migrations = [ $(step 2 2.0), $(step 2 v3), $(step 4 5 '' "$edge") ]" 1 \
    '"2.0" does not lead' '"v3" needs dotted' 'starts from "2"' 'blank prompt' 'its own blueprint' \
    'entailed migration from "2"'

check "undeclared placeholders only warn" 'prompt = "{{a}} {{b}} {{ a }} {{b}}",
    vars = [ S.VarDecl::{ name = "a", type = "text" } ]' 0 '{{b}} names no' 'take out the spaces' '!{{a}}'

printf 'Go.\n\n  {{b}}\n' >bp/prompt.md
check "a warning points into the prompt's file" 'prompt = ./prompt.md as Text' 0 'bp/prompt.md:3:3: {{b}}'
printf 'G\0o\0' >bp/prompt.md
check "UTF-16 without a mark is noticed" 'prompt = ./prompt.md as Text' 0 'holds a NUL'
check "a no-break space is named" $'name =\xc2\xa0"a"' 1 'U+00A0'
check "so is a repeated field" 'name = "a", name = "b"' 1 ':3:25:' 'repeats the field'
echo '[ "a", " " ]' >bp/tags.dhall
check "a fault points at the value, wherever it was written" 'tags = ./tags.dhall, name = "A"' 1 \
    'bp/tags.dhall:1:8: tags[1]' 'bp/blueprint.dhall:3:34: the name'

mkdir -p bp/files/sub
touch bp/files/sub/a.md bp/beside.md outside.md
ln -s sub/a.md bp/files/near
ln -s ../../outside.md bp/files/far
file() { echo "files = [ S.Blueprint.BlueprintFile::{ src = \"$1\" } ]"; }
for src in sub/a.md near sub/../near; do check "$src is in files/" "$(file "$src")" 0; done
for src in far ../beside.md "$PWD/bp/files/near"; do
    check "$src is not in files/" "$(file "$src")" 1 'leads out of files/'
done
check "an absent file" "$(file b.md)" 1 '"b.md" is not in files/'
check "a NUL does not end the name" "$(file 'near\u0000x')" 1 'is not in files/'
check "a directory" "$(file sub)" 1 'not a regular file'
check "too many files" 'files = let f = [ S.Blueprint.BlueprintFile::{ src = "near" } ]
    in Natural/fold 10000 (List S.Blueprint.BlueprintFile.Type) (\(l : List S.Blueprint.BlueprintFile.Type) -> l # f) f' \
    1 'limit of 10000'
mv bp/files elsewhere && ln -s ../elsewhere bp/files
check "files/ itself may not lead out" "$(file sub/a.md)" 1 'leads out'

base='baseModules = [ "base" ]'
check "an absent module" "$base" 1 '"base" was not found in .seihou/modules' '--modules DIR'
module "$XDG_CONFIG_HOME/seihou/installed/base"
check "an installed module" "$base" 0
record .seihou/modules/base/blueprint.dhall Blueprint '' ''
check "the nearest wins, even a blueprint" "$base" 1 'is a blueprint, not a module'
module .seihou/modules/base 'steps = [ S.Step::{ strategy = "move", src = "a", dest = "b" } ]'
check "a module must load" "$base" 1 'module.dhall:3:37: steps[0] has the unknown strategy "move"' 'choose copy,'
module mine/base 'commands = [ { action = < Apply : Text >.Apply "ls", workDir = None Text, when = None Text } ]'
run abp seihou validate bp --modules mine
expect "--modules comes first" 0
module .seihou/modules/base 'commands = [ { workDir = None Text, when = None Text } ]'
check "a command needs its text" "$base" 1 'commands[0] needs Text'
module .seihou/modules/base 'commands = [ { action = Some "ls", workDir = None Text, when = None Text } ]'
check "an Optional is no action" "$base" 1 'must be a union'
module .seihou/modules/base 'dependencies = [ "absent" ]'
check "a module's own dependencies are not looked up" "$base" 0
check "a binding may be in camel case" \
    'baseModules = [ { module = "base", vars = [ { name = "a.displayName", value = "" } ] } ]' 0
check "names are checked before any lookup" \
    'baseModules = [ { module = "../x", vars = [ { name = "a_b", value = "" } ] } ]' 1 \
    'name "../x" does not fit' 'binding "a_b"'

blueprint 'tags = [ "" ], allowedTools = Some [ "Read" ]'
run abp seihou validate bp --json
expect "JSON has the problems and the record" 1 '{"input":"bp","verdict":"invalid","problems":[' \
    '{"check":"tags","severity":"error","message":"tags[0] is blank"' '"line":3,"column":15}]' '"name":"acme-demo"'
blueprint 'a = b'
run abp seihou validate bp --json
expect "JSON has the place of an error" 1 '"file":"bp/blueprint.dhall","line":3,"column":10' '!"blueprint":'

# ---- The shipped example ----
cp -r "$ROOT/examples/seihou" shipped && cd shipped && cp -r web-service draft || exit 2
sed 's/"conventions.md"/"style.md"/' web-service/blueprint.dhall >draft/blueprint.dhall
echo 'Listen on {{ port }}.' >draft/prompt.md
run abp seihou validate draft --modules modules
expect "a failure and a warning have their places" 1 '✗ Reference file existence' '⚠ Placeholders' \
    'draft/blueprint.dhall:26:52: "style.md" is not in files/' '1 error(s) found. Blueprint is invalid.' \
    'draft/prompt.md:1:11: {{ port }} names no variable, so it will stay as it is'
echo 'env:GITHUB_TOKEN as Text ? "none"' >draft/blueprint.dhall
run abp seihou validate draft
expect "a fallback does not excuse an import" 1 'draft/blueprint.dhall:1:1: env:GITHUB_TOKEN would read the environment'
mkdir .seihou && cp -r modules .seihou/
run abp seihou list --modules modules
expect "a later module of one name is shadowed" 0 \
    '.seihou/modules/git-repository/module.dhall (shadowed by modules/git-repository/module.dhall)'
run abp seihou vars web-service
expect "variables are listed with their defaults" 0 'project.name = (required, no default)' 'port         = 8080'
run abp seihou render web-service --var project.name=shop --var prot=80
expect "a misspelt variable is only a warning" 0 'did you mean port?' 'an HTTP service on port 8080'
abp seihou new shop >/dev/null
run abp seihou validate shop
expect "a new blueprint is valid" 0 "Blueprint 'shop' is valid."
