/* What a development build reports, and from where. */
#include "functions.h"
#include "reference.h"
#include "test.h"

#include <pthread.h>

enum {
    MAX_EVENTS = 16
};

static sr_dev_event events[MAX_EVENTS];
static size_t event_count;

static void keep_event(void *user, const sr_dev_event *event) {
    assert_ptr_equal(user, events);
    assert_true(event_count < MAX_EVENTS);
    events[event_count++] = *event;
}

static void start_listening(void) {
    event_count = 0;
    sr_dev_set_sink(keep_event, events);
}

static void assert_event(size_t index, sr_dev_kind kind, const char *name, int line) {
    assert_true(index < event_count);
    assert_int_equal(events[index].kind, kind);
    assert_string_equal(events[index].function, name);
    assert_string_equal(events[index].site.file, __FILE__);
    assert_int_equal(events[index].site.line, line);
}

static void assert_values(size_t index, int64_t first, int64_t second, int64_t third) {
    assert_memory_equal(events[index].values, ((int64_t[]){first, second, third}),
                        sizeof events[0].values);
}

/* The call reports just one event, under its own name and at this line. */
#define ASSERT_REPORTS(kind, name, ...)                                                            \
    (start_listening(), name(__VA_ARGS__), assert_int_equal(event_count, 1),                       \
     assert_event(0, SR_DEV_##kind, #name, __LINE__))

TEST(arguments_outside_a_domain_are_reported) {
    ASSERT_REPORTS(DOMAIN, sr_fx_div, 5, 0);
    assert_values(0, 5, 0, 0);
    ASSERT_REPORTS(DOMAIN, sr_fx_div, 0, 0);
    ASSERT_REPORTS(DOMAIN, sr_fx_muldiv, 1, 2, 0);
    ASSERT_REPORTS(DOMAIN, sr_fx_mod, 1, 0);
    ASSERT_REPORTS(DOMAIN, sr_fx_sqrt, -1);
    ASSERT_REPORTS(DOMAIN, sr_fx_log, 0);
    ASSERT_REPORTS(DOMAIN, sr_fx_asin, SR_FX_ONE + 1);
    ASSERT_REPORTS(DOMAIN, sr_fx_acos, -SR_FX_ONE - 1);
    ASSERT_REPORTS(DOMAIN, sr_fx_atan2, 0, 0);
    ASSERT_REPORTS(DOMAIN, sr_fx_pow, 0, -1);
    ASSERT_REPORTS(DOMAIN, sr_fx_pow, -1, 1);
    ASSERT_REPORTS(DOMAIN, sr_fx_from_double, double_of(-1));
    ASSERT_REPORTS(DOMAIN, sr_vec_angle, (sr_vec){0, 0});
}

TEST(an_overflow_is_reported_with_its_arguments) {
    ASSERT_REPORTS(OVERFLOW, sr_fx_mul, SR_FX(50000), SR_FX(-60000));
    assert_values(0, SR_FX(50000), SR_FX(-60000), 0);
    ASSERT_REPORTS(OVERFLOW, sr_fx_exp, SR_FX(22));
    ASSERT_REPORTS(OVERFLOW, sr_fx_tan, SR_FX_HALF_PI);
    ASSERT_REPORTS(OVERFLOW, sr_vec_length, (sr_vec){SR_FX_MAX, SR_FX_MAX});
}

static size_t count_of_kind(sr_dev_kind kind) {
    size_t count = 0;
    for (size_t i = 0; i < event_count; i++) {
        count += events[i].kind == kind;
    }
    return count;
}

static void check_reports(const function *called, const reference *definition, const values *in) {
    values out = {0};
    start_listening();
    called->call(in, &out);
    for (size_t i = 0; i < event_count; i++) {
        assert_string_equal(events[i].function, called->name);
        assert_non_null(strstr(events[i].site.file, "functions.h"));
    }
    if (definition->exact && out.count == 1 && count_of_kind(SR_DEV_DOMAIN) == 0) {
        MPFR_DECL_INIT(places, 192);
        exact_places(definition, in, places);
        mpfr_abs(places, places, NEAREST);
        bool saturates = !mpfr_fits_intmax_p(places, NEAREST);
        if (saturates != (count_of_kind(SR_DEV_OVERFLOW) > 0)) {
            char line[MAX_LINE];
            write_call(line, called->name, in, &out);
            fail_msg("%s: an overflow was %sreported", line, saturates ? "not " : "");
        }
    }
}

TEST(every_function_reports_at_its_caller_and_just_what_saturates) {
    for (const function *called = functions; called->name; called++) {
        const reference *definition = find_reference(called->name);
        values in;
        for (uint64_t i = 0; edge_arguments(definition, i, &in); i += i < 200 ? 1 : 13) {
            check_reports(called, definition, &in);
        }
    }
}

static const int line_of_inner_call = __LINE__ + 2;
static sr_fx divide_by_zero(void) {
    return sr_fx_div(SR_FX_ONE, 0);
}

TEST(nested_calls_each_keep_their_site) {
    start_listening();
    sr_fx_mul(sr_fx_div(SR_FX_ONE, 0), SR_FX(2));
    assert_event(0, SR_DEV_DOMAIN, "sr_fx_div", __LINE__ - 1);
    assert_event(1, SR_DEV_OVERFLOW, "sr_fx_mul", __LINE__ - 2);

    start_listening();
    sr_vec_scale((sr_vec){divide_by_zero(), 0}, SR_FX(2));
    assert_event(1, SR_DEV_OVERFLOW, "sr_vec_scale", __LINE__ - 1);
    assert_event(0, SR_DEV_DOMAIN, "sr_fx_div", line_of_inner_call);
}

TEST(a_call_through_a_pointer_has_no_site) {
    sr_fx (*root)(sr_fx) = sr_fx_sqrt;
    start_listening();
    sr_fx_sqrt(SR_FX_ONE);
    root(-1);
    assert_int_equal(event_count, 1);
    assert_string_equal(events[0].function, "sr_fx_sqrt");
    assert_null(events[0].site.file);
}

TEST(every_clamp_is_reported_with_its_bounds) {
    ASSERT_REPORTS(CLAMP, sr_fx_clamp, 2, 1, 3);
    assert_values(0, 2, 1, 3);
    ASSERT_REPORTS(CLAMP, sr_fx_min, 5, 4);
    assert_values(0, 5, SR_FX_MIN, 4);
    ASSERT_REPORTS(CLAMP, sr_fx_max, 5, 4);
    assert_values(0, 5, 4, SR_FX_MAX);
    ASSERT_REPORTS(CLAMP, sr_vec_limit, (sr_vec){3, 4}, 2);
    assert_values(0, 5, SR_FX_MIN, 2);
}

TEST(every_draw_is_reported) {
    sr_rng rng = {77, 5};
    sr_rng same = rng;
    int64_t bits = (int64_t)sr_rng_next(&same);
    start_listening();
    sr_rng_in_circle(&rng, SR_FX_ONE);
    assert_event(0, SR_DEV_DRAW, "sr_rng_in_circle", __LINE__ - 1);
    assert_int_equal(event_count, 2);
    assert_ptr_equal(events[0].subject, &rng);
    assert_values(0, 77, 5, bits);
    assert_int_equal(events[1].values[1], 6);

    start_listening();
    sr_rng_range(&rng, 2, 1);
    assert_event(0, SR_DEV_DOMAIN, "sr_rng_range", __LINE__ - 1);
}

static const int line_of_budget = __LINE__ + 2;
static void draw_and_return_early(sr_rng *rng, uint64_t draws) {
    SR_RNG_BUDGET(dice, rng, 2) {
        sr_rng_skip(dice, draws);
        return;
    }
}

TEST(a_broken_budget_is_reported_however_its_block_is_left) {
    sr_rng rng = {0, 0};
    start_listening();
    draw_and_return_early(&rng, 2);
    assert_int_equal(event_count, 0);
    draw_and_return_early(&rng, 3);
    assert_int_equal(event_count, 1);
    assert_event(0, SR_DEV_BUDGET, "SR_RNG_BUDGET", line_of_budget);
    assert_values(0, 2, 3, 0);

    sr_rng_budget budget = sr_rng_budget_begin(&rng, 0);
    sr_rng_skip(&budget.rng, 1);
    ASSERT_REPORTS(BUDGET, sr_rng_budget_end, &budget);
}

static void *divide_elsewhere(void *unused) {
    divide_by_zero();
    return unused;
}

TEST(a_sink_hears_only_its_own_thread) {
    start_listening();
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, divide_elsewhere, NULL), 0);
    assert_int_equal(pthread_join(thread, NULL), 0);
    sr_dev_set_sink(NULL, NULL);
    divide_by_zero();
    assert_int_equal(event_count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arguments_outside_a_domain_are_reported),
        cmocka_unit_test(an_overflow_is_reported_with_its_arguments),
        cmocka_unit_test(every_function_reports_at_its_caller_and_just_what_saturates),
        cmocka_unit_test(nested_calls_each_keep_their_site),
        cmocka_unit_test(a_call_through_a_pointer_has_no_site),
        cmocka_unit_test(every_clamp_is_reported_with_its_bounds),
        cmocka_unit_test(every_draw_is_reported),
        cmocka_unit_test(a_broken_budget_is_reported_however_its_block_is_left),
        cmocka_unit_test(a_sink_hears_only_its_own_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
