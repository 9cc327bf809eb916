/* The answer to SR_OP_DESCRIBE: describe.c writes it, and description.c reads it. */
#ifndef SR_GAME_DESCRIBE_H
#define SR_GAME_DESCRIBE_H

#include "base/wire.h"

#include <samerun/game.h>

enum {
    SR_DESCRIBE_DEVELOPMENT = 1,
    SR_DESCRIBE_DRAWS = 2,
    SR_DESCRIBE_SAVES = 4,
    SR_DESCRIBE_UNRANKED = 8,
    SR_DESCRIBE_SCHEMA = 16,
    SR_DESCRIBE_MEMORY = 32,
    SR_DESCRIBE_CHANCE = 64
};

/* Of a checked game. Without `with_assets` its list of assets is empty. */
void sr_describe(const sr_game *game, bool with_assets, sr_writer *out);

#endif
