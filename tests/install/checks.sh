# shellcheck shell=bash
# What the tests of this folder share.
# shellcheck source=../cli/harness.sh
source "$(dirname "${BASH_SOURCE[0]}")/../cli/harness.sh"

# Takes a name, and then a command that is to be given a blueprint and a key.
check_verifier() {
    local name=$1 blueprint=$ROOT/examples/blueprint.json key=$ROOT/examples/publisher.jwk
    run "${@:2}" "$blueprint" "$key"
    expect "$name: the signed example is valid" 0 valid com.example/refund-desk \
        "$(grep -o 'sha-256:[^"]*' "$blueprint" | head -n 1)"
    sed 's/"max_depth":3/"max_depth":9/' "$blueprint" >"$SCRATCH/edited.json"
    run "${@:2}" "$SCRATCH/edited.json" "$key"
    expect "$name: an edit is denied" 1 digest_mismatch
    sed 's/"signatures":.*"triggers"/"triggers"/' "$blueprint" >"$SCRATCH/stripped.json"
    run "${@:2}" "$SCRATCH/stripped.json" "$key"
    expect "$name: a stripped signature is no pass" 1 unmet
}

# Makes a directory for PKG_CONFIG_LIBDIR in which only the named modules exist, and prints it.
only_modules() {
    local directory module
    directory=$(mktemp -d "$SCRATCH/modules.XXXXXX")
    for module; do cp "$(pkg-config --variable=pcfiledir "$module")/$module.pc" "$directory"; done
    echo "$directory"
}

# Takes such a directory, a module and the version that it is to claim.
set_version() { sed -i "s/^Version:.*/Version: $3/" "$1/$2.pc"; }

# Takes a build directory, and then arguments for cmake. Builds the project in consumer/ from a copy.
build_consumer() {
    mkdir -p "$SCRATCH/consumer"
    cp "$ROOT"/tests/install/consumer/CMakeLists.txt "$ROOT"/examples/verify.{c,cpp} "$SCRATCH/consumer"
    cmake -S "$SCRATCH/consumer" -B "$@" && cmake --build "$1" --parallel "$(nproc)"
}
