# shellcheck shell=bash
# Runs the commands that a page of the manual shows. Source it after harness.sh.
#
#   run_page docs/authoring.md         in the current directory
#   run_page_apart docs/gating.md      in a new one that has only the examples
#
# Only blocks fenced as `console` are run, in order and in the test's own shell and directory.
#
#   $ abp verify a.json   # exit 1     a command; it must exit with 0 unless it says otherwise
#   > more of it                       its next line, as in a here-document
#   a.json:…: digest_mismatch: …       a whole line of what it prints, where … stands for any text

# Whether some line of the last command's output is the shown one.
# shellcheck disable=SC2154,SC2053 # harness.sh sets out and err, and the pattern is meant as one
was_printed() {
    local line pattern=$1 special
    for special in "\\" '*' '?' '[' '('; do pattern=${pattern//"$special"/"\\$special"}; done
    while IFS= read -r line; do
        if [[ $line == ${pattern//…/*} ]]; then return 0; fi
    done <<<"$out"$'\n'"$err"
    return 1
}

# Takes the place in the page, the command, and then the lines shown under it.
run_shown() {
    local place=$1 command=$2 want=0 line
    [[ -n $command ]] || return 0
    if [[ $command =~ \#\ exit\ ([0-9]+)$ ]]; then want=${BASH_REMATCH[1]}; fi
    run eval "$command" </dev/null
    expect "$place: $command" "$want"
    for line in "${@:3}"; do
        was_printed "$line" || fail "$place: $command" "expected the line: $line" "$out" "$err"
    done
}

run_page() {
    local page=$1 lines line number=0 inside=false place='' command='' shown=()
    mapfile -t lines <"$ROOT/$page" || fail "$page cannot be read"
    for line in "${lines[@]}"; do
        number=$((number + 1))
        if ! $inside; then
            if [[ $line == '```console' ]]; then inside=true; fi
        elif [[ $line == '$ '* || $line == '```' ]]; then
            run_shown "$place" "$command" "${shown[@]}"
            place=$page:$number command=${line:2} shown=()
            if [[ $line == '```' ]]; then inside=false command=''; fi
        elif [[ $line == '> '* && ${#shown[@]} == 0 ]]; then
            command+=$'\n'${line:2}
        elif [[ -n $line ]]; then
            shown+=("$line")
        fi
    done
    [[ -n $place ]] || fail "$page shows no commands"
}

run_page_apart() {
    local back=$PWD
    cd "$(mktemp -d -p "$SCRATCH")" && cp -R "$ROOT/examples" . || exit 2
    run_page "$1"
    cd "$back" || exit 2
}
