#!/usr/bin/env bash
# configured.sh BUILD_DIR: what the build does on other machines, with other libraries and warnings.
# shellcheck source=checks.sh
source "$(dirname "$0")/checks.sh"

configure() {
    run cmake -S "$ROOT" -B "$@"
    err=$(tr -s ' \n' ' ' <<<"$err")
}

# ---- A library that is missing or too old is named. Each is mended in turn, and the next stops the build. ----
mkdir without_apt
for tool in bash cc make cmake pkg-config git openssl ssh-keygen python3 script; do
    ln -s "$(command -v $tool)" without_apt
done
setup() { run env PATH="$SCRATCH/without_apt" "$ROOT/tools/setup" "$@"; }

modules=$(only_modules)
while read -r module too_old oldest package; do
    PKG_CONFIG_LIBDIR=$modules configure alone -DABP_BUILD_TESTS=ON
    expect "without $module" 1 "abp needs $module $oldest or later" "apt install $package"
    PKG_CONFIG_LIBDIR=$modules setup build test
    expect "setup, without $module" 1 "what Debian calls: $package"

    sed '/^Requires/d' "$(only_modules "$module")/$module.pc" >"$modules/$module.pc"
    set_version "$modules" "$module" "$too_old"
    PKG_CONFIG_LIBDIR=$modules configure alone -DABP_BUILD_TESTS=ON
    expect "$module $too_old" 1 "abp needs $module $oldest or later. This system has $too_old"
    PKG_CONFIG_LIBDIR=$modules setup build test
    expect "setup, with $module $too_old" 1 "abp needs $module $oldest or later. This system has $too_old"
    set_version "$modules" "$module" "$oldest"
done <<'END'
libcrypto 1.1.1 3.0 libssl-dev
libsodium 1.0.15 1.0.16 libsodium-dev
libcbor 0.7.0 0.8 libcbor-dev
jansson 2.7 2.8 libjansson-dev
libfyaml 0.7.11 0.7.12 libfyaml-dev
libpcre2-8 10.39 10.40 libpcre2-dev
criterion 2.2.2 2.3 libcriterion-dev
END
PKG_CONFIG_LIBDIR=$modules configure alone -DABP_BUILD_TESTS=ON
expect "the oldest versions are enough" 0
PKG_CONFIG_LIBDIR=$modules setup build test
expect "for setup too" 0

set_version "$modules" libpcre2-8 10.39
PKG_CONFIG_LIBDIR=$modules setup build
expect "setup names the way round an old PCRE2" 1 CMAKE_FLAGS=-DABP_WITH_FORMATS=OFF
PKG_CONFIG_LIBDIR=$modules CMAKE_FLAGS=-DABP_WITH_FORMATS=OFF setup build
expect "and that works" 0
configure alone -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON
expect "without pkg-config" 1 'abp needs pkg-config'

# ---- A warning stops only those who ask for that, whatever an earlier build left in the cache. ----
echo 'static int never_used;' >warning.h
build_with_warning() {
    cmake -S "$ROOT" -B warned -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS="-include $SCRATCH/warning.h" "$@" &&
        cmake --build warned --target abp_cddl
}
unset ABP_WERROR
run build_with_warning -DABP_WERROR:BOOL=ON
expect "a warning is only shown" 0 never_used
ABP_WERROR=ON run build_with_warning
expect "ABP_WERROR=ON makes it an error" 2 never_used -Werror
run build_with_warning
expect "and is not remembered" 0 never_used

# ---- .ci/run, in a copy whose other steps do nothing ----
mkdir -p copy/{tools,.ci/steps}
cp "$ROOT"/.ci/{run,skip.sh} copy/.ci
cp "$ROOT"/.ci/steps/{50,60,61}-* copy/.ci/steps
ln -s "$(type -P true)" copy/tools/setup
ln -s "$(type -P true)" copy/.ci/steps/passing
ln -s "$(type -P false)" copy/.ci/steps/failing
printf 'test:\n\t@printenv ABP_WERROR\n' >copy/Makefile
run copy/.ci/run passing
expect "CI makes warnings errors" 0 $'\nON\n' 'all passed'
run copy/.ci/run 50-acceptance 60-dhall-standard 61-json-schema-standard passing
expect "a plain clone skips the outside suites" 0 'skipped: there is no' '!all passed' \
    'these were skipped: 50-acceptance 60-dhall-standard 61-json-schema-standard'
run copy/.ci/run 50-acceptance failing
expect "a failure is no skip" 1 'failed: .ci/steps/failing'
