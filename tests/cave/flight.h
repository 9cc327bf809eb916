/* Starting a run of cave, and looking into it. */
#ifndef TESTS_CAVE_FLIGHT_H
#define TESTS_CAVE_FLIGHT_H

#include "cave.h"
#include "test.h"

extern const sr_game cave_game;

/* The game is cave unless `desc` names another. */
static inline sr_run *start_flight(sr_run_desc desc, int64_t start_metres) {
    const sr_param start = {"start", start_metres, SR_PARAM_INT};
    desc.game = desc.game ? desc.game : &cave_game;
    desc.params = &start;
    desc.param_count = 1;
    sr_error error;
    sr_run *run = sr_run_create(&desc, &error);
    if (!run) {
        fail_msg("%s", error.message);
    }
    return run;
}

static inline const cave_state *state_of(const sr_run *run) {
    return sr_run_state(run);
}

#endif
