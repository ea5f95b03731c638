#!/usr/bin/env bash
# What PixieCore and Seihou pass over in silence gets a warning, and keeps their verdict.
# shellcheck source=seihou.sh
source "$(dirname "$0")/seihou.sh"

# with LINE... validates a.yaml, in which a line may replace the prompt or the schema.
with() {
    printf '%s\n' 'name: A' 'version: 1.0.0' 'role: assistant' "$@" >a.yaml
    grep -q ^prompt: a.yaml || echo 'prompt: Go' >>a.yaml
    grep -q ^output_schema: a.yaml || echo 'output_schema: {}' >>a.yaml
    run abp pixiecore validate a.yaml
}
warns() { with "${@:2}" && expect "${*:2}" 0 'warning: ' "$1"; }
quiet() { with "$@" && same "no slip in: $*" "$status $err" '0 '; }

warns 'a.yaml:4:1: warning: permisions is ignored; did you mean permissions?' 'permisions: {allow_roles: [a]}'
warns 'did you mean tools?' 'tool: [search]'
warns 'did you mean tools?' 'allowedTools: [search]'
warns 'did you mean input_schema?' 'inputSchema: {}'
warns 'write a list' 'tools: search'
warns 'permissions.allow_role is ignored; did you mean allow_roles?' 'permissions: {allow_role: [a]}'
warns 'roles, users or scopes' 'permissions: {groups: [a]}'
warns 'belongs under permissions' 'permissions: {}' 'deny_users: [a]'
warns 'belongs at the root' 'permissions: {tools: [a]}'
warns 'did you mean required?' 'input_placeholders: [{name: a, type: string, requird: true}]'
warns 'belongs in input_schema' 'input_placeholders: [{name: a, type: string, maxLength: 3}]'
warns '%YAML 1.1' 'shared: &shared {tools: [a]}' '<<: *shared'
warns 'output_schema.properties.a.maxLenght is ignored; did you mean maxLength?' \
    'output_schema: {properties: {a: {maxLenght: 3}, requird: {}}}'
warns 'after draft-07' "input_schema: '{\"anyOf\": [{\"unevaluatedProperties\": false}]}'"
warns 'comment that holds {{ a }}' 'prompt: Count the # of {{ a }}'
warns 'starts a comment' 'prompt: Triage issue #12'
warns 'holds {a}' 'prompt: Triage issue' '  # 12 from {a}'
warns 'Instruction.When ends at' 'prompt:' '  Scenario:' '  - Role: a' '    Instruction:' \
    '      Given: a' '      When: b #2' '      Then: c'
warns 'localization.fr ends at' 'localization:' '  fr: Billet #{{ a }}'
warns 'tool\u001b' '"tool\e": []'
quiet 'description: Mine' 'metadata: {tool: a}' 'tags: [a]' 'owner: b' 'output: c'
quiet 'input_placeholders: [{name: a, type: string, label: A, examples: [b]}]'
quiet 'output_schema: {x-order: 1, example: {requird: 1}, const: {tpye: 1}, properties: {item: {}}}'
quiet 'prompt: Greet {{ a }} # {{ a }} is a name'
quiet 'prompt: Go # for now' '# prompt: Greet {{ a }}'
quiet 'prompt: "Issue #12 of {{ a }}" #quoted'
quiet 'prompt: |' '' '  #12 of {{ a }}' '  C# and #13'

with 'tool: [search]' 'model: 1'
expect "a fault does not hide a slip" 1 'did you mean tools?' 'error: model'

# Every command that loads the file says it once, on standard error.
once() {
    run abp "${@:2}"
    same "abp ${*:2}" "$status $(grep -c "warning: .*$1" <<<"$err") $(grep -c "$1" <<<"$out")" '0 1 0'
}
abp pixiecore create unit --operation router >/dev/null && echo '{}' >package.json
cp unit/unit.yaml old.yaml && echo 'tool: [search]' >>unit/unit.yaml
once 'mean tools' pixiecore inspect unit/unit.yaml
once 'mean tools' pixiecore render unit/unit.yaml --input input=a
once 'mean tools' pixiecore render unit/unit.yaml --input input=a --json
once 'mean tools' pixiecore test unit
once 'mean tools' pixiecore play unit/evaluations/unit.yaml --case "$(sed -n 's/.*- id: //p;T;q' unit/evaluations/unit.yaml)"
once 'mean tools' show unit/unit.yaml
once 'mean tools' init --source unit/unit.yaml -o draft.json
once 'mean tools' seal draft.json --source unit/unit.yaml -o sealed.json
run abp diff old.yaml unit/unit.yaml
same "diff" "$(grep -c 'warning: .*mean tools' <<<"$err")" 1
with 'tool: []' && echo '{}' >response.json
once 'mean tools' pixiecore check-output a.yaml response.json
once 'leave it out' pixiecore render a.yaml --input image_path=a.png --json
git init -q && git add a.yaml
once 'mean tools' pixiecore versions --base 0

blueprint 'prompt = "{{port}}", vars = [ S.VarDecl::{ name = "port", type = "int", default = Some "80" },
    S.VarDecl::{ name = "my-host", type = "text" } ]'
once 'did you mean port?' seihou render bp --var prot=1 --var prot=2
same "the prompt is Seihou's" "$out" 80
once 'colour names no variable' seihou render bp --var colour=red
SEIHOU_VAR_MY_HOST=a SEIHOU_VAR_OTHER=b once 'SEIHOU_VAR_.*MY-HOST?' seihou render bp
once 'selects no settings' seihou render bp --context wrok
once 'selects no settings' seihou render bp --namespace acem
mkdir .seihou && echo '{ prot = "1", licence = "MIT" }' >.seihou/config.dhall
once 'the setting' seihou render bp
rm -r .seihou

blueprint 'allowedTool = Some [ "Read" ]'
for command in 'seihou tools' 'seihou vars' 'seihou render' show 'init --source'; do
    # shellcheck disable=SC2086
    once 'did you mean allowedTools?' $command bp
done
check "validate has it in its report" 'lanch = 1, homepage = ""' 0 'did you mean launch?' '!homepage'
