#include "scenes.h"
#include "test.h"

enum {
    ROOM = 64
};

typedef struct world {
    sr_stage stage;
    sr_rng *shared; /* for the twin, whose chunks all draw from one stream */
    uint32_t count;
    sr_collider rocks[ROOM];
} world;

static void make_chunk(sr_chunk *chunk) {
    sr_rng *shared = ((world *)chunk->user)->shared;
    sr_rng *rng = shared != NULL ? shared : &chunk->rng;
    for (int32_t left = sr_rng_range(rng, 1, 3); left > 0; left--) {
        sr_vec at = sr_vec_lerp(chunk->bounds.min, chunk->bounds.max, sr_rng_fx(rng));
        sr_stage_add(chunk, sr_collider_circle(at, SR_FX_ONE));
    }
}

static bool look(world *w, sr_vec centre, sr_fx reach, uint32_t capacity) {
    const sr_stage_desc desc = {SR_FX(10), make_chunk, w, w->rocks, &w->count, capacity};
    return sr_stage_update(&w->stage, &desc, sr_box_grow((sr_box){centre, centre}, reach));
}

static bool is_the_same_after_a_walk(sr_rng *shared) {
    const sr_vec home = {SR_FX(-2), SR_FX(3)};
    world stayed = {.stage.stream = sr_rng_stream(1, "stage"), .shared = shared};
    world walked = stayed;
    sr_rng legs = sr_rng_stream(1, "legs");
    for (int leg = 0; leg < 50; leg++) {
        look(&walked, any_point(&legs, SR_FX(1000000)), SR_FX(14), ROOM);
    }
    look(&walked, home, SR_FX(9), ROOM);
    look(&stayed, home, SR_FX(9), ROOM);
    return memcmp(stayed.rocks, walked.rocks, sizeof stayed.rocks) == 0;
}

TEST(a_chunk_is_the_same_however_it_is_reached) {
    sr_rng shared = sr_rng_stream(1, "stage");
    assert_true(is_the_same_after_a_walk(NULL));
    assert_false(is_the_same_after_a_walk(&shared));
}

TEST(a_wider_view_switches_more_chunks_on_and_changes_none) {
    const sr_vec at = {SR_FX(-5), SR_FX(-5)};
    world narrow = {.stage.stream = sr_rng_stream(1, "stage")};
    world wide = narrow;
    world other_seed = {.stage.stream = sr_rng_stream(2, "stage")};
    assert_true(look(&narrow, at, SR_FX(1), ROOM));
    assert_false(look(&narrow, at, SR_FX(4.9), ROOM));
    assert_true(narrow.stage.left == -1 && narrow.stage.columns == 1 && narrow.stage.rows == 1);
    look(&wide, at, SR_FX(6), ROOM);
    assert_true(wide.stage.top == -2 && wide.stage.columns == 3 && wide.stage.rows == 3);
    assert_non_null(
        memmem(wide.rocks, sizeof wide.rocks, narrow.rocks, narrow.count * sizeof(sr_collider)));
    look(&other_seed, at, SR_FX(1), ROOM);
    assert_memory_not_equal(other_seed.rocks, narrow.rocks, sizeof(sr_collider));
}

TEST(obstacles_that_find_no_room_are_counted) {
    world roomy = {.stage.stream = sr_rng_stream(1, "stage")};
    world tight = roomy;
    look(&roomy, sr_vec_make(0, 0), SR_FX(14), ROOM);
    look(&tight, sr_vec_make(0, 0), SR_FX(14), 5);
    assert_true(roomy.stage.dropped == 0 && tight.count == 5);
    assert_int_equal(tight.stage.dropped, roomy.count - 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chunk_is_the_same_however_it_is_reached),
        cmocka_unit_test(a_wider_view_switches_more_chunks_on_and_changes_none),
        cmocka_unit_test(obstacles_that_find_no_room_are_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
