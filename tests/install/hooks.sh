#!/usr/bin/env bash
# hooks.sh BUILD_DIR: pre-commit runs each hook, in a project that names this one.
# shellcheck source=checks.sh
source "$(dirname "$0")/checks.sh"

git() { command git -c user.name=Example -c user.email=ci@example.com "$@"; }
mkdir hooks project "$HOME"
cp "$ROOT/.pre-commit-hooks.yaml" hooks
git -C hooks init -q && git -C hooks add . && git -C hooks commit -qm Hooks && git -C hooks tag COMMIT

cd project || exit 2
cp -R "$ROOT"/examples/{pixiecore/ticket-triage,seihou/*,publisher.jwk} .
mkdir blueprints && cp "$ROOT/examples/blueprint.json" blueprints
# shellcheck disable=SC2016 # the backticks are Markdown's
sed -n '/^repos:/,/^```/{/^```/d; s|<this repository>|../hooks|; s|<a commit>|COMMIT|; p}' \
    "$ROOT/docs/sources.md" >.pre-commit-config.yaml
git init -q && git add .

run pre-commit run --all-files
same "the manual's configuration passes the examples, and no hook is idle" "$status $(grep -c Passed <<<"$out")" '0 3'

sed -i 's/"signatures":.*"triggers"/"triggers"/' blueprints/blueprint.json
sed -i 's/^version: .*/version: one/' ticket-triage/ticket-triage.yaml
rm web-service/files/conventions.md
run pre-commit run --all-files
expect "each hook stops its own fault" 1 'blueprints/blueprint.json: unmet' \
    'ticket-triage/ticket-triage.yaml:2:10: error' '"conventions.md" is not in files/' '!Passed'
