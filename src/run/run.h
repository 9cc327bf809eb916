/* A run's insides: an instance of the game, joined to a timeline. start.c makes one and run.c steps
 * it. travel.c and seek.c move it in time, and ahead.c lets it show the coming tick early. */
#ifndef SR_RUN_RUN_H
#define SR_RUN_RUN_H

#include "run/ahead.h"
#include "run/cues.h"
#include "run/instance.h"
#include "run/random_pilot.h"
#include "run/samples.h"
#include "run/seek.h"
#include "run/timeline.h"

#include <samerun/run.h>

#define SR_REMEMBERED_SAVES 64

/* A snapshot that the host has taken of this run, and where a live run's recording stood then. */
typedef struct sr_saved_mark {
    uint64_t identity;
    sr_mark mark;
    bool usable;
} sr_saved_mark;

/* A run's part in a match. All zeros is none. */
typedef struct sr_seat {
    bool is_shared;
    int player;                 /* this machine's, or -1 for a spectator */
    uint32_t rolled_back_ticks; /* in all, from which drawing knows when to smooth */
} sr_seat;

struct sr_run {
    sr_instance instance;
    sr_timeline timeline;
    sr_header header;
    sr_writer setup, saved;
    sr_error error;
    sr_cues cues;
    sr_samples samples;
    sr_saved_mark saves[SR_REMEMBERED_SAVES];
    uint32_t save_count;

    /* A live run has these, */
    int pilot; /* or -1 */
    bool pilot_per_frame;
    sr_random_pilot random_pilot;
    uint32_t furthest_tick;
    sr_keep *history; /* a ring: the state before tick t is at t % rollback_ticks */
    uint32_t rollback_ticks;
    sr_seat seat;
    sr_ahead *ahead; /* NULL until it first runs ahead */

    /* and a playback these. */
    uint8_t *cued; /* a bit for each tick whose cues have been given */
    bool seeking;
    bool restored; /* its state comes from a snapshot that it did not take, so it proves nothing */
    bool forgoes_keyframes;
    sr_keyframes keyframes;
};

/* Passes on the failure of a run that has failed. */
bool sr_run_check_not_failed(const sr_run *run, sr_error *error);

/* Fails for a run that has failed or been finished. */
bool sr_run_check_can_move(const sr_run *run, sr_error *error);

/* Runs `init` of a playback, for the first time or again. */
bool sr_run_begin_playback(sr_run *run, sr_error *error);

/* If the timeline has learnt that a tick ran with a wrong input, goes back to it and runs the ticks
 * up to the present again, or up to the game's end. Returns how many it took back. */
uint32_t sr_run_correct(sr_run *run);

#endif
