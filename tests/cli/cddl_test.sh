#!/usr/bin/env bash
# The grammar is the source: the compiler follows it, and stops at what the tables cannot hold.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"

cddl=$BUILD/src/libabp/abp_cddl
cached() { sed -n "s/^$1:[A-Z]*=//p" "$BUILD/CMakeCache.txt"; }
cc=$(cached CMAKE_C_COMPILER)
read -ra flags <<<"$(cached CMAKE_C_FLAGS) $(cached CMAKE_EXE_LINKER_FLAGS) $(pkg-config --cflags libcrypto)"
flags+=(-std=c11 -I. -I"$ROOT/include" -I"$ROOT/src/libabp")
mkdir grammar

while IFS='|' read -r text message; do
    printf '; a comment\n%s\n' "$text" >bad.cddl
    run "$cddl" names.h tables.c bad.cddl
    expect "$text" 1 'bad.cddl:' "$message"
done <<'EOF'
a = { b: float }|no such rule: float
a = [* b]|no such rule: b
a = tstr a = int|defined twice
a = b b = tstr|a second name
a = 1..5|unsupported CDDL
a = int .le 5|unsupported CDDL
a = int .ge -1|unsupported CDDL
a = int .ge 1.5|unsupported CDDL
a = int .size (1..2)|.size applies once
a = tstr / int|among literals
a = int / bool|among maps
a = "x" / "x"|repeated
a = "\n"|unsupported character
a /= tstr|unsupported CDDL
a<t> = tstr|unsupported CDDL
a = #6.1(int)|unsupported CDDL
a = [tstr, int]|unsupported CDDL
a = { b: int // c: int }|unsupported CDDL
a = { b: int, * tstr => any }|unsupported CDDL
a = { * int => any }|a key must be text
a = { b: "x" } / { c: "y" }|the same member
a = { b: int|unsupported CDDL
a = tstr .regexp "a+"|unsupported pattern
a = tstr .regexp "[^a]"|unsupported pattern
a = tstr .regexp "[a-z]*a"|unsupported pattern
a = tstr .regexp "a{1,2}"|unsupported pattern
EOF
printf 'a = { b: int,\n c: float }\n' >bad.cddl
run "$cddl" names.h tables.c bad.cddl
expect "an error names its line" 1 'bad.cddl:2: error'

# Compiles a copy of the grammar in which blueprint.cddl has had one edit.
compile() {
    cp "$ROOT"/grammar/*.cddl . && rm -f bad.cddl && sed -i "$1" blueprint.cddl &&
        "$cddl" grammar/names.h grammar/tables.c ./*.cddl
}

cat >admits.c <<'EOF'
#include "grammar/rule.h"
int main(int argc, char **argv)
{
    return !abp_rule_admits(ABP_RULE_TRIGGER, abp_span_of(argv[argc - 1]));
}
EOF
build_admits() {
    compile "$1" &&
        "${cc:-cc}" "${flags[@]}" admits.c grammar/tables.c "$ROOT/src/libabp/grammar/rule.c" -o admits
}
check_bindings() {
    compile "$1" && "${cc:-cc}" "${flags[@]}" -fsyntax-only "$ROOT/src/libabp/artifact/blueprint.c"
}

run build_admits ''
run ./admits schedule
expect "a listed trigger is admitted" 0
run build_admits 's| / "schedule"||'
run ./admits schedule
expect "a trigger deleted from the grammar is not" 1
run ./admits manual
expect "the others still are" 0

run check_bindings ''
expect "the bindings compile against the grammar" 0
run check_bindings 's/\beffects\b/intents/g'
expect "a binding to a rule that is gone fails the build" 1 ABP_RULE_EFFECTS
run check_bindings 's/\boutput_contract:/contract:/'
expect "so does a check of a member that is gone" 1 ABP_M_OUTPUT_CONTRACT
