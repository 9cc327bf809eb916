/* Versions of a tracked memory, against whole copies of it. The door is a plain array, and this
 * file is its write barrier. */
#include "test.h"

#include "array_door.h"

#include <samerun/rng.h>

#define VERSIONS 8

/* Half of the stores land in the page after the one that they mark. */
static void store(sr_rng *rng) {
    uint32_t address = sr_rng_below(rng, GAME_BYTES - SR_TRACK_SPILL_BYTES);
    address |= sr_rng_below(rng, 2) && address < GAME_BYTES - SR_PAGE_BYTES ? SR_PAGE_BYTES - 1 : 0;
    memory[1 + address / SR_PAGE_BYTES] = 1;
    memory[SR_TRACK_SHIFT + address + sr_rng_below(rng, SR_TRACK_SPILL_BYTES)]++;
    memory[SR_TRACK_STATE + 8 + sr_rng_below(rng, 16)]++;
}

TEST(every_version_comes_back_whole_in_any_order) {
    static uint8_t copies[VERSIONS][STATE_BYTES], synced[STATE_BYTES];
    sr_page_node *versions[VERSIONS] = {0};
    sr_pages *pages = array_door_start();
    uint8_t *state = memory + SR_TRACK_STATE;
    for (int i = 0; i < VERSIONS; i++) {
        memcpy(copies[i], state, STATE_BYTES);
    }
    memcpy(synced, state, STATE_BYTES);
    sr_rng rng = sr_rng_stream(1, "pages");
    sr_writer encoded = {0};
    for (int round = 0; round < 2000; round++) {
        for (uint32_t stores = sr_rng_below(&rng, 6); stores > 0; stores--) {
            store(&rng);
        }
        uint32_t i = sr_rng_below(&rng, VERSIONS);
        uint32_t action = sr_rng_below(&rng, 5);
        if (action == 0) {
            sr_pages_revert(pages);
        } else if (action == 1) {
            sr_pages_return(pages, versions[i]);
            memcpy(synced, copies[i], STATE_BYTES);
        } else {
            assert_true(sr_pages_sync(pages, NULL));
            memcpy(synced, state, STATE_BYTES);
        }
        if (action == 2) {
            sr_writer_clear(&encoded);
            sr_pages_encode(pages, versions[i], &encoded);
            store(&rng);
            assert_true(sr_pages_decode(pages, versions[i], sr_writer_bytes(&encoded), NULL));
            assert_true(sr_pages_sync(pages, NULL));
        } else if (action > 2) {
            sr_page_tree_release(&pages->pool, versions[i]);
            versions[i] = sr_page_tree_retain(pages->present);
            memcpy(copies[i], state, STATE_BYTES);
        }
        assert_true(memcmp(state, synced, STATE_BYTES) == 0);
    }
    for (int i = 0; i < VERSIONS; i++) {
        sr_page_tree_release(&pages->pool, versions[i]);
    }
    sr_writer_free(&encoded);
    sr_pages_destroy(pages);
}

TEST(a_version_pays_for_the_pages_that_changed_and_never_for_data) {
    sr_pages *pages = array_door_start();
    assert_true(sr_pages_write(pages, DATA_ADDRESS, "x", 1));
    assert_true(
        sr_pages_write(pages, 3 * SR_PAGE_BYTES, data + 3 * SR_PAGE_BYTES - DATA_ADDRESS, 9));
    moved_bytes = 0;
    assert_true(sr_pages_sync(pages, NULL));
    assert_int_equal(pages->copied_bytes, SR_PAGE_BYTES);
    assert_true(pages->pool.used_bytes < 2 * (size_t)SR_PAGE_BYTES);
    assert_true(moved_bytes < 6 * (size_t)SR_PAGE_BYTES);
    assert_false(sr_pages_write(pages, GAME_BYTES - 1, "xy", 2));
    sr_pages_destroy(pages);
}

TEST(bytes_that_are_no_memory_change_nothing) {
    static const struct {
        uint8_t bytes[8];
        size_t size;
        sr_status status;
    } cases[] = {{{0}, 0, SR_ERROR_DAMAGED},
                 {{WASM_PAGES, 0, 1, 7, 0, 5}, 6, SR_ERROR_DAMAGED},
                 {{0, 0xff, 0x1f, 2, 7, 7}, 6, SR_ERROR_DAMAGED},
                 {{0xff, 0xff, 0x7f}, 3, SR_ERROR_DAMAGED},
                 {{WASM_PAGES + 1, 0, 1, 7}, 4, SR_ERROR_NO_MEMORY}};
    sr_pages *pages = array_door_start();
    assert_true(sr_pages_write(pages, 0, "x", 1));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        sr_error error;
        assert_false(
            sr_pages_decode(pages, NULL, (sr_bytes){cases[i].bytes, cases[i].size}, &error));
        assert_int_equal(error.status, cases[i].status);
        assert_true(memory[SR_TRACK_SHIFT] == 'x' && memory[SR_TRACK_STATE] == 0);
    }
    sr_pages_destroy(pages);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_version_comes_back_whole_in_any_order),
        cmocka_unit_test(a_version_pays_for_the_pages_that_changed_and_never_for_data),
        cmocka_unit_test(bytes_that_are_no_memory_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
