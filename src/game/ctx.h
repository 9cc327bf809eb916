/* The insides of what a game's functions are handed. */
#ifndef SR_GAME_CTX_H
#define SR_GAME_CTX_H

#include "input/inputs.h"

#include <samerun/game.h>

struct sr_ctx {
    uint32_t tick, rate;
    sr_fx dt;
    uint64_t seed;
    uint32_t cheats;
    bool has_chance;
    int64_t params[SR_MAX_PARAMS];
    sr_bytes setup;
    int64_t score;
    bool ended;
    sr_arena scratch;
    uint32_t cue_kinds, cue_count;
    sr_cue cues[SR_MAX_CUES_PER_TICK];
    sr_inputs inputs;
    bool shown, heard; /* whether a host may draw this tick, and wants its sound */
    const int16_t *sound;
    uint32_t sound_frames, sample_rate;
    struct sr_reports *reports;
};

struct sr_saver {
    sr_writer *out;
};

/* In the reply to SR_OP_PILOT, each move starts with one of these. */
enum {
    SR_PILOT_SET = 0,
    SR_PILOT_COMMAND = 1
};

struct sr_pilot {
    sr_writer *moves;
    sr_rng rng;
    uint64_t memory[SR_PILOT_MEMORY_BYTES / sizeof(uint64_t)];
    uint8_t player;
};

#endif
