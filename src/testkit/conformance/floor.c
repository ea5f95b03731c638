/* The applicability floor: which classes of case a corpus must have for each surface. */
#include "testkit/conformance/corpus.h"

#define CLASSES(X)                                                                                 \
    X(VALID, "valid")                                                                              \
    X(NEAR, "boundary_near")                                                                       \
    X(EXACT, "exact_bound")                                                                        \
    X(OVER, "maximum_plus_one")                                                                    \
    X(ENCODING, "invalid_encoding")                                                                \
    X(DUPLICATE, "invalid_duplicate")                                                              \
    X(TYPE, "invalid_type")                                                                        \
    X(CONSTRAINT, "invalid_constraint")                                                            \
    X(CARDINALITY, "invalid_cardinality")                                                          \
    X(UNKNOWN, "unknown_member")                                                                   \
    X(TAMPER, "tamper_meaningful_byte")                                                            \
    X(DIGEST, "digest_mismatch")                                                                   \
    X(SIGNATURE, "signature_invalid")                                                              \
    X(REVISION_ABOVE, "revision_above_max")                                                        \
    X(REVISION_BELOW, "revision_below_min")                                                        \
    X(FIELD_UNSUPPORTED, "required_field_unsupported")                                             \
    X(FIELD_UNCOVERED, "required_field_not_covered")                                               \
    X(UNKNOWN_CRITICAL, "extension_unknown_critical")                                              \
    X(UNKNOWN_OPTIONAL, "extension_unknown_optional_roundtrip")                                    \
    X(CRITICALITY, "extension_criticality_conflict")                                               \
    X(NO_SCHEMA, "extension_schema_unavailable")                                                   \
    X(DEPRECATED, "extension_deprecated_retained")                                                 \
    X(WIDER_OPERATIONAL, "bound_widening_operational")                                             \
    X(WIDER_PROTECTED, "bound_widening_protected")                                                 \
    X(PORTABLE, "forbidden_portable_value")                                                        \
    X(RANGE, "compatibility_range_rejected")                                                       \
    X(STALE, "binding_stale")                                                                      \
    X(UNMAPPABLE, "federation_state_unmappable")                                                   \
    X(CONFLICT, "federation_terminal_conflict")                                                    \
    X(AUDIENCE, "audience_mismatch")                                                               \
    X(EQUIVOCATION, "terminal_equivocation")

#define AS_POSITION(constant, name) constant##_AT,
#define AS_BIT(constant, name) constant = 1 << constant##_AT,
#define AS_NAME(constant, name) name,

enum { CLASSES(AS_POSITION) CLASS_COUNT };
enum { CLASSES(AS_BIT) };
enum { ARTIFACT = VALID | UNKNOWN | TYPE | CONSTRAINT | CARDINALITY | OVER | PORTABLE | TAMPER };

static const char *const classes[] = {CLASSES(AS_NAME) NULL};

static const struct {
    const char *surface;
    uint32_t required;
} rows[] = {
    {"json.decode", VALID | NEAR | EXACT | OVER | ENCODING | DUPLICATE | TYPE},
    {"canonicalization.encode", VALID | NEAR | EXACT | OVER | ENCODING | TAMPER},
    {"base64url.decode", VALID | ENCODING | EXACT},
    {"digest.tagged", VALID | ENCODING | DIGEST | TAMPER},
    {"signature.verify", VALID | SIGNATURE | TAMPER | ENCODING | CONSTRAINT},
    {"schema.validate_instance", VALID | TYPE | CONSTRAINT | OVER | CARDINALITY},
    {"blueprint.decode", ARTIFACT},
    {"deployment.decode", ARTIFACT | DIGEST | STALE | RANGE},
    {"negotiation.negotiate", VALID | REVISION_ABOVE | REVISION_BELOW | FIELD_UNSUPPORTED |
                                  FIELD_UNCOVERED | UNKNOWN_CRITICAL | CRITICALITY | NO_SCHEMA |
                                  CONSTRAINT | CARDINALITY},
    {"extension.resolve", VALID | UNKNOWN_CRITICAL | UNKNOWN_OPTIONAL | CRITICALITY | DEPRECATED |
                              PORTABLE | CONSTRAINT},
    {"bounds.new", VALID | EXACT | OVER | TYPE},
    {"bounds_algebra.intersect", VALID | WIDER_OPERATIONAL | WIDER_PROTECTED | TYPE | CONSTRAINT},
    {"portability.scan", VALID | PORTABLE},
    {"compatibility.verify", VALID | RANGE | CONSTRAINT},
    {"federation.decode", VALID | UNMAPPABLE | UNKNOWN | TYPE | PORTABLE},
    {"federation.verify_commitment", VALID | AUDIENCE | CONFLICT | EQUIVOCATION | SIGNATURE},
    {"procedure.verify", VALID | EXACT | OVER | ENCODING | DUPLICATE | TYPE | CONSTRAINT |
                             CARDINALITY | UNKNOWN | DIGEST | PORTABLE},
    {"reconcile", VALID | TYPE | DIGEST | REVISION_ABOVE | UNKNOWN | PORTABLE | SIGNATURE | STALE |
                      WIDER_PROTECTED},
    {"predicate", VALID | TYPE | CONSTRAINT | CARDINALITY | OVER | EXACT},
};

enum { SURFACE_COUNT = ABP_COUNT(rows) };

/* The cell of a case, counted row by row, or -1. */
static int cell_of(const abp_json *a_case)
{
    int column = abp_span_find(abp_json_text(abp_json_get(a_case, "class")), classes);
    for (int row = 0; column >= 0 && row < SURFACE_COUNT; row++)
        if (abp_json_text_is(abp_json_get(a_case, "surface"), rows[row].surface))
            return row * CLASS_COUNT + column;
    return -1;
}

bool corpus_has_cell(const abp_json *a_case)
{
    return cell_of(a_case) >= 0;
}

static const char *cell_fault(const abp_json *cell, bool required, int64_t observed)
{
    if (required && observed == 0)
        return "is required, but has no case";
    if (abp_json_is_integer(cell))
        return abp_json_integer(cell) == observed ? NULL : "has another number of cases";
    if (!abp_json_text(abp_json_get(cell, "n_a")).size)
        return "has neither a count nor an n_a reason";
    return observed ? "is marked n_a, but has cases" : NULL;
}

bool corpus_check_floor(corpus *loaded)
{
    static const char code[] = "corpus_applicability_incomplete";
    int64_t observed[SURFACE_COUNT * CLASS_COUNT] = {0};
    for (size_t i = 0; i < loaded->cases.count; i++)
        observed[cell_of(loaded->cases.entries[i].value)]++;
    const abp_json *table = abp_json_get(loaded->index, "applicability");
    if (abp_json_count(table) != SURFACE_COUNT)
        return corpus_refuse(loaded, code, "the index must list %d surfaces", SURFACE_COUNT);
    for (size_t row = 0; row < SURFACE_COUNT; row++) {
        const char *surface = rows[row].surface;
        const abp_json *cells = abp_json_get(table, surface);
        if (abp_json_count(cells) != CLASS_COUNT)
            return corpus_refuse(loaded, code, "%s must list %d classes", surface, CLASS_COUNT);
        for (size_t column = 0; column < CLASS_COUNT; column++) {
            const char *fault =
                cell_fault(abp_json_get(cells, classes[column]), rows[row].required >> column & 1,
                           observed[row * CLASS_COUNT + column]);
            if (fault)
                return corpus_refuse(loaded, code, "the class %s of %s %s", classes[column],
                                     surface, fault);
        }
    }
    return true;
}
