/* What src/sim computes is part of every stored replay, down to its roundings. This hashes each
 * part's results on seeded scenes. A hash that differs is a bug, never a number to update. */
#include "scenes.h"
#include "sim/crowd_kernel.h"

#include <inttypes.h>
#include <stdio.h>

static uint64_t hash;

static void note(int64_t value) {
    hash = (hash ^ (uint64_t)value) * UINT64_C(0x9e3779b97f4a7c15);
    hash ^= hash >> 32;
}

static void note_vec(sr_vec v) {
    note(v.x);
    note(v.y);
}

static void run_crowds(const crowd_kernel *kernel) {
    static crowd_scene scene;
    for (uint64_t seed = 0; seed < 120; seed++) {
        make_crowd_scene(&scene, seed);
        const sr_crowd crowd = crowd_of(&scene);
        for (int tick = 0; tick < 4; tick++) {
            sr_arena scratch = scratch_of(CROWD_SCENE_SCRATCH_BYTES);
            note(sr_crowd_separate_with(&crowd, &scratch, kernel));
        }
        for (uint32_t i = 0; i < scene.count; i++) {
            note_vec(sr_vec_make(scene.x[i], scene.y[i]));
            note_vec(sr_vec_make(scene.carry_x[i], scene.carry_y[i]));
        }
    }
}

static void run_collisions(void) {
    sr_rng rng = sr_rng_stream(1, "collide");
    for (int trial = 0; trial < 5000; trial++) {
        sr_collider shapes[4];
        for (int i = 0; i < 4; i++) {
            shapes[i] = any_collider(&rng, SR_FX(4), SR_FX(4));
        }
        const sr_vec motion = any_point(&rng, trial % 2 ? SR_FX(9) : SR_FX(1));
        sr_contact contact = {{0, 0}, 0};
        sr_hit hit = {0, {0, 0}};
        note(sr_collide_gap(&shapes[0], &shapes[1]));
        note(sr_collide_overlap(&shapes[0], &shapes[1], &contact));
        note(sr_collide_step(&shapes[0], motion, &shapes[2], &hit));
        note_vec(contact.normal);
        note_vec(hit.normal);
        note(hit.time);
        note_vec(sr_collide_move(&shapes[0], motion, &shapes[1], 3));
    }
}

static void run_queries(void) {
    static crowd_scene scene;
    sr_rng rng = sr_rng_stream(1, "grid");
    for (uint64_t seed = 0; seed < 120; seed++) {
        make_crowd_scene(&scene, seed);
        sr_arena scratch = scratch_of(SR_GRID_SCRATCH_BYTES(SCENE_BODIES));
        const sr_bodies bodies = {scene.count, scene.x, scene.y, scene.radius};
        const sr_grid *grid = sr_grid_build(&bodies, scene.area, &scratch);
        const sr_vec at = sr_vec_lerp(scene.area.min, scene.area.max, sr_rng_fx(&rng));
        sr_found found[40];
        uint32_t count = sr_grid_ray(grid, scene.area.min, at, found, 20);
        count += sr_grid_nearest(grid, at, SR_FX(50), found + count, 20);
        for (uint32_t i = 0; i < count; i++) {
            note_vec(sr_vec_make(found[i].index, found[i].value));
        }
    }
}

static void make_chunk(sr_chunk *chunk) {
    sr_collider shape = any_collider(&chunk->rng, SR_FX(2), SR_FX(3));
    sr_stage_add(chunk, sr_collider_moved(&shape, chunk->bounds.min));
}

/* A stage, a flow field over it and spawns around it. */
static void run_stages(void) {
    sr_rng rng = sr_rng_stream(1, "stage");
    sr_stage stage = {.stream = rng};
    sr_collider rocks[99];
    uint32_t count = 0;
    const sr_stage_desc desc = {SR_FX(7), make_chunk, NULL, rocks, &count, 99};
    for (int trial = 0; trial < 40; trial++) {
        const sr_vec hero = any_point(&rng, SR_FX(9000));
        const sr_vec half = sr_spawn_half_view(SR_FX_RATIO(trial + 9, 21), SR_FX(400));
        sr_spawn spawn = {
            .view = sr_box_around(hero, half), .radius = SR_FX(0.4), .jitter = SR_FX(1)};
        sr_stage_update(&stage, &desc, sr_box_grow(spawn.view, SR_FX(4)));
        spawn.heading = any_point(&rng, SR_FX(1));
        spawn.obstacles = rocks;
        spawn.obstacle_count = count;

        sr_flow flow;
        uint8_t cells[999];
        sr_arena scratch = scratch_of(1 << 16);
        const uint32_t cell_count = sr_flow_init(&flow, half, SR_FX(0.9), sizeof cells);
        sr_flow_follow(&flow, cells, hero);
        for (uint32_t i = 0; i < count; i++) {
            sr_flow_block(&flow, cells, &rocks[i]);
        }
        sr_flow_solve(&flow, cells, &scratch);
        for (uint32_t i = 0; i < cell_count; i++) {
            sr_vec at = hero;
            note(cells[i]);
            note(sr_spawn_place(&spawn, &rng, &rng, &at));
            note_vec(sr_flow_direction(&flow, cells, sr_vec_lerp(hero, at, SR_FX(0.6)), hero));
        }
    }
}

static int differences;

static void expect(const char *part, const char *variant, uint64_t expected) {
    printf("%s %s%s: %016" PRIx64 "\n", hash == expected ? "same" : "DIFFERS", part, variant, hash);
    differences += hash != expected;
    hash = 0;
}

int main(void) {
    for (const crowd_kernel *const *kernel = sr_crowd_kernels(); *kernel; kernel++) {
        run_crowds(*kernel);
        expect("crowd in ", (*kernel)->name, UINT64_C(0x08afa4e33186f20d));
    }
    run_collisions();
    expect("collision", "", UINT64_C(0x4b75ff6042f0e269));
    run_queries();
    expect("grid", "", UINT64_C(0x8f9beef5e696686c));
    run_stages();
    expect("stage, flow and spawns", "", UINT64_C(0xec0364985256b9d0));
    return differences > 0;
}
