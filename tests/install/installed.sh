#!/usr/bin/env bash
# installed.sh PREFIX/bin: uses an installed abp as a stranger would, from outside the checkout.
# shellcheck source=checks.sh
source "$(dirname "$0")/checks.sh"

prefix=$(dirname "$BUILD")
same "the installed command is the one in use" "$(command -v abp)" "$prefix/bin/abp"
command_verifies() { abp verify "$1" --key "$2"; }
check_verifier "the command" command_verifies
run diff -r "$ROOT/grammar" "$prefix/share/abp/grammar"
expect "the grammar" 0
same "the editors' schemas" "$(cd "$prefix/share/abp/schemas" && echo *)" \
    "$(echo {deployment,draft,host,lock,policy,trust}.schema.json)"
run man --warnings abp
expect "the man page, found through PATH" 0 'abp verify INPUT... [FLAGS]' '--trust FILE'
empty "it has no warnings" "$err"

# The system's own prefix must need no hints.
library_path=''
if [[ $prefix != /usr ]]; then
    library_path=$(dirname "$(find "$prefix" -name libabp.so)")
    export PKG_CONFIG_PATH=$library_path/pkgconfig CMAKE_PREFIX_PATH=$prefix
fi

check_program() {
    check_verifier "$1" env LD_LIBRARY_PATH="$library_path" "./$1"
    same "$1 needs the shared library" "$(readelf --dynamic "$1" | grep -c '\[libabp.so.0]')" "$2"
}

# ---- pkg-config ----
cp "$ROOT"/examples/verify.{c,cpp} .
strict=(-Wall -Wextra -Wpedantic -Werror)
PKG_CONFIG_LIBDIR=$(only_modules abp) run pkg-config --cflags --libs abp
expect "pkg-config needs no dependency's development files" 0 -labp
read -ra shared < <(pkg-config --cflags --libs abp)
read -ra static < <(pkg-config --static --cflags --libs abp | sed 's/-labp/-l:libabp.a/')
same "pkg-config has the version" "abp $(pkg-config --modversion abp)" "$(abp --version)"

cc -std=c99 "${strict[@]}" verify.c "${shared[@]}" -o c_shared
check_program c_shared 1
cc -std=c11 "${strict[@]}" verify.c "${static[@]}" -o c_static
check_program c_static 0
c++ -std=c++11 "${strict[@]}" verify.cpp "${shared[@]}" -o cpp_shared
check_program cpp_shared 1

for header in "$ROOT"/include/abp/*.h; do
    run c++ -std=c++11 "${strict[@]}" "${shared[@]}" -fsyntax-only -x c++ - <<<"#include <abp/${header##*/}>"
    expect "${header##*/} stands alone, in C++" 0
done

# ---- CMake ----
alone=$(only_modules)
PKG_CONFIG_LIBDIR=$alone run build_consumer cmake_shared -DHOW=package -DLANGUAGES='C;CXX'
expect "the package needs no dependency's development files" 0
check_program cmake_shared/verify_C 1
check_program cmake_shared/verify_CXX 1

archive=(-DHOW=package -DLANGUAGES=C -DCOMPONENTS=static -DLIBRARY=abp::static)
PKG_CONFIG_LIBDIR=$alone run build_consumer cmake_static "${archive[@]}"
expect "its archive does, and says which" 1 libsodium-dev
old=$(only_modules libcrypto libsodium libcbor) && set_version "$old" libsodium 1.0.15
PKG_CONFIG_LIBDIR=$old run build_consumer cmake_old "${archive[@]}"
expect "and how old they may be" 1 'libsodium>=1.0.16'
run build_consumer cmake_static "${archive[@]}"
expect "the archive links" 0
check_program cmake_static/verify_C 0

# ---- Completion, by pressing Tab in real shells ----
mkdir -p work/corpus && touch work/{'my key.jwk',blue.json,corn.json} && cd work || exit
table='veri\t|verify
verify --ki\tdep\t|verify --kind deployment
verify --kind=env\t|verify --kind envelope
verify -j 2 blu\t|verify -j 2 blue.json
verify --key my\t|verify --key my key.jwk
diff --fail-on w\t--form\tm\t|diff --fail-on widening --format markdown
conformance --corpus cor\tx|conformance --corpus corpus/x
verify --expect-digest blu\t|verify --expect-digest blu
help keyg\t|help keygen
--vers\t|--version
sign --kind d\t-o blu\t|sign --kind deployment -o blue.json
explain ceiling:de\t|explain ceiling:depth
explain digest_mism\t|explain digest_mismatch'
if abp seihou --help &>/dev/null; then table+=$'\nseihou val\\t|seihou validate'; fi

check_shell() {
    local typed
    {
        printf '%s\n' "$2" 'abp() { echo "$*" >>../completed; }'
        while IFS='|' read -r typed _; do printf 'abp %b\n' "$typed"; done <<<"$table"
        echo exit
    } | TERM=xterm timeout 60 script -qec "$1" /dev/null >/dev/null
    same "$1" "$(tr '=' ' ' <../completed)" "$(cut -d '|' -f 2 <<<"$table")"
    rm -f ../completed
}
check_shell 'bash --norc -i' "source $prefix/share/bash-completion/completions/abp"
functions=''
[[ $prefix == /usr ]] || functions=$prefix/share/zsh/site-functions
check_shell 'zsh -f -i' "fpath+=($functions); autoload compinit; compinit -u -D"
