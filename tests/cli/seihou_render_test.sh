#!/usr/bin/env bash
# abp seihou vars, tools and render.
# shellcheck source=seihou.sh
source "$(dirname "$0")/seihou.sh"

# var NAME TYPE [FIELDS]
var() { echo "S.VarDecl::{ name = \"$1\", type = \"$2\" ${3:+, $3} }"; }
renders() {
    run abp seihou render bp "${@:3}"
    same "$1" "$status $out$err" "0 $2"
}

blueprint
run abp seihou vars bp
same "no variables" "$out" 'No variables declared.'
blueprint "vars = [ $(var name text 'required = True'), $(var é bool 'default = Some "YES"'),
    $(var items 'list text' 'default = Some "a, b"'), $(var t text 'default = Some "x"'), $(var n int) ]"
run abp seihou vars bp
same "variables are listed in order" "$out" 'Variables for acme-demo (blueprint):

  name  = (required, no default)
  é     = true
  items = ["a", "b"]
  t     = "x"
  n     = (optional, no default)'
run abp seihou vars bp --json
expect "or as declared" 0 '[{"default":null,"description":null,"name":"name"'

blueprint 'allowedTools = Some [ "Read", "x\ny", "read", "read", " Read" ]'
run abp seihou tools bp
same "tools follow the base set, each once" "$(sed -n '1p;13,$p' <<<"$out" | paste -sd '|')" \
    'Bash(seihou *)|ExitWorktree|x\u000ay|read| Read'
run abp seihou tools bp --json
expect "tools as JSON" 0 '"ExitWorktree","x\ny","read"," Read"]'
blueprint 'name = 1'
for command in vars tools render; do
    run abp seihou "$command" bp
    expect "$command needs a blueprint that loads" 1 'name must be Text'
done

# Each source of a value outranks those before it.
settings=$XDG_CONFIG_HOME/seihou
setting() { mkdir -p "$1" && echo "{ \`a.b\` = \"$2\" }" >"$1/config.dhall"; }
blueprint "prompt = \"<{{a.b}}>\", vars = [ $(var a.b text 'default = Some "default"') ]"
renders "the default" '<default>'
setting dotfiles global && mkdir -p "$settings" && ln -s "$PWD/dotfiles/config.dhall" "$settings/"
renders "global settings" '<global>'
for name in home work shell flag; do setting "$settings/contexts/$name" "$name"; done
echo home >"$settings/default-context"
renders "the default context" '<home>'
mkdir .seihou && printf '\xef\xbb\xbfwork\r\n' >.seihou/context
renders "the project's context" '<work>'
SEIHOU_CONTEXT=shell renders "the shell's context" '<shell>' --context ' '
SEIHOU_CONTEXT=shell renders "the flag's context" '<flag>' --context flag
setting "$settings/namespaces/acme" acme
setting "$settings/namespaces/other" other
renders "the namespace in the name" '<acme>'
renders "the flag's namespace" '<other>' --namespace other
echo '-- nothing yet' >.seihou/config.dhall
renders "settings with only comments" '<acme>'
setting .seihou project
renders "the project's settings" '<project>'
SEIHOU_VAR_A_B='' renders "the environment, even if empty" '<>'
SEIHOU_VAR_A_B=shell renders "the last --var" '<x=y>' --var a.b=1 --var a.b=x=y

run abp seihou render bp --var =1
expect "--var needs a name" 2 'NAME=VALUE'
run abp seihou render bp --context ../x
expect "a context is no path" 1 'must not contain'
echo '{ a.b = "nested" }' >.seihou/config.dhall
run abp seihou render bp
expect "settings are flat" 1 'config.dhall:1:5' 'flat record of Text' 'backticks'
printf -- '-- mine\r{ a = "1" }\r' >.seihou/config.dhall
run abp seihou render bp
expect "lines that end in CR are not one comment" 1 'CR alone'
rm -r .seihou "$settings"

blueprint "prompt = \"{{b}} {{a}} {{ a }} {{{c}}} {{unset}}\",
    vars = [ $(var c 'list text'), $(var b text), $(var a text), $(var unset text) ],
    migrations = [ S.BlueprintMigration::{ from = \"1\", to = \"2\", prompt = \"Move {{a}}.\" } ]"
renders "later names reach into earlier values" '{{a}} {{a}} {{ a }} {x,y} {{unset}}' \
    --var 'a={{b}}' --var 'b={{a}}' --var 'c= x , y'
renders "a migration's prompt" 'Move it.' --migration 1 --var a=it
run abp seihou render bp --migration 2
expect "an unknown migration" 2 'no migration starts from 2'

blueprint "vars = [ $(var a text 'required = True'), $(var b bool), $(var c choice),
    $(var d text 'validation = Some "[a-z][a-z0-9-]*"'), $(var e int 'validation = Some "[0-9]+"'),
    $(var f text 'validation = Some "[0-9]+"') ]"
run abp seihou render bp --var b=SECRET --var c=x --var d=SECRET --var e=1 --var f=x
expect "all errors are listed, without their values" 1 '"a" is required' '"b" cannot have' \
    '"c" cannot have' 'value of "d" from --var' '"e" has a' 'value of "f"' '!SECRET'

blueprint "vars = [ $(var a text 'validation = Some "a("') ]"
run abp seihou render bp
expect "a malformed pattern needs no value to fail" 1 'no POSIX extended expression'
blueprint "vars = [ $(var a text 'validation = Some "(a|aa)+(b|c)"') ]"
run abp seihou render bp --var a="$(printf 'a%.0s' {1..80})"
expect "a pattern that takes too long gives no verdict" 2 'passes the limit'
blueprint "vars = [ $(var a text 'validation = Some "(.|\n){1,3000}"') ]"
renders "a group may have thousands of rounds" Go. --var a="$(printf 'a%.0s' {1..3000})"
run abp seihou render bp --var a="$(printf 'a%.0s' {1..3001})"
expect "and no more than its count" 1 'does not fit'
costly=$(for n in {1..1000}; do echo "v \"v$n\""; done | paste -sd ,)
blueprint "vars = let v = \\(n : Text) -> $(var "\${n}" text 'default = Some "a", validation = Some "(a*){1,2000}"')
    in [ $costly ]"
run abp seihou render bp
expect "compiling counts toward the steps that all patterns share" 2 'passes the limit' '!"v1"'

growing=$(for n in {10..40}; do var "$n" text "default = Some \"{{$((n + 1))}}{{$((n + 1))}}\""; done)
blueprint "prompt = \"{{10}}\", vars = [ $(paste -sd , <<<"$growing") ]"
run abp seihou render bp
expect "a prompt that doubles without end is refused" 1 'passes the limit'
