#!/usr/bin/env bash
# From tool lists to a deployment, and seal --fit.
# shellcheck disable=SC2016 # the dollar signs are JSON Schema's
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"
# shellcheck source=manual.sh
source "$ROOT/tests/cli/manual.sh"

cp -r "$ROOT/examples" .
run_page docs/tools.md
run abp check assistant.json - --call mail.send <<<'{"to": ["ada@example.com"], "body": "Hello"}'
expect "the page's blueprint passes a good call" 0
run abp check assistant.json - --call mail.purge <<<'{}'
expect "and has no tool that was left out" 1 'the blueprint declares no capability mail.purge'
run abp init --tools mail=examples/tools.json --only mail.attach
expect "a name that the scan denies is loosened" 0 \
    'properties.url: a blueprint may not have this name, so the member counts as an additional one'
run_page spec/tools.md
mkdir own && cd own || exit 2
cp "$ROOT/examples/tools.json" mail.json
from() { abp init --tools - "${@:2}" <<<"$1"; }
traits() { abp init --tools mail.json "$@" 2>/dev/null | grep -E 'operation_kind|approval_trait' | cut -d '"' -f 4 | xargs; }

# ---- init --tools ----
cautious='mutation separated_human_required'
same "hints are only claims" "$(traits)" "$cautious $cautious $cautious $cautious"
same "unless they are trusted" "$(traits --trust-hints)" "read none mutation human_required $cautious $cautious"
same "patterns add up" "$(abp init --tools m=mail.json --only 'm.se*' --only m.purge 2>&1 | grep -c operation_family)" 3
run abp init --tools m=mail.json --only 'm.se*' --only m.purgee
expect "each pattern must match" 2 '"m.purgee"' 'did you mean m.purge' '!blueprint_id'
run from "[$(printf '{"name":"t%d"},' {1..64}){\"name\":\"x\"}]"
expect "65 tools are too many" 2 '65 tools' --only
run abp init --tools mail.json --tools - <<<'[{"name":"send"}]'
expect "a name in two lists" 2 '-:1:10: error: two tools are called send' PREFIX=FILE
run from '[{"name":"a"},{"name":"a"},{"name":"b"}]'
expect "a name twice in one list" 2 --only
run from '[{"name":"a"},{"name":"a"},{"name":"b"}]' --only b
expect "which can be left out" 0 'takes any arguments'
long=getProjectIssueTypesWithMetadata
run from "[{\"name\":\"$long\"}]"
expect "a name that the scan denies" 2 'portability scan' PREFIX=FILE "!$long"
run abp init --tools jira=- <<<"[{\"name\":\"$long\"}]"
expect "passes with a prefix" 0 "jira.$long"
run from '[{"name":"x://y"}]'
expect "or must be left out" 2 --only
run from '{"tools":[{"name":"a","inputSchema":{}}],"nextCursor":"2"}'
expect "one page is warned of" 0 'warning' 'only one page'
run from '{"tools":[]}'
expect "no tools" 2 'no list has any tool'
run from '{"id":2,"error":{"code":-32601}}'
expect "a server's error" 2 "server's error"
run from '[{"name":"a\u001b[2J","inputSchema":{"type":"text","maxLenght":1}}]'
expect "a stranger's mistakes are warnings, and stay text" 0 'type: JSON Schema allows no such' 'did you mean maxLength' $'!\e'
run abp init --tools mail.json -o mail.json
expect "the list is not overwritten" 2 'a tool list'
run abp verify mail.json
expect "a list is no blueprint" 1 'this is a tool list' --tools
while read -r cause flags; do
    read -ra words <<<"$flags"
    run abp init "${words[@]}"
    expect "init $flags cannot apply" 2 "${cause//_/ }"
done <<END
needs_--tools --only a
needs_--tools --trust-hints
needs_--blueprint --kind deployment --tools mail.json
not_for_a_host --kind host --tools mail.json
not_for_a_blueprint --kind blueprint --blueprint mail.json
prefix_is_a_short_word --tools a/b=mail.json
END

