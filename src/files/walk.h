/* Visiting everything under a directory, in an order that does not depend on the file system. */
#ifndef ABP_FILES_WALK_H
#define ABP_FILES_WALK_H

#include "base/span.h"

typedef enum file_type { FILE_REGULAR, FILE_DIRECTORY, FILE_LINK, FILE_OTHER } file_type;

/* The three names share one string, which lasts only for the visit. */
typedef struct file_entry {
    const char *path;     /* starts with the walk's root */
    const char *relative; /* below the root */
    const char *name;     /* the last component */
    file_type type;
    int error; /* an errno value if the entry could not be examined, or a directory not listed */
} file_entry;

typedef enum file_step { FILE_CONTINUE, FILE_SKIP, FILE_STOP } file_step;

typedef file_step file_visitor(void *context, const file_entry *entry);

/*
 * Visits each entry below `root`, names in byte order, a directory before its contents (which
 * FILE_SKIP leaves out). Symbolic links are reported, not followed. A directory that cannot be
 * listed is visited a second time, with its error. Returns 0, or the errno of listing `root`.
 */
int file_walk(const char *root, file_visitor *visit, void *context);

#endif
