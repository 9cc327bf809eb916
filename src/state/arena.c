#include <samerun/arena.h>
#include <samerun/dev.h>

void *sr_arena_alloc(sr_arena *arena, size_t count, size_t size) {
    size_t start = (arena->used + SR_ARENA_ALIGN - 1) & ~(size_t)(SR_ARENA_ALIGN - 1);
    bool overflows = size != 0 && count > (SIZE_MAX - start) / size;
    size_t end = overflows ? SIZE_MAX : start + count * size;
    if (end <= arena->capacity) {
        arena->used = end;
        return arena->base + start;
    }
    if (end > arena->wanted) {
        arena->wanted = end;
    }
    SR_DEV_NOTE(SR_DEV_FULL, arena, (int64_t)arena->capacity, 0, 0);
    return NULL;
}
