# shellcheck shell=bash
# What every command test sources. A test is run as `bash NAME_test.sh BUILD_DIR`, works in a
# directory of its own, and fails if any expectation does or if it has none.
#
#   run abp verify file.json     runs a command, keeping its exit code, $out and $err
#   expect "what it shows" 1 'text in the output' '!text that must be absent' ...
#   same "what it shows" "$got" "$want"     fails if both are empty, or the cksum of nothing
#   empty "what it shows" "$got"

set -u
BUILD=$(cd "${1:?give the build directory}" && pwd)
ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
SCRATCH=$(mktemp -d)
export BUILD ROOT PATH="$BUILD:$PATH" HOME="$SCRATCH/home" XDG_CONFIG_HOME="$SCRATCH/home/.config"
cd "$SCRATCH" || exit 2
passed=0 failed=0 status=0 out='' err=''

finish() {
    local ended=$?
    cd / && rm -rf "$SCRATCH"
    echo "$passed passed, $failed failed"
    exit $((ended || failed || !passed))
}
trap finish EXIT

run() {
    "$@" >"$SCRATCH/.out" 2>"$SCRATCH/.err"
    status=$?
    out=$(tr -d '\0' <"$SCRATCH/.out") err=$(<"$SCRATCH/.err")
}

fail() {
    failed=$((failed + 1))
    printf 'FAIL: %s\n' "$1"
    printf '  %s\n' "${@:2}"
}

expect() {
    local name=$1 want=$2 text
    if [[ $status != "$want" ]]; then
        fail "$name" "exit $status, not $want" "$out" "$err"
        return
    fi
    for text in "${@:3}"; do
        if [[ $text == '!'* && "$out$err" == *"${text:1}"* || $text != '!'* && "$out$err" != *"$text"* ]]; then
            fail "$name" "expected: $text" "$out" "$err"
            return
        fi
    done
    passed=$((passed + 1))
}

same() {
    if [[ $2 != "$3" ]]; then
        fail "$1" "got:  $2" "want: $3"
    elif [[ -z $2 || $2 == '4294967295 0' ]]; then
        fail "$1" "both outputs are empty"
    else
        passed=$((passed + 1))
    fi
}

empty() {
    if [[ -z $2 ]]; then passed=$((passed + 1)); else fail "$1" "got: $2"; fi
}
