/* The door to a wasm module that wasm/cache.h has compiled. */
#ifndef APP_WASM_DOOR_H
#define APP_WASM_DOOR_H

#include "internal.h"
#include "wasm/file.h"
#include "wasm/runtime.h"

#include <stdio.h>

typedef struct wasm_door {
    sr_door door;
    uint32_t max_memory_mib;  /* of each instance that is opened from now on */
    FILE *output;             /* for what a development build prints, or NULL */
    volatile uint32_t *calls; /* counts them, for another process to watch; or NULL */
    wasm_image image;
    sr_door_tracking tracking;
    void *handle;
    const wasm_library *library;
} wasm_door;

/* Runs none of the module's own code. The image's file must stay open for as long as the door. */
bool wasm_door_load(wasm_door *door, const char *library_path, const wasm_image *image,
                    sr_error *error);

/* Says, before any instance is opened, that the library is of this tracked module. */
void wasm_door_track(wasm_door *door, const wasm_module *module);

void wasm_door_unload(wasm_door *door);

#endif
