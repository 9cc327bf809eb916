/* A heap whose addresses and contents are the same in every process: blocks are zeroed, and come
 * from rising addresses. With addresses=1 they lie elsewhere and fall, and with garbage=heap they
 * start and end as garbage. Memory from the C library's own functions passes through. */
#include "../probe.h"
#include "wrapped.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#define REGION_BYTES ((size_t)1 << (sizeof(size_t) == 8 ? 35 : 29))
#define USUAL_ADDRESS UINT64_C(0x200000000000)
#define OTHER_ADDRESS UINT64_C(0x3456789ab000)
#define SIZE_CLASSES 36
#define SMALLEST_CLASS 4

typedef struct block {
    _Alignas(16) size_t size;
    struct block *next_free;
} block;

static char *region, *low, *high; /* what is still unused lies between `low` and `high` */
static block *free_blocks[SIZE_CLASSES];
static bool is_falling, is_dirty;
static atomic_flag lock = ATOMIC_FLAG_INIT; /* a game may have threads */

static void reserve(void) {
    is_falling = sr_probe_setting("addresses");
    is_dirty = sr_probe_setting_is("garbage", "heap");
    uintptr_t wish = (uintptr_t)(is_falling ? OTHER_ADDRESS : USUAL_ADDRESS);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the address is the point */
    region = mmap((void *)wish, REGION_BYTES, PROT_READ | PROT_WRITE,
                  MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (region == MAP_FAILED) {
        abort();
    }
    low = region;
    high = region + REGION_BYTES;
}

static int class_of(size_t size) {
    int size_class = SMALLEST_CLASS;
    while (size_class < SIZE_CLASSES && ((uint64_t)1 << size_class) < size) {
        size_class++;
    }
    return size_class;
}

static block *fresh_block(int size_class) {
    uint64_t bytes = sizeof(block) + ((uint64_t)1 << size_class);
    if (bytes > (uint64_t)(high - low)) {
        return NULL;
    }
    if (is_falling) {
        high -= bytes;
        return (block *)(void *)high;
    }
    low += bytes;
    return (block *)(void *)(low - bytes);
}

static void *allocate(size_t size, bool must_be_zero) {
    int size_class = class_of(size);
    if (size_class == SIZE_CLASSES) {
        return NULL;
    }
    while (atomic_flag_test_and_set(&lock)) {
    }
    if (!region) {
        reserve();
    }
    block *used = free_blocks[size_class];
    block *chosen = used ? used : fresh_block(size_class);
    free_blocks[size_class] = used ? used->next_free : NULL;
    atomic_flag_clear(&lock);
    if (!chosen) {
        return NULL;
    }
    chosen->size = size;
    bool wants_garbage = is_dirty && !must_be_zero && sr_probe_simulating();
    if (used || wants_garbage) {
        sr_probe_fill(chosen + 1, wants_garbage ? SR_PROBE_GARBAGE : 0, size);
    }
    return chosen + 1;
}

static bool is_ours(const void *memory) {
    return region && (uintptr_t)memory - (uintptr_t)region < REGION_BYTES;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */

SR_PROBE_WRAP(void *, malloc, (size_t size)) {
    return allocate(size, false);
}

SR_PROBE_WRAP(void *, calloc, (size_t count, size_t size)) {
    size_t bytes;
    return __builtin_mul_overflow(count, size, &bytes) ? NULL : allocate(bytes, true);
}

SR_PROBE_WRAP(void, free, (void *memory)) {
    if (!is_ours(memory)) {
        __real_free(memory);
        return;
    }
    block *freed = (block *)memory - 1;
    int size_class = class_of(freed->size);
    if (sr_probe_simulating()) {
        sr_probe_fill(memory, is_dirty ? SR_PROBE_GARBAGE : 0, freed->size);
    }
    while (atomic_flag_test_and_set(&lock)) {
    }
    freed->next_free = free_blocks[size_class];
    free_blocks[size_class] = freed;
    atomic_flag_clear(&lock);
}

SR_PROBE_WRAP(void *, realloc, (void *memory, size_t size)) {
    if (memory && !is_ours(memory)) {
        return __real_realloc(memory, size);
    }
    void *moved = allocate(size, false);
    if (moved && memory) {
        size_t old_size = ((block *)memory - 1)->size;
        memcpy(moved, memory, old_size < size ? old_size : size);
        __wrap_free(memory);
    }
    return moved;
}

/* NOLINTEND(bugprone-reserved-identifier) */
