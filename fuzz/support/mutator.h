/*
 * A mutator that knows the grammar. It edits one value, writes canonical text and lets the target
 * seal it again, so that most inputs get past the canonical and digest gates. Some inputs still get
 * libFuzzer's own mutations, for the gates themselves.
 */
#ifndef ABP_FUZZ_SUPPORT_MUTATOR_H
#define ABP_FUZZ_SUPPORT_MUTATOR_H

#include "support/generate.h"

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

typedef struct fuzz_shape {
    abp_rule_id rule; /* of the root; FUZZ_ANY if it is an object of `parts` */
    struct {
        const char *name;
        abp_rule_id rule;
    } parts[4];
    const abp_json *(*reseal)(fuzz_dice *dice, const abp_json *root); /* may be NULL */
    bool
        keeps_drafts_whole; /* each part that is a blueprint stays one, for what lies behind that */
} fuzz_shape;

size_t fuzz_mutate(const fuzz_shape *shape, uint8_t *data, size_t size, size_t most, unsigned seed);

const abp_json *fuzz_at(const abp_json *root, const char *pointer);

/* For a `reseal`: usually sets what is at `pointer`, if its parent is there. */
const abp_json *fuzz_put(fuzz_dice *dice, const abp_json *root, const char *pointer,
                         const abp_json *value);

/* Defines the target's mutator, from the initialisers of a fuzz_shape. */
#define FUZZ_MUTATOR(...)                                                                          \
    size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)         \
    {                                                                                              \
        return fuzz_mutate(&(fuzz_shape){__VA_ARGS__}, data, size, most, seed);                    \
    }

#endif
