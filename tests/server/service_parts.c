/* The parts of the service that need no database. */
#include "common/file.h"
#include "common/json.h"
#include "server/copies.h"
#include "server/limiter.h"
#include "tally.h"
#include "test.h"

#include <stdlib.h>

#define MS_OF_DAY(days_since_1970) ((days_since_1970)*MS_PER_DAY)

TEST(weeks_are_iso_weeks) {
    static const struct {
        int64_t time_ms;
        const char *name;
    } cases[] = {
        {MS_OF_DAY(20451) - 1, "2025-W52"}, /* Sunday 28 December 2025 */
        {MS_OF_DAY(20451), "2026-W01"},
        {MS_OF_DAY(20821), "2026-W53"}, /* Sunday 3 January 2027 */
        {MS_OF_DAY(20822), "2027-W01"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(period_at(CYCLE_WEEKLY, cases[i].time_ms).name, cases[i].name);
    }
}

TEST(a_periods_name_finds_it) {
    for (cycle every = CYCLE_DAILY; every <= CYCLE_WEEKLY; every++) {
        for (int64_t day = 18000; day < 23000; day++) {
            period holder = period_at(every, MS_OF_DAY(day) + day);
            period found;
            assert_true(holder.start_ms <= MS_OF_DAY(day) && MS_OF_DAY(day) < holder.end_ms);
            assert_true(period_named(every, holder.name, &found));
            assert_int_equal(found.start_ms, holder.start_ms);
        }
        static const char *const wrong[] = {"2026-02-30", "2026-7-22", "2025-W53",
                                            "2026-W00",   "2026-W1",   "1969-12-31",
                                            "2026-W30x",  "all",       ""};
        for (size_t i = 0; i < COUNT_OF(wrong); i++) {
            period found;
            assert_false(period_named(every, wrong[i], &found));
        }
    }
}

TEST(names_are_text_in_any_script) {
    static const char *const kept[][2] = {
        {" Ada  L\u00A0", "Ada  L"},
        {"\uFEFF李小龍", "李小龍"},
        {"مريم", "مريم"},
        {"👩‍🚀", "👩‍🚀"},
        {"<b>'\"; --", "<b>'\"; --"},
        {"ÅÅÅÅÅÅÅÅÅÅÅÅÅÅÅÅÅÅÅÅÅÅÅÅÅÅÅÅÅÅÅÅ ", "ÅÅÅÅÅÅÅÅÅÅÅÅÅÅÅÅÅÅÅÅÅÅÅÅÅÅÅÅÅÅÅÅ"},
    };
    char name[PLAYER_NAME_SIZE];
    for (size_t i = 0; i < COUNT_OF(kept); i++) {
        assert_true(player_name_read(kept[i][0], name));
        assert_string_equal(name, kept[i][1]);
    }
    static const char *const refused[] = {
        "",          " \u3000", "a\nb",           "\x1B[2J",
        "a\xC2\x9B", "a\u2028", "a\u202Eb\u202C", "123456789012345678901234567890123",
    };
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        assert_false(player_name_read(refused[i], name));
    }
    static const char *const unseen[] = {
        "\u200D", "\u3164", "\u2800", "\u00AD", "\uFE0F", "\U000E0041", "\u2060 \uFFA0\u115F"};
    for (size_t i = 0; i < COUNT_OF(unseen); i++) {
        assert_false(player_name_read(unseen[i], name));
    }
    static const char heart_on_fire[] = "\u2764\uFE0F\u200D\U0001F525";
    assert_true(player_name_read(heart_on_fire, name));
    assert_string_equal(name, heart_on_fire);
}

static bool look_alike(const tally_run *a, const tally_run *b) {
    sr_bytes replays[] = {tally_record(a), tally_record(b)};
    fingerprint prints[2];
    for (int i = 0; i < 2; i++) {
        assert_true(fingerprint_take(replays[i], &prints[i], NULL));
        file_free(replays[i]);
    }
    bool match = fingerprints_match(&prints[0], &prints[1]);
    fingerprint_free(&prints[0]);
    fingerprint_free(&prints[1]);
    return match;
}

