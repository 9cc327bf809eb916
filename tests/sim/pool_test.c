/* Pools, and the stable sort. */
#include "scenes.h"
#include "test.h"

enum {
    ROOM = 20,
    STEPS = 3000
};

SR_STRUCT(things, SR_POOL_MEMBERS(ROOM), (u32, serial, ROOM, count));

static void remove_thing(things *t, uint32_t index) {
    const sr_pool pool = SR_POOL_OF(t);
    const uint32_t last = sr_pool_remove(&pool, index);
    SR_POOL_FILL_GAP(t->serial, index, last);
}

TEST(an_id_finds_its_item_until_that_is_removed_and_never_again) {
    static sr_id issued[STEPS];
    static bool is_alive[STEPS];
    things t = {0};
    const sr_pool pool = SR_POOL_OF(&t);
    sr_rng rng = sr_rng_stream(1, "pool");
    uint32_t refusals = 0;
    for (uint32_t step = 0; step < STEPS; step++) {
        if (t.count == 0 || sr_rng_below(&rng, 2)) {
            is_alive[step] = t.count < ROOM;
            refusals += !is_alive[step];
            issued[step] = sr_pool_add(&pool);
            assert_int_equal(issued[step] != 0, is_alive[step]);
            if (is_alive[step]) {
                t.serial[t.count - 1] = step;
            }
        } else {
            const uint32_t index = sr_rng_below(&rng, t.count);
            is_alive[t.serial[index]] = false;
            remove_thing(&t, index);
            assert_int_equal(t.serial[t.count], 0);
        }
        for (uint32_t serial = step < 200 ? 0 : step - 200; serial <= step; serial++) {
            uint32_t index;
            assert_int_equal(sr_pool_find(&pool, issued[serial], &index), is_alive[serial]);
            assert_true(!is_alive[serial] ||
                        (t.serial[index] == serial && t.ids[index] == issued[serial]));
        }
    }
    assert_true(refusals > 0 && t.refused == refusals);
}

TEST(a_slot_is_used_again_under_a_new_generation_that_skips_zero) {
    things t = {0};
    const sr_pool pool = SR_POOL_OF(&t);
    uint32_t index;
    const sr_id first = sr_pool_add(&pool);
    remove_thing(&t, 0);
    assert_false(sr_pool_find(&pool, UINT64_C(2) << 32, &index)); /* not yet issued */
    const sr_id second = sr_pool_add(&pool);
    /* A plain index, the low half, would take the newcomer for the old item. */
    assert_int_equal((uint32_t)first, (uint32_t)second);
    assert_true(first == UINT64_C(1) << 32 && second == UINT64_C(2) << 32 && t.slot_count == 1);

    t.ids[0] = (uint64_t)UINT32_MAX << 32;
    remove_thing(&t, 0);
    assert_int_equal(sr_pool_add(&pool), UINT64_C(1) << 32);
}

typedef struct keyed {
    uint16_t key, id, odd_size;
} keyed;

static bool by_key(const void *first, const void *second, void *comparisons) {
    ++*(size_t *)comparisons;
    return ((const keyed *)first)->key < ((const keyed *)second)->key;
}

static size_t sort_by_key(keyed *items, size_t count) {
    size_t comparisons = 0;
    sr_arena scratch = scratch_of(count / 2 * sizeof *items);
    assert_true(sr_sort(items, count, sizeof *items, by_key, &comparisons, &scratch));
    assert_int_equal(scratch.used, 0);
    return comparisons;
}

TEST(equal_keys_keep_their_order) {
    keyed items[] = {{5, 0, 0}, {3, 1, 0}, {5, 2, 0}, {3, 3, 0}};
    sort_by_key(items, 4);
    assert_true(items[0].id == 1 && items[1].id == 3 && items[2].id == 0 && items[3].id == 2);
}

TEST(any_list_is_sorted_stably_in_n_log_n) {
    sr_rng rng = sr_rng_stream(1, "sort");
    for (uint16_t count = 0; count <= 256; count++) {
        keyed items[256];
        for (uint16_t i = 0; i < count; i++) {
            items[i] = (keyed){(uint16_t)sr_rng_below(&rng, count / 4u + 1), i, 0};
        }
        assert_true(sort_by_key(items, count) <= 9u * count);
        for (int i = 1; i < count; i++) {
            assert_true(items[i - 1].key * 256 + items[i - 1].id <
                        items[i].key * 256 + items[i].id);
        }
    }
}

TEST(a_sort_without_scratch_changes_nothing) {
    keyed items[] = {{2, 0, 0}, {1, 1, 0}};
    size_t comparisons = 0;
    sr_arena scratch = scratch_of(0);
    assert_false(sr_sort(items, 2, sizeof items[0], by_key, &comparisons, &scratch));
    assert_int_equal(items[0].key, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_id_finds_its_item_until_that_is_removed_and_never_again),
        cmocka_unit_test(a_slot_is_used_again_under_a_new_generation_that_skips_zero),
        cmocka_unit_test(equal_keys_keep_their_order),
        cmocka_unit_test(any_list_is_sorted_stably_in_n_log_n),
        cmocka_unit_test(a_sort_without_scratch_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
