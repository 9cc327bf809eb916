/* A player's insides: scan.c opens a replay, player.c plays it and judge.c gives the verdict. */
#ifndef SR_RUN_PLAYER_H
#define SR_RUN_PLAYER_H

#include "run/changes.h"

/* A ticks section that is being read. */
typedef struct sr_block {
    uint32_t ticks_left;
    uint32_t quiet_ticks; /* before the next change */
    uint32_t checkpoint;
    sr_bit_reader bits;
} sr_block;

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
    uint32_t agreed_ticks; /* as of the last checkpoint that held */
    uint64_t digest;
    bool started, parted;
    int32_t parted_from, parted_to;

    uint8_t file[];
};

/* Starts on a ticks section's payload. A malformed one fails `block->bits`. */
void sr_block_open(sr_block *block, sr_bytes payload);

/* Checks the whole of `player->file`, and fills in header, claim, start_check and body. After it,
 * playing cannot fail. */
bool sr_player_scan(sr_player *player, size_t size, sr_error *error);

#endif