# ---- Deployments, host files and drift ----
abp init --tools m=mail.json 2>/dev/null | sed 's/"required_core_fields": \[/&"triggers"/; s/USD/EUR/' | abp seal - -o b.json
abp init --blueprint b.json --tools m=mail.json | abp seal - --kind deployment -o d.json
abp init --kind host --blueprint b.json -o host.json
observing() { sed "$1" mail.json | abp reconcile b.json d.json --host "${2:-host.json}" --tools m=-; }
run observing 's/: 50,/: 5e1,/'
expect "a list that is only spelt otherwise" 0 '!binding_descriptors' EUR
run observing 's/"readOnlyHint": true/"readOnlyHint": false/; s/for good/for now/'
expect "all that changed are named" 1 binding_descriptor_mismatch 'm.search, m.purge'
run observing 's/"purge"/"wipe"/'
expect "a tool that is gone" 1 'unobserved: m.purge'
run observing 's/"tools": \[/&{"name":"x"},{"name":"x"},/'
expect "unbound tools make no difference" 0
run observing 's/^  \]/,{"name":"send"}]/'
expect "a twin cannot hide behind a bound tool" 2 'two tools are called m.send'
sed 's/^{/{"observations":{"observed":{"m.send":"sha-256:AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"}},/' host.json >seen.json
run observing '' seen.json
expect "what the host file observed still counts" 1 'attested: m.send'
digest=$(grep -oP 'descriptor_digest":"\K[^"]+' d.json | tail -n 1)
sed "s/^{/{\"observations\":{\"observed\":{\"m.purge\":\"$digest\"}},/" host.json >seen.json
run observing 's/"purge"/"wipe"/' seen.json
expect "but does not stand in for a tool that is gone" 1 'unobserved: m.purge'
run abp init --blueprint b.json --tools mail.json
expect "a forgotten prefix" 2 'declares none of these' PREFIX=FILE
run abp init --blueprint b.json --tools m=mail.json --only m.send
expect "what stays unbound is told" 0 'm.purge is in no tool list'
abp init --blueprint b.json 2>/dev/null | abp seal - --kind deployment -o d.json
run abp reconcile b.json d.json --host host.json
expect "a deployment without lists reconciles" 0
run observing ''
expect "but matches no real tool" 1 binding_descriptor_mismatch
long=list_every_message_in_every_folder_of_every_account
from "[{\"name\":\"$long\"}]" 2>warned | abp seal - -o long.json
run abp init --blueprint long.json --tools - <<<"[{\"name\":\"$long\"}]"
expect "a name that only a blueprint may have" 2 'cannot be bound'
same "was warned of at the start" "$(grep -c 'name in a deployment' warned)" 1
abp init | abp seal - -o plain.json
abp init --kind deployment | abp seal - --blueprint plain.json -o site.json
run abp reconcile plain.json site.json --host <(abp init --kind host)
expect "the three starters go together" 0

# ---- seal --fit ----
with() { sed "s|\"schema\": {\"type\": \"string\"}|\"schema\": $1|" <(abp init | tr -d '\n' | sed 's/  */ /g; s/{ /{/g; s/ }/}/g') >draft.json; }
while read -r schema; do
    with "$schema"
    run abp seal draft.json
    expect "$schema is denied, with the way out" 1 '--fit'
    run abp seal draft.json --fit
    expect "and is fitted" 0 content_digest
done <<END
{"anyOf":[true]}
{"description":"A"}
{"items":[true]}
{"items":{"\$ref":"#"}}
{"properties":{"url":true}}
{"maximum":9223372036854775807}
{"enum":[$(seq -s , 600)]}
{"properties":{$(printf '"p%d":true,' {1..1000})"q":true}}
END
for schema in '{"type":"text"}' '{"$ref":"#/$defs/a"}' 1; do
    with "$schema"
    run abp seal draft.json
    expect "$schema is a mistake" 1 '!--fit'
    run abp seal draft.json --fit
    expect "which fitting does not hide" 1 'output_ports[0].schema'
done
with '{"pattern":"a"}'
run abp seal draft.json --fit -o draft.json
expect "the draft is not replaced by less" 2 'left as it is'
sed -i 's/"max_depth": 2/"max_depth": 9007199254740993/' draft.json
run abp seal draft.json --fit
expect "only schemas may have an integer that a double changes" 1 number_not_double_expressible max_depth '!--fit'
same "what seals is not changed" "$(abp seal "$ROOT/examples/blueprint.draft.json" --fit 2>&1)" \
    "$(abp seal "$ROOT/examples/blueprint.draft.json")"

# ---- An extension's pin ----
same "a pin is the protocol's digest" "$(abp digest - --extension-schema <<<'{ "enum": [1.0] }')" \
    "sha-256:$(printf 'agent-blueprint-protocol/extension-schema\0{"enum":[1]}' | openssl dgst -sha256 -binary | basenc --base64url | tr -d =)"
run abp digest - --extension-schema <<<'{"title":"A"}'
expect "of a bounded schema only" 1 schema_keyword_not_allowed
run abp digest mail.json --extension-schema --kind deployment
expect "and with no other flag" 2 'no other flag'
