/* The parts of the service that need no database. */
#include "common/json.h"
#include "server/boards/period.h"
#include "server/boards/player.h"
#include "server/boards/reason.h"
#include "server/routes/limiter.h"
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
    /* A family is one character of seven code points. A letter does not carry any number of
     * accents. */
    char families[PLAYER_NAME_SIZE] = "";
    for (int count = 1; count <= PLAYER_NAME_CHARACTERS + 1; count++) {
        snprintf(strchr(families, '\0'), 26, "👨‍👩‍👧‍👦");
        assert_int_equal(player_name_read(families, name), count <= PLAYER_NAME_CHARACTERS);
    }
    assert_false(
        player_name_read("a\u0301\u0301\u0301\u0301\u0301\u0301\u0301\u0301\u0301\u0301", name));
    static const char heart_on_fire[] = "\u2764\uFE0F\u200D\U0001F525";
    assert_true(player_name_read(heart_on_fire, name));
    assert_string_equal(name, heart_on_fire);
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

        cmocka_unit_test(a_flood_of_keys_does_not_free_a_limited_one),
        cmocka_unit_test(the_openapi_file_lists_exactly_our_reasons),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
