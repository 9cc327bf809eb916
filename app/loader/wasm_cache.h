/* Compiles a wasm module to a native library through wasm2c, once for each content. */
#ifndef APP_LOADER_WASM_CACHE_H
#define APP_LOADER_WASM_CACHE_H

#include <samerun/error.h>

typedef enum wasm_purpose {
    WASM_TO_KEEP, /* optimised */
    WASM_TO_TRY,  /* ready several times sooner, and slower by as much */
} wasm_purpose;

/* Returns the library's path in the cache, to be freed. Any number of threads and processes may ask
 * at once. Fails with SR_ERROR_BAD_GAME where the module is at fault. */
char *wasm_cache_compile(sr_bytes module, wasm_purpose purpose, sr_error *error);

#endif
