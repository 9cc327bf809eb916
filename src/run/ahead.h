/* Run-ahead. A tick runs only once its interval has ended, so a picture that blends the last two
 * states is a whole tick old. Here the instance runs the coming tick early, with the inputs that
 * are known so far, and the picture blends towards that.
 *
 * The timeline never hears of it. If the tick's real inputs turn out the same, the early tick is
 * taken as the real one and has cost only a snapshot; if not, the instance goes back first. */
#ifndef SR_RUN_AHEAD_H
#define SR_RUN_AHEAD_H

#include "run/instance.h"

#include <samerun/run.h>

typedef struct sr_ahead {
    bool active;         /* the instance is one tick past the timeline */
    uint32_t dear_ticks; /* in a row, whose snapshots cost too much */
    sr_keep present;
    int64_t score; /* of the present */
    sr_inputs inputs;
    sr_tick_cues cues;
} sr_ahead;

/* Whether the run is one that can run ahead at a fair cost. */
bool sr_run_can_run_ahead(const sr_run *run);

/* Runs the coming tick early, unless that has been done with the same inputs. Returns whether the
 * instance is ahead. It never is where that tick ends the game or fails. */
bool sr_run_ahead(sr_run *run);

bool sr_run_is_ahead(const sr_run *run);

/* Brings the instance back to the present. All that looks at the state does this first. */
void sr_run_fall_back(sr_run *run);

void sr_ahead_destroy(sr_ahead *ahead, sr_instance *instance);

#endif
