#!/usr/bin/env bash
# What a blueprint's Dhall may import, and where pinned imports come from.
# shellcheck source=seihou.sh
source "$(dirname "$0")/seihou.sh"

mkdir -p bp/lib cache schema
echo '"Outside."' >outside.dhall
echo 'Inside.' >bp/prompt.md
echo '{ text = ../prompt.md as Text }' >bp/lib/a.dhall
check "imports chain from the file they stand in" 'prompt = (./lib/a.dhall).text' 0
check "an absent file" 'prompt = ./absent.md as Text' 1 'there is no file ./absent.md'
check "an absent file is recovered" 'prompt = ./absent/a.md as Text ? "Go."' 0
check "Git's own files are no import" 'prompt = ./.Git/config as Text ? "Go."' 1 'lies in .git'
ln -s .git/config bp/innocent
check "nor by a link" 'prompt = "Go." ? ./innocent as Text' 1 'lies in .git'
check "a directory is no import" 'prompt = ./lib as Text' 1 'not a regular file'
mkfifo bp/pipe
check "a pipe is not waited for" 'prompt = ./pipe as Text' 1 'not a regular file'
printf 'caf\xe9' >bp/latin.md
check "text must be UTF-8" 'prompt = ./latin.md as Text' 1 'is not UTF-8'
check "bytes need not be" 'extra = ./latin.md as Bytes' 0
echo './loop.dhall' >bp/loop.dhall
check "a cycle" 'prompt = ./loop.dhall ? "Go."' 1 'bp/loop.dhall:1:1: ./loop.dhall imports itself'
truncate -s 17M bp/large.md
check "a file past the limit" 'prompt = ./large.md as Text' 1 'size limit'

ln -s prompt.md bp/near.md
ln -s ../outside.dhall bp/far.dhall
ln -s .. bp/up
ln -s ../nothing bp/dangling
ln -s "$PWD/bp/prompt.md" bp/absolute
ln -s ../bp/prompt.md bp/returning
ln -s circle bp/circle
ln -s ../near.md bp/lib/twice
echo '../../outside.dhall' >bp/lib/b.dhall
check "a link that stays inside" 'prompt = ./near.md as Text' 0
check "also by way of another" 'prompt = ./lib/twice as Text' 0
for path in ../outside.dhall ../bp/prompt.md ./{far.dhall,up/absent,dangling,absolute,returning} \
    "$PWD/outside.dhall"; do
    check "$path is refused before ?" "prompt = $path as Text ? \"Go.\"" 1 'only files inside'
    check "$path is refused after ?" "prompt = \"Go.\" ? $path as Text" 1 'only files inside'
done
check "a circle of links is not absence" 'prompt = ./circle as Text ? "Go."' 1 'more than 40'
check "an imported file is held to the same rule" 'prompt = ./lib/b.dhall' 1 'bp/lib/b.dhall:1:1'
blueprint
ln -s bp linked
run abp seihou validate linked
expect "the directory itself may be a link" 0
mkdir hollow && ln -s ../bp/blueprint.dhall hollow/
run abp seihou validate hollow
expect "its blueprint.dhall may not lead out" 1 'leads out of the directory'

# "Go." is encoded as [18, "Go."].
printf '\x82\x12\x63Go.' >encoded
pin=$(sha256sum <encoded | cut -c 1-64)
remote="https://example.com/go.dhall sha256:$pin"
echo '"G" ++ "o."' | tee bp/go.dhall >schema/package.dhall
check "a pinned file" "prompt = ./go.dhall sha256:$pin" 0
check "a pin that does not match" "prompt = ./go.dhall sha256:$PIN ? \"Go.\"" 1 "it has sha256:$pin"
check "a copy with the same pin stands in" "prompt = $remote ? ./go.dhall sha256:$pin" 0
check "so does one with the same value" "prompt = $remote ? ./go.dhall" 0
check "any other does not" "prompt = $remote ? \"No.\"" 2 "$pin" '--schema DIR' '--dhall-cache DIR'
check "a sure fault outweighs an unknown pin" "prompt = $remote ++ env:A" 1 'env:A'

# What another machine would read, or choose, must be what is checked here.
schema="https://example.com/s.dhall sha256:$PIN"
echo "let S = $schema in \"Go.\"" >bp/online.dhall
echo '[ { mapKey = "A", mapValue = env:A as Text } ]' >bp/headers.dhall
check "a fallback cannot hide behind a built-in pin" "extra = $schema ? 1" 1 'sides of' ':3:'
check "nor behind a file that uses one" 'a = ./online.dhall, prompt = ./online.dhall ? "No."' 1 'sides of'
check "nor stand in for what a cache may hold" "prompt = missing sha256:$pin ? \"No.\"" 1 'sides of'
check "even for a file" "prompt = ./absent sha256:$pin ? \"No.\"" 1 'sides of'
check "a pinned file that is there settles it" "prompt = ./go.dhall sha256:$pin ? \"No.\"" 0
check "sides that agree" "prompt = missing sha256:$pin ? $remote ? ./go.dhall" 0
check "a fallback that is absent" "extra = $schema ? ./absent" 0
check "headers are followed into their files" \
    "extra = https://example.com/s.dhall using (./headers.dhall) sha256:$PIN" 1 'bp/headers.dhall:1:30: env:A'
check "a location depends on the machine" 'extra = ./prompt.md as Location' 1 'another machine'

blueprint "prompt = $remote"
run abp seihou validate bp --json
expect "an unknown pin in JSON" 2 '"verdict":"error"' '"severity":"undecided"'
run abp seihou render bp --schema schema
expect "--schema supplies it" 0 'Go.'
echo '"Other."' >schema/package.dhall
run abp seihou validate bp --schema schema
expect "but only with the right hash" 2 "$pin"
echo '1 +' >schema/package.dhall
run abp seihou validate bp --schema schema
expect "a broken --schema is no verdict" 2 'schema/package.dhall:2:1'
cp encoded "cache/1220$pin"
run abp seihou render bp --dhall-cache cache
expect "--dhall-cache supplies it" 0 'Go.'
printf '\x82\x12\x63No.' >"cache/1220$pin"
run abp seihou validate bp --dhall-cache cache
expect "a damaged entry is ignored" 2 "$pin"
rm "cache/1220$pin" && mkfifo "cache/1220$pin"
run abp seihou validate bp --dhall-cache cache
expect "so is a pipe" 2 "$pin"
rm "cache/1220$pin" && truncate -s 17M "cache/1220$pin"
run abp seihou validate bp --dhall-cache cache
expect "and an entry past the limit" 2 "$pin"

cp encoded "cache/1220$pin"
echo 'env:A as Text' >bp/go.dhall
blueprint "prompt = ./go.dhall sha256:$pin"
run abp seihou validate bp --dhall-cache cache
expect "a cache does not answer for a file" 1 'env:A'
