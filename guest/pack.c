#ifdef __wasm__

#include "pack.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#define PAGE_BYTES ((uintptr_t)65536)

/* Games read a little past their last block, and glibc's spare room hides that. Without the same,
 * such a read would trap on the server, and not where drawing had made the memory grow. */
#define SPARE_PAGES 4

extern uint8_t heap_base[] __asm__("__heap_base");

static const sr_pack *pack;
static uintptr_t heap_end; /* 0 until the heap has grown */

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
        return heap_end ? (void *)heap_end : linked_end();
    }
    size_t pages = ((uintptr_t)bytes + PAGE_BYTES - 1) / PAGE_BYTES;
    /* A game may grow the memory by itself too. */
    bool is_last = heap_end && heap_end + SPARE_PAGES * PAGE_BYTES == memory_end();
    uintptr_t before = is_last ? heap_end : memory_end();
    if (bytes < 0 ||
        __builtin_wasm_memory_grow(0, pages + (is_last ? 0 : SPARE_PAGES)) == SIZE_MAX) {
        errno = ENOMEM;
        return (void *)-1;
    }
    heap_end = before + pages * PAGE_BYTES;
    return (void *)before;
    // NOLINTEND(performance-no-int-to-ptr)
}

#endif
