/* Single runs with receipts, honest and not, on the database that the argument names. */
#include "world.h"

#include <samerun/progress.h>

#define SECONDS(count) ((int64_t)((count)*MS_PER_SECOND))

static int set_up(void **unused) {
    rig_set_up(unused);
    world_open(1);
    return 0;
}

static int set_up_two_servers(void **unused) {
    rig_set_up(unused);
    world_open(2);
    return 0;
}

static int tear_down(void **unused) {
    world_close();
    return rig_tear_down(unused);
}

static outcome last;

static json_t *verdict_on(scenario plan) {
    static uint64_t seed;
    world_wait_ms(SECONDS(60));
    last = world_play(&plan, ++seed);
    assert_string_equal(last.refusal, "");
    return rig_verdict(rig_keep(last.run));
}

#define assert_ranks(...) assert_verdict(verdict_on((scenario){__VA_ARGS__}), "verified", "")
#define assert_flagged(why, ...) assert_verdict(verdict_on((scenario){__VA_ARGS__}), "flagged", why)

static void wait_until_before_midnight(int64_t ms) {
    world_wait_ms(MS_PER_DAY - (rig.now_ms + ms + SECONDS(60)) % MS_PER_DAY);
}

TEST(an_outage_of_the_service_is_not_held_against_a_run) {
    static const fault_kind kinds[] = {FAULT_CRASH, FAULT_FREEZE, FAULT_DATABASE};
    for (size_t i = 0; i < COUNT_OF(kinds) * 2; i++) {
        fault_kind kind = kinds[i / 2];
        const fault outages[] = {
            {kind, 0, 300},
            {kind, SECONDS(29), SECONDS(23)},
            {kind, SECONDS(15), SECONDS(45)},
            {kind, 0, SECONDS(600)},
        };
        for (size_t k = 0; k < COUNT_OF(outages); k++) {
            assert_ranks(SECONDS(30), .sends_no_reports = i % 2, .faults = {outages[k]});
        }
    }
}

TEST(the_loss_of_one_server_of_two_is_an_outage_until_it_is_replaced) {
    const fault restart = {FAULT_ONE_RESTARTS, SECONDS(5), SECONDS(100)};
    assert_ranks(SECONDS(60), .faults = {restart});
    assert_flagged("too_slow", SECONDS(60), .speed = 0.8, .faults = {restart});
    /* As if every report from here on had gone to the one that is down. */
    const fault unlucky = {FAULT_OFFLINE, SECONDS(40), SECONDS(40)};
    assert_ranks(SECONDS(60), .faults = {restart, unlucky});
    assert_flagged("unwitnessed", SECONDS(60),
                   .faults = {{FAULT_ONE_RESTARTS, SECONDS(5), SECONDS(20)}, unlucky});
}

TEST(a_player_may_be_offline_anywhere_but_for_long_before_the_end) {
    assert_ranks(SECONDS(20), .faults = {{FAULT_OFFLINE, SECONDS(19.5), SECONDS(25)}});
    assert_int_equal(last.risks, 0);
    assert_ranks(SECONDS(300), .faults = {{FAULT_OFFLINE, SECONDS(275), SECONDS(3600)}});
    assert_ranks(SECONDS(30), .title_ms = SECONDS(90),
                 .faults = {{FAULT_OFFLINE, SECONDS(-60), SECONDS(88)}});
    assert_int_equal(last.risks, 1 << SR_RISK_UNWITNESSED);

    json_t *late =
        verdict_on((scenario){SECONDS(60), .faults = {{FAULT_OFFLINE, SECONDS(41), SECONDS(60)}}});
    assert_verdict(late, "flagged", "unwitnessed");
    assert_non_null(strstr(json_text_at(late, "message"), "for its last 20.0 s, where 6.0 s"));
    assert_int_equal(last.risks, 1 << SR_RISK_UNWITNESSED);
}

TEST(sleep_and_latency_are_not_slow_play) {
    assert_ranks(SECONDS(30), .interruptions = {{SECONDS(10), SECONDS(1), SECONDS(120)}});
    assert_ranks(SECONDS(30), .interruptions = {{SECONDS(10), 0, SECONDS(120)}});
    assert_ranks(SECONDS(2), .latency_ms = SECONDS(4));
    assert_ranks(SECONDS(30), .faults = {{FAULT_SLOW_UPLINK, SECONDS(10), SECONDS(60)}});
    assert_ranks(SECONDS(600), .speed = 1.01);
    assert_ranks(SECONDS(600), .speed = 0.99);
    assert_int_equal(last.risks, 0);
}

