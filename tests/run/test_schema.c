#include "test.h"
#include "toy.h"

#include "state/layout.h"
#include "state/values.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

SR_STRUCT(padded, (u8, small), (u32, large));
SR_STRUCT(bag, (u16, count), (i16, items, 3, count));
SR_STRUCT(world, (bool, on), (f32, speed), (f64, mass), (padded, pair, 2), (i32, live),
          (sr_fx, x, 4, live), (u8, kind, 4, live), (u8, bag_count), (bag, bags, 2, bag_count));

static const world sample = {.on = true,
                             .speed = 1.5f,
                             .mass = -2,
                             .pair = {{1, 0x02030405}, {6, 7}},
                             .live = 1,
                             .x = {SR_FX(-1), 99},
                             .kind = {8, 99},
                             .bag_count = 1,
                             .bags = {{2, {-2, 9, 99}}, {1, {99}}}};

/* clang-format off */
static const uint8_t sample_bytes[] = {
    1, 0, 0, 0xC0, 0x3F, 0, 0, 0, 0, 0, 0, 0, 0xC0,  /* on, speed, mass */
    1, 5, 4, 3, 2, 6, 7, 0, 0, 0,                    /* pair */
    1, 0, 0, 0, 0, 0, 0, 0, 255, 255, 255, 255, 8,   /* live, x, kind */
    1, 2, 0, 254, 255, 9, 0,                         /* bag_count, bags */
    42, 0, 0, 0, 0, 0, 0, 0, 1,                      /* score, ended */
};
/* clang-format on */
enum {
    STATE_BYTES = sizeof sample_bytes - SR_OUTCOME_BYTES
};

static sr_layout layout_of(const sr_schema *schema) {
    sr_layout layout = {0};
    assert_true(sr_layout_build(&layout, schema, NULL));
    return layout;
}

static uint64_t hash_of(const sr_schema *schema, const void *state) {
    sr_layout layout = layout_of(schema);
    sr_hasher hasher;
    assert_true(sr_hasher_init(&hasher));
    assert_true(sr_layout_hash(&layout, state, &hasher, NULL));
    uint64_t hash = sr_hasher_finish(&hasher, 42, true);
    sr_hasher_free(&hasher);
    sr_layout_free(&layout);
    return hash;
}

TEST(the_hash_is_xxh3_of_the_canonical_bytes) {
    assert_int_equal(hash_of(SR_SCHEMA_OF(world), &sample),
                     XXH3_64bits(sample_bytes, sizeof sample_bytes));
}

TEST(padding_is_not_hashed) {
    padded a;
    padded b;
    memset(&a, 0x00, sizeof a);
    memset(&b, 0xAA, sizeof b);
    a.small = b.small = 1;
    a.large = b.large = 2;
    assert_int_equal(hash_of(SR_SCHEMA_OF(padded), &a), hash_of(SR_SCHEMA_OF(padded), &b));
    assert_int_not_equal(XXH3_64bits(&a, sizeof a), XXH3_64bits(&b, sizeof b));
}

TEST(all_nans_are_one_but_zeros_are_two) {
    world a = sample;
    world b = sample;
    a.speed = nanf("1");
    b.speed = -nanf("2");
    a.mass = nan("3");
    b.mass = -nan("");
    assert_int_equal(hash_of(SR_SCHEMA_OF(world), &a), hash_of(SR_SCHEMA_OF(world), &b));
    a.speed = 0.0f;
    b.speed = -0.0f;
    assert_int_not_equal(hash_of(SR_SCHEMA_OF(world), &a), hash_of(SR_SCHEMA_OF(world), &b));
}

SR_STRUCT(large, (u8, lead), (u32, count), (f32, floats, 5000, count), (u64, words, 5000, count));

TEST(streaming_gives_what_one_call_gives) {
    large *state = calloc(1, sizeof *state);
    sr_layout layout = layout_of(SR_SCHEMA_OF(large));
    sr_rng rng = sr_rng_stream(1, "large");
    for (uint32_t i = 0; i < 5000; i++) {
        state->floats[i] = (float)i;
        state->words[i] = sr_rng_next(&rng);
    }
    for (; state->count <= 5000; state->count += state->count < 1100 ? 1 : 975) {
        sr_writer out = {0};
        assert_true(sr_layout_save(&layout, state, &out, NULL));
        sr_outcome_store(sr_put_space(&out, SR_OUTCOME_BYTES), 42, true);
        assert_int_equal(hash_of(SR_SCHEMA_OF(large), state), XXH3_64bits(out.data, out.size));
        sr_writer_free(&out);
    }
    sr_layout_free(&layout);
    free(state);
}

