/* Seeking in a playback, by keyframes that it lays on the way. */
#ifndef SR_RUN_SEEK_H
#define SR_RUN_SEEK_H

#include "run/keyframes.h"

#include <samerun/run.h>

/* Before a playback's tick: keeps the state, if the tick is one for a keyframe. */
void sr_run_lay_keyframe(sr_run *run);

/* For a playback that will only go forward, such as a ghost: it spends nothing on keyframes. */
void sr_run_forgo_keyframes(sr_run *run);

/* As sr_run_seek, but stops after running `max_ticks`. Calling it again goes on from there. */
bool sr_run_seek_towards(sr_run *run, uint32_t tick, uint32_t max_ticks, sr_error *error);

/* Seeks to the start, from where the playback gives all its cues again. */
bool sr_run_restart(sr_run *run, sr_error *error);

#endif