TEST(a_slowed_run_is_flagged) {
    for (int no_reports = 0; no_reports < 2; no_reports++) {
        assert_ranks(SECONDS(60), .speed = 60. / 61, .sends_no_reports = no_reports);
        assert_flagged("too_slow", SECONDS(60), .speed = 60. / 75, .sends_no_reports = no_reports);
        assert_flagged("too_slow", SECONDS(60), .speed = 60. / 100, .sends_no_reports = no_reports);
        assert_flagged("too_slow", SECONDS(39), .speed = 39. / 74, .sends_no_reports = no_reports);
        /* At two frames a second, half of the ticks are dropped. */
        assert_flagged("too_slow", SECONDS(30), .frame_ms = 500, .sends_no_reports = no_reports);
        assert_true(no_reports || last.risks == 1 << SR_RISK_TOO_SLOW);
    }
}

TEST(going_offline_hides_no_slow_play) {
    assert_flagged("too_slow", SECONDS(60), .speed = 0.5, .title_ms = SECONDS(30),
                   .faults = {{FAULT_OFFLINE, SECONDS(-10), SECONDS(128)}});
    assert_flagged("unwitnessed", SECONDS(60), .speed = 0.5,
                   .faults = {{FAULT_OFFLINE, SECONDS(3), SECONDS(200)}});
    /* An outage excuses the end, and not what was seen before it. */
    assert_flagged("too_slow", SECONDS(60), .speed = 0.5,
                   .faults = {{FAULT_CRASH, SECONDS(30), SECONDS(200)}});
}

TEST(pauses_count_by_number_and_by_sum) {
    for (int way = 0; way < 3; way++) {
        scenario plan = {SECONDS(30), .sends_no_reports = way == 1};
        for (int i = 0; i < 29; i++) {
            /* The third way stops the program, and does not pause it. */
            plan.interruptions[i] =
                (interruption){SECONDS(i + 1), way < 2 ? SECONDS(2) : 0, way < 2 ? 0 : SECONDS(2)};
        }
        assert_verdict(verdict_on(plan), "flagged", "many_pauses");
        assert_true(way == 1 || last.risks == 1 << SR_RISK_MANY_PAUSES);
        plan.interruptions[8] = (interruption){0};
        assert_verdict(verdict_on(plan), "verified", "");
    }
    assert_flagged("long_pause", SECONDS(30), .interruptions = {{SECONDS(10), SECONDS(301), 0}});
    assert_int_equal(last.risks, 1 << SR_RISK_LONG_PAUSE);
    assert_flagged("long_pause", SECONDS(30),
                   .interruptions = {{SECONDS(10), SECONDS(1), SECONDS(400)}});
}

TEST(a_witnessed_run_has_a_day_to_arrive) {
    wait_until_before_midnight(SECONDS(10));
    /* Its ticket comes only after midnight. */
    json_t *judged = verdict_on((scenario){SECONDS(30), .returns_after_ms = SECONDS(23 * 3600),
                                           .faults = {{FAULT_DATABASE, 0, SECONDS(60)}}});
    assert_verdict(judged, "verified", "");
    assert_text(judged, "period", "2026-07-22");

    outcome late = world_play(&(scenario){SECONDS(30), .returns_after_ms = SECONDS(25 * 3600)}, 1);
    assert_string_equal(late.refusal, "ticket_expired");
}

TEST(a_closed_period_takes_only_runs_that_were_seen_or_held_up) {
    wait_until_before_midnight(SECONDS(10));
    assert_ranks(SECONDS(30), .faults = {{FAULT_CRASH, 0, SECONDS(3600)}});
    wait_until_before_midnight(SECONDS(10));
    assert_flagged("unwitnessed", SECONDS(30), .returns_after_ms = SECONDS(3600),
                   .faults = {{FAULT_CRASH, 0, SECONDS(60)}});
    wait_until_before_midnight(SECONDS(-50));
    outcome unseen =
        world_play(&(scenario){SECONDS(30), .faults = {{FAULT_OFFLINE, 0, SECONDS(3600)}}}, 1);
    assert_string_equal(unseen.refusal, "ticket_expired");
}

#define WORLD_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
#define TWO_SERVER_TEST(name) cmocka_unit_test_setup_teardown(name, set_up_two_servers, tear_down)

int main(int argc, char **argv) {
    rig.on_postgres = argc > 1 && strcmp(argv[1], "postgres") == 0;
    const struct CMUnitTest tests[] = {
        WORLD_TEST(an_outage_of_the_service_is_not_held_against_a_run),
        TWO_SERVER_TEST(an_outage_of_the_service_is_not_held_against_a_run),
        TWO_SERVER_TEST(the_loss_of_one_server_of_two_is_an_outage_until_it_is_replaced),
        WORLD_TEST(a_player_may_be_offline_anywhere_but_for_long_before_the_end),
        WORLD_TEST(sleep_and_latency_are_not_slow_play),
        WORLD_TEST(a_slowed_run_is_flagged),
        WORLD_TEST(going_offline_hides_no_slow_play),
        WORLD_TEST(pauses_count_by_number_and_by_sum),
        WORLD_TEST(a_witnessed_run_has_a_day_to_arrive),
        WORLD_TEST(a_closed_period_takes_only_runs_that_were_seen_or_held_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
