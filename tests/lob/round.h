/* Starts rounds of lob, which is linked into the test. */
#ifndef TESTS_LOB_ROUND_H
#define TESTS_LOB_ROUND_H

#include "lob.h"
#include "test.h"

#define DEFAULT_EDGE SR_FX(0.03)

extern const sr_game lob_game;

static inline sr_run *start_round(uint64_t seed, sr_fx edge, sr_fx target) {
    const sr_param params[] = {{.name = "edge", .kind = SR_PARAM_FX, .value = edge},
                               {.name = "target", .kind = SR_PARAM_FX, .value = target}};
    sr_run_desc desc = {.game = &lob_game, .seed = seed, .params = params, .param_count = 2};
    sr_error error;
    sr_run *run = sr_run_create(&desc, &error);
    if (run == NULL) {
        fail_msg("%s", error.message);
    }
    return run;
}

static inline void tap(sr_run *run) {
    sr_run_input(run, SR_NOW, INPUT_PRESS, 1);
    sr_run_input(run, SR_NOW, INPUT_PRESS, 0);
}

#endif
