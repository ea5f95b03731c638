# shellcheck shell=bash
# What the source tests share: fresh copies of the examples, and sealing in one step.

# shellcheck source=harness.sh
source "$(dirname "${BASH_SOURCE[0]}")/harness.sh"

# Makes bp/, modules/ and triage.yaml anew.
fresh() {
    rm -rf bp modules
    cp -R "$ROOT/examples/seihou/web-service" bp
    cp -R "$ROOT/examples/seihou/modules" modules
    cp "$ROOT/examples/pixiecore/ticket-triage/ticket-triage.yaml" triage.yaml
}

# seal PATH writes draft.json and sealed.json.
seal() {
    rm -f sealed.json draft.json
    run abp init --source "$1" --modules modules -o draft.json
    if [[ $status == 0 ]]; then run abp seal draft.json --source "$1" --modules modules -o sealed.json; fi
}

# verify PATH FLAG...
verify() {
    run abp verify sealed.json --modules modules --source "$@"
}

# edit FILE SED-SCRIPT
edit() {
    sed -E "$2" "$1" >edited
    if cmp -s edited "$1"; then fail "this changes nothing in $1: $2"; fi
    mv edited "$1"
}

# reseal FILE prints an edited seal with a good digest. OpenSSL gives that, as abp would want the source.
reseal() {
    local digest
    digest=$({
        printf 'agent-blueprint-protocol/blueprint-content\0'
        sed 's/"content_digest":"[^"]*",//' "$1" | abp canon -
    } | openssl dgst -sha256 -binary | basenc --base64url | tr -d =)
    sed "s/\"content_digest\":\"[^\"]*/\"content_digest\":\"sha-256:$digest/" "$1" | abp canon -
}
