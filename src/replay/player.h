/* A player's insides: scan.c opens a replay, player.c plays it and judge.c gives the verdict. */
#ifndef SR_REPLAY_PLAYER_H
#define SR_REPLAY_PLAYER_H

#include "input/changes.h"

/* A ticks section that is being read. */
typedef struct sr_block {
    uint32_t ticks_left;
    uint32_t quiet_ticks; /* before the next change */
    uint32_t checkpoint;
    sr_bit_reader bits;
} sr_block;

/* Where a run first differs from its replay: in a tick of this range, with -1 for `init`. */
typedef struct sr_divergence {
    bool found;
    int32_t from, to;
} sr_divergence;

/* Where the reading of inputs stood after some tick. */
typedef struct sr_bookmark {
    sr_reader rest;
    sr_block block;
    sr_inputs inputs;
    bool inputs_changed;
    uint32_t agreed_ticks;
} sr_bookmark;

struct sr_player {
    sr_header header;
    sr_claim claim;
    uint32_t start_check;
    sr_bytes body; /* the sections after the header */

    sr_reader rest;
    sr_block block;
    sr_inputs inputs;
    bool inputs_changed;
    uint32_t tick;
    uint32_t agreed_ticks; /* as of the last checkpoint that agreed */
    uint64_t digest;
    sr_divergence divergence;

    /* How far the run has been committed from its start with no tick left out. A seek moves the
     * player, but not this, so a verdict always rests on every tick. */
    struct {
        bool started;
        uint32_t ticks;
        uint64_t start_digest, digest;
        sr_divergence divergence;
    } proven;

    /* Bookmark i is left after (i + 1) * bookmark_ticks, so that seeking reads no more than that.
     */
    sr_bookmark *bookmarks;
    uint32_t bookmark_ticks, bookmark_count;

    uint8_t file[];
};

/* Starts on a ticks section's payload. A malformed one fails `block->bits`. */
void sr_block_open(sr_block *block, sr_bytes payload);

/* Checks the whole of `player->file`, and fills in header, claim, start_check and body. After it,
 * playing cannot fail. */
bool sr_player_scan(sr_player *player, size_t size, sr_error *error);

/* For reading inputs alone: passes over some of the ticks whose inputs are surely those of the last
 * one again, and returns how many. */
uint32_t sr_player_skip_repeats(sr_player *player);

#endif
