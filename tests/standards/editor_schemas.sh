#!/usr/bin/env bash
# Ajv accepts what abp writes and ships under the generated schemas, and refuses a slip in it.
# shellcheck source=../cli/harness.sh
source "$(dirname "$0")/../cli/harness.sh"

ajv() { node "$ROOT/tests/standards/ajv.js" "$BUILD/schemas/$1.schema.json" "$2"; }

cp "$ROOT"/examples/*.{json,jwk} .
abp init -o starter.json && abp init --kind deployment -o site.json
{
    abp lock blueprint.json --lock abp.lock
    abp trust add com.example publisher.jwk --trust trust.json
    abp trust revoke worker.jwk --trust trust.json
    abp trust withdraw blueprint.json --trust trust.json
} &>/dev/null

while read -r schema file slip keyword; do
    run ajv "$schema" "$file"
    expect "$file is a $schema" 0
    # shellcheck disable=SC2016
    sed '1s/{/{"$schema": "x",/' "$file" >hinted.json
    run ajv "$schema" hinted.json
    expect "also if it names its schema" 0
    sed "$slip" "$file" >slip.json
    run ajv "$schema" slip.json
    expect "but not after $slip" 1 "$keyword"
done <<'EOF'
draft blueprint.draft.json s/max_depth/max_dept/ additionalProperties
draft blueprint.json s/"b64":false/"b64":true/ enum
draft starter.json s/com.example\//Com.example\// pattern
draft blueprint.draft.json s/"kind":/"sort":/ anyOf
deployment deployment.draft.json s/tool_bindings/tools/ additionalProperties
deployment site.json s/"lifecycle"/"life"/ required
host host.json s/observations/observation/ additionalProperties
trust trust.json s/digests/digest/ additionalProperties
lock abp.lock s/"release_number":.1/"release_number":0/ minimum
lock abp.lock s/releases/release/ additionalProperties
policy policy.json s/approval_trait/aproval_trait/ additionalProperties
policy policy.json s/"money"/"Money"/ enum
policy policy.json s/EUR/eur/ propertyNames
EOF
