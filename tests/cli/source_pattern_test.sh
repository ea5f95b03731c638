#!/usr/bin/env bash
# A source whose patterns were accepted when it was sealed, and are refused now.
# shellcheck source=source.sh
source "$(dirname "$0")/source.sh"

cp "$ROOT"/tests/formats/source/mapping-1/script.{json,yaml} .
run abp verify script.json --source script.yaml
expect "a seal of misspelt scripts still verifies" 0
run abp pixiecore validate script.yaml
expect "although its source is not valid" 1 'word.pattern' 'names no script'

cp script.yaml mended.yaml
edit mended.yaml 's/GREEK/Greek/; s/OldItalic/Old_Italic/'
seal mended.yaml
expect "with the exact names it can be sealed" 0
run abp seal draft.json --source script.yaml
expect "and without them it cannot" 1 'names no script'
