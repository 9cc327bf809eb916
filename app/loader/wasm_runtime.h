/* The functions that wasm2c's C calls, in place of wabt's own: those keep their state in globals,
 * leak each memory's reservation and abort where the host is short of memory. */
#ifndef APP_LOADER_WASM_RUNTIME_H
#define APP_LOADER_WASM_RUNTIME_H

#include <samerun/error.h>

#include <wasm-rt.h>

/* What one instance holds of the host. Set the limit, and leave the rest zero. */
typedef struct wasm_store {
    uint32_t max_memory_mib;
    wasm_rt_memory_t *memory;
    wasm_rt_funcref_t *table;
} wasm_store;

/* Installs the handler of faults and this thread's stack for it. wasm_guard does so by itself; call
 * this first where system calls will be forbidden. */
bool wasm_runtime_prepare(sr_error *error);

/* Calls `enter`, which calls a module's code. A trap ends it with SR_ERROR_TRAP, and a host without
 * memory with SR_ERROR_NO_MEMORY. */
bool wasm_guard(wasm_store *store, void (*enter)(void *user), void *user, sr_error *error);

/* Call it while the instance's struct still exists. */
void wasm_store_free(wasm_store *store);

#endif
