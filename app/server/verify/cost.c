#include "server/verify/cost.h"

#include "common/json.h"

#define USUAL_START_MS 10000
#define USUAL_MS_A_SECOND 250
/* A good player fills the world more than random input does, and a worker's machine may be slower
 * than the one that measured. */
#define HEADROOM 8

#define TRIAL_SECONDS 30
#define TRIAL_CPU_SECONDS 2 /* beyond the start */
#define QUICK_START_SECONDS 2
#define MAX_START_SECONDS 60

typedef struct measurement {
    int64_t start_ms, ms_a_second;
    bool was_quick;
} measurement;

static bool measure(sandbox_module *module, bool optimised, measurement *found) {
    uint32_t rate = sandbox_description(module)->game.rate;
    sandbox_trial trial = {.optimised = optimised,
                           .cpu_seconds = optimised ? MAX_START_SECONDS : QUICK_START_SECONDS};
    sandbox_timing start, play;
    bool started = sandbox_time_trial(module, &trial, &start);
    *found = (measurement){.was_quick = start.was_quick};
    if (!started) {
        return false;
    }
    found->start_ms = start.cpu_ms;
    trial.ticks = TRIAL_SECONDS * rate;
    trial.cpu_seconds = (uint32_t)(TRIAL_CPU_SECONDS + 2 * start.cpu_ms / 1000);
    bool played = sandbox_time_trial(module, &trial, &play);
    /* The last tick may have been an endless loop, which is no measure of an honest run. */
    if (!played && play.ticks > 0) {
        trial.ticks = play.ticks;
        trial.cpu_seconds *= 2;
        played = sandbox_time_trial(module, &trial, &play);
    }
    if (played && play.ticks > 0) {
        found->ms_a_second = (play.cpu_ms - start.cpu_ms) * rate / play.ticks;
    }
    return true;
}

static bool is_light(measurement found) {
    return HEADROOM * found.start_ms <= USUAL_START_MS &&
           HEADROOM * found.ms_a_second <= USUAL_MS_A_SECOND;
}

json_t *cost_measure(sandbox_module *module) {
    /* A game that is light even in the quick library need not wait for the optimiser. */
    measurement found;
    bool started = measure(module, false, &found);
    if (!started || (found.was_quick && !is_light(found))) {
        measure(module, true, &found);
    }
    return is_light(found) ? NULL
                           : json_pack("{s:I, s:I}", "start_ms", (json_int_t)found.start_ms,
                                       "ms_a_second", (json_int_t)found.ms_a_second);
}

static int64_t allowed_ms(const json_t *cost, const char *key, int64_t usual_ms) {
    int64_t ms = HEADROOM * json_integer_at(cost, key);
    return ms > usual_ms ? ms : usual_ms;
}

int64_t cost_limit_seconds(const json_t *cost, int64_t run_seconds) {
    return (allowed_ms(cost, "start_ms", USUAL_START_MS) +
            allowed_ms(cost, "ms_a_second", USUAL_MS_A_SECOND) * run_seconds) /
           1000;
}
