/* `ids` holds the live items' ids, and after them the next id of each free slot. `places` is its
 * inverse: where in `ids` each slot is. */
#include <assert.h>
#include <samerun/pool.h>

#define GENERATION (UINT64_C(1) << 32)

sr_id sr_pool_add(const sr_pool *pool) {
    const uint32_t index = *pool->count;
    if (index >= pool->capacity) {
        SR_DEV_NOTE(SR_DEV_FULL, pool->count, pool->capacity, 0, 0);
        *pool->refused += *pool->refused < UINT32_MAX;
        return 0;
    }
    if (index == *pool->slot_count) {
        pool->ids[index] = GENERATION + index;
        pool->places[index] = index;
        ++*pool->slot_count;
    }
    ++*pool->count;
    return pool->ids[index];
}

bool sr_pool_find(const sr_pool *pool, sr_id id, uint32_t *index) {
    const uint32_t slot = (uint32_t)id;
    if (slot >= *pool->slot_count || pool->places[slot] >= *pool->count ||
        pool->ids[pool->places[slot]] != id) {
        return false;
    }
    *index = pool->places[slot];
    return true;
}

uint32_t sr_pool_remove(const sr_pool *pool, uint32_t index) {
    assert(index < *pool->count);
    const uint32_t last = --*pool->count;
    const sr_id next = pool->ids[index] + GENERATION;
    pool->ids[index] = pool->ids[last];
    pool->places[(uint32_t)pool->ids[index]] = index;
    pool->ids[last] = next < GENERATION ? next + GENERATION : next;
    pool->places[(uint32_t)next] = last;
    return last;
}
