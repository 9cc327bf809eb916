/* Many runs, with faults drawn from a seed: timing_simulation [RUNS [SEED]]. */
#include "server/store/queue.h"
#include "server/store/runs.h"
#include "world.h"

#include <samerun/rng.h>
#include <stdlib.h>

#define SECONDS(count) ((count)*MS_PER_SECOND)

static unsigned long run_count = 10000;
static unsigned long first_seed = 1;

/* Each tenfold range is as likely as any other. */
static int64_t spread(sr_rng *rng, int64_t least, int64_t most) {
    double share = (double)sr_rng_below(rng, 1000001) / 1e6;
    return llround((double)least * pow((double)most / (double)least, share));
}

static bool one_in(sr_rng *rng, uint32_t count) {
    return sr_rng_below(rng, count) == 0;
}

static void add_interruptions(scenario *plan, sr_rng *rng) {
    int64_t at_ms = 0;
    for (size_t i = 0; i < 2 && one_in(rng, 3); i++) {
        at_ms = sr_rng_range64(rng, at_ms, plan->length_ms);
        bool sleeps = one_in(rng, 2);
        bool pauses = !sleeps || !one_in(rng, 4);
        plan->interruptions[i] = (interruption){at_ms, pauses ? spread(rng, 300, SECONDS(20)) : 0,
                                                sleeps ? spread(rng, SECONDS(2), SECONDS(120)) : 0};
    }
}

/* Faults cluster at a run's two ends, where they do most harm. */
static fault draw_fault(const scenario *plan, sr_rng *rng, fault_kind kind) {
    int64_t length_ms = spread(rng, 300, kind == FAULT_OFFLINE ? SECONDS(60) : SECONDS(600));
    const int64_t marks_ms[] = {0, plan->length_ms, sr_rng_range64(rng, 0, plan->length_ms)};
    int64_t from_ms = marks_ms[sr_rng_below(rng, 3)] - sr_rng_range64(rng, 0, length_ms);
    return (fault){kind, from_ms, length_ms};
}

static scenario draw_scenario(sr_rng *rng, int64_t least_ms, bool with_outages) {
    scenario plan = {.length_ms = spread(rng, least_ms, SECONDS(600))};
    plan.title_ms = spread(rng, 100, SECONDS(120));
    plan.latency_ms = one_in(rng, 5) ? SECONDS(4) : spread(rng, 10, SECONDS(4));
    plan.speed = 1 + 0.01 * (double)sr_rng_range(rng, -1, 1);
    plan.returns_after_ms = one_in(rng, 50) ? spread(rng, SECONDS(1), SECONDS(3600)) : 0;
    add_interruptions(&plan, rng);
    for (size_t i = 0; i < 3 && !one_in(rng, 3); i++) {
        fault_kind kind = (fault_kind)sr_rng_range(rng, FAULT_OFFLINE, FAULT_KIND_COUNT - 1);
        plan.faults[i] = draw_fault(&plan, rng, with_outages ? kind : FAULT_OFFLINE);
    }
    return plan;
}

static bool has_fault(const scenario *plan, fault_kind kind) {
    const fault *each = plan->faults;
    while (each->kind && each->kind != kind) {
        each++;
    }
    return each->kind == kind;
}

/* What will flag the run once it has been verified, which is no part of this test. */
static problem judgement_of(outcome *played, unsigned long seed) {
    if (!played->run) {
        fail_msg("the run of seed %lu was lost: %s", seed, played->refusal);
    }
    run stored;
    store_begin(rig.db, STORE_WRITE_LAZY);
    assert_true(run_find(rig.db, json_integer_at(played->run, "id"), &stored));
    queue_remove(rig.db, stored.id);
    assert_true(store_commit(rig.db, NULL));
    json_decref(played->run);
    return stored.cause;
}

static void play_honest_runs(uint32_t server_count, unsigned long from_seed, unsigned long count) {
    world_open(server_count);
    unsigned long flagged = 0;
    for (unsigned long seed = from_seed; seed < from_seed + count; seed++) {
        sr_rng rng = sr_rng_stream(seed, "honest");
        scenario plan = draw_scenario(&rng, SECONDS(2), true);
        outcome played = world_play(&plan, seed);
        problem cause = judgement_of(&played, seed);
        bool past_allowance =
            played.unanswered_ms > SECONDS(3) && played.unanswered_ms > plan.length_ms / 10;
        if (cause.reason && !(cause.reason == REASON_UNWITNESSED && past_allowance &&
                              has_fault(&plan, FAULT_OFFLINE))) {
            fail_msg("the run of seed %lu: %s", seed, cause.message);
        }
        flagged += cause.reason != REASON_NONE;
    }
    print_message("%lu of %lu honest runs were flagged, as the player was offline at the end\n",
                  flagged, count);
    world_close();
}

TEST(no_honest_run_is_lost_or_blamed) {
    play_honest_runs(1, first_seed, run_count);
}

/* Two servers write their uptime far more often, which is most of what a run costs here. */
TEST(nor_is_one_with_two_servers) {
    play_honest_runs(2, first_seed + run_count, run_count / 10);
}

TEST(every_run_over_20_seconds_at_80_percent_is_flagged) {
    world_open(1);
    for (unsigned long seed = first_seed; seed < first_seed + run_count / 5; seed++) {
        sr_rng rng = sr_rng_stream(seed, "slowed");
        scenario plan = draw_scenario(&rng, SECONDS(20), false);
        plan.speed = 0.8;
        plan.true_time_of_day = one_in(&rng, 2);
        outcome played = world_play(&plan, seed);
        reason why = judgement_of(&played, seed).reason;
        if (why != REASON_TOO_SLOW && why != REASON_UNWITNESSED) {
            fail_msg("the run of seed %lu, of %lld ms, has the reason \"%s\"", seed,
                     (long long)plan.length_ms, reason_name(why));
        }
    }
    world_close();
}

int main(int argc, char **argv) {
    run_count = argc > 1 ? strtoul(argv[1], NULL, 10) : run_count;
    first_seed = argc > 2 ? strtoul(argv[2], NULL, 10) : first_seed;
    const struct CMUnitTest tests[] = {
        RIG_TEST(no_honest_run_is_lost_or_blamed),
        RIG_TEST(nor_is_one_with_two_servers),
        RIG_TEST(every_run_over_20_seconds_at_80_percent_is_flagged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
