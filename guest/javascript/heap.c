/* A free list for each size class. A script makes and drops small objects all the time, and this
 * takes a few instructions for each. wasi-libc's allocator would also claim the game's package,
 * which lies where its heap begins. */
#ifdef __wasm__

#include "heap.h"

#include <stdlib.h>
#include <string.h>

#define PAGE_BYTES 65536u
#define LIMIT_BYTES ((size_t)HEAP_LIMIT_MIB << 20)
/* Past the limit, small blocks are still served from this, so that the error can be reported. */
#define RESERVE_BYTES (16u << 20)
#define RESERVE_BLOCK_BYTES (2u << 20)
/* A block starts with its size, and what follows is aligned to 8. */
#define HEADER_BYTES 4u
/* Classes are 8 bytes apart up to here, and four to each doubling above. */
#define SMALL_BYTES 512u
#define SMALL_CLASSES (SMALL_BYTES / 8)
#define CLASS_COUNT (SMALL_CLASSES + 4 * 32)

typedef struct free_block {
    struct free_block *next;
} free_block;

static free_block *free_lists[CLASS_COUNT];
static uintptr_t start, top;
static bool full;

void heap_reset(uintptr_t base) {
    memset(free_lists, 0, sizeof free_lists);
    start = top = (base + 7) / 8 * 8 + HEADER_BYTES;
    full = false;
}

bool heap_is_full(void) {
    return full;
}

/* Rounds the size of a whole block up to its class, and returns the class. */
static inline size_t classify(size_t *bytes) {
    if (*bytes <= SMALL_BYTES) {
        *bytes = (*bytes + 7) & ~(size_t)7;
        return *bytes / 8;
    }
    unsigned shift = 29 - (unsigned)__builtin_clz(*bytes - 1);
    size_t quarters = ((*bytes - 1) >> shift) + 1;
    *bytes = quarters << shift;
    return SMALL_CLASSES + shift * 4 + quarters - 4;
}

static inline size_t block_bytes(const void *block) {
    return ((const uint32_t *)block)[-1];
}

static __attribute__((noinline)) void *carve(size_t bytes) {
    size_t used = top - start + bytes;
    if (used > LIMIT_BYTES) {
        full = true;
        if (bytes > RESERVE_BLOCK_BYTES || used > LIMIT_BYTES + RESERVE_BYTES) {
            return NULL;
        }
    }
    size_t pages = (top + bytes) / PAGE_BYTES + 1;
    size_t present = __builtin_wasm_memory_size(0);
    if (pages > present && __builtin_wasm_memory_grow(0, pages - present + 15) == SIZE_MAX) {
        __builtin_trap();
    }
    uint32_t *header = (uint32_t *)top;
    *header = bytes;
    top += bytes;
    return header + 1;
}

static inline void *take(size_t size) {
    size_t bytes = (size < LIMIT_BYTES ? size : LIMIT_BYTES) + HEADER_BYTES;
    free_block **list = &free_lists[classify(&bytes)];
    free_block *block = *list;
    if (!block) {
        return carve(bytes);
    }
    *list = block->next;
    return block;
}

static inline void give_back(void *block) {
    size_t bytes = block_bytes(block);
    free_block **list = &free_lists[classify(&bytes)];
    ((free_block *)block)->next = *list;
    *list = block;
}

static size_t usable_size(const void *block) {
    return block ? block_bytes(block) - HEADER_BYTES : 0;
}

/* QuickJS collects cycles when `malloc_size` has grown by half. */
static void *script_malloc(JSMallocState *state, size_t size) {
    void *block = take(size);
    state->malloc_size += block ? block_bytes(block) : 0;
    return block;
}

static void script_free(JSMallocState *state, void *block) {
    if (block) {
        state->malloc_size -= block_bytes(block);
        give_back(block);
    }
}

static void *script_realloc(JSMallocState *state, void *block, size_t size) {
    size_t had = usable_size(block);
    if (size > 0 && size <= had && size >= had / 2) {
        return block;
    }
    void *moved = size > 0 ? script_malloc(state, size) : NULL;
    if (moved && block) {
        memcpy(moved, block, size < had ? size : had);
    }
    if (moved || size == 0) {
        script_free(state, block);
    }
    return moved;
}

const JSMallocFunctions heap_functions = {script_malloc, script_free, script_realloc, usable_size};

static JSMallocState library_state;

void *malloc(size_t size) {
    return script_malloc(&library_state, size);
}

void free(void *block) {
    script_free(&library_state, block);
}

void *realloc(void *block, size_t size) {
    return script_realloc(&library_state, block, size);
}

void *calloc(size_t count, size_t size) {
    size_t bytes;
    void *block = __builtin_mul_overflow(count, size, &bytes) ? NULL : take(bytes);
    return block ? memset(block, 0, bytes) : NULL;
}

#endif
