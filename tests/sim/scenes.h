/* Seeded scenes and scratch for the tests of src/sim. Plain C, and no floats. */
#ifndef TESTS_SIM_SCENES_H
#define TESTS_SIM_SCENES_H

#include <samerun/samerun.h>

/* An empty arena of that size, full of garbage. It lasts until the next call. */
static inline sr_arena scratch_of(size_t bytes) {
    static _Alignas(SR_ARENA_ALIGN) uint8_t memory[10 << 20];
    static uint8_t garbage;
    uint8_t *base = memory + (sizeof memory - bytes) / SR_ARENA_ALIGN * SR_ARENA_ALIGN;
    memset(base, garbage += 37, bytes);
    return (sr_arena){.base = base, .capacity = bytes};
}

/* Half are whole numbers, so that edges, corners and centres often coincide. */
static inline sr_fx any_number(sr_rng *rng, sr_fx low, sr_fx high) {
    sr_fx x = sr_rng_fx_range(rng, low, high);
    return sr_rng_below(rng, 2) ? x : sr_fx_floor(x);
}

static inline sr_vec any_point(sr_rng *rng, sr_fx reach) {
    sr_fx x = any_number(rng, -reach, reach);
    return sr_vec_make(x, any_number(rng, -reach, reach));
}

static inline sr_collider any_collider(sr_rng *rng, sr_fx reach, sr_fx size) {
    sr_vec at = any_point(rng, reach);
    sr_vec span = any_point(rng, size);
    sr_fx radius = any_number(rng, 0, size / 2);
    switch (sr_rng_below(rng, 4)) {
    case 0:
        return sr_collider_circle(at, radius);
    case 1: {
        sr_vec half = {sr_fx_abs(span.x) / 2, sr_fx_abs(span.y) / 2};
        sr_collider box = sr_collider_box(sr_box_around(at, half));
        box.radius = sr_rng_below(rng, 3) == 0 ? radius : 0;
        return box;
    }
    default:
        return sr_collider_segment(at, sr_vec_add(at, span), radius);
    }
}

enum {
    SCENE_BODIES = 300
};

typedef struct crowd_scene {
    uint32_t count, passes;
    sr_coord cell;
    bool carries;
    sr_box area;
    sr_coord x[SCENE_BODIES], y[SCENE_BODIES], radius[SCENE_BODIES];
    sr_coord carry_x[SCENE_BODIES], carry_y[SCENE_BODIES];
} crowd_scene;

static inline sr_coord any_radius(sr_rng *rng, sr_coord cell) {
    switch (sr_rng_below(rng, 24)) {
    case 0:
        return sr_rng_range(rng, -1, 2);
    case 1:
        return sr_rng_range(rng, cell / 2, 10 * cell);
    case 2:
    case 3:
        return cell / 2;
    default:
        return sr_rng_range(rng, cell / 8, cell / 2);
    }
}

/* From sparse to piled up, near the origin and far from it, with some bodies outside the area. */
static inline void make_crowd_scene(crowd_scene *scene, uint64_t seed) {
    static const sr_coord cells[] = {2, 7, 1000, 2048, 2049, 4096, 4096, 4097, 5000, 48 * 4096};
    sr_rng rng = sr_rng_stream(seed, "crowd");
    memset(scene, 0, sizeof *scene);
    scene->count = sr_rng_below(&rng, SCENE_BODIES + 1);
    scene->passes = sr_rng_below(&rng, SR_CROWD_MAX_PASSES + 1);
    scene->cell = cells[sr_rng_below(&rng, sizeof cells / sizeof cells[0])];
    scene->carries = sr_rng_below(&rng, 3) > 0;
    const sr_coord reach = scene->cell * sr_rng_range(&rng, 1, 12);
    const sr_coord far = sr_rng_below(&rng, 2) ? SR_COORD(490000) : 0;
    const sr_coord x = sr_rng_range(&rng, -far, far);
    const sr_coord y = sr_rng_range(&rng, -far, far);
    scene->area = sr_box_around(sr_coord_to_vec(x, y), sr_coord_to_vec(reach * 3 / 4, reach));
    for (uint32_t i = 0; i < scene->count; i++) {
        scene->radius[i] = any_radius(&rng, scene->cell);
        if (i > 0 && sr_rng_below(&rng, 16) == 0) {
            scene->x[i] = scene->x[i - 1];
            scene->y[i] = scene->y[i - 1];
        } else {
            scene->x[i] = x + sr_rng_range(&rng, -reach, reach);
            scene->y[i] = y + sr_rng_range(&rng, -reach, reach);
        }
    }
}

static inline sr_crowd crowd_of(crowd_scene *scene) {
    return (sr_crowd){.count = scene->count,
                      .x = scene->x,
                      .y = scene->y,
                      .radius = scene->radius,
                      .carry_x = scene->carries ? scene->carry_x : NULL,
                      .carry_y = scene->carries ? scene->carry_y : NULL,
                      .area = scene->area,
                      .cell = scene->cell,
                      .passes = scene->passes};
}

#define CROWD_SCENE_SCRATCH_BYTES SR_CROWD_SCRATCH_BYTES(SCENE_BODIES, 20, 26)

#endif
