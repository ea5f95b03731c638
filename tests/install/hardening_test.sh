#!/usr/bin/env bash
# A release build is hardened.
# shellcheck source=checks.sh
source "$(dirname "$0")/checks.sh"

for binary in abp libabp.so; do
    run readelf --wide --file-header --program-headers --dynamic --dyn-syms "$BUILD/$binary"
    expect "$binary has full RELRO" 0 GNU_RELRO BIND_NOW
    expect "$binary is position-independent" 0 'DYN (' '!TEXTREL'
    expect "$binary protects its stack" 0 __stack_chk_fail
    expect "$binary has no executable stack" 0 GNU_STACK '! RWE '
    expect "$binary calls fortified functions" 0 'printf_chk@'
done
