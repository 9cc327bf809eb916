/* Whole files in and out. Failures are SR_ERROR_SYSTEM and name the path. */
#ifndef APP_COMMON_FILE_H
#define APP_COMMON_FILE_H

#include <samerun/error.h>

#include <stdio.h>

/* Reads a file or a pipe; one of more than `max_bytes` is SR_ERROR_TOO_LARGE. A NUL follows the
 * bytes. Release them with file_free. */
bool file_read(const char *path, size_t max_bytes, sr_bytes *bytes, sr_error *error);
void file_free(sr_bytes bytes);

/* Replaces a file at once, so that a failure leaves the old one whole. */
bool file_write(const char *path, sr_bytes bytes, sr_error *error);

/* Text that is printed to `stream`, and then written as by file_write, which also releases it. */
typedef struct file_draft {
    FILE *stream;
    char *text;
    size_t size;
} file_draft;

bool file_draft_open(file_draft *draft, sr_error *error);
bool file_draft_write(file_draft *draft, const char *path, sr_error *error);

/* Makes a folder and those above it. */
bool file_make_folders(const char *path, sr_error *error);

/* Removes a file, or a folder with all that it holds. */
void file_remove_tree(const char *path);

#endif
