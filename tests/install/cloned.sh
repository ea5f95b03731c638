#!/usr/bin/env bash
# cloned.sh BUILD_DIR: a clone builds with Clang and without the formats, installs, and is moved.
# shellcheck source=checks.sh
source "$(dirname "$0")/checks.sh"

build_clone() {
    git clone --quiet "file://$ROOT" clone &&
        cmake -S clone -B clone/build -DCMAKE_C_COMPILER=clang -DABP_WITH_FORMATS=OFF &&
        cmake --build clone/build --parallel "$(nproc)" &&
        cmake --install clone/build --prefix "$SCRATCH/staged"
}
PKG_CONFIG_LIBDIR=$(only_modules libcrypto libsodium libcbor jansson) run build_clone
expect "the clone builds and installs without libfyaml and PCRE2" 0

for test in symbols hardening manual; do
    run bash "clone/tests/install/${test}_test.sh" clone/build
    expect "$test" 0
done
rm -rf clone
mv staged moved
run moved/bin/abp --help
expect "the formats' commands are left out" 0 verify '!pixiecore' '!seihou'
run bash "$ROOT/tests/install/installed.sh" moved/bin
expect "what it installed works" 0
