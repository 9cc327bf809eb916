#ifdef __wasm__

#include "pack.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#define PAGE_BYTES ((uintptr_t)65536)

extern uint8_t heap_base[] __asm__("__heap_base");

static const sr_pack *pack;
static bool has_grown;

static uint8_t *linked_end(void) {
    return heap_base + (PAGE_BYTES - (uintptr_t)heap_base % PAGE_BYTES) % PAGE_BYTES;
}

static uintptr_t memory_end(void) {
    return __builtin_wasm_memory_size(0) * PAGE_BYTES;
}

void sr_pack_locate(void) {
    pack = memory_end() > (uintptr_t)linked_end() ? (const sr_pack *)linked_end() : NULL;
}

const sr_pack *sr_pack_get(void) {
    return pack;
}

const sr_asset *sr_pack_find(const sr_asset *table, const char *name) {
    while (table->name && strcmp(table->name, name) != 0) {
        table++;
    }
    return table->name ? table : NULL;
}

/* In place of wasi-libc's. The first malloc claims all memory up to sbrk(0), which must not include
 * the pack. Later pages lie above it, and malloc copes with the gap. */
void *sbrk(intptr_t bytes) {
    // NOLINTBEGIN(performance-no-int-to-ptr): a wasm address is a number
    if (bytes == 0) {
        return has_grown ? (void *)memory_end() : linked_end();
    }
    size_t pages = ((uintptr_t)bytes + PAGE_BYTES - 1) / PAGE_BYTES;
    size_t before = bytes > 0 ? __builtin_wasm_memory_grow(0, pages) : SIZE_MAX;
    if (before == SIZE_MAX) {
        errno = ENOMEM;
        return (void *)-1;
    }
    has_grown = true;
    return (void *)(before * PAGE_BYTES);
    // NOLINTEND(performance-no-int-to-ptr)
}

#endif