TEST(small_changes_do_not_hide_a_copy_and_honest_runs_are_none) {
    for (uint32_t style = 0; style < 100; style++) {
        uint32_t count = 14 + style % 40;
        tally_run original = {.ticks = 1600};
        tally_improvise(&original, count, style);

        tally_run shifted = original;
        shifted.presses[style % count]++;
        assert_true(look_alike(&original, &shifted));

        tally_run longer = original;
        tally_improvise(&longer, count + 5, style);
        assert_true(look_alike(&original, &longer) && look_alike(&longer, &original));

        tally_run idle = original;
        memmove(&idle.presses[1], &idle.presses[0], idle.press_count++ * sizeof idle.presses[0]);
        idle.presses[0] = 1;
        assert_true(look_alike(&original, &idle));

        tally_run honest = original;
        tally_improvise(&honest, count, style + 1000);
        assert_false(look_alike(&original, &honest));
    }
}

TEST(short_or_simple_runs_can_be_shared) {
    tally_run few = {0};
    tally_improvise(&few, 7, 1);
    assert_false(look_alike(&few, &few));
    tally_run even_beat = {.press_count = 300};
    for (uint32_t i = 0; i < even_beat.press_count; i++) {
        even_beat.presses[i] = 10 * i;
    }
    assert_false(look_alike(&even_beat, &even_beat));
}

TEST(a_flood_of_keys_does_not_free_a_limited_one) {
    limiter *limits = limiter_create();
    for (int i = 0; i < 60; i++) {
        assert_int_equal(limiter_take(limits, "greedy", 60, 1000000), 0);
    }
    for (int i = 0; i < 200000; i++) {
        char key[16];
        snprintf(key, sizeof key, "%d", i);
        assert_int_equal(limiter_take(limits, key, 60, 1000000), 0);
    }
    assert_int_equal(limiter_take(limits, "greedy", 60, 1000000), 1);

    /* A clock that is set back locks nobody out. */
    assert_int_equal(limiter_take(limits, "greedy", 60, 0), 0);
    limiter_destroy(limits);
}

/* Adds the reasons that a schema lists to `names`; a refusal's description starts with its status.
 */
static void check_listed(const json_t *schemas, const char *schema, json_t *names) {
    const json_t *listed = json_object_get(json_object_get(schemas, schema), "oneOf");
    for (size_t i = 0; i < json_array_size(listed); i++) {
        const json_t *each = json_array_get(listed, i);
        reason why = reason_of_name(json_text_at(each, "const"));
        assert_string_equal(reason_name(why), json_text_at(each, "const"));
        long status = strtol(json_text_at(each, "description"), NULL, 10);
        assert_true(status == 0 || status == reason_http_status(why));
        json_object_set_new(names, reason_name(why), json_true());
    }
}

TEST(the_openapi_file_lists_exactly_our_reasons) {
    json_t *spec = json_load_file(SOURCE_DIR "/docs/openapi.json", 0, NULL);
    const json_t *schemas = json_object_get(json_object_get(spec, "components"), "schemas");
    json_t *names = json_object();
    check_listed(schemas, "RefusalReason", names);
    check_listed(schemas, "VerdictReason", names);
    assert_int_equal(json_object_size(names), REASON_COUNT - 1);
    json_decref(names);
    json_decref(spec);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(weeks_are_iso_weeks),
        cmocka_unit_test(a_periods_name_finds_it),
        cmocka_unit_test(names_are_text_in_any_script),
        cmocka_unit_test(small_changes_do_not_hide_a_copy_and_honest_runs_are_none),
        cmocka_unit_test(short_or_simple_runs_can_be_shared),
        cmocka_unit_test(a_flood_of_keys_does_not_free_a_limited_one),
        cmocka_unit_test(the_openapi_file_lists_exactly_our_reasons),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
