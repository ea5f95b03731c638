/* The protocol's closed list of denial codes (§12), less those that only a corpus loader gives. */
#ifndef ABP_BASE_CODE_H
#define ABP_BASE_CODE_H

#define ABP_CODES(X)                                                                               \
    X(CEILING_BYTES, "ceiling:bytes")                                                              \
    X(CEILING_DEPTH, "ceiling:depth")                                                              \
    X(CEILING_MEMBERS, "ceiling:members")                                                          \
    X(CEILING_ITEMS, "ceiling:items")                                                              \
    X(CEILING_NODES, "ceiling:nodes")                                                              \
    X(CEILING_STRING, "ceiling:string")                                                            \
    X(CEILING_KEY, "ceiling:key")                                                                  \
    X(CEILING_NUMBER_LEXEME, "ceiling:number_lexeme")                                              \
    X(ATTESTATION_MALFORMED, "attestation_malformed")                                              \
    X(AUDIENCE_MISMATCH, "audience_mismatch")                                                      \
    X(BASE64URL_INVALID, "base64url_invalid")                                                      \
    X(BASE64URL_PADDED, "base64url_padded")                                                        \
    X(BINDING_ATTESTATION_STALE, "binding_attestation_stale")                                      \
    X(BINDING_DESCRIPTOR_MISMATCH, "binding_descriptor_mismatch")                                  \
    X(BINDING_INCOMPLETE, "binding_incomplete")                                                    \
    X(BOUND_SOURCE_MISSING, "bound_source_missing")                                                \
    X(BOUND_UNIT_MISMATCH, "bound_unit_mismatch")                                                  \
    X(BOUND_VALUE_INVALID, "bound_value_invalid")                                                  \
    X(COMPATIBILITY_DUPLICATE_ENTRY, "compatibility_duplicate_entry")                              \
    X(COMPATIBILITY_ENTRY_MISSING, "compatibility_entry_missing")                                  \
    X(COMPATIBILITY_IDENTITY_INEXACT, "compatibility_identity_inexact")                            \
    X(DEPLOYMENT_DIGEST_MISMATCH, "deployment_digest_mismatch")                                    \
    X(DIGEST_ALGORITHM_UNSUPPORTED, "digest_algorithm_unsupported")                                \
    X(DIGEST_ENCODING_INVALID, "digest_encoding_invalid")                                          \
    X(DIGEST_MISMATCH, "digest_mismatch")                                                          \
    X(DUPLICATE_MEMBER, "duplicate_member")                                                        \
    X(EXTENSION_CRITICALITY_CONFLICT, "extension_criticality_conflict")                            \
    X(EXTENSION_DUPLICATE, "extension_duplicate")                                                  \
    X(EXTENSION_NAMESPACE_INVALID, "extension_namespace_invalid")                                  \
    X(EXTENSION_PAYLOAD_FORBIDDEN, "extension_payload_forbidden")                                  \
    X(EXTENSION_RETIRED, "extension_retired")                                                      \
    X(EXTENSION_SCHEMA_DIGEST_MISMATCH, "extension_schema_digest_mismatch")                        \
    X(EXTENSION_SCHEMA_UNAVAILABLE, "extension_schema_unavailable")                                \
    X(EXTENSION_UNKNOWN_CRITICAL, "extension_unknown_critical")                                    \
    X(FEDERATION_MAPPING_CONFLICT, "federation_mapping_conflict")                                  \
    X(FEDERATION_STATE_UNMAPPABLE, "federation_state_unmappable")                                  \
    X(FEDERATION_TERMINAL_CONFLICT, "federation_terminal_conflict")                                \
    X(FORBIDDEN_PORTABLE_VALUE, "forbidden_portable_value")                                        \
    X(INTEGER_MAGNITUDE, "integer_magnitude")                                                      \
    X(INVALID_CARDINALITY, "invalid_cardinality")                                                  \
    X(INVALID_CONSTRAINT, "invalid_constraint")                                                    \
    X(INVALID_ENCODING, "invalid_encoding")                                                        \
    X(INVALID_NUMBER, "invalid_number")                                                            \
    X(INVALID_SYNTAX, "invalid_syntax")                                                            \
    X(INVALID_TYPE, "invalid_type")                                                                \
    X(LIFECYCLE_STATE_INVALID, "lifecycle_state_invalid")                                          \
    X(MISSING_CEILING, "missing_ceiling")                                                          \
    X(MISSING_REQUIRED_FIELD, "missing_required_field")                                            \
    X(NO_AUTHORITATIVE_RECOVERY, "no_authoritative_recovery")                                      \
    X(NON_CANONICAL_BYTES, "non_canonical_bytes")                                                  \
    X(NONPORTABLE_CONTENT, "nonportable_content")                                                  \
    X(NUMBER_NOT_DOUBLE_EXPRESSIBLE, "number_not_double_expressible")                              \
    X(PREDICATE_NODES_EXCEEDED, "predicate_nodes_exceeded")                                        \
    X(PREDICATE_OP_UNKNOWN, "predicate_op_unknown")                                                \
    X(PREDICATE_PATH_UNRESOLVED, "predicate_path_unresolved")                                      \
    X(PROTECTED_BOUND_CLAMP_DENIED, "protected_bound_clamp_denied")                                \
    X(PROTOCOL_REVISION_UNSUPPORTED, "protocol_revision_unsupported")                              \
    X(REQUIRED_CORE_FIELD_NOT_DIGEST_COVERED, "required_core_field_not_digest_covered")            \
    X(REQUIRED_CORE_FIELD_UNSUPPORTED, "required_core_field_unsupported")                          \
    X(SCHEMA_COMPLEXITY_EXCEEDED, "schema_complexity_exceeded")                                    \
    X(SCHEMA_DIALECT_UNKNOWN, "schema_dialect_unknown")                                            \
    X(SCHEMA_INVALID_SHAPE, "schema_invalid_shape")                                                \
    X(SCHEMA_KEYWORD_NOT_ALLOWED, "schema_keyword_not_allowed")                                    \
    X(SCHEMA_KEYWORD_VALUE_INVALID, "schema_keyword_value_invalid")                                \
    X(SCHEMA_REF_CYCLE, "schema_ref_cycle")                                                        \
    X(SCHEMA_REF_UNRESOLVABLE, "schema_ref_unresolvable")                                          \
    X(SIGNATURE_ALGORITHM_UNSUPPORTED, "signature_algorithm_unsupported")                          \
    X(SIGNATURE_KEY_UNSUPPORTED, "signature_key_unsupported")                                      \
    X(SIGNATURE_MALFORMED, "signature_malformed")                                                  \
    X(SIGNATURE_NOT_VERIFIED, "signature_not_verified")                                            \
    X(TRAILING_BYTES, "trailing_bytes")                                                            \
    X(UNKNOWN_BOUND, "unknown_bound")                                                              \
    X(UNKNOWN_MEMBER, "unknown_member")

#define ABP_CODE_CONSTANT(constant, name) ABP_##constant,
typedef enum abp_code { ABP_NO_CODE, ABP_CODES(ABP_CODE_CONSTANT) ABP_CODE_END } abp_code;
#undef ABP_CODE_CONSTANT

/* The protocol's spelling; NULL for ABP_NO_CODE. */
const char *abp_code_name(abp_code code);

#endif
