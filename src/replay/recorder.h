/* What the runner needs of a recorder beyond its public functions. */
#ifndef SR_REPLAY_RECORDER_H
#define SR_REPLAY_RECORDER_H

#include "input/inputs.h"
#include "replay/input_hash.h"

/* A point between two ticks of a recording. */
typedef struct sr_mark {
    uint32_t tick;
    uint64_t digest;
    size_t size;          /* of the sections that were closed */
    uint32_t block_ticks; /* in the open ticks section, */
    uint32_t quiet_ticks; /* the last so many of them without a change */
    size_t bit_count;
    sr_sha256 input_hash; /* after sr_recorder_hash_inputs */
} sr_mark;

sr_mark sr_recorder_mark(const sr_recorder *recorder);

/* Keeps a hash of the inputs, which only a run that reports its progress pays for. Returns false if
 * a tick has already been recorded. */
bool sr_recorder_hash_inputs(sr_recorder *recorder);

/* Goes back to a mark on the way to the present. The caller sets the held inputs. */
void sr_recorder_rewind(sr_recorder *recorder, const sr_mark *mark);

/* Goes on from some other point: ticks and inputs work as before, but nothing more is written. */
void sr_recorder_abandon(sr_recorder *recorder, uint32_t tick, uint64_t digest);
bool sr_recorder_is_abandoned(const sr_recorder *recorder);

bool sr_recorder_is_finished(const sr_recorder *recorder);

/* Whether sr_recorder_next has a tick to give. */
bool sr_recorder_has_room(const sr_recorder *recorder);

/* The last tick's inputs, whose values the next tick starts from. */
sr_inputs *sr_recorder_inputs(sr_recorder *recorder);

/* Applies the events that are due by the coming tick to other inputs than the recorder's own. After
 * a preview they still wait. */
void sr_recorder_apply_events(sr_recorder *recorder, sr_inputs *inputs);
void sr_recorder_preview_events(const sr_recorder *recorder, sr_inputs *inputs);

/* As sr_recorder_next, but with the given inputs in place of queued events. */
const sr_inputs *sr_recorder_next_with(sr_recorder *recorder, const sr_inputs *given);

#endif
