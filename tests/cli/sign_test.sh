#!/usr/bin/env bash
# keygen and sign.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"
unset ABP_PASSPHRASE SOURCE_DATE_EPOCH
abp init | abp seal - -o plain.json

# ---- keygen ----
mkdir keys
run abp keygen -o keys/release.2026
expect "keygen names its two files, and no secret" 0 keys/release.2026.key '!PRIVATE'
key=keys/release.2026.key jwk=keys/release.2026.jwk
same "only its owner can read the private key" "$(stat -c %a $key)" 600
run cat $jwk
expect "the JWK holds the public key that OpenSSL derives" 0 '"kid":"release.2026"' '!"d"' \
    "$(openssl pkey -in $key -pubout -outform DER | tail -c 32 | base64 | tr '+/' '-_' | tr -d =)"
before=$(cat keys/*)
run abp keygen -o keys/release.2026
expect "a pair is never overwritten" 2 "never overwritten"
same "and stays as it was" "$(cat keys/*)" "$before"
echo precious >half.key
run abp keygen -o half
same "nor is half of one" "$status $(cat half.*)" "2 precious"
run abp keygen -o -
expect "a private key is not printed" 2 '!PRIVATE'
run abp keygen -o abcdefghijklmnopqrstuvwxyzabcdef
expect "a name that no signature could carry is refused" 2 "key id"

# ---- sign ----
run env SOURCE_DATE_EPOCH=1800000000 abp sign plain.json --key $key
expect "an entry has the key's stem and the build's time" 0 '"alg":"Ed25519"' \
    '"created_at":"2027-01-15T08:00:00Z","key_id":"release.2026"'
printf %s "$out" >signed.json
run abp verify signed.json --key $jwk
expect "the signature verifies" 0
sign_again() { abp sign "$1" --key "$2" --key-id release.2026 --created-at 2027-01-15T08:00:00Z "${@:3}"; }
same "signing again replaces the entry" "$(sign_again signed.json $key)" "$(<signed.json)"
same "--remove undoes signing" "$(abp sign signed.json --remove release.2026)" "$(<plain.json)"
run abp sign signed.json --remove other
expect "removing nobody is not a success" 1 '"other"' 'signed by "release.2026"'

same "seal keeps a signature of the same content" \
    "$(abp canon signed.json --pretty | abp seal -)" "$(<signed.json)"
run abp seal - < <(sed 's/"max_depth":2/"max_depth":3/' signed.json)
expect "and names one that it drops" 0 'dropped the signature of "release.2026"' '!"signatures"'

abp convert plain.json --to cbor -o plain.cbor
sign_again plain.cbor $key >signed.cbor
same "CBOR is signed as CBOR" "$(abp convert signed.cbor --to json)" "$(<signed.json)"
abp init --kind deployment | abp seal - --kind deployment |
    abp sign - --kind deployment --key $key -o deployment.json
run abp verify deployment.json --kind deployment --key $jwk
expect "a deployment is signed as one" 0

sed 's/"max_depth":2/"max_depth":3/' plain.json >changed.json
run abp sign changed.json --key $key -o signed.json
expect "what does not verify is not signed" 1 digest_mismatch
run abp sign plain.json --key $key -o ./$key
expect "the key is not overwritten by the output" 2 "private key"
cp plain.json full.json
for id in {1..16}; do abp sign full.json --key $key --key-id "k$id" -o full.json; done
run abp sign full.json --key $key
expect "there are at most 16 signatures" 1 invalid_cardinality --remove
run abp sign full.json --key $key --remove k1 --remove k2
expect "removal comes before signing" 0 '!"k1"' '!"k2"' '"k3"'

run abp sign plain.json
expect "sign needs something to do" 2 "--key FILE"
run abp sign plain.json --key $key --key-id https://example.com/key
expect "a key id must be portable" 2 "network address"
run abp sign plain.json --key $key --created-at 2027-02-30T00:00:00Z
expect "a time must be real" 2 --created-at
run abp sign plain.json --key - <$key
expect "a piped key needs an id" 2 --key-id

# ---- Key files ----
{ printf '\xef\xbb\xbf' && sed 's/^/    /; s/$/\r/' $key; } >saved.key
same "a key reads alike however it was saved" "$(sign_again plain.json saved.key)" "$(<signed.json)"
same "or with \\n for its line breaks" "$(sign_again plain.json <(sed -z 's/\n/\\n/g' $key))" "$(<signed.json)"
same "or with spaces" "$(sign_again plain.json <(tr '\n' ' ' <$key))" "$(<signed.json)"
same "or in DER" "$(sign_again plain.json <(openssl pkey -in $key -outform DER))" "$(<signed.json)"
same "or after its certificate" \
    "$(sign_again plain.json <(openssl req -x509 -key $key -subj /CN=a && cat $key))" "$(<signed.json)"
# RFC 5958 §2: version 2 has the public key after the private one.
version_2() {
    echo '-----BEGIN PRIVATE KEY-----'
    { printf '\x30\x51\x02\x01\x01' && openssl pkey -in $key -outform DER | tail -c 43 &&
        printf '\x81\x21\0' && openssl pkey -in "$1" -pubout -outform DER | tail -c 32; } | base64
    echo '-----END PRIVATE KEY-----'
}
same "or in version 2 of PKCS#8" "$(sign_again plain.json <(version_2 $key))" "$(<signed.json)"
version_2 <(openssl genpkey -algorithm ed25519) >mixed.key
openssl pkey -in $key -pubout -outform DER | tail -c 32 | base64 >bare.key

openssl genpkey -algorithm ed25519 -aes256 -pass pass:'open sesame' -out locked.key
openssl pkey -in locked.key -passin pass:'open sesame' -pubout -out locked.pem
run abp verify - --key locked.pem < <(ABP_PASSPHRASE='open sesame' abp sign plain.json --key locked.key)
expect "a passphrase can come from the environment" 0
printf 'open sesame\r\n' >passphrase.txt
run env ABP_PASSPHRASE=other abp sign plain.json --key locked.key --passphrase-file passphrase.txt
expect "or first from a file" 0
run env ABP_PASSPHRASE=hunter2 abp sign plain.json --key locked.key
expect "a wrong one is told, not shown" 2 "does not open" '!hunter2'
printf 'openssl_conf=c\n[c]\nproviders=p\n[p]\nnull=n\n[n]\nactivate=1\n' >bare.cnf
run env OPENSSL_CONF=bare.cnf abp sign plain.json --key locked.key --passphrase-file passphrase.txt
expect "a right one is not blamed when OpenSSL has no cipher" 2 providers '!does not open'
run abp sign plain.json --key locked.key --passphrase-file hunter2
expect "nor is one typed in place of its file" 2 "cannot read" '!hunter2'
run setsid --wait abp sign - --key locked.key <plain.json
expect "with no terminal nothing is asked" 2 "encrypted" ABP_PASSPHRASE

secret=$(sed -n 2p $key)
run abp sign $key --key plain.json
expect "a key in place of the artifact is not shown" 1 "!${secret: -20}"
run abp sign plain.json --key "$(<$key)" --key-id a
expect "a key in place of its file is not shown" 2 "!${secret: -20}"
openssl genpkey -algorithm ed448 -out other.key
sed '2s/^..../!/' $key >damaged.key
iconv -t UTF-16 <$key >wide.key
while read -r file cause; do
    run abp sign plain.json --key "$file"
    expect "$file is refused by its cause" 2 "$cause" "!${secret: -20}"
done <<END
$jwk this is a JWK
locked.pem this is a public key
other.key not Ed25519
damaged.key damaged
mixed.key two halves
bare.key could be the public key
wide.key UTF-16
plain.json no private key
absent.key cannot read
/dev/zero more than
END
