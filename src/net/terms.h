/* All that a match starts from, as the referee tells its clients and its judge. */
#ifndef SR_NET_TERMS_H
#define SR_NET_TERMS_H

#include "net/messages.h"

typedef struct sr_terms {
    uint64_t id;
    sr_header header; /* as read: only its game, rules, seed, parameters and setup */
    uint8_t commitment[SR_COMMITMENT_BYTES];
    uint32_t players;
    char names[SR_MAX_PLAYERS][SR_PLAYER_NAME_SIZE];
} sr_terms;

void sr_terms_put(sr_writer *out, const sr_terms *terms);

/* Fails for terms that are malformed or not of this game. The setup stays in the reader's bytes. */
bool sr_terms_get(sr_reader *in, const sr_game *game, sr_terms *terms, sr_error *error);

/* A run on these terms. */
sr_run_desc sr_terms_run(const sr_terms *terms, const sr_game *game);

#endif
