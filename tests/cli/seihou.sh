# shellcheck shell=bash
# What the Seihou tests share: one valid blueprint and one valid module, each made with an edit.

# shellcheck source=harness.sh
source "$(dirname "${BASH_SOURCE[0]}")/harness.sh"

PIN=cadacb688dd31ec39feb7f2fe599973a1ad58ef8fcc8ed1100bf3da22a1222cb

# record FILE KIND FIELDS EDIT writes a record of the schema, followed by EDIT.
record() {
    mkdir -p "$(dirname "$1")"
    printf 'let S = https://example.com/package.dhall sha256:%s\nin S.%s::{ %s }\n%s\n' \
        "$PIN" "$2" "$3" "$4" >"$1"
}

# blueprint FIELDS makes bp/ with those fields replaced.
blueprint() {
    record bp/blueprint.dhall Blueprint 'name = "acme-demo", prompt = "Go."' "// { ${1:-=} }"
}

# module DIRECTORY FIELDS
module() {
    record "$1/module.dhall" Module 'name = "base"' "// { ${2:-=} }"
}

# check WHAT FIELDS STATUS TEXT... validates the blueprint with those fields.
check() {
    blueprint "$2"
    run abp seihou validate bp
    expect "$1" "${@:3}"
}
