/* Compiles a wasm module's code to a native library through wasm2c. Modules that differ only in
 * their data share one. */
#ifndef APP_WASM_CACHE_H
#define APP_WASM_CACHE_H

#include "wasm/image.h"

typedef enum wasm_purpose {
    WASM_TO_KEEP, /* optimised */
    WASM_TO_TRY,  /* optimised if that is in the cache, and otherwise ready soon but slow */
} wasm_purpose;

/* Returns the library's path in the cache, to be freed. Any number of threads and processes may ask
 * at once. Fails with SR_ERROR_BAD_GAME where the module is at fault. */
char *wasm_cache_compile(const wasm_module *module, wasm_purpose purpose, sr_error *error);

/* Where the library for WASM_TO_KEEP is or will be, to be freed. */
char *wasm_cache_best_path(const wasm_module *module, sr_error *error);

/* Has that library made in the background, unless it exists or is being made. If that fails, it is
 * merely still missing. */
void wasm_cache_optimise_later(const wasm_module *module);

/* The work of that background program. */
bool wasm_cache_optimise_waiting(const char *entry);

/* Whether a module could be added to the cache now. */
bool wasm_cache_check(sr_error *error);

/* Deletes the libraries that nobody has asked for in this long. */
void wasm_cache_prune(int64_t unused_seconds);

#endif
