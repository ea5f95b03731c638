#!/usr/bin/env bash
# `abp conformance` on a corpus made here, with one case in every cell, and damaged in each way.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"
# shellcheck source=corpus.sh
source "$ROOT/tests/cli/corpus.sh"

refused() {
    run abp conformance --corpus corpus
    expect "$1" 2 "${@:2}" '!release-certified' '!"agreed"'
}

# ---- Running ----

fresh
run abp conformance --corpus corpus
same "the summary" "$status $out" "0 {\"agreed\":593,\"agreement\":true,\"corpus_digest\":\"$digest\",\"disagreed\":0,\"exit_status\":0,\"format\":\"$PREFIX-report\",\"total\":593}"
same "one certification line" "$err" 'corpus digest does not match the release-certified corpus'
same "no line break ends the summary" "$(abp conformance --corpus corpus 2>/dev/null | tail -c 1)" '}'

run abp conformance --results --corpus corpus/
expect "the results, sorted by id" 0 \
    "{\"corpus_digest\":\"$digest\",\"format\":\"$PREFIX-results\",\"registry_digest\":\"$REGISTRY\",\"results\":[{\"id\":\"cell/base64url.decode/audience_mismatch\"," \
    '{"id":"cell/reconcile/valid","result":{"code":"invalid_type","subject":[],"verdict":"invalid"},"surface":"reconcile"}' \
    '{"id":"three","result":{"value":[3],"verdict":"valid"},"surface":"json.decode"},{"id":"two","result":{"value":[2],"verdict":"valid"},"surface":"json.decode"}]}'

run abp conformance --results --serve --corpus corpus
expect "one mode at a time" 2 'not both'

fresh 's/"value":\[3\]/"value":[4]/'
run abp conformance --corpus corpus
expect "a disagreement is named" 1 '"agreed":592,"agreement":false' '"exit_status":1' 'three: '
run abp conformance --corpus corpus --results
expect "and the results are still ours" 1 '"value":[3]'

# ---- Serving ----

fresh
hello="{\"corpus_digest\":\"$digest\",\"protocol\":\"$PREFIX-execution\",\"registry_digest\":\"$REGISTRY\",\"version\":1}"
request='{"id":"new","surface":"json.decode","input":{"raw_file":"raw/a.raw"}}'
response='{"id":"new","result":{"value":[1.5],"verdict":"valid"}}'
serve() { run abp conformance --serve --corpus corpus < <(printf '%s\n' "$@"); }

serve " $hello" "$request" "$request"
same "a request need not be in the corpus" "$status $out" "0 $hello"$'\n'"$response"$'\n'"$response"
serve "${hello/:1/:2}" "$request"
same "a mismatch is answered, and then refused" "$status $out" "2 $hello"
serve "$hello" "${request/\"id\"/\"expected\":1,\"id\"}" "$request"
expect "a request has three members" 2 'line 2: a request has exactly' '!"result"'
serve "$hello" "$request" ''
expect "each line is JSON" 2 "$response" 'line 3: '
run abp conformance --serve --corpus corpus < <(printf '%s\n%s' "$hello" "$request")
expect "each line is ended" 2 'without a line feed' '!"result"'
serve "$hello" "$(printf '%s%*s' "$request" $((4999999 - ${#request})) '')"
expect "the longest line" 0 "$response"
serve "$hello" "$(printf '%s%*s' "$request" $((5000000 - ${#request})) '')"
expect "one byte more" 2 'longer than 5,000,000 bytes' '!"result"'

coproc ADAPTER { abp conformance --serve --corpus corpus 2>/dev/null; }
printf '%s\n' "$hello" "$request" >&"${ADAPTER[1]}"
read -r -t 30 -u "${ADAPTER[0]}" _
read -r -t 30 -u "${ADAPTER[0]}" out
same "a response comes before the input ends" "$out" "$response"
to_adapter=${ADAPTER[1]}
exec {to_adapter}>&-
wait

# ---- Reading the tree ----

