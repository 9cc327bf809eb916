/* Starts runs of Horde for its tests. */
#ifndef TESTS_HORDE_NIGHT_H
#define TESTS_HORDE_NIGHT_H

#include "horde.h"
#include "test.h"

extern const sr_game horde_game;

/* `param` is as on the command line, or NULL. */
static inline sr_run *start_night(sr_run_desc desc, const char *param) {
    sr_error error;
    sr_param parsed;
    desc.game = &horde_game;
    if (param != NULL) {
        assert_true(sr_param_parse(&horde_game, param, &parsed, &error));
        desc.params = &parsed;
        desc.param_count = 1;
    }
    sr_run *run = sr_run_create(&desc, &error);
    assert_non_null(run);
    return run;
}

static inline void play_to_the_end(sr_run *run) {
    while (sr_run_step(run)) {
    }
    assert_null(sr_run_error(run));
}

#endif
