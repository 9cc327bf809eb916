/* Finds circles by place, on a uniform grid that lives in scratch.
 *
 * A query's answer is what testing every body would give: the grid only makes it fast. Each writes
 * its bodies in a stated order, keeps the first `capacity` of them and returns how many it wrote.
 */
#ifndef SAMERUN_GRID_H
#define SAMERUN_GRID_H

#include <samerun/arena.h>
#include <samerun/collide.h>
#include <samerun/coord.h>

SR_BEGIN_DECLS

/* Scratch that suffices for a grid of so many bodies. */
#define SR_GRID_SCRATCH_BYTES(count) (24 * (count) + 1024)

/* A view of your columns. */
typedef struct sr_bodies {
    uint32_t count;
    const sr_coord *x, *y, *radius;
} sr_bodies;

typedef struct sr_grid sr_grid;

typedef struct sr_found {
    sr_fx value; /* a distance or a time, by the query; 0 for an overlap */
    uint32_t index;
} sr_found;

/* Copies the bodies into a grid, so later changes to them are not seen. `area` is where most of
 * them are; those outside it are still found, more slowly. Returns NULL if scratch is short, and a
 * query of NULL finds nothing. */
SR_API const sr_grid *sr_grid_build(const sr_bodies *bodies, sr_box area, sr_arena *scratch);

/* The bodies for which sr_collide_overlap(shape, body) holds, by index. */
SR_API uint32_t sr_grid_overlap(const sr_grid *grid, const sr_collider *shape, sr_found *found,
                                uint32_t capacity);

/* The bodies whose centres are within `range` of `point`, by that distance and then by index. Both
 * arguments are rounded to coords, and the range is at most 250,000. */
SR_API uint32_t sr_grid_nearest(const sr_grid *grid, sr_vec point, sr_fx range, sr_found *found,
                                uint32_t capacity);

/* The bodies that sr_collide_sweep, sr_collide_ray and sr_collide_step would hit, by time and then
 * by index. */
SR_API uint32_t sr_grid_sweep(const sr_grid *grid, const sr_collider *shape, sr_vec motion,
                              sr_found *found, uint32_t capacity);
SR_API uint32_t sr_grid_ray(const sr_grid *grid, sr_vec from, sr_vec to, sr_found *found,
                            uint32_t capacity);
SR_API uint32_t sr_grid_step(const sr_grid *grid, const sr_collider *shape, sr_vec motion,
                             sr_found *found, uint32_t capacity);

SR_END_DECLS

#endif
