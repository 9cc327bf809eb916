/* Looks at a wasm file before any tool does. */
#ifndef APP_LOADER_WASM_FILE_H
#define APP_LOADER_WASM_FILE_H

#include "run/wire.h"

#include <samerun/error.h>

#define WASM_MAX_FILE_BYTES ((size_t)32 << 20)

/* Whether the bytes start as a wasm file does. */
bool wasm_file_is(sr_bytes bytes);

/* Checks that a module has no imports, has a game's exports and keeps to the limits of
 * docs/sandbox.md; if not, that is SR_ERROR_BAD_GAME. Its code is not validated here. */
bool wasm_file_check(sr_bytes module, sr_error *error);

/* The same, and appends the module to `clean` without any name that its maker chose: no custom
 * section and no other export. wasm2c copies names into its C unescaped. */
bool wasm_file_clean(sr_bytes module, sr_writer *clean, sr_error *error);

/* The functions that a game exports. The first eight are the sr_op of the same number. */
enum {
    WASM_OP_COUNT = 8,
    WASM_REQUEST = WASM_OP_COUNT,
    WASM_ABI_VERSION,
    WASM_FUNCTION_COUNT
};
extern const char *const wasm_function_names[WASM_FUNCTION_COUNT];

#endif
