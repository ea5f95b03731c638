#!/usr/bin/env bash
# Key files and trust files, as people make and mistake them.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"
cp "$ROOT"/examples/{blueprint.json,publisher.jwk} .
jwk=$(tr -d ' \n' <publisher.jwk)
x=$(sed -n 's/.*"x": "\(.*\)"/\1/p' publisher.jwk)
digest=$(abp digest blueprint.json)
abp keygen -o stranger >/dev/null 2>&1
stranger=$(<stranger.jwk)
sed 's/,"signatures":\[.*\],"triggers"/,"triggers"/' blueprint.json >unsigned.json
signed='signed by "publisher"'

# Each takes a name, an exit code and texts, and reads the file from standard input.
with_key() {
    cat >key.txt
    run abp verify blueprint.json --key key.txt
    expect "$@"
}
with_trust() {
    cat >trust.json
    run abp verify blueprint.json --trust trust.json
    expect "$@"
}
as_notepad_saves() { sed 's/$/\r/; 1s/^/\xef\xbb\xbf/'; }

# ---- Keys that serve ----
# RFC 8410 §4: twelve fixed bytes, and then the key.
printf -- '-----BEGIN PUBLIC KEY-----\nMCowBQYDK2VwAyEA%s=\n-----END PUBLIC KEY-----\n' "$(tr _- /+ <<<"$x")" >publisher.pem
run abp verify blueprint.json --key publisher.pem
expect "PEM, named by its stem" 0 "$signed"
sed 's/^/  /' publisher.pem | as_notepad_saves >pasted.pem
run abp verify blueprint.json --key publisher=pasted.pem
expect "PEM that was indented and saved on Windows" 0 "$signed"
run abp verify blueprint.json --key pasted.pem
expect "a key under another id" 1 signature_key_unsupported 'key id "publisher"' ID=FILE
echo "${jwk/publisher/renamed}" >renamed.jwk
run abp verify blueprint.json --key publisher=renamed.jwk
expect "ID= overrides a kid" 0 "$signed"
with_key "a JWK saved on Windows" 0 "$signed" < <(as_notepad_saves <publisher.jwk)
with_key "a set with other keys in it" 0 "$signed" <<<"{\"keys\":[{\"kty\":\"RSA\"},$stranger,$jwk]}"
run abp verify blueprint.json blueprint.json --key <(cat publisher.jwk)
expect "a key from a pipe serves every input" 0 "$signed" '!claimed'

# ---- Signatures that fail, alike in both engines ----
sed 's/00Z","key_id/01Z","key_id/' blueprint.json >backdated.json
sed 's/40000/40001/' unsigned.json | abp seal - >next.json
sed "s/,\"triggers\"/,$(grep -o '"signatures":\[.*\}\]' blueprint.json)&/" next.json >lifted.json
echo "${jwk/$x/AQAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA}" >identity.jwk
for engine in openssl sodium; do
    run abp verify --engine $engine blueprint.json --key publisher.jwk
    expect "$engine: a good signature" 0 "$signed"
    run abp verify --engine $engine blueprint.json --key publisher=stranger.jwk
    expect "$engine: another's key" 1 signature_not_verified 'key id "publisher"' 'confirm the key'
    run abp verify --engine $engine backdated.json --key publisher.jwk
    expect "$engine: a changed entry" 1 signature_not_verified
    run abp verify --engine $engine lifted.json --key publisher.jwk
    expect "$engine: a lifted signature" 1 digest_mismatch 'copied from another artifact'
    run abp verify --engine $engine blueprint.json --key identity.jwk
    expect "$engine: a key of small order" 1 signature_algorithm_unsupported 'small order'
done
run abp verify lifted.json
expect "without keys, a lifted signature is a warning" 0 'warning: ' 'names another digest'
run abp verify "$ROOT/examples/receipt.json" --kind envelope --key publisher.jwk
expect "a receipt's signer is named too" 1 'key id "worker"'
for command in verify card digest; do
    run abp $command unsigned.json --key publisher.jwk
    expect "$command: a stripped signature" 1 unmet --allow-unsigned "!$digest"
    run abp $command unsigned.json --key publisher.jwk --allow-unsigned
    expect "$command: unsigned by consent" 0 "$digest"
