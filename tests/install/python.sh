#!/usr/bin/env bash
# python.sh BUILD_DIR: pip installs the Python package, each time into a new virtual environment.
python=$("$(dirname "$0")/../../tools/python" -c 'import sys; print(sys.executable)') || exit
# shellcheck source=checks.sh
source "$(dirname "$0")/checks.sh"

unset LD_LIBRARY_PATH PYTHONPATH
export PIP_NO_INDEX=1 PIP_NO_CACHE_DIR=1 PYTHONDONTWRITEBYTECODE=1
CMAKE_BUILD_PARALLEL_LEVEL=$(nproc) && export CMAKE_BUILD_PARALLEL_LEVEL
pytest=(-m pytest --quiet -p no:cacheprovider "$ROOT/bindings/python/tests")
program='import abp, pathlib, sys
try:
    print(abp.Verifier(keys=sys.argv[2]).verify(pathlib.Path(sys.argv[1])))
except abp.Error as error:
    sys.exit(f"{type(error).__name__.lower()}: {error}")'

# Takes the name of a new environment, and then arguments for pip.
install() {
    "$python" -m venv --system-site-packages --without-pip "$1" &&
        "$1/bin/python" -m pip install --no-build-isolation --ignore-installed --no-deps "${@:2}"
}

# Takes an environment.
check_installed() {
    check_verifier "$1" "$1/bin/python" -c "$program"
    run "$1/bin/python" -c 'import abp; print(abp.__file__, "abp", abp.__version__)'
    expect "$1: the package is its own" 0 "$SCRATCH/$1/" "$(abp --version)"
}

run install checkout "$ROOT" --config-settings=build-dir="$SCRATCH/objects"
expect "pip installs the checkout" 0
check_installed checkout
run checkout/bin/python "${pytest[@]}"
expect "the tests pass" 0 ' passed'
echo "${out##*$'\n'}"

run "$python" -m pip wheel --no-build-isolation --no-deps "$ROOT" --config-settings=build-dir="$SCRATCH/objects"
expect "pip builds a wheel" 0
rm -r objects
run install wheel abp-*.whl
expect "pip installs the wheel" 0
check_installed wheel
run "$python" -m zipfile --list abp-*.whl
expect "the wheel has the package alone" 0 abp/py.typed abp/_libabp. '!tests/' '!include/' '!libabp.a'
run readelf --wide --dynamic --dyn-syms wheel/lib/*/site-packages/abp/_libabp.*.so
expect "the module holds the library, hidden and hardened" 0 PyInit__libabp BIND_NOW __stack_chk_fail \
    '!libabp.so' '!abp_verify'

run install clone "git+file://$ROOT" --config-settings=cmake.build-type=Debug # which builds faster
expect "pip installs the last commit" 0
check_installed clone

PKG_CONFIG_LIBDIR=$(only_modules libcrypto libcbor) run install lacking "$ROOT"
err=$(tr -s ' \n' ' ' <<<"$err")
expect "a missing dependency is named" 1 'abp needs libsodium' 'apt install libsodium-dev'

# Python frees little as it exits, so the tests look for leaks themselves.
CC=gcc run install sanitized "$ROOT" --config-settings=cmake.build-type=Debug \
    --config-settings=cmake.define.ABP_SANITIZE=address,undefined
expect "the package builds with the sanitizers" 0
run env LD_PRELOAD="$(gcc -print-file-name=libasan.so)" PYTHONMALLOC=malloc \
    ASAN_OPTIONS=detect_leaks=0:malloc_context_size=2 sanitized/bin/python "${pytest[@]}" --capture=sys -rs
expect "the tests pass under the sanitizers, with those for leaks" 0 ' passed' '!AddressSanitizer'
echo "${out##*$'\n'}"
