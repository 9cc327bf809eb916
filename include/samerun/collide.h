/* Collision of any shape with any other: overlap, rays, sweeps, and moving among obstacles.
 *
 * All is computed with fx.h, so it gives the same bits everywhere. Between shapes that are up to
 * 1,000 units in size and apart, gaps are within 10^-6 of the truth. Shapes that only touch do not
 * overlap, and a path that only grazes may or may not hit. */
#ifndef SAMERUN_COLLIDE_H
#define SAMERUN_COLLIDE_H

#include <samerun/collider.h>

SR_BEGIN_DECLS

/* How often sr_collide_move slides, and how often it pushes out. */
#define SR_COLLIDE_PASSES 3

/* The room that sr_collide_move leaves after a swept hit: 2^-16 units. */
#define SR_COLLIDE_SKIN (SR_FX_ONE >> 16)

/* Moving the first shape by normal × depth just parts it from the second. */
typedef struct sr_contact {
    sr_vec normal; /* of length 1; (0, -1) for circles with one centre */
    sr_fx depth;
} sr_contact;

typedef struct sr_hit {
    sr_fx time;    /* the share of the motion that is made first, from 0 to 1 */
    sr_vec normal; /* of length 1, out of what was hit */
} sr_hit;

/* The distance between two shapes; where they overlap, minus the depth. */
SR_API sr_fx sr_collide_gap(const sr_collider *first, const sr_collider *second);

/* Whether that gap is negative. If it is, sets `contact`, which may be NULL. */
SR_API bool sr_collide_overlap(const sr_collider *first, const sr_collider *second,
                               sr_contact *contact);

/* Whether `body` meets `other` as it makes `motion`. If it does, sets `hit`, which may be NULL.
 * Shapes that overlap from the start hit at time 0. If both move, pass the difference. */
SR_API bool sr_collide_sweep(const sr_collider *body, sr_vec motion, const sr_collider *other,
                             sr_hit *hit);

/* The sweep of a point. */
SR_API bool sr_collide_ray(sr_vec from, sr_vec to, const sr_collider *other, sr_hit *hit);

/* Whether the length of `motion` reaches half of the body's least width. From there on its middle
 * could cross a thin wall in one step, so the two functions below sweep it. */
SR_API bool sr_collide_is_fast(const sr_collider *body, sr_vec motion);

/* A tick's test: a sweep if the body is fast, and else an overlap at the end, which is time 1. */
SR_API bool sr_collide_step(const sr_collider *body, sr_vec motion, const sr_collider *other,
                            sr_hit *hit);

/* How far the body gets among the obstacles. A slow body makes all of its motion. A fast one goes
 * to the earliest obstacle that it moves into (the lowest index on a tie) and slides on along it.
 * Then either is pushed out of each obstacle in turn. */
SR_API sr_vec sr_collide_move(const sr_collider *body, sr_vec motion, const sr_collider *obstacles,
                              uint32_t count);

SR_END_DECLS

#endif
