#!/usr/bin/env bash
# abp pixiecore versions, on a repository made here.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"

unset PIXIECORE_BLUEPRINT_BASE_SHA "${!GIT_@}"
export GIT_CEILING_DIRECTORIES=$SCRATCH
mkdir plain
cp -r "$ROOT/examples/pixiecore" repository
cd repository || exit 2
blueprint='--output=a b.yaml'
mv -- ticket-triage/ticket-triage.yaml "$blueprint"
git init -q
git add .
git -c user.name=Example -c user.email=ci@example.com commit -qm Start

# Runs the policy after a sed script on the blueprint, and undoes all changes.
after() {
    [[ -z $1 ]] || sed -i "$1" "./$blueprint"
    run abp pixiecore versions --base HEAD
    git reset -q --hard
}

after ''
expect "only changed files count" 0 'passed: 0 Blueprint(s) checked against HEAD.'
after '1i# A comment'
expect "a comment is no change" 0 '1 Blueprint(s)'
after 's/^temperature: 0/temperature: 1/'
expect "any change needs a bump" 1 "$blueprint:2:10: error" 'temperature changed'
sed -i 's/^temperature: 0/temperature: 1/' "./$blueprint"
GIT_LITERAL_PATHSPECS=1 after ''
expect "however Git is told to read paths" 1 'temperature changed'
after 's/^temperature: 0/temperature: 1/; s/^version: .*/version: 1.0.1/'
expect "and passes with one" 0
after 's/maximum: 3/maximum: 4/; s/^version: .*/version: 1.1.0/'
expect "the contract needs a major bump" 1 major 'output_schema changed'
after 's/^role: .*/role: [/'
expect "a blueprint that is not YAML fails" 1 'not YAML'
git mv -- "$blueprint" moved.yml
after ''
expect "a rename needs a major bump" 1 moved.yml "the file was $blueprint"
rm -- "$blueprint"
after ''
expect "a removal needs the package's" 1 package.json
rm -- "$blueprint"
sed -i 's/1.0.0/2.0.0/' package.json
after ''
expect "and passes with it" 0 '1 Blueprint(s)'
echo 'prompt: Hi' | tee one.yaml >two.yaml
git add .
after ''
expect "new files need their fields, and errors add up" 1 one.yaml two.yaml

run abp pixiecore versions --base 0000000000
expect "a base of zeros is none" 0 '1 Blueprint(s) checked (current files only).'
PIXIECORE_BLUEPRINT_BASE_SHA=HEAD run abp pixiecore versions --root ticket-triage
expect "the base may come from the environment" 0 'against HEAD'
for base in nowhere --output=written 'HEAD; touch written' ^HEAD; do
    run abp pixiecore versions "--base=$base"
    expect "$base is no commit" 2 'no commit'
done
empty "and was taken for nothing else" "$(git status --porcelain)"
git config uploadpack.allowFilter true
git clone -q --no-checkout --filter=blob:none "file://$PWD" ../partial
run abp pixiecore versions --root ../partial --base HEAD
expect "a partial clone fetches nothing" 2 'git failed'
run abp pixiecore versions --root ../plain
expect "a plain directory is no work tree" 2 'git failed'
run env PATH="$BUILD" abp pixiecore versions
expect "Git must be installed" 2 'git could not be run'
