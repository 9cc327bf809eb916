/* A run's insides. start.c makes one, run.c steps it, snapshot.c and travel.c move it in time. */
#ifndef SR_RUN_RUN_H
#define SR_RUN_RUN_H

#include "run/clock.h"
#include "run/cues.h"
#include "run/guest.h"
#include "run/recorder.h"

#include <samerun/run.h>

#define SR_REMEMBERED_SAVES 64
#define SR_KEYFRAMES 64

/* A snapshot that the run keeps for itself. */
typedef struct sr_kept {
    sr_writer snapshot;
    sr_mark mark; /* of a live run */
} sr_kept;

/* Where the recording stood when the host took a snapshot. */
typedef struct sr_saved_mark {
    uint64_t identity;
    sr_mark mark;
    bool usable;
} sr_saved_mark;

struct sr_run {
    sr_guest guest;
    sr_header header;
    sr_writer setup, saved;
    sr_clock *clock;
    const sr_inputs *inputs;
    uint32_t tick;
    uint64_t digest;
    sr_error error;
    sr_cues cues;

    /* A live run has these, */
    sr_recorder *recorder;
    int pilot; /* or -1 */
    bool pilot_per_frame;
    uint32_t furthest_tick;
    sr_kept *history; /* a ring: the state before tick t is at t % rollback_ticks */
    uint32_t rollback_ticks, history_count;
    sr_saved_mark saves[SR_REMEMBERED_SAVES];
    uint32_t save_count;

    /* and a playback these. */
    sr_player *player;
    sr_clock playback_clock;
    uint8_t *heard; /* a bit for each tick whose cues have been given */
    bool seeking, parted;
    sr_writer keyframes[SR_KEYFRAMES];
    size_t keyframe_bytes;
};

/* More than a snapshot adds to the state's bytes. */
#define SR_SNAPSHOT_OVERHEAD 1024u

/* A snapshot, read but not yet loaded. Its bytes are the caller's. */
typedef struct sr_snapshot {
    uint32_t tick;
    uint64_t digest;
    uint64_t body_hash;
    uint64_t identity; /* the checksum of all but the body, whose hash is part of it */
    sr_bytes held;
    sr_bytes load_request;
} sr_snapshot;

/* Replaces what `out` holds. */
bool sr_snapshot_write(sr_run *run, sr_writer *out, sr_error *error);

/* Checks that the bytes are a snapshot of this run's world. `trusted` skips hashing the body. */
bool sr_snapshot_read(const sr_run *run, sr_bytes bytes, bool trusted, sr_snapshot *snapshot,
                      sr_error *error);

/* Sets state, tick, digest, and the held inputs or the place in the replay. */
bool sr_snapshot_load(sr_run *run, const sr_snapshot *snapshot, sr_error *error);

/* Passes on the failure of a run that has failed. */
bool sr_run_check_not_failed(const sr_run *run, sr_error *error);

/* Runs `init` of a playback, for the first time or again. */
bool sr_run_begin_playback(sr_run *run, sr_error *error);

/* Keeps the state before the coming tick, for sr_run_rollback. */
bool sr_run_remember(sr_run *run, sr_error *error);

#endif
