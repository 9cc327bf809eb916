/* What it costs to verify a game's runs, and so how much CPU time each may have. */
#ifndef APP_SERVER_VERIFY_COST_H
#define APP_SERVER_VERIFY_COST_H

#include "sandbox/sandbox.h"

#include <jansson.h>

/* Plays the game with random input, and gives {"start_ms", "ms_a_second"}: the CPU time to start a
 * run, and for each second of it. NULL if the usual limit is ample, or if the game does not play.
 */
json_t *cost_measure(sandbox_module *module);

/* The CPU time allowed for a run of this length. `cost` is from cost_measure, and may be NULL. */
int64_t cost_limit_seconds(const json_t *cost, int64_t run_seconds);

#endif
