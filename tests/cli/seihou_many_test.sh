#!/usr/bin/env bash
# abp seihou validate on many inputs and unknown pins, and abp seihou list.
# shellcheck source=seihou.sh
source "$(dirname "$0")/seihou.sh"

edges() {
    local edge all=''
    for edge; do all+=", S.EntailedEdge::{ blueprint = \"b\", from = \"$edge\", to = \"2\" }"; done
    echo "migrations = [ S.BlueprintMigration::{ from = \"1\", to = \"2\", prompt = \"m\", entails = [${all#,}] } ]"
}
check "one edge twice" "$(edges 1 0 1 1)" 1 'entails "b from 1 to 2" more than once'
same "is reported once" "$(grep -c 'more than once' <<<"$out")" 1
check "edges are compared as they are written" "$(edges 1 1.0)" 0

# ---- Many inputs ----
blueprint 'allowedTools = Some ["Read"]' && mv bp good
blueprint 'name = "Bad", allowedTools = Some ["Read"]' && mv bp $'bad,\n::x'
blueprint '' && mv bp warned
inputs=(absent $'bad,\n::x' good/blueprint.dhall warned)

run abp seihou validate "${inputs[@]}"
same "each input gets a line, whatever becomes of the others" "$status $out" "2 absent: could not be checked
bad,\\u000a::x: invalid
good/blueprint.dhall: Blueprint 'acme-demo' is valid.
warned: Blueprint 'acme-demo' is valid."
expect "problems say where they are" 2 'x/blueprint.dhall:3:13: error: the name' 'warned: warning: none are declared'
run abp seihou validate "${inputs[@]:1}" --quiet
expect "--quiet leaves out the valid ones" 1 invalid '!good' '!warned'
run abp seihou validate warned --quiet
same "also when there is one" "$status $out$err" '0 '
run abp seihou validate "${inputs[@]}" --json
same "--json has a line for each" "$(grep -o '"verdict":"[a-z]*"' <<<"$out" | cut -d '"' -f 4 | xargs)$err" \
    'error invalid valid valid'
run abp seihou validate "${inputs[@]}" --format github
expect "annotations" 2 '::error file=absent,' '::error file=bad%2C%0A%3A%3Ax/blueprint.dhall,line=3,col=13,' \
    '::warning file=warned,'
empty "there is nothing else" "$(grep -v '^::\(error\|warning\) file=' <<<"$out")$err"
run abp seihou validate good --json --format github
expect "two formats" 2 'different formats'

# ---- A pin that is not built in ----
git() { command git -c user.name=Example -c user.email=ci@example.com "$@"; }
mkdir -p hub/acme/schema pinned
echo '{ Blueprint = { name = "demo" } }' >hub/acme/schema/package.dhall
git -C hub/acme/schema init -q && git -C hub/acme/schema add . && git -C hub/acme/schema commit -qm First
commit=$(git -C hub/acme/schema rev-parse HEAD)
echo "./package.dhall sha256:$PIN" >hub/acme/schema/blueprint.dhall
pin=$(abp seihou validate hub/acme/schema | grep -o 'it has sha256:[0-9a-f]*' | cut -d ' ' -f 3)
echo '{=}' >hub/acme/schema/package.dhall && git -C hub/acme/schema commit -qam Second

importing() {
    sed "1s|^|let T = $1 $pin |; s|\"acme-demo\"|T.Blueprint.name|" good/blueprint.dhall >pinned/blueprint.dhall
    run abp seihou validate pinned "${@:2}"
}
url=https://raw.githubusercontent.com/acme/schema/$commit/package.dhall
importing "$url"
expect "an unknown pin gets the commands" 2 'git clone https://github.com/acme/schema '
IFS='`' read -r _ fetch _ flag _ < <(grep help: <<<"$err")
mkdir -p "$HOME" && git config --global "url.$PWD/hub/.insteadOf" https://github.com/
run env GIT_ALLOW_PROTOCOL=file bash -c "$fetch"
expect "which work, here on a local stand-in" 0
importing "$url" "${flag% *}" "${flag#* }"
expect "and give a verdict" 0 "Blueprint 'demo' is valid."
importing "$url" --schema hub/acme/schema
expect "a checkout of another commit is named" 2 'has another hash'
for path in "acme/schema/\$x;y" 'acme/-u/main' 'acme/../main' 'acme/schema/main/deeper'; do
    importing "https://raw.githubusercontent.com/$path/package.dhall"
    expect "no command is made of $path" 2 '--schema DIR' '!git clone'
done
importing "https://example.com/acme/schema/main/package.dhall"
expect "nor of another host" 2 '--schema DIR' '!git clone'

# ---- list ----
run abp seihou list
expect "nothing to list" 0 'Nothing was found in .seihou/modules, '
settings=$XDG_CONFIG_HOME/seihou
mkdir -p given/b .seihou/modules/{a,b,empty} "$settings"/installed/{a,c}
touch given/b/recipe.dhall .seihou/modules/a/{module,blueprint}.dhall .seihou/modules/{b/module.dhall,file} \
    "$settings"/installed/{a/module,c/prompt}.dhall
ln -s a .seihou/modules/$'l\eink'
run abp seihou list --modules given
same "it lists by name, in the order of a search" "$status
$out" "0
a           module     .seihou/modules/a/module.dhall
a           blueprint  .seihou/modules/a/blueprint.dhall (shadowed by .seihou/modules/a/module.dhall)
a           module     $settings/installed/a/module.dhall (shadowed by .seihou/modules/a/module.dhall)
b           recipe     given/b/recipe.dhall
b           module     .seihou/modules/b/module.dhall (shadowed by given/b/recipe.dhall)
c           prompt     $settings/installed/c/prompt.dhall
l\\u001bink  module     .seihou/modules/l\\u001bink/module.dhall
l\\u001bink  blueprint  .seihou/modules/l\\u001bink/blueprint.dhall (shadowed by .seihou/modules/l\\u001bink/module.dhall)"
run abp seihou list --modules .seihou/modules/. --json
expect "JSON, and a place that is named twice" 0 '{"name":"b","kind":"module","file":".seihou/modules/./b/module.dhall"}' \
    '"shadowed_by":' '!"file":".seihou/modules/b'
run abp seihou list --modules absent
expect "a mistyped directory" 2 'cannot look in absent'
