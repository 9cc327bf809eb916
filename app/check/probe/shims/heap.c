/* The process's heap, C++'s `new` included. Its addresses and contents are the same every time:
 * blocks are zeroed, and come from rising addresses. With vary=heap they start as garbage. With
 * vary=addresses a block lies at the mirror image of its place, which moves no other block. */
#include "choices.h"
#include "wrapped.h"

#include <errno.h>
#include <malloc.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#define REGION_BYTES ((size_t)1 << 35)
#define REGION_ADDRESS UINT64_C(0x200000000000)
#define ODD_BYTES 0x12345670 /* so that no bit of an address is the same at both ends */
#define SIZE_CLASSES 34
#define SMALLEST_CLASS 4

/* It stands just before the caller's bytes. */
typedef struct block {
    _Alignas(16) size_t size;
    int size_class;
    void **place; /* which, once it is free, leads to the next free one */
} block;

static char *region, *unused;
static void **free_places[SIZE_CLASSES];
static atomic_flag lock = ATOMIC_FLAG_INIT; /* a game may have threads */

static void reserve(void) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the address is the point */
    region = mmap((void *)REGION_ADDRESS, REGION_BYTES, PROT_READ | PROT_WRITE,
                  MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (region == MAP_FAILED) {
        abort();
    }
    unused = region;
}

static int class_of(size_t size) {
    int size_class = SMALLEST_CLASS;
    while (size_class < SIZE_CLASSES && ((uint64_t)1 << size_class) < size) {
        size_class++;
    }
    return size_class;
}

static size_t place_bytes(int size_class) {
    return sizeof(block) + ((size_t)1 << size_class);
}

static char *take_place(int size_class, bool *was_used) {
    while (atomic_flag_test_and_set(&lock)) {
    }
    if (!region) {
        reserve();
    }
    char *place = (char *)free_places[size_class];
    *was_used = place;
    if (place) {
        free_places[size_class] = *free_places[size_class];
    } else if ((size_t)(unused - region) + place_bytes(size_class) <
               (REGION_BYTES - ODD_BYTES) / 2) {
        place = unused;
        unused += place_bytes(size_class);
    }
    atomic_flag_clear(&lock);
    return place;
}

static void *allocate(size_t size, size_t alignment, bool must_be_zero) {
    size_t slack = alignment > _Alignof(block) ? alignment : 0;
    int size_class = class_of(size + slack < size ? SIZE_MAX : size + slack);
    bool is_mirrored = sr_probe_varies(SR_PROBE_ADDRESSES);
    bool was_used = false;
    char *place = size_class < SIZE_CLASSES ? take_place(size_class, &was_used) : NULL;
    if (!place) {
        return NULL;
    }
    char *mirror = region + REGION_BYTES - ODD_BYTES - (place - region) - place_bytes(size_class);
    char *memory = (is_mirrored ? mirror : place) + sizeof(block);
    memory += slack ? -(uintptr_t)memory % alignment : 0;
    ((block *)(void *)memory)[-1] = (block){size, size_class, (void **)(void *)place};
    if (is_mirrored && sr_probe_is_at_limit()) {
        sr_probe_suspect(memory, size);
    }
    bool wants_garbage = !must_be_zero && sr_probe_varies(SR_PROBE_HEAP);
    if (was_used || wants_garbage) {
        memset(memory, wants_garbage ? sr_probe_garbage : 0, size);
    }
    sr_probe_allocated(memory, size);
    return memory;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's are reserved */

SR_PROBE_STAND_IN void *malloc(size_t size) {
    return allocate(size, 1, false);
}

SR_PROBE_STAND_IN void *calloc(size_t count, size_t size) {
    size_t bytes;
    return __builtin_mul_overflow(count, size, &bytes) ? NULL : allocate(bytes, 1, true);
}

SR_PROBE_STAND_IN void *aligned_alloc(size_t alignment, size_t size) {
    return allocate(size, alignment, false);
}

SR_PROBE_STAND_IN void *memalign(size_t alignment, size_t size) {
    return allocate(size, alignment, false);
}

SR_PROBE_STAND_IN int posix_memalign(void **memory, size_t alignment, size_t size) {
    *memory = allocate(size, alignment, false);
    return *memory ? 0 : ENOMEM;
}

SR_PROBE_STAND_IN size_t malloc_usable_size(void *memory) {
    return memory ? ((block *)memory - 1)->size : 0;
}

SR_PROBE_STAND_IN void free(void *memory) {
    if (!memory) {
        return;
    }
    block freed = ((block *)memory)[-1];
    while (atomic_flag_test_and_set(&lock)) {
    }
    *freed.place = free_places[freed.size_class];
    free_places[freed.size_class] = freed.place;
    atomic_flag_clear(&lock);
}

SR_PROBE_STAND_IN void *realloc(void *memory, size_t size) {
    void *moved = allocate(size, 1, false);
    if (moved && memory) {
        size_t old_size = malloc_usable_size(memory);
        memcpy(moved, memory, old_size < size ? old_size : size);
        free(memory);
    }
    return moved;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
