#!/usr/bin/env bash
# embedded.sh BUILD_DIR: other CMake projects build this one within themselves.
# shellcheck source=checks.sh
source "$(dirname "$0")/checks.sh"

unset CFLAGS CXXFLAGS CMAKE_BUILD_TYPE
library_modules=$(only_modules libcrypto libsodium libcbor)

check_embedded() {
    check_verifier "$1" "$1/verify_$2"
    run cat "$1/compile_commands.json"
    expect "$1: only the library is compiled" 0 /src/libabp/ '!/src/cli/' '!/tests/' '!/tools/manual/'
    expect "$1: with the project's own flags" 0 '! -W' '! -O' '! -fstack' '!FORTIFY'
    run grep '"command".*/consumer/verify\.' "$1/compile_commands.json"
    expect "$1: the project gets the public headers and no flag" 0 /include '!/src/libabp' '! -D' '! -f' '! -std'
    run cmake -N -LA "$1"
    expect "$1: its cache gets no option or build type" 0 $'CMAKE_BUILD_TYPE:STRING=\n' $'!\nABP_' '!CMAKE_INSTALL_LIBDIR'
    run grep CMAKE_PROJECT_VERSION "$1/CMakeCache.txt"
    expect "$1: nor a version" 1
    run cmake --install "$1" --prefix "$1-prefix"
    expect "$1: nothing is installed" 0 '!Installing'
}

CXX=false PKG_CONFIG_LIBDIR=$library_modules \
    run build_consumer fetched -DHOW=fetch -DLANGUAGES=C -DFROM="file://$ROOT" -DCOMMIT="$(git -C "$ROOT" rev-parse HEAD)"
expect "FetchContent, with no C++ compiler and only the library's dependencies" 0
check_embedded fetched C

PKG_CONFIG_LIBDIR=$library_modules run build_consumer added -DHOW=subdirectory -DLANGUAGES=CXX -DFROM="$ROOT"
expect "add_subdirectory, in a project that is only C++" 0
check_embedded added CXX
