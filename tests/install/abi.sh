#!/usr/bin/env bash
# abi.sh LIBRARY: a libabp.so with debugging information serves every program that was linked with
# the last release, which release.abi describes. With --describe, it prints the next such file.
set -euo pipefail
here=$(dirname "$0")
library=${1:?give a libabp.so with debugging information}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

abidw --headers-dir "$here/../../include/abp" --drop-private-types --exported-interfaces-only \
    --no-show-locs --no-corpus-path --no-comp-dir-path --short-locs --no-architecture \
    --no-elf-needed --type-id-style hash "$library" >"$work/now.abi"
if [[ ${2:-} == --describe ]]; then exec cat "$work/now.abi"; fi

serves() { abidiff --no-added-syms "$here/release.abi" "$1"; }
serves "$work/now.abi"

# The comparison must see a changed constant, a changed parameter and a missing function.
for edit in "s/name='ABP_UNMET' value='2'/name='ABP_UNMET' value='9'/" \
    "/<function-decl name='abp_verify' /{n;d}" "s/'abp_seal'/'abp_sealed'/g"; do
    sed "$edit" "$work/now.abi" >"$work/broken.abi"
    if serves "$work/broken.abi" >/dev/null; then echo "abi: this went unseen: $edit" >&2 && exit 1; fi
done
echo "abi: $(grep -c '<elf-symbol ' "$here/release.abi") functions of the release are unchanged"