TEST(loading_zeroes_the_slots_that_it_vacates) {
    sr_layout layout = layout_of(SR_SCHEMA_OF(world));
    world state = {.live = 3, .x = {5, 6, 7}, .bag_count = 2, .bags = {{3, {1, 2, 3}}, {1, {4}}}};
    assert_true(sr_layout_load(&layout, &state, (sr_bytes){sample_bytes, STATE_BYTES}));
    assert_int_equal(hash_of(SR_SCHEMA_OF(world), &state), hash_of(SR_SCHEMA_OF(world), &sample));
    assert_true(state.x[1] == 0 && state.x[2] == 0 && state.bags[0].items[2] == 0);
    assert_true(state.bags[1].count == 0 && state.bags[1].items[0] == 0);
    sr_layout_free(&layout);
}

TEST(bytes_that_no_state_has_change_nothing) {
    sr_layout layout = layout_of(SR_SCHEMA_OF(world));
    world state = {.speed = 7, .live = 2};
    uint64_t before = hash_of(SR_SCHEMA_OF(world), &state);
    /* A bool of 2, a count past its capacity, and a negative one. */
    const uint8_t changes[][2] = {{0, 2}, {23, 5}, {26, 0x80}};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        uint8_t bytes[STATE_BYTES];
        memcpy(bytes, sample_bytes, sizeof bytes);
        bytes[changes[i][0]] = changes[i][1];
        assert_false(sr_layout_load(&layout, &state, (sr_bytes){bytes, sizeof bytes}));
    }
    assert_false(sr_layout_load(&layout, &state, (sr_bytes){sample_bytes, STATE_BYTES - 1}));
    assert_false(sr_layout_load(&layout, &state, (sr_bytes){sample_bytes, STATE_BYTES + 1}));
    assert_int_equal(hash_of(SR_SCHEMA_OF(world), &state), before);
    sr_layout_free(&layout);
}

static bool list_value(void *user, const sr_value *value) {
    char text[SR_VALUE_TEXT_SIZE];
    char *list = user;
    sprintf(list + strlen(list), "%s=%s ", value->path, sr_value_format(value, text));
    return true;
}

TEST(values_have_paths) {
    char list[1024] = "";
    sr_schema_visit(SR_SCHEMA_OF(world), &sample, list_value, list);
    assert_string_equal(list, "on=1 speed=1.5 mass=-2 pair[0].small=1 pair[0].large=33752069 "
                              "pair[1].small=6 pair[1].large=7 live=1 x[0]=-1 kind[0]=8 "
                              "bag_count=1 bags[0].count=2 bags[0].items[0]=-2 "
                              "bags[0].items[1]=9 ");
    sr_value value;
    assert_true(sr_schema_find(SR_SCHEMA_OF(world), &sample, "bags[0].items[0]", &value));
    assert_true(sr_value_to_double(&value) == -2);
    const char *const wrong[] = {
        "",        "x",        "x[1]",  "x[]", "x[0",          "x[-1]", "x[99999999999999999999]",
        "pair[0]", "pair[0].", "on.on", "one", "bags[1].count"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        assert_false(sr_schema_find(SR_SCHEMA_OF(world), &sample, wrong[i], &value));
    }
}

static void assert_refused(const sr_field *fields, uint32_t count, const char *words) {
    sr_schema schema = {"hand", SR_TYPE_STRUCT, 16, count, fields};
    sr_layout layout = {0};
    sr_error error;
    assert_false(sr_layout_build(&layout, &schema, &error));
    assert_error(error, SR_ERROR_BAD_GAME, words);
    sr_layout_free(&layout);
}

TEST(a_wrong_table_is_refused) {
    const sr_schema *word = SR_SCHEMA_OF(u64);
    assert_refused((sr_field[]){{"a", word, 9, 0, NULL}}, 1, "outside");
    assert_refused((sr_field[]){{"a", word, 0, 0x20000001, NULL}}, 1, "outside");
    assert_refused((sr_field[]){{"a", word, 0, 2, NULL}, {"b", word, 0, 0, NULL}}, 2, "overlaps");
    assert_refused((sr_field[]){{"a", word, 0, 1, "n"}, {"n", word, 8, 0, NULL}}, 2, "before it");
    assert_refused((sr_field[]){{"a b", word, 0, 0, NULL}}, 1, "C name");

    sr_schema endless = {"endless", SR_TYPE_STRUCT, 16, 1, NULL};
    sr_field itself = {"again", &endless, 0, 0, NULL};
    endless.fields = &itself;
    assert_refused(&itself, 1, "past a limit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hash_is_xxh3_of_the_canonical_bytes),
        cmocka_unit_test(padding_is_not_hashed),
        cmocka_unit_test(all_nans_are_one_but_zeros_are_two),
        cmocka_unit_test(streaming_gives_what_one_call_gives),
        cmocka_unit_test(loading_zeroes_the_slots_that_it_vacates),
        cmocka_unit_test(bytes_that_no_state_has_change_nothing),
        cmocka_unit_test(values_have_paths),
        cmocka_unit_test(a_wrong_table_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
