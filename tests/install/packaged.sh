#!/usr/bin/env bash
# packaged.sh BUILD_DIR: what `make package` made. It installs the .deb on this system, and removes it.
# shellcheck source=checks.sh
source "$(dirname "$0")/checks.sh"

version=$(abp --version | cut -d ' ' -f 2)
deb=$BUILD/abp_${version}_$(dpkg --print-architecture).deb
as_root() { if ((EUID)); then sudo "$@"; else "$@"; fi; }

run dpkg-deb --field "$deb" Depends
expect "it depends on what it links, and on nothing to build with" 0 \
    'libc6 (>= ' libssl libsodium libcbor libjansson libfyaml libpcre2 '!-dev'
same "root owns its files, and only root can write to them" \
    "$(dpkg-deb --contents "$deb" | grep -v ^l | awk '{ print $1, $2 }' | LC_ALL=C sort -u | xargs)" \
    '-rw-r--r-- root/root -rwxr-xr-x root/root drwxr-xr-x root/root'

# There can be no copyright file until abp has a licence.
run lintian --allow-root "$deb"
same "lintian has one error" "$(grep '^E:' <<<"$out")" 'E: abp: no-copyright-file'

tar -xf "$BUILD/abp-$version.tar.xz"
run cmake -S "abp-$version" -B unpacked
expect "the source archive configures" 0
run diff -r "abp-$version/src" "$ROOT/src"
expect "and holds these sources" 0

if [[ -e /usr/bin/abp ]]; then
    fail "abp is installed here already, and this test would remove it"
    exit
fi
trap 'ended=$?; as_root dpkg --purge abp &>/dev/null; (exit "$ended"); finish' EXIT
run as_root dpkg --install "$deb"
expect "it installs" 0
run bash "$ROOT/tests/install/installed.sh" /usr/bin
expect "what it installed works" 0
run as_root dpkg --purge abp
expect "it is removed" 0
empty "and leaves nothing" "$(find /usr/{bin,include,lib,share} -maxdepth 2 -name abp -o -name 'libabp*')"
