/* The files that a game carries inside it, and the two ways in which they get there. Neither goes
 * through a compiler, so a large game builds as fast as its files can be copied. */
#ifndef APP_BUILD_EMBEDDED_H
#define APP_BUILD_EMBEDDED_H

#include "common/words.h"

#define EMBEDDED_MAX_BYTES ((size_t)256 << 20)
#define EMBEDDED_ASSET_TABLE "sr_embedded_assets"

/* The tables of guest/pack.h, in its order. */
typedef enum embedded_table {
    EMBEDDED_ASSETS,
    EMBEDDED_DATA,
    EMBEDDED_FILES,
    EMBEDDED_EXTRAS,
    EMBEDDED_TABLE_COUNT
} embedded_table;

typedef struct embedded_file {
    char *name; /* what the game calls it */
    char *path; /* where it is now; NULL for a folder of EMBEDDED_FILES */
} embedded_file;

/* All zeros is empty. */
typedef struct embedded {
    embedded_file *files[EMBEDDED_TABLE_COUNT];
    size_t counts[EMBEDDED_TABLE_COUNT];
    struct json_t *seen; /* the set of paths: a file under several names is carried once */
    size_t bytes;
} embedded;

/* Fails with SR_ERROR_TOO_LARGE past the limit, without reading anything. */
bool embedded_add(embedded *all, embedded_table table, const char *name, const char *path,
                  sr_error *error);

/* Adds the files in and below a folder, each as `prefix` and its path from there. Hidden files and
 * the output of builds are left out. */
bool embedded_add_folder(embedded *all, embedded_table table, const char *prefix,
                         const char *folder, sr_error *error);

/* By name, so that a build does not depend on the order in which a disk lists files. */
void embedded_sort(embedded *all, embedded_table table);

void embedded_free(embedded *all);

/* Writes a C file that defines the table of assets and the symbols of data. Natively the assembler
 * brings in their bytes, and in wasm they are found in the pack. */
bool embedded_write_source(const embedded *all, const char *path, sr_error *error);

#endif
