/* The small macros that every folder uses, and what the compiler is told about hot code. */
#ifndef ABP_BASE_MACROS_H
#define ABP_BASE_MACROS_H

#define ABP_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* A list of words, ended by NULL. */
#define ABP_WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

#define ABP_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

/*
 * For the few loops that every value of an input goes through. Without optimisation the inlined
 * copies would share no stack slots, and a deep schema would overflow a small thread's stack.
 */
#ifdef __OPTIMIZE__
#define ABP_HOT static inline __attribute__((always_inline))
#else
#define ABP_HOT static inline
#endif

#define ABP_COLD __attribute__((cold, noinline))
#define ABP_APART __attribute__((noinline)) /* keeps a rare path out of a hot caller */

/* Conditions that are always true, and nearly always. */
#define ABP_KNOWN(condition) ((condition) || (__builtin_unreachable(), false))
#define ABP_USUALLY(condition) __builtin_expect(!!(condition), 1)

#endif