run abp conformance --corpus secret-place
expect "an unreadable path is not disclosed" 2 'cannot read the corpus' '!secret-place'
touch corpus/.DS_Store corpus/cases/.DS_Store
run abp conformance --corpus corpus
expect "Finder's files are passed over" 0
fresh && ln -s a.raw corpus/raw/b.raw
refused "a link" 'symbolic link' '!b.raw'
fresh && mkfifo corpus/raw/b.raw
refused "a pipe" 'neither a file nor a directory'
fresh && touch corpus/raw/{1..992}.raw
refused "1,000 entries are read" corpus_file_set_mismatch
touch corpus/raw/993.raw
refused "one more is not" '1,000 entries'
fresh && truncate -s $((5000000 - $(cat corpus/index.json corpus/*/* | wc -c))) corpus/raw/b.raw
refused "5,000,000 bytes are read" corpus_file_set_mismatch
echo >>corpus/raw/b.raw
refused "one more is not" '5,000,000 bytes'

# ---- The index and the files ----

fresh && rm corpus/index.json
refused "no index" corpus_index_invalid
fresh && echo >>corpus/index.json
refused "an index that is not canonical" corpus_index_invalid 'white space'
fresh && sed -i 's/"protocol_revision":1/"protocol_revision":2/' corpus/index.json
refused "an edited index" corpus_index_invalid corpus_digest
fresh && rm corpus/raw/a.raw
refused "a missing file" corpus_file_set_mismatch 'files[2]'
fresh && echo >>corpus/cases/more.json
refused "an edited file" corpus_hash_mismatch 'files[1]'
touch corpus/notes.txt
refused "an extra file comes before a hash" corpus_file_set_mismatch
fresh && echo , >>corpus/schemas/any.json
refused "parsing comes before a hash" corpus_case_invalid 'files[3]'

# Each row: the code, a part of the message, a script for the cases, a script for the index.
while IFS='|' read -r code text cases index; do
    fresh "$cases" "$index"
    refused "$cases$index" "corpus_$code" "$text"
done <<'END'
index_invalid|its format||s/-corpus-index//
index_invalid|its protocol_revision||s/"protocol_revision":1/"protocol_revision":0/
index_invalid|its total_cases||s/"total_cases":593/"total_cases":"593"/
index_invalid|its public_key_fingerprints||s/\[\]/null/
index_invalid|files[2]||s,raw/a.raw,../a.raw,
index_invalid|listed twice||s,schemas/any.json,raw/a.raw,
index_invalid|another extension registry||s/twXx/AAAA/
empty|no cases||s/"total_cases":593/"total_cases":0/
count_mismatch|files[1]||s/"cases":4/"cases":5/
count_mismatch|files[2]||s/"cases":0/"cases":1/
count_mismatch|total_cases||s/"total_cases":593/"total_cases":594/
case_id_duplicate|same id|s/"id":"six"/"id":"two"/|
case_invalid|not a case file|s/-cases"/"/|
case_invalid|cases[2] of files[1]|s/"id":"six"/"id":6/|
case_invalid|cases[1] of files[1]|s/"xor":1/"xor":256/|
case_invalid|unknown surface or class|s/"class":"valid"/"class":"fine"/|
case_invalid|unknown surface or class|s/"surface":"predicate"/"surface":"other"/|
case_invalid|pins nothing|s/,"value":\[3\]//|
case_invalid|tamper|s/"xor":4/"xor":5/|
case_invalid|tamper|s/"text":"\[3\]"/"text":"[3 "/|
case_invalid|tamper|s/"byte_index":1/"byte_index":3/|
case_invalid|tamper|s/"base_case":"two"/"base_case":"none"/|
case_invalid|tamper|s/input.base64url/input.entry/|
case_invalid|sidecar|s,raw/a.raw,raw/b.raw,|
case_invalid|sidecar|s/"sha256_base64url":"/&A/|
applicability_incomplete|19 surfaces||s/"predicate":/"pre":1,&/
applicability_incomplete|31 classes||s/,"valid":1//
applicability_incomplete|another number||s/"valid":5/"valid":4/
applicability_incomplete|marked n_a||s/"binding_stale":1/"binding_stale":{"n_a":"no"}/
applicability_incomplete|neither a count|/base64url.decode.binding_stale/d|s/"binding_stale":1/"binding_stale":{"n_a":""}/
applicability_incomplete|is required|/base64url.decode.exact_bound/d|s/"exact_bound":1/"exact_bound":{"n_a":"no"}/
END

for cell in 0 '{"n_a":"a codec binds nothing"}'; do
    fresh '/base64url.decode.binding_stale/d' "s/\"binding_stale\":1/\"binding_stale\":$cell/"
    run abp conformance --corpus corpus
    expect "a cell that is not required may be $cell" 0 '"total":592'
done
