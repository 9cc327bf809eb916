/* Inputs as they cross the network.
 *
 * A change is what one player did in one tick: a varint whose bit 0 stands for a command and whose
 * bit i + 1 stands for input i, then for each such button a varint of 2 × its toggles + its value,
 * for each such axis its signed value, and the command as a blob.
 *
 * The log is a match's confirmed ticks in order. A tick is a byte with a bit for each player who
 * has a change in it, then those changes. */
#ifndef SR_NET_LOG_H
#define SR_NET_LOG_H

#include "input/inputs.h"

#define SR_MAX_CHANGE_BYTES (5 + 3 * SR_MAX_INPUTS + 1 + SR_MAX_COMMAND_BYTES)
#define SR_MAX_LOGGED_TICK_BYTES (1 + SR_MAX_PLAYERS * SR_MAX_CHANGE_BYTES)

typedef struct sr_change {
    uint32_t inputs; /* a bit for each that it touches; the other channels are unset */
    int16_t values[SR_MAX_INPUTS];
    uint8_t toggles[SR_MAX_INPUTS];
    sr_command command;
} sr_change;

/* Finds what a player did in the tick `inputs`, and brings `held`, their values before it, up to
 * date. Returns false if that is nothing. */
bool sr_change_find(const sr_inputs *inputs, uint32_t player, int16_t held[SR_MAX_INPUTS],
                    sr_change *change);

/* `shape` says which inputs there are. */
void sr_change_put(sr_writer *out, const sr_inputs *shape, const sr_change *change);
void sr_change_get(sr_reader *in, const sr_inputs *shape, sr_change *change);

/* Does it as events, so that any change leaves a tick that a replay can hold. */
void sr_change_apply(const sr_change *change, uint32_t player, sr_inputs *inputs);

/* `held` is as for sr_change_find, for each player. Returns a bit for each who has a change. */
uint32_t sr_log_put_tick(sr_writer *log, const sr_inputs *inputs, int16_t held[][SR_MAX_INPUTS]);

/* Takes `inputs` on from the tick before. */
void sr_log_get_tick(sr_reader *log, sr_inputs *inputs);

#endif
