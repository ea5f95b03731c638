#!/usr/bin/env bash
# What mapping 2 adds for Seihou, and seals that were made before it and before a rule.
# shellcheck source=source.sh
source "$(dirname "$0")/source.sh"

# ---- A seal of commit 1408133 ----
cp -R "$ROOT"/tests/formats/source/mapping-1/outdated/* .
run abp seihou validate blueprint --modules modules
expect "its blueprint is invalid today" 1 'entails "other from 1 to 2" more than once' 'extends lacks'
run abp init --source blueprint --modules modules
expect "and cannot be sealed again" 1 'more than once'
verify blueprint
expect "but the seal verifies, and says what is outdated" 0 'the source is what was sealed' \
    'blueprint/blueprint.dhall:5:' 'warning: a migration entails' \
    'tidy/module.dhall: warning' 'removing or migrating' 'derived/recipe.dhall: warning' 'extends'
verify blueprint --json
expect "a script can tell that commands are left out" 0 '"source_commands"]'
verify blueprint --format github
expect "also in annotations" 0 '::warning file=modules/tidy/module.dhall,title=outdated::'
edit modules/tidy/module.dhall 's/build/src/'
verify blueprint
expect "it still covers the commands' file" 1 'changed module file "./tidy/module.dhall"'

# ---- Mapping 2 ----
PACKAGE='https://example.com/package.dhall sha256:0f66857b347b93b73c32ce3f71adc29f6850881a4db673d103219f2d8cfe4393'

# define FILE KIND FIELDS
define() {
    mkdir -p "$(dirname "$1")"
    echo "let S = $PACKAGE in S.$2::{ name = \"x\", $3 }" >"$1"
}
migration() {
    echo "migrations = [ S.Migration::{ from = \"1\", to = \"2\", ops = [
        S.MigrationOp.RemoveLine { path = \"a\", line = \"b\" },
        S.MigrationOp.RunCommand { run = \"$1\", workDir = None Text } ] } ]"
}
removal='removal = Some S.Removal::{ commands = [ S.Command::{ action = S.Command.Action.Apply "make clean" } ] }'

rm -r modules
define bp/blueprint.dhall Blueprint 'prompt = "Go.", baseModules = [ S.Dependency::{ module = "derived" } ]'
define modules/derived/recipe.dhall Recipe \
    'modules = [] : List S.Dependency.Type, extends = Some S.RecipeReference::{ recipe = "root" }'
define modules/root/recipe.dhall Recipe 'modules = [ S.Dependency::{ module = "base" } ]'
define modules/base/module.dhall Module "$(migration 'make move')"
seal bp
run cat sealed.json
expect "a migration's command is a capability, even under an extended recipe" 0 '"mapping":2' \
    '"operation_family":"seihou.migration make move"' '"./root/recipe.dhall"' '!seihou.removal'
verify bp
expect "such a seal verifies" 0 '!warning' '!source_commands'

cp sealed.json first.json
define modules/base/module.dhall Module "$(migration 'make move'), $removal"
run abp seal draft.json --source bp --modules modules --previous first.json -o second.json
run abp diff first.json second.json --json
expect "a new removal command widens" 1 \
    '"class":"widening","change":"added","place":"capability_requirements[\"seihou.removal make clean\"]"'

edit second.json 's/"mapping":2/"mapping":1/; s/"release_number":2/"release_number":3/'
reseal second.json >third.json
run abp diff first.json third.json --json
expect "and so does going back to the mapping that would hide it" 1 \
    '"class":"widening","change":"changed","place":"extensions.optional.local.abp/source"' 'older mapping'

edit first.json 's/"mapping":2/"mapping":1/'
reseal first.json >sealed.json
define modules/base/module.dhall Module "$(migration 'make move')"
verify bp
expect "a seal must be what its own mapping gives" 1 'seihou.migration make move" is not in the source'

rm -r modules/root
seal bp
expect "an extended recipe must be there" 1 'the module "root" was not found'

fresh
seal triage.yaml
run cat sealed.json
expect "PixieCore's mapping is still the first" 0 '"mapping":1'
edit sealed.json 's/"mapping":1/"mapping":2/'
reseal sealed.json >later.json
run abp verify later.json --source triage.yaml
expect "and it has no second" 2 'does not know'
