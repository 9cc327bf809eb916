/* Placing things just out of sight. The view comes from the run's recorded aspect and never from
 * the live screen, so a replay spawns alike wherever it is watched. */
#ifndef SAMERUN_SPAWN_H
#define SAMERUN_SPAWN_H

#include <samerun/collider.h>
#include <samerun/coord.h>

SR_BEGIN_DECLS

/* For sr_game.params: the view's width over its height, from 9:21 to 32:9, by default 16:9. Hosts
 * set a parameter of this name from the screen when a run starts. */
#define SR_ASPECT_PARAM                                                                            \
    { "aspect", SR_PARAM_FX, SR_FX_RATIO(9, 21), SR_FX_RATIO(32, 9), SR_FX_RATIO(16, 9), false }

#define SR_SPAWN_ATTEMPTS 10
#define SR_SPAWN_DRAWS 40       /* a spawn, from its stream of places */
#define SR_SPAWN_JITTER_DRAWS 2 /* and from its stream of jitter */

/* Half the size of a view of that aspect and area, so that every screen sees as much of the world:
 * (sqrt(area × aspect) / 2, sqrt(area / aspect) / 2). */
SR_API sr_vec sr_spawn_half_view(sr_fx aspect, sr_fx area);

/* Where, and what, to spawn. */
typedef struct sr_spawn {
    sr_box view;
    sr_fx radius;   /* of the body, all of which stays out of the view */
    sr_vec heading; /* zero: any edge. Else only the edges that the view moves towards */

    /* The body is margin + spread × u clear of the view. Both zero: 0.5 and 0.2. */
    sr_fx margin, spread;
    sr_fx jitter; /* and up to this much further out, and to either side */

    /* A place is valid if the body overlaps no obstacle and `allows`, if given, agrees. */
    const sr_collider *obstacles;
    uint32_t obstacle_count;
    bool (*allows)(void *user, sr_vec at);
    void *user;
} sr_spawn;

/* The numbers that decide one attempt, each from 0 up to 1, in the order of their draws. */
typedef struct sr_spawn_dice {
    sr_fx margin;
    sr_fx axis;  /* under width / (width + height): the top or the bottom; else a side */
    sr_fx side;  /* under a half: the edge at the view's min; else the one at its max */
    sr_fx along; /* the share of the way along that edge, from min to max */
} sr_spawn_dice;

/* The place of one attempt, before jitter. With a heading, width and height are weighed by |y| and
 * |x| of its direction, and its sign decides the side. */
SR_API sr_vec sr_spawn_point(const sr_spawn *spawn, sr_spawn_dice dice);

/* Sets `at` to the first valid place of SR_SPAWN_ATTEMPTS, or returns false if there is none. The
 * streams move on by the counts above whatever happens. Every attempt has the same jitter: of its
 * draws u and v, jitter × u outwards and jitter × (2v - 1) along. `jitter` may be NULL. */
SR_API bool sr_spawn_place(const sr_spawn *spawn, sr_rng *places, sr_rng *jitter, sr_vec *at);

/* A view of your columns, and which of their bodies have fallen behind. */
typedef struct sr_stragglers {
    uint32_t count;
    sr_coord *x, *y;
    const sr_coord *radius;
    sr_box keep;           /* a body whose centre is outside it straggles */
    uint32_t period_ticks; /* body i is looked at when i and the tick are equal modulo this */
} sr_stragglers;

/* Places this tick's stragglers anew, each with its own radius, and returns how many it moved. Body
 * i draws its jitter and then its place from sr_rng_keyed_xy(stream, tick, i), so none depends on
 * another and `stream` does not move. */
SR_API uint32_t sr_spawn_stragglers(const sr_spawn *spawn, const sr_stragglers *bodies,
                                    const sr_rng *stream, uint32_t tick);

SR_END_DECLS

#endif
