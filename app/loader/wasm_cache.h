/* Compiles a wasm module to a native library through wasm2c, once for each content. */
#ifndef APP_LOADER_WASM_CACHE_H
#define APP_LOADER_WASM_CACHE_H

#include <samerun/error.h>

/* Returns the library's path in the cache, to be freed. Any number of threads and processes may ask
 * at once. Fails with SR_ERROR_BAD_GAME where the module is at fault. */
char *wasm_cache_compile(sr_bytes module, sr_error *error);

#endif
