/* An endless stage of square chunks, counted from the origin. A chunk's obstacles are a function of
 * the seed and its coordinates, so it is the same whenever and from wherever it is entered. Keep
 * the stage and its obstacles in the state:
 *
 *     (sr_stage, stage), (u32, rock_count), (sr_collider, rocks, 256, rock_count)
 */
#ifndef SAMERUN_STAGE_H
#define SAMERUN_STAGE_H

#include <samerun/collider.h>

SR_BEGIN_DECLS

#define SR_STAGE_MAX_SIDE_CHUNKS 256

/* Set `stream` in `init`, and leave the rest zero. Those say which chunks are on, and how many of
 * their obstacles found no room. */
SR_STRUCT(sr_stage, (sr_rng, stream), (i64, left), (i64, top), (u32, columns), (u32, rows),
          (u32, dropped));

typedef struct sr_stage_filler sr_stage_filler;

/* A chunk that is being made. */
typedef struct sr_chunk {
    int64_t column, row;
    sr_box bounds;
    sr_rng rng; /* sr_rng_keyed_xy of the stage's stream, column and row */
    void *user;
    sr_stage_filler *filler;
} sr_chunk;

/* How chunks are made, and a view of your array of obstacles. */
typedef struct sr_stage_desc {
    sr_fx chunk_size;
    /* Adds a chunk's obstacles. It must depend on nothing else that changes in a run. */
    void (*make)(sr_chunk *chunk);
    void *user;

    sr_collider *obstacles;
    uint32_t *count;
    uint32_t capacity;
} sr_stage_desc;

/* For `make`. An obstacle that finds the array full is counted in sr_stage.dropped. */
SR_API void sr_stage_add(sr_chunk *chunk, sr_collider obstacle);

/* Switches on the chunks that `area` touches, up to the limit above from its min, and all others
 * off. Pass the recorded view and a margin, never the screen's. If that is a change, returns true
 * and refills the array: row by row, each chunk's in the order added, with zeros after the last. */
SR_API bool sr_stage_update(sr_stage *stage, const sr_stage_desc *desc, sr_box area);

SR_END_DECLS

#endif
