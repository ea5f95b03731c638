#compdef abp
# zsh completion for abp @VERSION@.

local name=abp
local -a subcommands arguments

# Each turn describes one command, and then steps into the subcommand that follows it.
while true; do
    subcommands=()
    case $name in
    # @COMMANDS@
    esac
    (($#subcommands && CURRENT > 2)) || break
    [[ $words[2] == help ]] || name+=" $words[2]"
    shift words
    ((CURRENT--))
done

if (($#subcommands)) && [[ $PREFIX != -* ]]; then
    _describe command subcommands
else
    [[ $name == abp ]] && arguments=('(-)--version[print the version]')
    _arguments -S : '(- *)--help[say how to use this command]' $arguments
fi
