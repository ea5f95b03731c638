/* What an evaluation may read: regular files inside its directory, and nothing else. */
#ifndef ABP_FORMATS_DHALL_ACCESS_H
#define ABP_FORMATS_DHALL_ACCESS_H

#include "formats/dhall/import.h"

/* Roughly what the system calls for the longest path cost, in steps of the evaluator. */
enum { DHALL_FILE_STEPS = 4000 };

/* Refuses each import that would read anything else, even one that `?` would never reach. */
void dhall_check_hermetic(dhall *d, const dhall_origin *origin, const term *t);

/* The file that a relative import names. */
dhall_origin dhall_file_of(dhall *d, const dhall_origin *origin, const term *import);

bool dhall_file_is_absent(dhall *d, const dhall_origin *file);

/* `at` is the place to blame. */
abp_span dhall_read_file(dhall *d, const dhall_origin *file, dhall_position at);

#endif
