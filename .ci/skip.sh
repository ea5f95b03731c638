# shellcheck shell=bash
# How a step says that this machine cannot run it. .ci/run goes on, and names it in its last line.

skip() {
    echo "skipped: $1"
    exit 77
}

# Takes a path in the folder of outside suites and data, which is no part of this repository.
needs_shared() { [[ -e ../shared/$1 ]] || skip "there is no ../shared/$1"; }
