/* A play's insides. play.c has the phases and the clock, picture.c what is drawn, and ghost.c the
 * second run in the picture. */
#ifndef SR_PLAY_PLAY_H
#define SR_PLAY_PLAY_H

#include "play/ghost.h"

#include <samerun/play.h>

struct sr_play {
    sr_play_desc desc;
    sr_controls *controls;
    sr_frame *frame;
    sr_ghost ghost;

    sr_run *run;       /* NULL if it is elsewhere */
    sr_match *match;   /* its run, once it has one, is shown in the place of `run` */
    uint64_t match_id; /* as of the last advance */
    bool watching;
    sr_play_state phase;
    uint32_t speed_percent;
    uint32_t target_tick; /* of a seek, or SR_NO_TICK */

    int64_t now_ns;       /* the latest time that the host has given */
    int64_t frame_ns;     /* of the last advance */
    double after_seconds; /* of game time, since the run was over */
    bool stale;           /* something has changed since the last picture */
};

/* Whether the picture of a run that is playing shows the coming tick, and not the last one. */
bool sr_play_wants_run_ahead(const sr_play *play);

#endif
