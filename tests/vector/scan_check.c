/*
 * Compares this processor's vector scans with the scalar ones: every byte, alone and doubled,
 * at every position, and then random text. It needs no library but C's, so it
 * also runs under an emulator.
 */
#include "agreement.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The scan for pairs first takes 64 bytes at once in a text of 81. */
enum { LONGEST = 84, RANDOM_TEXTS = 200000 };

/* The text ends where its memory does, so a sanitizer sees any read past it. */
static bool agree_on(const char *text, size_t size)
{
    char *copy = malloc(size + 1);
    bool agree = copy && scans_agree(memcpy(copy + 1, text, size), copy + 1 + size);
    free(copy);
    return agree;
}

static bool agree_on_planted(size_t size, size_t position)
{
    char text[LONGEST + 1];
    for (int byte = 0; byte < 256; byte++) {
        for (int flip = -1; flip < 3; flip++) {
            memset(text, 'a', sizeof text);
            text[position] = (char)byte;
            text[position + 1] = (char)(flip < 0 ? 'a' : byte ^ flip);
            if (!agree_on(text, size))
                return false;
        }
    }
    return true;
}

static bool agree_on_random(uint64_t *state)
{
    static const char near[] = "-/-/.,\"\\ !#\x1f\x7f\x80\xff";
    char text[LONGEST];
    for (size_t i = 0; i < sizeof text; i++) {
        *state = *state * 6364136223846793005U + 1442695040888963407U;
        text[i] = (char)(*state >> 62 ? 'a' : near[(*state >> 32) % sizeof near]);
    }
    return agree_on(text, (size_t)(*state >> 40) % sizeof text);
}

int main(void)
{
    bool agree = true;
    for (size_t size = 0; size <= LONGEST; size++)
        for (size_t position = 0; position < size; position++)
            agree &= agree_on_planted(size, position);
    uint64_t state = 1;
    for (size_t i = 0; i < RANDOM_TEXTS; i++)
        agree &= agree_on_random(&state);
    printf("%s %s with scalar\n", ABP_VECTOR_NAME, agree ? "agrees" : "DISAGREES");
    return agree ? EXIT_SUCCESS : EXIT_FAILURE;
}
