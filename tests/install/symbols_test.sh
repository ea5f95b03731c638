#!/usr/bin/env bash
# The libraries offer what the headers declare, and no name that a program might use itself.
# shellcheck source=checks.sh
source "$(dirname "$0")/checks.sh"

export LC_ALL=C
listed=$ROOT/src/libabp/symbols.txt

run diff "$listed" <(nm --dynamic --defined-only --just-symbols "$BUILD/libabp.so" | sort)
expect "the shared library exports what src/libabp/symbols.txt lists" 0
run diff "$listed" <(sed -n 's/^ABP_API [^(]*\(abp_[a-z0-9_]*\)(.*/\1/p' "$ROOT"/include/abp/*.h | sort)
expect "the headers declare the same" 0
# GCC adds helpers of its own for i386.
same "every global name in the archive has the prefix" \
    "$(nm --extern-only --defined-only --just-symbols "$BUILD/libabp.a" | grep -v '^__x86\.' | cut -c 1-4 | sort -u)" abp_

run readelf --dynamic "$BUILD/libabp.so"
expect "the soname, and none of the command's dependencies" 0 '[libabp.so.0]' \
    '!jansson' '!fyaml' '!pcre' '!stdc++'
