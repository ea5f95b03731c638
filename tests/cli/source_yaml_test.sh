#!/usr/bin/env bash
# YAML that is refused now still verifies against the seal that was made before the rule.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"

frozen=$ROOT/tests/formats/source/mapping-1

# check NAME EXIT-CODE PLACE MESSAGE
check() {
    local file=$frozen/$1.yaml seal=$frozen/$1.json
    run abp verify "$seal" --source "$file"
    expect "$1 verifies against its seal" 0
    run abp pixiecore validate "$file"
    expect "$1 is not valid" "$2" "$1.yaml:$3" "$4"
    run abp seal "$ROOT/examples/blueprint.draft.json" --source "$file" -o sealed.json
    expect "$1 cannot be sealed again" "$2" "$1.yaml:$3" "$4"
}

check end-marker 1 2:1 'a second document starts here'
check empty-blocks 2 10:9 'the lines of this block could be comments'
