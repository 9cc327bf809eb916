/* The door to a wasm module that wasm_cache.h has compiled. */
#ifndef APP_LOADER_WASM_DOOR_H
#define APP_LOADER_WASM_DOOR_H

#include "loader/wasm_file.h"
#include "loader/wasm_runtime.h"
#include "run/door.h"

typedef struct wasm_door {
    sr_door door;
    uint32_t max_memory_mib; /* of each instance that is opened from now on */
    void *library;
    size_t instance_bytes;
    void (*instantiate)(void *instance);
    uint32_t (*abi_version)(void *instance);
    uint32_t (*functions[WASM_ABI_VERSION])(void *instance, uint32_t size);
} wasm_door;

/* Runs none of the module's own code. */
bool wasm_door_load(wasm_door *door, const char *library_path, sr_error *error);
void wasm_door_unload(wasm_door *door);

#endif
