/* One tick's inputs: buttons, quantised axes and a command, for each player. */
#ifndef SAMERUN_INPUTS_H
#define SAMERUN_INPUTS_H

#include <samerun/base.h>

SR_BEGIN_DECLS

#define SR_MAX_PLAYERS 8
#define SR_MAX_INPUTS 32
#define SR_MAX_AXIS_STEPS 32767
#define SR_MAX_COMMAND_BYTES 16

/* A channel is one input of one player. An input's index, as it is, is the first player's. */
#define SR_PLAYER(player, input) ((player)*SR_MAX_INPUTS + (input))

/* Handed out by a recorder or a player. A channel that does not exist reads as at rest. */
typedef struct sr_inputs sr_inputs;

/* Whether the button was down at any moment of the tick. */
SR_API bool sr_inputs_held(const sr_inputs *inputs, int channel);

/* How often the button went down, and up, during the tick. */
SR_API int sr_inputs_presses(const sr_inputs *inputs, int channel);
SR_API int sr_inputs_releases(const sr_inputs *inputs, int channel);

/* The value at the end of the tick: 0 or 1 for a button, -steps to steps for an axis. */
SR_API int sr_inputs_value(const sr_inputs *inputs, int channel);

/* The player's command in this tick; its size is 0 if there is none. */
SR_API sr_bytes sr_inputs_command(const sr_inputs *inputs, int player);

SR_END_DECLS

#endif
