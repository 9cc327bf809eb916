/* The insides of one tick's inputs. */
#ifndef SR_INPUT_INPUTS_H
#define SR_INPUT_INPUTS_H

#include "base/wire.h"

#include <samerun/replay.h>

#define SR_MAX_CHANNELS (SR_MAX_PLAYERS * SR_MAX_INPUTS)
/* Presses and releases of one button in one tick. More wait for the next tick. */
#define SR_MAX_TOGGLES 255
/* The size of the command that stands for the server's chance in a predicted tick. */
#define SR_PENDING_CHANCE_BYTES 1

typedef struct sr_channel {
    int16_t value;
    uint8_t presses, releases;
} sr_channel;

typedef struct sr_command {
    uint8_t size;
    uint8_t bytes[SR_MAX_COMMAND_BYTES];
} sr_command;

/* `channels` has no gaps: a channel's slot is player × input_count + input. */
struct sr_inputs {
    uint32_t players, input_count;
    bool raw; /* they are SR_RAW_INPUTS */
    int32_t steps[SR_MAX_INPUTS];
    sr_channel channels[SR_MAX_CHANNELS];
    sr_command commands[SR_MAX_PLAYERS];
};

/* Everything at rest. */
void sr_inputs_init(sr_inputs *inputs, const sr_header *header);

/* Forgets presses, releases and commands; values stay. */
void sr_inputs_begin_tick(sr_inputs *inputs);

static inline uint32_t sr_inputs_slot_count(const sr_inputs *inputs) {
    return inputs->players * inputs->input_count;
}

/* A channel's slot, or -1. */
static inline int sr_inputs_slot(const sr_inputs *inputs, int channel) {
    uint32_t player = (uint32_t)channel / SR_MAX_INPUTS;
    uint32_t input = (uint32_t)channel % SR_MAX_INPUTS;
    bool exists = player < inputs->players && input < inputs->input_count;
    return exists ? (int)(player * inputs->input_count + input) : -1;
}

static inline int32_t sr_inputs_slot_steps(const sr_inputs *inputs, uint32_t slot) {
    return inputs->steps[slot % inputs->input_count];
}

/* Flips a button `count` times. */
void sr_channel_toggle(sr_channel *button, uint32_t count);

/* Moves a button or an axis. Returns false if the button has no room left in this tick. */
bool sr_inputs_set(sr_inputs *inputs, uint32_t slot, int value);

/* Does what `given` shows was done in its tick, as events: whatever is given, the outcome is a tick
 * that can follow the last one. */
void sr_inputs_follow(sr_inputs *inputs, const sr_inputs *given);

bool sr_commands_equal(const sr_command *a, const sr_command *b);

/* Of the same players and inputs. */
bool sr_inputs_equal(const sr_inputs *a, const sr_inputs *b);

/* As they cross the door; the reader's `players` and `input_count` must be set. */
void sr_inputs_write(const sr_inputs *inputs, sr_writer *out);
void sr_inputs_read(sr_inputs *inputs, sr_reader *in);

#endif
