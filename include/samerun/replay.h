/* Replays, and the recorder and player that write and read them. Those two know no game: they hand
 * out each tick's inputs and take its hash (see digest.h). The runner is built on them, and a
 * simulation that is no sr_game uses them directly. docs/replay-format.md gives the bytes. */
#ifndef SAMERUN_REPLAY_H
#define SAMERUN_REPLAY_H

#include <samerun/clock.h>
#include <samerun/error.h>
#include <samerun/inputs.h>
#include <samerun/value.h>

SR_BEGIN_DECLS

#define SR_MAX_REPLAY_BYTES (16u << 20)
#define SR_MAX_TICKS 10000000u
#define SR_MAX_SETUP_BYTES 65536u
#define SR_MAX_PARAMS 16
#define SR_MAX_STATS 8

/* As an event's time: the next tick to run. */
#define SR_NOW INT64_MIN

typedef enum sr_param_kind {
    SR_PARAM_INT = 0, /* a whole number within ±2^53 */
    SR_PARAM_FX = 1   /* an sr_fx within ±2^20. JSON numbers carry both ranges exactly */
} sr_param_kind;

typedef struct sr_param {
    char name[SR_NAME_SIZE];
    int64_t value;
    sr_param_kind kind;
} sr_param;

/* Reads a decimal or, for SR_PARAM_FX, also a ratio such as 21:9. */
SR_API bool sr_param_parse_value(const char *text, sr_param_kind kind, int64_t *value);

typedef struct sr_header_input {
    char name[SR_NAME_SIZE];
    int32_t steps; /* 0 for a button; an axis goes from -steps to steps */
} sr_header_input;

/* All that a run starts from. */
typedef struct sr_header {
    uint32_t size; /* sizeof(sr_header); 0 is taken as its size in release 1.0 */
    char game[SR_NAME_SIZE];
    uint32_t rules;   /* default 1 */
    uint32_t rate;    /* ticks a second; default 60 */
    uint32_t players; /* default 1 */
    uint64_t seed;
    uint32_t cheats; /* a bit for each cheat that was on; such a run never verifies */
    uint32_t input_count;
    sr_header_input inputs[SR_MAX_INPUTS];
    uint32_t param_count;
    sr_param params[SR_MAX_PARAMS];
    sr_bytes setup;
} sr_header;

typedef struct sr_stat {
    char name[SR_NAME_SIZE];
    int64_t value;
} sr_stat;

/* What a run came to. */
typedef struct sr_result {
    int64_t score;
    bool ended; /* the game ended the run; the player did not just stop */
    uint32_t stat_count;
    sr_stat stats[SR_MAX_STATS];
} sr_result;

/* What a replay says of itself. Nothing in it is proven until the replay has been run. */
typedef struct sr_claim {
    bool truncated; /* if so, `digest` and `result` are zero, and `ticks` is how many can play */
    uint32_t ticks;
    uint64_t digest;
    sr_result result;
    sr_timing timing;
} sr_claim;

/* What running a replay showed. */
typedef struct sr_verdict {
    sr_error error; /* SR_OK if the replay is verified */
    uint32_t ticks; /* these three are as run, not as claimed */
    uint64_t digest;
    sr_result result;
    /* With SR_ERROR_DESYNC, the first tick that differs is in this range; -1 stands for `init`. */
    int32_t parted_from, parted_to;
} sr_verdict;

/* ---- Recording ---- */

typedef struct sr_recorder sr_recorder;

typedef struct sr_recorder_desc {
    uint32_t size; /* sizeof(sr_recorder_desc); 0 is taken as its size in release 1.0 */
    const sr_header *header;
    uint64_t start_hash;       /* of the state before the first tick */
    uint32_t checkpoint_ticks; /* default: five seconds' worth. 1 pins a desync to its tick */
    uint32_t catch_up_ticks;   /* see sr_clock_create */
} sr_recorder_desc;

/* Reserves all the memory that it will need; pages that stay unused cost nothing. */
SR_API sr_recorder *sr_recorder_create(const sr_recorder_desc *desc, sr_error *error);
SR_API void sr_recorder_destroy(sr_recorder *recorder);

/* The recorder's clock: advance it once a frame, and run as many ticks as it says. */
SR_API sr_clock *sr_recorder_clock(sr_recorder *recorder);

/* Queues an event for the tick of its own host time, or for the next tick if that one has run. A
 * button is down when `value` is not 0; an axis is clamped to its steps. Returns false for a
 * channel that does not exist, or when 4096 events are waiting. */
SR_API bool sr_recorder_input(sr_recorder *recorder, int64_t time_ns, int channel, int value);

/* Queues a command of 1 to SR_MAX_COMMAND_BYTES bytes. A tick takes one a player; further ones wait
 * for the following ticks. */
SR_API bool sr_recorder_command(sr_recorder *recorder, int64_t time_ns, int player,
                                const void *bytes, size_t size);

/* The next tick's inputs, valid until the next call. Returns NULL once the recording is finished or
 * has reached SR_MAX_TICKS or SR_MAX_REPLAY_BYTES; it can then still be finished. */
SR_API const sr_inputs *sr_recorder_next(sr_recorder *recorder);

/* Records that tick, with the hash of the state after it. Returns the run's digest so far, and does
 * no more than that if no tick has been handed out. */
SR_API uint64_t sr_recorder_commit(sr_recorder *recorder, uint64_t hash);

/* Ends the replay. Fails only for a malformed result. */
SR_API bool sr_recorder_finish(sr_recorder *recorder, const sr_result *result, sr_error *error);

/* The replay so far, up to its last checkpoint: a file that plays, and that later bytes only add
 * to. It lasts as long as the recorder. */
SR_API sr_bytes sr_recorder_bytes(const sr_recorder *recorder);

/* ---- Playing back ---- */

typedef struct sr_player sr_player;

/* Checks and copies a replay. One that is cut short after its header opens, as truncated. */
SR_API sr_player *sr_player_create(const void *replay, size_t size, sr_error *error);
SR_API void sr_player_destroy(sr_player *player);

/* Both last as long as the player. */
SR_API const sr_header *sr_player_header(const sr_player *player);
SR_API const sr_claim *sr_player_claim(const sr_player *player);

/* Whether the replay was made with the game, rules, rate, players and inputs of `header`. Its seed,
 * parameters and setup are the caller's to take over, and to check. */
SR_API bool sr_player_matches(const sr_player *player, const sr_header *header, sr_error *error);

/* Goes to tick 0 and takes the hash of the state before it. Returns false if that differs. */
SR_API bool sr_player_start(sr_player *player, uint64_t start_hash);

/* The next tick's inputs, valid until the next call, or NULL at the end. To read inputs alone, call
 * nothing but this. */
SR_API const sr_inputs *sr_player_next(sr_player *player);

/* Takes the hash of the state after that tick. Returns false once a checkpoint has differed. */
SR_API bool sr_player_commit(sr_player *player, uint64_t hash);

/* The run's digest so far. */
SR_API uint64_t sr_player_digest(const sr_player *player);

/* Goes on from `tick` ticks into the run, where the digest was `digest`. */
SR_API void sr_player_seek(sr_player *player, uint32_t tick, uint64_t digest);

/* Judges the replay by what was committed and by the result that the simulation came to. Returns
 * whether it is verified, which it is only if every tick has been committed, whatever the seeks. */
SR_API bool sr_player_judge(const sr_player *player, const sr_result *result, sr_verdict *verdict);

SR_END_DECLS

#endif
