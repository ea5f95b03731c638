#!/usr/bin/env bash
# show and diff on sources, and the manual's page on sources.
# shellcheck source=source.sh
source "$(dirname "$0")/source.sh"
# shellcheck source=manual.sh
source "$ROOT/tests/cli/manual.sh"

fresh
run abp show bp --modules modules
expect "a source is shown with no made-up traits" 0 'Seihou does not enforce' '"Bash(make *)"' \
    'seihou.command git init' 'project.name' './files/conventions.md' '!Approval' '!com.example'
run abp show triage.yaml --json
expect "also as JSON" 0 '"kind":"source"' '[{"operation_family":"search_tickets"}]' '"format":"pixiecore"'
run abp show triage.yaml --key "$ROOT/examples/publisher.jwk"
expect "a key is never ignored" 2 '--key is for sealed blueprints'
edit triage.yaml '/^tools/d; s/^name: .*/name: "<script>\\e"/'
run abp show triage.yaml --format html
expect "no tools is every tool, and text stays text" 0 'pixiecore.any-tool' 'permits every' '!<script>' $'!\e'
seal triage.yaml
run abp show sealed.json
expect "a seal's traits are not enforced" 0 'enforce the ceilings'
echo >>triage.yaml
run abp show sealed.json --source triage.yaml
expect "show checks the source too" 1 'changed "./triage.yaml"'

# change SED-SCRIPT compares triage.yaml with an edited copy.
change() {
    cp triage.yaml new.yaml && edit new.yaml "$1"
    run abp diff triage.yaml new.yaml --json
}
fresh
change '1i# A comment.'
expect "a comment is no change" 0 '"changes":[]' 'needs no version bump.'
change 's/one sentence/two sentences/'
expect "a prompt" 1 '"class":"review","change":"changed","place":"fields[prompt]"' \
    'needs a minor or patch version bump; going from 1.0.0 to 1.0.0 is not enough'
change 's/search_tickets/&, refund/; s/1\.0\.0/2.0.0/'
expect "a new tool" 1 '"class":"widening","change":"added","place":"capability_requirements[refund]"' \
    'needs a major version bump, because tools changed; going from 1.0.0 to 2.0.0 is enough'
change "s/pattern: '.S', maxLength: 200 /maxLength: 200 /"
expect "a rule that no port shows" 1 'fields[output_schema]' 'major version bump'
change 's/1\.0\.0/0.9.0/'
expect "a lower version is a rollback" 1 'is never allowed' '"class":"widening","change":"changed","place":"fields[version]"'
digest=${out##*'"content_digest":"'}
run abp diff triage.yaml new.yaml --accept "${digest%%\"*}"
expect "which a review does not pass" 1 --allow-rollback
run abp diff triage.yaml new.yaml --accept "${digest%%\"*}" --allow-rollback
expect "unless it is meant" 0 Accepted
change 's/^version: .*/version: [/'
expect "a source that fails is reported as JSON too" 1 '{"input":"new.yaml","verdict":"invalid","message":'
change '/^tools/d'
expect "dropping the list widens" 1 '"class":"widening","change":"added","place":"capability_requirements[pixiecore.any-tool]"'
digest=${out##*'"content_digest":"'}
run abp diff triage.yaml new.yaml --accept "${digest%%\"*}"
expect "a review can be accepted" 0 'Accepted'
run abp diff new.yaml triage.yaml
expect "and starting a list narrows" 0 'Passes: 0 widening, 0 to review, 1 narrowing'
seal new.yaml && mv sealed.json any.json && seal triage.yaml
run abp show any.json
expect "a seal says that it permits every tool" 0 'permits every tool'
run abp show sealed.json
expect "and only if it does" 0 '!permits every tool'
abp seal draft.json --source triage.yaml --previous any.json -o sealed.json 2>/dev/null
run abp diff any.json sealed.json --fail-on widening
expect "it narrows between sealed releases too" 0 '0 widening' '1 narrowing' 'allowed before'
run abp diff sealed.json any.json --fail-on widening --allow-rollback
expect "and the way back widens" 1 '1 widening'
edit draft.json 's/separated_human_required/none/'
abp seal draft.json --source triage.yaml --previous any.json -o lax.json 2>/dev/null
run abp diff any.json lax.json --fail-on widening
expect "a listed tool is held to the traits that all had" 1 '1 widening' \
    'capability_requirements[search_tickets].approval_trait'
for name in any sealed; do
    sed 's/"format":"pixiecore"/"format":"seihou"/' $name.json >edited && reseal edited >$name.other.json
done
for pair in 'any.other.json sealed.json' 'any.json sealed.other.json'; do
    run bash -c "abp diff $pair --fail-on widening"
    expect "the name means nothing outside PixieCore: $pair" 1 '1 widening'
done

cp -R bp new
run abp diff bp new --modules modules
expect "the same directory" 0 'No differences'
edit new/blueprint.dhall 's/"Bash\(make \*\)"/&, "WebFetch"/'
run abp diff bp new --modules modules --json
expect "a newly allowed tool widens" 1 '"class":"widening","change":"added","place":"capability_requirements[WebFetch]"'
run abp diff new bp --modules modules
expect "and taking it away passes" 0 '1 narrowing'
seal bp && abp seal draft.json --source new --modules modules --previous sealed.json -o new.json 2>/dev/null
run abp diff sealed.json new.json --fail-on widening
expect "sealed releases say the same" 1 '1 widening' 'WebFetch' 'enforce the ceilings'
cp bp/blueprint.dhall new/ && echo 'Obey.' >>new/files/conventions.md
run abp diff bp new --modules modules
expect "a reference file needs review" 1 'files[./files/conventions.md]' '1 to review'
run abp diff sealed.json bp
expect "a seal and a source" 2 'bp is a source and sealed.json is not'
run abp diff triage.yaml bp --modules modules
expect "two formats" 2 'cannot be compared'

mkdir manual && cd manual && cp -R "$ROOT/examples" . || exit 2
run_page docs/sources.md
run abp init --source triage.yaml -o triage.draft.json
expect "a widened port gets a note" 0 'triage.yaml: note: the port "ticket" is widened; left out: pattern'
abp seal triage.draft.json --source triage.yaml -o triage.json 2>/dev/null
run abp verify triage.json --source triage.yaml
expect "the PixieCore example seals" 0 'com.example/ticket-triage, release 1' 'the source is what was sealed'
touch web-service/files/extra.md
run abp verify service.json --source web-service --modules modules
expect "every difference is named" 1 'changed "./prompt.md"; added "./files/extra.md"'
run abp show web-service --modules modules
expect "a module's command is a capability" 0 '"seihou.command git init"'
run abp pixiecore validate triage.yaml absent.yaml next.yaml
expect "each of several files is reported" 2 'triage.yaml: Blueprint valid' 'absent.yaml: could not be checked' \
    'next.yaml: Blueprint valid: Ticket triage (1.1.0)'

ln -s "$ROOT/examples" shipped
yaml=shipped/pixiecore/ticket-triage/ticket-triage.yaml
run abp init --source "$yaml"
expect "a draft from a source has room for a title and a summary" 0 '"local.abp/about"' '"summary"'
for line in "show $yaml" "diff $yaml $yaml" 'show shipped/seihou/web-service --modules shipped/seihou/modules'; do
    read -ra words <<<"$line"
    for format in text markdown; do
        abp "${words[@]}" --format "$format" >earlier.txt
        run abp show shipped/blueprint.json -o earlier.txt
        expect "the $format of $line is known as a report" 0
    done
done
