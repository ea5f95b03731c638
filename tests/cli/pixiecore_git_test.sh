#!/usr/bin/env bash
# abp pixiecore versions gives one verdict however Git is set up, and none on what it cannot read.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"

unset PIXIECORE_BLUEPRINT_BASE_SHA "${!GIT_@}"
example=$ROOT/examples/pixiecore/ticket-triage/ticket-triage.yaml

# Starts a repository with units/a.yaml, and stands at its top.
fresh() {
    cd "$SCRATCH" && rm -rf repository && mkdir -p repository/{units,lib} && cd repository || exit 2
    git init -q
    git config user.name Example && git config user.email ci@example.com
    cp "$example" units/a.yaml
}
commit() { git add -A && git commit -qm Step; }
change() { sed -i 's/^temperature: 0/temperature: 1/' "$1"; }
bump() { sed -i "s/^version: .*/version: $2/" "$1"; }
versions() { run abp pixiecore versions --base HEAD "$@"; }
caught() { versions "${@:3}" && expect "$1" 1 "$2:2:10: error" 'temperature changed'; }

fresh
cp "$example" units/B.YAML && commit
change units/B.YAML
caught "a suffix in capitals" units/B.YAML
git checkout -q . && change units/a.yaml
git init -q "$SCRATCH/other"
for variable in GIT_{GLOB,NOGLOB,ICASE,LITERAL}_PATHSPECS=1 GIT_DIR=.git GIT_DIR="$SCRATCH/other/.git" \
    GIT_WORK_TREE=/ GIT_INDEX_FILE=.git/absent GIT_OBJECT_DIRECTORY=absent GIT_TRACE=1 \
    GIT_CONFIG_PARAMETERS="'"{diff.orderFile=absent,core.bare=true,core.autocrlf=true,color.ui=always}"'"; do
    run env "$variable" abp pixiecore versions --base HEAD --root units
    expect "a change under $variable" 1 'temperature changed'
done
for flag in --assume-unchanged --skip-worktree; do
    git update-index "$flag" units/a.yaml
    caught "a change behind $flag" units/a.yaml
    git update-index "--no-${flag#--}" units/a.yaml
done
git replace "$(git rev-parse HEAD:units/a.yaml)" "$(git hash-object -w units/a.yaml)"
caught "a base that git replace rewrites" units/a.yaml

fresh
touch -d 2020-01-01 units/a.yaml && commit
git config core.trustctime false && git config core.checkStat minimal
sed 's/^temperature: 0/temperature: 1/' "$example" >units/a.yaml && touch -d 2020-01-01 units/a.yaml
caught "a change that keeps the size and the time" units/a.yaml

fresh && commit
printf '#!/bin/sh\nabp pixiecore versions --base HEAD --root units\n' >.git/hooks/pre-commit
chmod +x .git/hooks/pre-commit
git worktree add -q ../linked 2>/dev/null && cd ../linked || exit 2
change units/a.yaml
run git commit -am Unbumped
expect "a hook stops an unbumped change" 1 'temperature changed'
bump units/a.yaml 1.0.1
run git commit -am Bumped
expect "and lets a bumped one through" 0 '1 Blueprint(s)'

fresh
cp "$example" units/b.yaml && echo '# b' >>units/b.yaml && commit
git mv units/a.yaml units/c.yaml && git mv units/b.yaml units/d.YML
bump units/c.yaml 2.0.0 && bump units/d.YML 2.0.0
git config diff.renameLimit 1 && git config diff.renames false
versions
expect "renames are found whatever the settings" 0 '2 Blueprint(s)'

for index in --no-sparse-index --sparse-index; do
    fresh
    echo '{"version": "1.0.0"}' >units/package.json && ln -s a.yaml units/link.yaml
    touch lib/kept && commit
    change units/a.yaml && bump units/a.yaml 1.0.1 && commit
    git sparse-checkout set --cone "$index" lib
    same "the sparse checkout has no units" "$(ls)" lib
    run abp pixiecore versions --base HEAD~
    expect "a file outside a sparse checkout is not removed" 0 '2 Blueprint(s)'
done
git sparse-checkout disable && bump units/a.yaml 1.0.0 && commit && git sparse-checkout set lib
run abp pixiecore versions --base HEAD~2
expect "and is still checked" 1 'temperature changed'

fresh
cp "$example" lib/text.txt && ln -s ../lib/text.txt units/link.yaml
mkdir lib/one lib/two && cp "$example" lib/one/x.yaml && cp "$example" lib/two/x.yaml && change lib/two/x.yaml
ln -s ../lib/one units/shared && ln -s .. units/up && ln -s loop.yaml units/loop.yaml && commit
versions
expect "links, and loops of them, are no change" 0 '0 Blueprint(s)'
change lib/text.txt
caught "a change behind a link" units/link.yaml
git config core.symlinks false && rm units/link.yaml && git checkout -q units/link.yaml
caught "where Git makes no links too" units/link.yaml
git config core.symlinks true && rm units/link.yaml && git checkout -q . && change lib/one/x.yaml
caught "a change behind a linked directory" shared/x.yaml --root units
versions
expect "which is reported once" 1 lib/one/x.yaml '!shared'
git checkout -q . && ln -sfn ../lib/two units/shared
caught "a link that is turned" units/shared/x.yaml

fresh
cp "$example" ../outside.yaml && ln -s ../../outside.yaml units/link.yaml && commit
versions
expect "a link out of the repository has no history" 2 units/link.yaml 'does not track'

fresh
echo '*.yaml filter=reverse' >.gitattributes
git config filter.reverse.clean rev && git config filter.reverse.smudge rev && commit
versions
expect "a filtered file that is unchanged passes" 0
change units/a.yaml
versions
expect "and a changed one cannot be judged" 2 'through a filter'

for encoding in UTF-16 UTF-16BE UTF-32 ISO-8859-1; do
    fresh
    save() { (cat "$1" && echo '# é') | iconv -f UTF-8 -t "$encoding" >"$2"; }
    save "$example" units/a.yaml && save <(echo 'a: 1') units/other.yaml && commit
    save <(echo 'a: 2') units/other.yaml
    versions
    expect "a file in $encoding that is no blueprint is passed over" 0
    save <(sed 's/^temperature: 0/temperature: 1/' "$example") units/a.yaml
    versions
    expect "a blueprint in $encoding cannot be judged" 2 units/a.yaml UTF-8
done

fresh && commit
versions --root .git
expect "a Git directory is no work tree" 2 'work tree'
rm units/a.yaml && mkfifo units/a.yaml
versions
expect "a pipe is not waited for" 2 'not a regular file'
