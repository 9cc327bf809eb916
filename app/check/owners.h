/* Tells a game's own source files from those of the libraries that it carries. The author's code is
 * measured and named in reports; a library's is optimised, and passed over where a line is given.
 */
#ifndef APP_CHECK_OWNERS_H
#define APP_CHECK_OWNERS_H

#include "build/project.h"

typedef enum file_owner {
    OWNER_AUTHOR,
    OWNER_LIBRARY,
    OWNER_SYSTEM /* the compiler's headers, and Samerun's */
} file_owner;

typedef struct owned_file {
    char *path;  /* as a compiler gave it */
    char *shown; /* as the user would write it */
    file_owner owner;
    sr_bytes text; /* of the author's files */
} owned_file;

typedef struct owners {
    const project *game;
    const char *real_folder, *sdk;
    words own_notices; /* the copyright lines of the sources that use Samerun */
    owned_file **files;
    size_t file_count;
} owners;

void owners_open(owners *known, const project *game, const char *real_folder, const char *sdk);
void owners_close(owners *known);

/* A file is a library's if it opens with a copyright or licence notice that is not the author's,
 * and does not use Samerun. The answer lasts until owners_close. */
const owned_file *owners_find(owners *known, const char *path);

/* Whether any of the author's files that have been asked about has that text. */
bool owners_mention(const owners *known, const char *text);

/* Where that line starts in the file's text, or "" if there is no such line. */
const char *owned_file_line(const owned_file *file, int line);

/* The number of the line that holds a byte of the file's text. */
int owned_file_line_of(const owned_file *file, const char *byte);

#endif
