/* Looks at a wasm file before any tool does. */
#ifndef APP_WASM_FILE_H
#define APP_WASM_FILE_H

#include "internal.h"

#include <samerun/error.h>

/* 256 MiB of embedded files, and room for the game itself. */
#define WASM_MAX_FILE_BYTES ((size_t)(256 + 16) << 20)
#define WASM_PAGE_BYTES ((size_t)SR_WASM_PAGE_BYTES)

/* Whether the bytes start as a wasm file does. */
bool wasm_file_is(sr_bytes bytes);

/* Checks that a module has no imports, has a game's exports and keeps to the limits of
 * docs/sandbox.md; if not, that is SR_ERROR_BAD_GAME. Its code is not validated here. */
bool wasm_file_check(sr_bytes module, sr_error *error);

/* Each of these checks the same first. Free the image either way. */
bool wasm_file_image(sr_bytes module, sr_image *image, sr_error *error);

/* Appends to `code` the module with an empty memory and no data, which is all that is compiled. It
 * has no name that its maker chose, in a custom section or an export, since wasm2c copies names
 * into its C unescaped. */
bool wasm_file_split(sr_bytes module, sr_writer *code, sr_error *error);

/* Appends to `out` the module with more pages, which start with `data`. */
bool wasm_file_append_data(sr_bytes module, sr_bytes data, sr_writer *out, sr_error *error);

/* The number of the function that is exported under that name. */
bool wasm_file_find_function(const sr_wasm_module *module, const char *name, uint32_t *index,
                             sr_error *error);

/* The functions that a game exports. The first eight are the sr_op of the same number. */
enum {
    WASM_OP_COUNT = 8,
    WASM_REQUEST = WASM_OP_COUNT,
    WASM_ABI_VERSION,
    WASM_REQUIRED_COUNT,
    /* Only a development build has these. */
    WASM_PILOT = WASM_REQUIRED_COUNT,
    WASM_PRINTED,
    /* Only a tracked module has this. */
    WASM_GROW,
    WASM_FUNCTION_COUNT
};
extern const char *const wasm_function_names[WASM_FUNCTION_COUNT];

#endif
