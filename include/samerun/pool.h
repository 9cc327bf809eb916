/* A pool: keeps your columns packed, and gives each item an id that goes stale when the item goes.
 *
 *     SR_STRUCT(shots, SR_POOL_MEMBERS(256), (sr_vec, at, 256, count), (u32, damage, 256, count));
 *
 *     sr_pool pool = SR_POOL_OF(&s->shots);
 *     if (sr_pool_add(&pool)) { s->shots.at[s->shots.count - 1] = muzzle; }
 *
 *     uint32_t last = sr_pool_remove(&pool, i);
 *     SR_POOL_FILL_GAP(s->shots.at, i, last);
 *     SR_POOL_FILL_GAP(s->shots.damage, i, last);
 *
 * All zeros is an empty pool. It hashes and copies no more slots than it has had in use at once. */
#ifndef SAMERUN_POOL_H
#define SAMERUN_POOL_H

#include <samerun/schema.h>
#include <string.h>

SR_BEGIN_DECLS

/* A slot in the low 32 bits, and in the high ones its generation, which counts from 1 and skips 0
 * when it wraps. So 0 names nothing. */
SR_SCALAR_(sr_id, uint64_t, SR_TYPE_U64);
typedef uint64_t sr_id;

/* The members that a pool needs, for SR_STRUCT. `ids[i]` is the id of item i, for i < count. */
#define SR_POOL_MEMBERS(capacity)                                                                  \
    (u32, count), (u32, refused), (u32, slot_count), (sr_id, ids, capacity, slot_count),           \
        (u32, places, capacity, slot_count)

/* A view of those members. */
typedef struct sr_pool {
    uint32_t capacity;
    uint32_t *count, *refused, *slot_count;
    sr_id *ids;
    uint32_t *places;
} sr_pool;

/* Initialises the view of a struct that has them. */
#define SR_POOL_OF(owner)                                                                          \
    {                                                                                              \
        (uint32_t)(sizeof((owner)->ids) / sizeof(sr_id)), &(owner)->count, &(owner)->refused,      \
            &(owner)->slot_count, (owner)->ids, (owner)->places                                    \
    }

/* Adds an item at index count - 1, in the slot that was freed last or else a new one, and returns
 * its id. A full pool adds 1 to `refused`, up to UINT32_MAX, and returns 0. */
SR_API sr_id sr_pool_add(const sr_pool *pool);

/* Sets `index` to where the item is now. Returns false if it is gone, or never was. */
SR_API bool sr_pool_find(const sr_pool *pool, sr_id id, uint32_t *index);

/* Removes the item at `index`, which must be under count. The last item takes its place: returns
 * where that one was, for SR_POOL_FILL_GAP. So to remove in a loop, count down. */
SR_API uint32_t sr_pool_remove(const sr_pool *pool, uint32_t index);

/* Moves a column's last element into the gap, and zeroes the place that it leaves. It serves any
 * live array, with or without a pool. */
#define SR_POOL_FILL_GAP(column, index, last)                                                      \
    (memmove(&(column)[index], &(column)[last], sizeof((column)[0])),                              \
     (void)memset(&(column)[last], 0, sizeof((column)[0])))

SR_END_DECLS

#endif