done

# ---- Files that are no key ----
secret=$(sed -n 2p stranger.key)
with_key "a private PEM key" 2 'private key' -pubout "!$secret" <stranger.key
with_key "a private JWK" 2 'private key' '!zq9' <<<"${jwk%\}},\"d\":\"zq9\"}"
with_key "another type" 2 Ed25519 <<<'{"kty":"RSA","n":"AQAB","e":"AQAB"}'
with_key "an empty set" 2 'no Ed25519 public key' <<<'{"keys":[]}'
with_key "a padded key" 2 'unpadded base64url' <<<"${jwk/$x/$x=}"
with_key "an SSH key" 2 OpenSSH <<<'ssh-ed25519 AAAAC3NzaC1lZDI1NTE5 me@example.com'
with_key "DER" 2 'in DER' < <(sed -n 2p publisher.pem | base64 -d)
with_key "truncated PEM" 2 PEM < <(head -c 50 publisher.pem)
with_key "an empty file" 2 'is empty' </dev/null
with_key "UTF-16" 2 'save it as UTF-8' '!abp canon' < <(iconv -f UTF-8 -t UTF-16 publisher.jwk)
with_key "a blueprint" 2 'this is a blueprint' <blueprint.json
with_key "a trust file" 2 'goes after --trust' <<<'{"producers":{}}'
run abp verify blueprint.json --key .
expect "a directory" 2 'is a directory'
run abp verify blueprint.json --key absent.jwk
expect "an absent file" 2 'absent.jwk: error: cannot read it'
run timeout 20 abp verify blueprint.json --key <(yes)
expect "an endless pipe" 2 'more than 5000000 bytes'

# ---- Trust ----
producer() { echo "{\"producers\":{\"$1\":{\"keys\":[$2]}}}"; }
with_trust "the producer's key" 0 "$signed" < <(producer com.example "$jwk" | as_notepad_saves)
with_trust "another producer's key" 1 unmet < <(producer org.example "$jwk")
with_trust "a key that did not sign" 1 unmet < <(producer com.example "$stranger")
with_trust "a wrong key under the signer's id" 1 signature_not_verified < <(producer com.example "${stranger/stranger/publisher}")
with_trust "a pin" 0 'claimed signer' <<<"{\"pins\":{\"com.example/refund-desk\":[\"$digest\"]}}"
run abp verify next.json --trust trust.json
expect "another release than the pinned one" 1 'pins this id to other digests'
with_trust "no entries" 2 'no producer and no pin' <<<'{}'
with_trust "a misspelt member" 2 'trust.json:1:2: error: producer: ' 'did you mean producers?' '!seal' '!extension' <<<'{"producer":{}}'
with_trust "a misspelt inner member" 2 'did you mean keys?' <<<'{"producers":{"com.example":{"key":[]}}}'
with_trust "a producer without keys" 2 'member keys is missing' <<<'{"producers":{"com.example":{}}}'
with_trust "an id for a producer" 2 'no slash' < <(producer com.example/refund-desk "$jwk")
with_trust "a pin outside a list" 2 brackets <<<"{\"pins\":{\"a/b\":\"$digest\"}}"
with_trust "a trailing comma" 2 'trailing comma' '!invalid_syntax' <<<'{"pins":{},}'
with_trust "a key" 2 'goes after --key, not --trust' <publisher.jwk
with_trust "a file's name for a key" 2 'paste the content' <<<'{"producers":{"a":{"keys":["a.jwk"]}}}'
with_trust "a file's hash for a digest" 2 'abp digest FILE' <<<"{\"pins\":{\"a/b\":[\"$(sha256sum <blueprint.json | cut -c-64)\"]}}"
pin="add $digest to pins[\"com.example/refund-desk\"]"
with_trust "another producer's key is not to be added" 1 'signed with a key under producers["com.example"]' "$pin" \
    <<<"{\"producers\":{\"org.example\":{\"keys\":[$jwk]}}}"
with_trust "no signature helps a pinned id" 1 "$pin" '!signed with' \
    <<<"{\"pins\":{\"com.example/refund-desk\":[\"$(abp digest "$ROOT/examples/deployment.json" --kind deployment)\"]}}"
