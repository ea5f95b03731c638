#!/usr/bin/env bash
# init and seal with --source, and the seals that must verify for ever.
# shellcheck source=source.sh
source "$(dirname "$0")/source.sh"

# The sealed link is made here, since not every way of copying a source tree keeps links.
frozen=$SCRATCH/mapping-1
cp -r "$ROOT/tests/formats/source/mapping-1" "$frozen"
ln -s ../prompt.md "$frozen/seihou/files/copy.md"
for name in declared.yaml free.yaml seihou; do
    run abp verify "$frozen/${name%.yaml}.json" --source "$frozen/$name" --modules "$frozen/modules"
    expect "mapping 1 still gives what was sealed from $name" 0
done

fresh
seal triage.yaml
expect "a first draft seals as it stands" 0 '"ticket" is widened; left out: pattern' '!"seats"' '!draft.json'
run cat sealed.json
expect "traits start at their most cautious" 0 '"approval_trait":"separated_human_required"' \
    '"impact_class":"secret","operation_family":"search_tickets","operation_kind":"mutation"'
digest=$(openssl dgst -sha256 -binary triage.yaml | base64 | tr '+/' '-_' | tr -d =)
expect "a file's digest is plain SHA-256" 0 "\"./triage.yaml\":\"sha-256:$digest\""

edit draft.json 's/"secret"/"ordinary"/; s/"maxLength": 20000/"maxLength": 5/'
edit triage.yaml 's/\[search_tickets\]/[search_tickets, refund]/; s/name: seats/name: users/; s/\{\{ seats/{{ users/'
run abp seal draft.json --source triage.yaml -o sealed.json
expect "a draft follows its source, and each step is told" 0 '"refund" is not in the draft' \
    '"seats" is not the source' '"users" is not in the draft' '"ticket" differs'
run cat sealed.json
expect "the draft's traits stay" 0 '"ordinary","operation_family":"search_tickets"' \
    '"secret","operation_family":"refund"' '"maxLength":20000'
verify triage.yaml
expect "and the outcome verifies" 0

edit draft.json 's/"ordinary"/"harmless"/'
run abp seal draft.json --source triage.yaml
expect "a fault is told at its line" 1 "draft.json:$(grep -n harmless draft.json | cut -d: -f1):"
run abp seal "$ROOT/examples/blueprint.draft.json" --source triage.yaml
expect "a tool that was left out is not offered as the cure" 1 'found "payments.refund"' '!mean payments.refund'
for text in '[]' '{}' '{"input_ports":[1,{}],"output_ports":3,"extensions":[]}'; do
    run abp seal - --source triage.yaml <<<"$text"
    expect "the draft $text is denied" 1
done

fresh
seal bp
run cat sealed.json
expect "commands and probes are capabilities" 0 '"seihou.command git init"' '"seihou.probe cat VERSION"' \
    '"Bash(make *)"' '"Write"' '"./git-repository/module.dhall"'
mkdir .seihou && cp -R modules .seihou/
run abp init --source bp
expect "modules come only from --modules" 1 'was not found' '--modules DIR'

before=$(cksum <triage.yaml)
run abp init --source triage.yaml -o ./triage.yaml
expect "the source is not overwritten" 2 'would change the source'
same "and stays as it was" "$(cksum <triage.yaml)" "$before"
ln -s modules/git-repository/module.dhall link.json
for path in bp/sealed.json bp/files/../sealed.json modules/git-repository/sealed.json link.json; do
    run abp seal draft.json --source bp --modules modules -o "$path"
    expect "nothing is written at $path" 2 'outside bp'
done
mkdir bp-out
run abp seal draft.json --source bp/ --modules modules -o bp-out/sealed.json
expect "a neighbour with a longer name is outside" 0
run sh -c 'abp seal draft.json --source bp --modules modules >bp/sealed.json'
expect "nor through a redirection" 2 './sealed.json: error: writing this would change the source'
rm bp/sealed.json
cp draft.json bp/
run abp seal bp/draft.json --source bp --modules modules -o sealed.json
expect "a draft inside is sealed with the rest" 0 'the draft lies inside the source'
verify bp
expect "and verifies" 0

