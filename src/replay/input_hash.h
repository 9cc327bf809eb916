/* A cryptographic hash of a run's header and its inputs so far, which a progress report commits to.
 * The run's digest cannot serve: XXH3 finds faults, but inputs can be chosen to collide in it. */
#ifndef SR_REPLAY_INPUT_HASH_H
#define SR_REPLAY_INPUT_HASH_H

#include "base/sha256.h"

#include <samerun/replay.h>

/* The hash starts as that of the replay's bytes up to the end of its header. This adds a tick in
 * which an input changed; `tick` is how many ticks ran before it. */
void sr_input_hash_add(sr_sha256 *hash, uint32_t tick, const sr_inputs *inputs);

/* Rewinds the player, and returns the hash before its first tick. */
sr_sha256 sr_input_hash_begin(sr_player *player);

/* Reads on until `tick` ticks have been read or the replay ends, and adds them to the hash. */
void sr_input_hash_advance(sr_sha256 *hash, sr_player *player, uint32_t tick);

#endif
