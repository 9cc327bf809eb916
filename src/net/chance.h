/* Server chance: a hash chain that is given out backwards, a link a tick. The hash of a tick's link
 * is the link of the tick before, and that of the first tick's is the commitment. So the server
 * cannot change a link once it has committed, and nobody else can tell the next one. */
#ifndef SR_NET_CHANCE_H
#define SR_NET_CHANCE_H

#include "input/inputs.h"

#include <samerun/match.h>

#define SR_CHAIN_STRIDE 256u

typedef struct sr_link {
    uint8_t bytes[SR_COMMITMENT_BYTES];
} sr_link;

/* It keeps the last link of each stride, and all of the present stride's. */
typedef struct sr_chance_chain {
    sr_link commitment;
    sr_link stride[SR_CHAIN_STRIDE];
    sr_link lasts[];
} sr_chance_chain;

/* Has links for at least `ticks` ticks. Release it with free. */
sr_chance_chain *sr_chance_chain_create(const uint8_t secret[SR_COMMITMENT_BYTES], uint32_t ticks);

/* A tick's link, as a command. Ticks must be asked for in order. */
sr_command sr_chance_chain_give(sr_chance_chain *chain, uint32_t tick);

/* Whether the command is the link that follows `last`, which it then becomes. */
bool sr_chance_follows(sr_link *last, const sr_command *command);

#endif
