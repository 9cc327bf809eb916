/* What a compiled module needs of its host: memory, a table, and the catching of its traps. */
#ifndef APP_WASM_RUNTIME_H
#define APP_WASM_RUNTIME_H

#include "wasm/image.h"
#include "wasm/library.h"

/* What one instance holds of the host. Set the first two, and leave the rest zero. */
typedef struct wasm_store {
    const wasm_image *image;
    uint32_t max_memory_mib;
    uint8_t *memory;
    size_t memory_bytes;
    void *table;
} wasm_store;

extern const wasm_host wasm_runtime;

/* Installs the handler of faults and this thread's stack for it. wasm_guard does so by itself; call
 * this first where system calls will be forbidden. */
bool wasm_runtime_prepare(sr_error *error);

/* Calls `enter`, which calls a module's code. A trap ends it with SR_ERROR_TRAP, and a host without
 * memory with SR_ERROR_NO_MEMORY. */
bool wasm_guard(wasm_store *store, void (*enter)(void *user), void *user, sr_error *error);

void wasm_store_free(wasm_store *store);

#endif
