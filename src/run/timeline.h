/* Each player's inputs by tick, and the replay that encodes them. It knows nothing of the game: it
 * hands out the coming tick's inputs and takes that tick's hash.
 *
 * A playback reads its inputs from a replay. A live timeline samples them from device events and
 * records them. With a window, it also remembers the inputs of the last ticks, takes those of other
 * players from outside, and predicts the ones that have not come yet. */
#ifndef SR_RUN_TIMELINE_H
#define SR_RUN_TIMELINE_H

#include "input/clock.h"
#include "replay/recorder.h"

/* How far past the present a window holds inputs. */
#define SR_TIMELINE_FUTURE_TICKS 128u
#define SR_NO_TICK UINT32_MAX

typedef enum sr_input_origin {
    SR_INPUT_PREDICTED, /* the player goes on holding what they held */
    SR_INPUT_LOCAL,     /* sampled from this machine's events */
    SR_INPUT_CONFIRMED  /* final, on the word of whoever owns the timeline */
} sr_input_origin;

/* One player's share of a tick's inputs. */
typedef struct sr_player_input {
    sr_channel channels[SR_MAX_INPUTS];
    sr_command command;
} sr_player_input;

typedef struct sr_window sr_window;

typedef struct sr_timeline {
    sr_recorder *recorder; /* a live timeline has this, */
    sr_player *player;     /* and a playback this */
    sr_window *window;     /* NULL unless a live timeline can go back */
    sr_clock *clock;
    sr_clock playback_clock;
    const sr_inputs *inputs; /* of the last tick */
    uint32_t tick;           /* how many have been committed */
    uint64_t digest;
    bool diverged; /* a playback has met a checkpoint that differs */
} sr_timeline;

/* `timeline` starts as zeros; close it either way. `past_ticks` is how far it can go back. */
bool sr_timeline_record(sr_timeline *timeline, const sr_recorder_desc *desc, uint32_t past_ticks,
                        sr_error *error);
bool sr_timeline_open(sr_timeline *timeline, sr_bytes replay, sr_error *error);
void sr_timeline_close(sr_timeline *timeline);

/* ---- Going on ---- */

/* Takes a playback to tick 0, where the state has this hash. */
void sr_timeline_start(sr_timeline *timeline, uint64_t hash);

/* Whether no tick can follow. */
bool sr_timeline_is_over(const sr_timeline *timeline);

/* The coming tick's inputs, which last until the next call. A live timeline uses `given`, unless it
 * is NULL, in place of its events. */
const sr_inputs *sr_timeline_next(sr_timeline *timeline, const sr_inputs *given);

/* Whether the coming tick takes events. One that runs again has its inputs already. */
bool sr_timeline_samples_next(const sr_timeline *timeline);

/* Ends that tick, with the hash of the state after it. */
void sr_timeline_commit(sr_timeline *timeline, uint64_t hash);

/* What a live timeline's coming tick would get if no further input arrived. Changes nothing. */
void sr_timeline_preview(const sr_timeline *timeline, sr_inputs *inputs);

/* ---- Going back ---- */

/* How many ticks the window can go back now. */
uint32_t sr_timeline_past_ticks(const sr_timeline *timeline);

/* Goes back to a tick in the window. The inputs from there on are handed out again, with new
 * predictions, unless they are forgotten. */
void sr_timeline_rewind(sr_timeline *timeline, uint32_t tick);
void sr_timeline_forget_future(sr_timeline *timeline);

/* Goes to any tick, where the digest is `digest`. A live timeline takes over the held values, an
 * i16 for each input, and its replay goes back to `mark`; without a mark it has no replay. */
void sr_timeline_jump(sr_timeline *timeline, uint32_t tick, uint64_t digest, sr_bytes held,
                      const sr_mark *mark);

/* ---- Several machines. All of these need a window. ---- */

/* Says, before the first tick, which players are on this machine, a bit each, and how many ticks
 * late their events take effect. From then on an input is final only once it is confirmed. */
void sr_timeline_share(sr_timeline *timeline, uint32_t local_players, uint32_t delay_ticks);

/* Has the last player stand for the server's chance, which no prediction can know. */
void sr_timeline_await_chance(sr_timeline *timeline);

/* Makes final a player's input in the first tick for which it was not. Returns false, and changes
 * nothing, if that tick is past the window. */
bool sr_timeline_confirm(sr_timeline *timeline, uint32_t player, const sr_player_input *input);

/* The same for every player at once. The tick must be within the window. */
void sr_timeline_confirm_tick(sr_timeline *timeline, const sr_inputs *inputs);

/* The digest after so many ticks, which the window must be able to go back to. */
uint64_t sr_timeline_digest_at(const sr_timeline *timeline, uint32_t ticks);

/* What the events made of the last tick that was sampled, whatever was confirmed in its place. */
const sr_inputs *sr_timeline_last_sample(const sr_timeline *timeline);

/* The number of ticks, from the start, in which every player's input is final. */
uint32_t sr_timeline_confirmed_ticks(const sr_timeline *timeline);

/* The number of ticks, from the start, for which the local players' inputs have been sampled. */
uint32_t sr_timeline_sampled_ticks(const sr_timeline *timeline);

/* A player's input in a tick of the window that has run or been sampled. */
sr_input_origin sr_timeline_get(const sr_timeline *timeline, uint32_t tick, uint32_t player,
                                sr_player_input *input);

/* The first tick that has run with another input than the one now known, or SR_NO_TICK. */
uint32_t sr_timeline_first_wrong_tick(const sr_timeline *timeline);

/* Whether the coming tick must wait, since it would push an unconfirmed one out of the window. */
bool sr_timeline_must_wait(const sr_timeline *timeline);

#endif
