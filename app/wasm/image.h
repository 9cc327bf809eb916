/* A module's data, apart from its code. It is written once to a sealed file in memory, which each
 * instance maps copy-on-write: starting a run costs the same however much data the game has, and
 * runs share every page that they only read. */
#ifndef APP_WASM_IMAGE_H
#define APP_WASM_IMAGE_H

#include "wasm/file.h"

#define WASM_MAX_EXTENTS 8

/* A byte's offset in `file` is its address. Only the extents are mapped from there, as the stack
 * and other zeros come cheaper as fresh pages. All zeros is an image that is not open. */
typedef struct wasm_image {
    int file;
    uint32_t pages, max_pages;
    uint32_t extent_count;
    struct wasm_extent {
        size_t start, end;
    } extents[WASM_MAX_EXTENTS];
} wasm_image;

/* A module that has been checked and taken apart. */
typedef struct wasm_module {
    sr_writer code; /* see wasm_file_split */
    wasm_image image;
    /* Only a tracked module has these. */
    sr_door_tracking tracking;
    void *mapped;
} wasm_module;

/* Keeps nothing of `bytes`. Either way, free the module. */
bool wasm_module_read(wasm_module *module, sr_bytes bytes, sr_error *error);
bool wasm_module_read_tracked(wasm_module *module, sr_bytes bytes, sr_error *error);
void wasm_module_free(wasm_module *module);

/* Puts the data into a memory of at least `image->pages`. */
bool wasm_image_map(const wasm_image *image, uint8_t *memory);

#endif
