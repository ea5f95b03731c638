#include "base/suggest.h"

enum { LONGEST = 48 };

typedef struct folded {
    char letters[LONGEST];
    size_t size;
} folded;

/* Case and joiners are dropped, so maxDepth is at no distance from max_depth. */
static bool fold(abp_span word, folded *out)
{
    out->size = 0;
    for (size_t i = 0; i < word.size; i++) {
        if (i == LONGEST)
            return false;
        if (word.data[i] != '_' && word.data[i] != '-')
            out->letters[out->size++] = abp_to_lower(word.data[i]);
    }
    return out->size > 0;
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* The edit distance, in which swapping two neighbours counts as one. */
static size_t distance_between(const folded *a, const folded *b)
{
    uint8_t cost[LONGEST + 1][LONGEST + 1] = {{0}};
    for (size_t i = 0; i <= a->size; i++) {
        for (size_t j = 0; j <= b->size; j++) {
            size_t best = i + j;
            if (i && j)
                best = least(least(cost[i - 1][j], cost[i][j - 1]) + 1,
                             (size_t)cost[i - 1][j - 1] + (a->letters[i - 1] != b->letters[j - 1]));
            if (i > 1 && j > 1 && a->letters[i - 1] == b->letters[j - 2] &&
                a->letters[i - 2] == b->letters[j - 1])
                best = least(best, (size_t)cost[i - 2][j - 2] + 1);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[a->size][b->size];
}

void abp_guess_try(abp_guess *guess, const char *name)
{
    folded typed;
    folded known;
    if (!fold(guess->word, &typed) || !fold(abp_span_of(name), &known))
        return;
    size_t distance = distance_between(&typed, &known);
    bool is_start = typed.size >= 3 && typed.size < known.size &&
                    memcmp(typed.letters, known.letters, typed.size) == 0;
    bool is_close = is_start || distance <= (least(typed.size, known.size) + 1) / 4;
    if (is_close && (!guess->best || distance < guess->distance)) {
        guess->best = name;
        guess->distance = distance;
    }
}

const char *abp_suggest(abp_span word, const char *const *names)
{
    abp_guess guess = {.word = word};
    for (; names && *names; names++)
        abp_guess_try(&guess, *names);
    return guess.best;
}
