#!/usr/bin/env bash
# abp key, and signing through another program.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"
export SOURCE_DATE_EPOCH=1793620800
unset ABP_PASSPHRASE
abp init | abp seal - -o plain.json
abp keygen -o kms 2>/dev/null && abp keygen -o other 2>/dev/null

# ---- key ----
same "a private key gives its JWK" "$(abp key kms.key)" "$(<kms.jwk)"
same "and the PEM that OpenSSL derives" "$(abp key kms.jwk --format pem)" "$(openssl pkey -in kms.key -pubout)"
openssl pkey -in kms.key -aes256 -passout pass:sesame -out locked.key
same "an encrypted key too" "$(ABP_PASSPHRASE=sesame abp key locked.key --key-id kms)" "$(<kms.jwk)"
ssh-keygen -q -t ed25519 -N '' -f ops
same "both of OpenSSH's files give one key" "$(abp key ops)" "$(abp key ops.pub)"
run abp key - <kms.key
expect "a pipe lends no id" 0 '"x"' '!kid'
echo "{\"keys\":[$(<kms.jwk),$(sed 's/}/,"exp":9,"revoked":true}/' other.jwk)]}" >set.json
run abp key set.json
expect "a set stays one, and a key stays revoked" 0 '{"keys":[{' '"exp":9,"revoked":true'
run abp key set.json --format pem
expect "PEM holds one key" 2 --key-id
run abp key set.json --format pem --key-id other
expect "and cannot say that it is revoked" 0 'warning: the key is revoked'
run abp key set.json --key-id third
expect "an id that none has" 2 'has this id'
cut -d '"' -f 16 kms.jwk >bare
run abp key bare
expect "bare bytes could be a secret" 2 --public "!$(<bare)"
same "unless they are said not to be" "$(abp key bare --public --key-id kms)" "$(<kms.jwk)"
run abp key kms.key -o kms.key
expect "the private key is not overwritten" 2 'left as it is'
run abp key plain.json
expect "what is no key" 2 'plain.json'

# ---- sign -- PROGRAM ----
signs='openssl pkeyutl -sign -rawin -in /dev/stdin -inkey'
by() { abp sign plain.json --key "${2:-kms.jwk}" -- sh -c "$1"; }
want=$(abp sign plain.json --key kms.key)
same "a raw signature gives what the key itself does" "$(by "test -f /dev/stdin && $signs kms.key")" "$want"
same "so does one in base64, over two lines" "$(by "$signs kms.key | base64")" "$want"
same "and the blueprint may be piped in" "$(abp sign - --key kms.jwk -- sh -c "$signs kms.key" <plain.json)" "$want"
same "a bare key serves, since nothing prints it" "$(abp sign plain.json --key bare --key-id kms -- sh -c "$signs kms.key")" "$want"
same "an operand may still follow --" "$(abp sign --key kms.key -- plain.json)" "$want"
cp plain.json kept.json
while IFS=';' read -r code cause program; do
    run abp sign kept.json --key kms.jwk -o kept.json -- sh -c "$program"
    expect "a signer that does: $program" "$code" "$cause" '!PRIVATE'
    same "leaves the file alone" "$(<kept.json)" "$(<plain.json)"
done <<END
1;does not verify;$signs other.key
1;gave 0 bytes;true
1;no Ed25519 signature;cat kms.key
2;exit code 3;$signs kms.key && exit 3
2;signal 15;kill \$\$
2;more than 4096;trap '' TERM && yes
END
run by 'echo no access >&2; exit 1'
expect "its own message is heard" 2 'no access'
run abp sign plain.json --key kms.jwk -- ./absent
expect "a program that is not there" 2 './absent: error: cannot run'
run abp sign plain.json -- true
expect "a program needs a key" 2 --key
run abp sign plain.json --key set.json -- touch ran
expect "and only one" 2 'set.json' --key-id
run abp sign plain.json --key set.json --key-id other -- touch ran
expect "that is not revoked" 2 revoked
run abp sign plain.json --key - -- touch ran < <(abp key kms.key --format pem)
expect "and has an id" 2 --key-id
run abp sign kms.jwk --key kms.jwk -- touch ran
expect "the file must verify" 1
empty "the signer is not asked in any of those" "$(compgen -G ran)"
