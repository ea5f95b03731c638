# shellcheck shell=bash
# bash completion for abp @VERSION@.

# Sets its caller's variables for the command named, such as "abp verify". `operands` and each
# flag's entry in `values` hold what to offer: some words, /files, /directories or nothing.
_abp_describe() {
    commands='' operands='' flags=--help values=()
    case $1 in
    # @COMMANDS@
    esac
    if [[ $1 == abp ]]; then flags+=' --version'; fi
}

_abp() {
    local name=abp word=$2 commands operands flags offer i
    local -A values
    _abp_describe "$name"
    for ((i = 1; i < COMP_CWORD; i++)); do
        if [[ "$commands " == *" ${COMP_WORDS[i]} "* ]]; then
            name+=" ${COMP_WORDS[i]}"
            _abp_describe "$name"
        fi
    done

    # The shell makes words of its own from = and :, as in --key=id=file and ceiling:depth.
    local before=${COMP_LINE:0:COMP_POINT} flag=$3 head=''
    if [[ $before =~ \ (--[a-z0-9-]+)[\ =]([^\ ]*=)?[^\ =]*$ ]]; then flag=${BASH_REMATCH[1]}; fi
    if [[ $before =~ ([a-z_]+:)[a-z_]*$ && $word != *:* ]]; then head=${BASH_REMATCH[1]}; fi

    if [[ $flag && ${values[$flag]+takes one} ]]; then
        offer=${values[$flag]}
    elif [[ $word == -* ]]; then
        offer=$flags
    else
        offer=$commands$operands
    fi

    COMPREPLY=()
    case $offer in
    /files) compopt -o default ;;
    /directories) compopt -o dirnames ;;
    *)
        mapfile -t COMPREPLY < <(compgen -W "$offer" -- "$head$word")
        COMPREPLY=("${COMPREPLY[@]#"$head"}")
        ;;
    esac
}

complete -F _abp abp
