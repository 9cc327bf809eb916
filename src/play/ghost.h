/* A replay that is drawn beside a live run, and kept level with it. */
#ifndef SR_PLAY_GHOST_H
#define SR_PLAY_GHOST_H

#include "base/wire.h"

#include <samerun/frame.h>
#include <samerun/run.h>

/* All zeros is none. */
typedef struct sr_ghost {
    sr_writer replay; /* until it is opened */
    sr_run *run;
    sr_frame *frame;
} sr_ghost;

/* Copies a replay, which may be empty. */
void sr_ghost_set(sr_ghost *ghost, sr_bytes replay);
void sr_ghost_free(sr_ghost *ghost);

/* The ghost's draw list for `list`, which blends towards the state after `tick` ticks. It is empty
 * if there is no ghost or it has failed. */
sr_bytes sr_ghost_draw(sr_ghost *ghost, const sr_game *game, sr_bytes list, uint32_t tick,
                       sr_screen screen);

#endif
