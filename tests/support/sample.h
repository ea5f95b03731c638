/* Artifacts for tests: one readable base, examples/blueprint.draft.json, plus edits. */
#ifndef ABP_TESTS_SAMPLE_H
#define ABP_TESTS_SAMPLE_H

#include "artifact/sealed.h"
#include "support/fixture.h"

/* The base, parsed. It has no digest yet. */
const abp_json *test_draft(void);

/*
 * `root` with the value at an RFC 6901 pointer replaced by test_quoted(json), or removed if `json`
 * is NULL. The last step may be a new name, or "-" for a new last item.
 */
const abp_json *test_edit(const abp_json *root, const char *pointer, const char *json);

/* The canonical bytes of `root`: as it stands, or with the right digest put in. */
abp_span test_bytes(const abp_json *root);
abp_span test_sealed(const abp_sealed_kind *kind, const abp_json *root);

/* The base with one edit, sealed. */
abp_span test_blueprint(const char *pointer, const char *json);

#endif
