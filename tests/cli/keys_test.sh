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

serves() {
    cat >publisher.txt
    run abp verify blueprint.json --key publisher.txt
    expect "$1" 0 "$signed"
}
der() { sed -n 2p publisher.pem | base64 -d; }
serves "DER" < <(der)
serves "DER in base64" < <(der | base64)
serves "a bare key" <<<"$x"
serves "a bare key in padded base64" < <(der | tail -c 32 | base64)
serves "a bare key in hex" < <(der | tail -c 32 | basenc --base16)
serves "PEM with \\n for its line breaks" < <(sed -z 's/\n/\\n/g' publisher.pem)
serves "PEM with spaces for them" < <(tr '\n' ' ' <publisher.pem)
serves "PEM as a JSON string" < <(sed -z 's/\n/\\n/g; s|/|\\/|g; s/.*/"&"/' publisher.pem)
serves "PEM after braces and Latin-1" < <(printf '{ops} caf\xe9\n' && cat publisher.pem)
serves "a JWK whose other members are null" <<<"${jwk%\}},\"d\":null,\"use\":null,\"key_ops\":null,\"alg\":null}"
serves "a JWK that names its algorithm" <<<"${jwk%\}},\"alg\":\"EdDSA\"}"

printf 'openssl_conf=c\n[c]\nproviders=p\n[p]\nnull=n\n[n]\nactivate=1\n' >bare.cnf
run env OPENSSL_CONF=bare.cnf abp verify blueprint.json --key publisher.pem --engine sodium
expect "reading a key needs none of OpenSSL's providers" 0 "$signed"
run env OPENSSL_CONF=bare.cnf abp verify blueprint.json --key publisher.pem
expect "and checking one without them does not blame the key" 2 'openssl list -providers' '!damaged'

# ---- OpenSSH's keys ----
ssh-keygen -q -t ed25519 -N '' -C 'ops@example.com' -f id_ed25519
ssh-keygen -q -t ecdsa -N '' -f id_ecdsa
ssh-keygen -q -t ed25519 -N 'open sesame' -f id_locked
abp sign unsigned.json --key id_ed25519 -o by-ssh.json
run abp verify by-ssh.json --key id_ed25519.pub
expect "a pair from ssh-keygen signs and verifies" 0 'signed by "id_ed25519"'
run abp verify by-ssh.json --key id_ed25519=<(cat id_ecdsa.pub id_locked.pub id_ed25519.pub | as_notepad_saves)
expect "a list of one person's keys serves" 0 'signed by "id_ed25519"'
with_key "a restricted line" 2 'anything before ssh-ed25519' < <(printf '@revoked * ' && cat id_ed25519.pub)
with_key "another type of OpenSSH's" 2 'not Ed25519' <id_ecdsa.pub
with_key "OpenSSH's private key" 2 'private key' .pub <id_ed25519
with_key "RFC 4716" 2 'ssh-keygen -i' < <(ssh-keygen -e -f id_ed25519.pub)
run abp sign unsigned.json --key id_ecdsa
expect "another type does not sign" 2 'not Ed25519'
run abp sign unsigned.json --key id_ed25519.pub
expect "nor does a public line" 2 'this is a public key'
run abp sign unsigned.json --key id_locked
expect "an encrypted key gets the way out" 2 'encrypted' "ssh-keygen -p -N '' -f COPY"
ssh-keygen -q -p -P 'open sesame' -N '' -f id_locked >/dev/null
run abp verify - --key id_locked.pub < <(abp sign unsigned.json --key id_locked)
expect "which works" 0 'signed by'

# ---- Keys that are passed over ----
while read -r member cause; do
    marked="${jwk%\}},$member}"
    with_key "a key with $member" 2 "$cause" <<<"$marked"
    with_key "and a signature that names it" 1 signature_key_unsupported "$cause" <<<"{\"keys\":[$stranger,$marked]}"
    with_trust "and under trust" 1 unmet "$cause" <<<"{\"producers\":{\"com.example\":{\"keys\":[$stranger,$marked]}}}"
