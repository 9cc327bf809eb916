/* The pilot "random", which any build of any game has unless it has one of that name itself. It
 * knows nothing of the game. */
#ifndef SR_RUN_RANDOM_PILOT_H
#define SR_RUN_RANDOM_PILOT_H

#include <samerun/raw.h>
#include <samerun/run.h>

#define SR_RANDOM_PILOT_NAME "random"
#define SR_RANDOM_PILOT SR_MAX_PILOTS /* in place of an index in sr_game.pilots */

/* It starts as zeros. */
typedef struct sr_random_pilot {
    bool held[SR_RAW_BUTTONS];
} sr_random_pilot;

/* Queues its moves for the coming tick. */
void sr_random_pilot_move(sr_random_pilot *pilot, sr_run *run, int64_t time_ns);

#endif
