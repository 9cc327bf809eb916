/* The answer to SR_OP_DESCRIBE: describe.c writes it, and description.c reads it. */
#ifndef SR_RUN_DESCRIBE_H
#define SR_RUN_DESCRIBE_H

#include "run/wire.h"

#include <samerun/game.h>

enum {
    SR_DESCRIBE_DEVELOPMENT = 1,
    SR_DESCRIBE_DRAWS = 2,
    SR_DESCRIBE_SAVES = 4,
    SR_DESCRIBE_UNRANKED = 8,
    SR_DESCRIBE_SCHEMA = 16
};

/* Of a checked game. */
void sr_describe(const sr_game *game, sr_writer *out);

#endif
