/* A bump allocator for memory that lasts one tick: grids, solver buffers, lists of hits. */
#ifndef SAMERUN_ARENA_H
#define SAMERUN_ARENA_H

#include <samerun/base.h>

SR_BEGIN_DECLS

#define SR_ARENA_ALIGN 32

/* A game gets its arena from sr_ctx_scratch. To use one elsewhere, set `base` (aligned to
 * SR_ARENA_ALIGN) and `capacity`. Setting `used` back to an earlier value frees what came since. */
typedef struct sr_arena {
    uint8_t *base;
    size_t capacity;
    size_t used;
    size_t wanted; /* after a request that did not fit, the capacity that it needed; else 0 */
} sr_arena;

/* Room for `count` items of `size` bytes, aligned to SR_ARENA_ALIGN and NOT zeroed. Returns NULL
 * when they don't fit; a run then fails at the end of the tick and says how much was wanted. */
SR_API void *sr_arena_alloc(sr_arena *arena, size_t count, size_t size);

#define SR_ARENA_NEW(arena, type, count) ((type *)sr_arena_alloc(arena, count, sizeof(type)))

SR_END_DECLS

#endif