fresh
mkdir bp/.git && touch bp/.git/HEAD
ln -s ../triage.yaml bp/far && ln -s loop bp/loop && ln -s nothing bp/dangling && ln -s .git/HEAD bp/head && mkfifo bp/pipe
seal bp
expect "what no seal can cover is all named" 1 'bp/far: error: this link' 'bp/dangling: ' 'bp/head: ' \
    'bp/loop: ' 'bp/pipe: '

fresh
touch bp/files/{1..996}
seal bp
expect "1000 files fit" 0
touch bp/one-more
seal bp
expect "1001 do not" 1 'it has 1001 files, and a seal holds at most 1000'
fresh
long=bp$(printf '/%0250d' 1 2 3 4)
mkdir -p "$long" && touch "$long/a"
seal bp
expect "a path past the limit of a name" 1 'too long'
fresh
truncate -s 257M bp/large
seal bp
expect "a source past the size limit" 2 'bp/large' '256 MiB'

many() {
    printf 'name: A\nversion: 1.0.0\nrole: assistant\nprompt: Go.\noutput_schema: true\n%s: [%s]\n' \
        "$1" "$(seq -s, -f 'n%g' "$2")" >many.yaml
    seal many.yaml
}
many tools 64 && expect "64 tools fit" 0
many tools 65 && expect "65 do not" 1 'need 65 capabilities' 'at most 64'
many input_placeholders 64 && expect "64 inputs fit" 0
many input_placeholders 65 && expect "65 do not" 1 'needs 65 input ports' 'at most 64'

edit triage.yaml 's/^version: .*/version: soon/'
seal triage.yaml
expect "an invalid source is not sealed" 1 'triage.yaml:2:'
seal bp/blueprint.dhall
expect "an unknown path names the formats" 2 '.yaml or .yml file for PixieCore' 'directory with a blueprint.dhall'
seal absent.yaml
expect "an absent source" 2 'absent.yaml: error: cannot read it'
run abp init --source bp --kind deployment
expect "a deployment has no source" 2 'only for a blueprint'
run abp seal draft.json --modules modules
expect "--modules alone is a mistake" 2 'only for reading a source'

# ---- A draft that belongs to a source ----
fresh && seal triage.yaml && mv sealed.json first.json
run abp seal draft.json
expect "a source's first draft is not sealed without it" 2 'give --source PATH' '!"content_digest"'
abp canon first.json --pretty >next.json
run abp seal next.json
same "a sealed file's own draft needs no source" "$status $out" "0 $(<first.json)"
edit next.json 's/"max_depth": 2/"max_depth": 1/'
run abp seal next.json
expect "a changed one does" 2 'give --source PATH'
abp init | sed 's|order-status|ticket-triage|' >plain.json
run abp seal plain.json --previous first.json
expect "and so does the release after a source's" 2 'first.json: error' 'give --source PATH'
run abp seal next.json --previous first.json --source triage.yaml
expect "with it, all is well" 0 '"release_number":2'
edit triage.yaml 's/search_tickets/refund/'
run abp seal draft.json --source triage.yaml -o draft.json
expect "a draft does not give way to a seal that leaves out its traits" 2 'is an input'

fresh && ln -s bp/files/new.json dangling.json
run abp init --source bp --modules modules -o dangling.json
expect "a link does not lead -o into the source" 2 'would change the source'
cp bp/prompt.md prompt.before
run abp seihou render bp --var project.name=shop -o bp/prompt.md
expect "a prompt does not replace the file that it was made from" 2 'left as it is'
same "which stays" "$(<bp/prompt.md)" "$(<prompt.before)"
abp seihou render bp --var project.name=shop -o prompt.txt
run abp seihou render bp --var project.name=mall -o prompt.txt
expect "nor an earlier prompt, which is like any text" 2 --force
run abp seihou render bp --var project.name=shop -o prompt.txt
expect "unless nothing would change" 0
echo Go. >bp/prompt.md
run abp seihou render bp --var project.name=shop -o bp/prompt.md
expect "a file that Dhall imports is known as an input" 2 'is an input'
