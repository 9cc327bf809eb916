/* Whole files in and out. Failures are SR_ERROR_SYSTEM and name the path. */
#ifndef APP_COMMON_FILE_H
#define APP_COMMON_FILE_H

#include <samerun/error.h>

#include <stdio.h>
#include <string.h>

/* Reads a file or a pipe; one of more than `max_bytes` is SR_ERROR_TOO_LARGE. A NUL follows the
 * bytes. Release them with file_free. */
bool file_read(const char *path, size_t max_bytes, sr_bytes *bytes, sr_error *error);
void file_free(sr_bytes bytes);

/* Replaces a file at once, so that a failure leaves the old one whole. */
bool file_write(const char *path, sr_bytes bytes, sr_error *error);
bool file_write_in(const char *folder, const char *name, sr_bytes bytes, sr_error *error);

/* A string's bytes, without its NUL. */
static inline sr_bytes bytes_of_text(const char *text) {
    return (sr_bytes){(const uint8_t *)text, strlen(text)};
}

/* Whether `path` is `folder` or lies below it, once links are followed. Both must exist. */
bool file_is_within(const char *path, const char *folder);

/* Text that is printed to `stream`, and then written as by file_write, which also releases it. */
typedef struct file_draft {
    FILE *stream;
    char *text;
    size_t size;
} file_draft;

bool file_draft_open(file_draft *draft, sr_error *error);
bool file_draft_write(file_draft *draft, const char *path, sr_error *error);
void file_draft_drop(file_draft *draft);

/* Makes a folder and those above it. */
bool file_make_folders(const char *path, sr_error *error);

/* Removes a file, or a folder with all that it holds. */
void file_remove_tree(const char *path);

/* $TMPDIR, or /tmp. */
const char *file_temporary_root(void);

/* Makes samerun-PURPOSE-XXXXXX there, for this user alone. Returns its path, to be freed. */
char *file_make_temporary_folder(const char *purpose, sr_error *error);

#endif
