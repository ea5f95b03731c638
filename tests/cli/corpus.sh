# shellcheck shell=bash
# A conformance corpus with one case in every cell. Source it after harness.sh, and call `fresh`.

PREFIX=agent-blueprint-protocol-conformance
# The digest of the extension registry, as the protocol's release publishes it.
REGISTRY=sha-256:twXxkjjJ_xwDcZ5I5ef2fGsGYR0meUQ-6gxe2PwOMbI
# Both lists are sorted, as canonical form needs.
SURFACES=(base64url.decode blueprint.decode bounds.new bounds_algebra.intersect
    canonicalization.encode compatibility.verify deployment.decode digest.tagged extension.resolve
    federation.decode federation.verify_commitment json.decode negotiation.negotiate
    portability.scan predicate procedure.verify reconcile schema.validate_instance signature.verify)
CLASSES=(audience_mismatch binding_stale bound_widening_operational bound_widening_protected
    boundary_near compatibility_range_rejected digest_mismatch exact_bound
    extension_criticality_conflict extension_deprecated_retained extension_schema_unavailable
    extension_unknown_critical extension_unknown_optional_roundtrip federation_state_unmappable
    federation_terminal_conflict forbidden_portable_value invalid_cardinality invalid_constraint
    invalid_duplicate invalid_encoding invalid_type maximum_plus_one required_field_not_covered
    required_field_unsupported revision_above_max revision_below_min signature_invalid
    tamper_meaningful_byte terminal_equivocation unknown_member valid)

hash() { openssl dgst -sha256 -binary | basenc --base64url | tr -d =; }

# cases/cells.json has an input of the wrong shape in each cell; cases/more.json has four more.
make_base() {
    local surface class comma='' cell row
    mkdir -p base/{cases,raw,schemas}
    printf '[1.50]' >base/raw/a.raw
    printf 'true' >base/schemas/any.json
    {
        printf '{"format":"%s-cases","cases":[' $PREFIX
        for surface in "${SURFACES[@]}"; do
            row=''
            for class in "${CLASSES[@]}"; do
                printf '%s\n{"id":"%s","surface":"%s","class":"%s","input":{"bounds":1},' \
                    "$comma" "cell/$surface/$class" "$surface" "$class"
                printf '"expected":{"verdict":"invalid","code":"invalid_type"}}'
                comma=, cell=1
                if [[ $surface/$class == json.decode/valid ]]; then cell=5; fi
                row+=,\"$class\":$cell
            done
            applicability+=",\"$surface\":{${row:1}}"
        done
        printf '\n]}'
    } >base/cases/cells.json
    local is='"surface":"json.decode","class":"valid"' gives='"expected":{"verdict":"valid","value"'
    cat >base/cases/more.json <<END
{"format":"$PREFIX-cases","cases":[
{"id":"two",$is,"input":{"text":"[2]","base64url":"WzJd"},$gives:[2.0]}},
{"id":"three",$is,"input":{"text":"[3]"},$gives:[3]},"tamper":{"base_case":"two","byte_index":1,"xor":1}},
{"id":"six",$is,"input":{"base64url":"WzZd"},$gives:[6]},"tamper":{"base_case":"two","byte_index":1,"xor":4,"target":"input.base64url"}},
{"id":"raw",$is,"input":{"raw_file":"raw/a.raw","sha256_base64url":"$(hash <base/raw/a.raw)"},$gives:[1.5]}}
]}
END
}

# Writes corpus/index.json for the files as they are. An argument is a sed script for the index,
# which is applied before the index gets its digest.
write_index() {
    local path files='' count total=0 before after
    for path in cases/cells.json cases/more.json raw/a.raw schemas/any.json; do
        count=$(grep -c '^{"id"' "corpus/$path")
        total=$((total + count))
        files+=",{\"cases\":$count,\"path\":\"$path\",\"sha256_base64url\":\"$(hash <"corpus/$path")\"}"
    done
    before=$(sed "${1-}" <<<"{\"applicability\":{${applicability:1}},")
    after=$(sed "${1-}" <<<"\"files\":[${files:1}],\"format\":\"$PREFIX-corpus-index\",\"protocol_revision\":1,\"public_key_fingerprints\":[],\"registry_digest\":\"$REGISTRY\",\"total_cases\":$total}")
    digest=sha-256:$(printf 'agent-blueprint-protocol/corpus-index\0%s%s' "$before" "$after" | hash)
    printf '%s"corpus_digest":"%s",%s' "$before" "$digest" "$after" >corpus/index.json
}

# Starts again from the base, with sed scripts for the case files and for the index.
fresh() {
    rm -rf corpus && cp -r base corpus
    sed -i "${1-}" corpus/cases/*.json
    write_index "${2-}"
}

applicability='' digest=''
make_base