done <<'END'
"use":"enc" its "use" is "enc"
"key_ops":[] its "key_ops" does not list "verify"
"alg":"ES256" its "alg" is neither
END
run abp verify blueprint.json --key stranger.jwk --key id_ed25519.pub
expect "the ids that were supplied are listed" 1 'the ids supplied are "stranger", "id_ed25519"'

# ---- A host file's keys ----
sed 's/00Z","key_id/01Z","key_id/' blueprint.json >forged.json
for command in verify card digest show 'diff blueprint.json'; do
    read -ra words <<<"$command"
    run abp "${words[@]}" forged.json --host "$ROOT/examples/host.json"
    expect "$command: a host's keys verify" 1 signature_not_verified
    run abp "${words[@]}" unsigned.json --host "$ROOT/examples/host.json"
    expect "$command: and demand a signature" 1 'keys were given'
done
run abp verify unsigned.json --host "$ROOT/examples/host.json" --allow-unsigned
expect "unless none is needed" 0
run abp seal "$ROOT/examples/deployment.draft.json" --blueprint unsigned.json --host "$ROOT/examples/host.json"
expect "a deployment is not bound to a stripped blueprint" 1 --allow-unsigned '!deployment_digest'
run abp sign forged.json --key stranger.key --host "$ROOT/examples/host.json"
expect "nor is a forgery signed" 1 signature_not_verified
run abp sign unsigned.json --key stranger.key --host "$ROOT/examples/host.json"
expect "what is yet to be signed needs none" 0 '"key_id":"stranger"'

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
with_key "a private PEM key" 2 'private key' 'abp key key.txt' "!$secret" <stranger.key
with_key "a private JWK" 2 'private key' '!zq9' <<<"${jwk%\}},\"d\":\"zq9\"}"
with_key "another type" 2 Ed25519 <<<'{"kty":"RSA","n":"AQAB","e":"AQAB"}'
with_key "an empty set" 2 'no Ed25519 public key' <<<'{"keys":[]}'
with_key "a padded key" 2 'unpadded base64url' <<<"${jwk/$x/$x=}"
with_key "an SSH key that is cut short" 2 'OpenSSH key is damaged' <<<'ssh-ed25519 AAAAC3NzaC1lZDI1NTE5 me@example.com'
with_key "a certificate" 2 'openssl x509 -pubkey' < <(openssl req -x509 -key stranger.key -subj /CN=a)
with_key "one in DER" 2 'openssl x509 -pubkey' < <(openssl req -x509 -key stranger.key -subj /CN=a -outform DER)
with_key "a private key in bare base64" 2 'private key' "!$secret" <<<"$secret"
with_key "a bare key that is cut short" 2 'neither 32 bytes' <<<"${x:0:40}"
with_key "a PEM file in base64" 2 'base64 -d' < <(base64 publisher.pem)
with_key "raw bytes" 2 '32 raw bytes' < <(printf '\xFE%031d' 0)
with_key "encrypted DER" 2 'openssl pkey' < <(openssl pkcs8 -topk8 -in stranger.key -passout pass:a -outform DER)
ssh-keygen -q -t ed25519 -N '' -f authority && ssh-keygen -q -s authority -I a authority.pub
with_key "an SSH certificate" 2 'OpenSSH certificate' <authority-cert.pub
with_key "one field of an SSH key" 2 'whole line' < <(cut -d' ' -f2 authority.pub)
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
with_trust "a key" 2 'this is a key, not a trust file' 'goes after --key' <publisher.jwk
with_trust "a file's name for a key" 2 'paste the content' <<<'{"producers":{"a":{"keys":["a.jwk"]}}}'
with_trust "a file's hash for a digest" 2 'abp digest FILE' <<<"{\"pins\":{\"a/b\":[\"$(sha256sum <blueprint.json | cut -c-64)\"]}}"
pin="add $digest to pins[\"com.example/refund-desk\"]"
with_trust "another producer's key is not to be added" 1 'signed with a key under producers["com.example"]' "$pin" \
    <<<"{\"producers\":{\"org.example\":{\"keys\":[$jwk]}}}"
with_trust "no signature helps a pinned id" 1 "$pin" '!signed with' \
    <<<"{\"pins\":{\"com.example/refund-desk\":[\"$(abp digest "$ROOT/examples/deployment.json" --kind deployment)\"]}}"
