#!/usr/bin/env bash
# The man page and both completions hold all that --help does, for every command.
# shellcheck source=checks.sh
source "$(dirname "$0")/checks.sh"

made=$BUILD/tools/manual
# shellcheck source=../../tools/manual/frame.bash
source "$made/abp.bash"

# What bash is offered for the last of these words.
offered() {
    COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMP_LINE=$* COMP_POINT=${#COMP_LINE}
    _abp abp "${*: -1}" "${*: -2:1}"
    printf '%s\n' "${COMPREPLY[@]}"
}
first_flags() { sed -n 's/^[^-]*\(-., \)\?\(--[a-z0-9-]*\).*/\2/p'; }
man_entry() { sed 's/\\-/-/g; s/\\f[BIR]//g' "$made/abp.1" | sed -n "/^.SS $*\( [^a-z]\|$\)/,/^\.S[SH]/p"; }
zsh_entry() { sed -n "/^    '$*')/,/;;$/p" "$made/abp.zsh"; }

# A command may have no flags, or no subcommands.
lists() { if [[ $3 ]]; then same "$@"; else empty "$1" "$2"; fi; }

check_command() {
    local help flags subcommands subcommand
    help=$("$@" --help | sed '1,/^$/d; /^Example/,$d')
    flags=$(grep '^  -' <<<"$help" | first_flags)
    subcommands=$(sed -n 's/^  \([a-z][a-z-]*\) .*/\1/p' <<<"$help")
    lists "$*: man" "$(man_entry "$@" | sed -n '/^\.TP$/{n;p}' | first_flags)" "$flags"
    lists "$*: bash" "$(offered "$@" -- | grep -vx -e --help -e --version)" "$flags"
    lists "$*: zsh" "$(zsh_entry "$@" | sed -n "s/^ *'\(\*\|([^)]*)\)\?\(--[a-z0-9-]*\).*/\2/p")" "$flags"
    [[ $subcommands ]] || return
    lists "$*: man's commands" "$(man_entry "$@" | sed -n 's/^\.B //p')" "$subcommands"
    lists "$*: bash's commands" "$(offered "$@" '')" "$subcommands"
    lists "$*: zsh's commands" "$(zsh_entry "$@" | sed -n "s/^ *'\([a-z-]*\):.*/\1/p")" "$subcommands"
    for subcommand in $subcommands; do check_command "$@" "$subcommand"; done
}
check_command abp

same "the walk had something to compare" "$(offered abp verify --tr)" --trust
same "the man page has the version" "$(grep -c "^\.TH .*\"$(abp --version)\"" "$made/abp.1")" 1
