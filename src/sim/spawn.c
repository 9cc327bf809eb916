#include "sim/integer.h"

#include <samerun/collide.h>
#include <samerun/spawn.h>

#define DEFAULT_MARGIN SR_FX(0.5)
#define DEFAULT_SPREAD SR_FX(0.2)

sr_vec sr_spawn_half_view(sr_fx aspect, sr_fx area) {
    return sr_vec_make(sr_fx_sqrt(sr_fx_mul(area, aspect)) / 2,
                       sr_fx_sqrt(sr_fx_div(area, aspect)) / 2);
}

/* `jitter` is x outwards and y along the edge. */
static sr_vec jittered_point(const sr_spawn *spawn, sr_spawn_dice dice, sr_vec jitter) {
    const sr_box view = spawn->view;
    const sr_vec ahead = sr_vec_normalize(spawn->heading);
    const bool is_aimed = ahead.x != 0 || ahead.y != 0;
    const sr_fx level =
        sr_fx_mul(view.max.x - view.min.x, is_aimed ? sr_fx_abs(ahead.y) : SR_FX_ONE);
    const sr_fx upright =
        sr_fx_mul(view.max.y - view.min.y, is_aimed ? sr_fx_abs(ahead.x) : SR_FX_ONE);
    const bool is_level = dice.axis < sr_fx_div(level, greater(level + upright, 1));
    const bool at_min = is_aimed ? (is_level ? ahead.y : ahead.x) < 0 : dice.side < SR_FX_HALF;

    const bool is_default = spawn->margin == 0 && spawn->spread == 0;
    const sr_fx margin = (is_default ? DEFAULT_MARGIN : spawn->margin) +
                         sr_fx_mul(is_default ? DEFAULT_SPREAD : spawn->spread, dice.margin);
    const sr_box outer = sr_box_grow(view, spawn->radius + margin + jitter.x);
    if (is_level) {
        return sr_vec_make(sr_fx_lerp(view.min.x, view.max.x, dice.along) + jitter.y,
                           at_min ? outer.min.y : outer.max.y);
    }
    return sr_vec_make(at_min ? outer.min.x : outer.max.x,
                       sr_fx_lerp(view.min.y, view.max.y, dice.along) + jitter.y);
}

sr_vec sr_spawn_point(const sr_spawn *spawn, sr_spawn_dice dice) {
    return jittered_point(spawn, dice, (sr_vec){0, 0});
}

static bool is_valid(const sr_spawn *spawn, sr_vec at) {
    const sr_collider body = sr_collider_circle(at, spawn->radius);
    for (uint32_t i = 0; i < spawn->obstacle_count; i++) {
        if (sr_collide_overlap(&body, &spawn->obstacles[i], NULL)) {
            return false;
        }
    }
    return spawn->allows == NULL || spawn->allows(spawn->user, at);
}

bool sr_spawn_place(const sr_spawn *spawn, sr_rng *places, sr_rng *jitter, sr_vec *at) {
    sr_vec offset = {0, 0};
    if (jitter != NULL) {
        offset.x = sr_fx_mul(spawn->jitter, sr_rng_fx(jitter));
        offset.y = sr_fx_mul(spawn->jitter, 2 * sr_rng_fx(jitter) - SR_FX_ONE);
    }
    /* The draws of the attempts after the first valid one are passed over, at no cost. */
    sr_rng_budget budget = sr_rng_budget_begin(places, SR_SPAWN_DRAWS);
    for (int attempt = 0; attempt < SR_SPAWN_ATTEMPTS; attempt++) {
        sr_spawn_dice dice;
        dice.margin = sr_rng_fx(&budget.rng);
        dice.axis = sr_rng_fx(&budget.rng);
        dice.side = sr_rng_fx(&budget.rng);
        dice.along = sr_rng_fx(&budget.rng);
        const sr_vec place = jittered_point(spawn, dice, offset);
        if (is_valid(spawn, place)) {
            *at = place;
            return true;
        }
    }
    return false;
}

uint32_t sr_spawn_stragglers(const sr_spawn *spawn, const sr_stragglers *bodies,
                             const sr_rng *stream, uint32_t tick) {
    const uint64_t period = (uint64_t)greater(bodies->period_ticks, 1);
    sr_spawn own = *spawn;
    uint32_t moved = 0;
    for (uint64_t i = tick % period; i < bodies->count; i += period) {
        sr_vec at = sr_coord_to_vec(bodies->x[i], bodies->y[i]);
        if (sr_box_contains(bodies->keep, at)) {
            continue;
        }
        sr_rng dice = sr_rng_keyed_xy(stream, tick, (int64_t)i);
        own.radius = sr_coord_to_fx(bodies->radius[i]);
        if (sr_spawn_place(&own, &dice, &dice, &at)) {
            bodies->x[i] = sr_coord_from_fx(at.x);
            bodies->y[i] = sr_coord_from_fx(at.y);
            moved++;
        }
    }
    return moved;
}
