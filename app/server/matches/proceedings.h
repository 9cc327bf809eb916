/* The slow steps of a match, which need the database or the sandbox. The event loop has other
 * threads take them, one at a time for each match. */
#ifndef APP_SERVER_MATCHES_PROCEEDINGS_H
#define APP_SERVER_MATCHES_PROCEEDINGS_H

#include "server/boards/player.h"
#include "server/service.h"
#include "server/store/matches.h"
#include "server/verify/verify.h"

/* Release one with proceedings_free. */
typedef struct proceedings {
    /* The room fills in these, with the entry's board, rules and players. */
    match_entry entry;
    int64_t room;
    char names[SR_MAX_PLAYERS][PLAYER_NAME_SIZE];
    void (*send)(void *user, sr_bytes message);

    /* Opening gives a referee, or why not: for one player, or for all if that is 0. */
    sr_referee *referee;
    problem refusal;
    int64_t refused_player;
    board_period played;
    uint8_t commitment[SR_COMMITMENT_BYTES];

    /* Judging takes a question, which must last, and gives a ruling with its replay. */
    sr_bytes question;
    int64_t elapsed_ms;
    sr_ruling ruling;
    sr_writer replay;

    /* Recording takes the result, verifies that replay, and gives the standing. */
    sr_match_result result;
    sr_standing standing;
} proceedings;

typedef void proceedings_step(service *shared, store *db, open_modules *modules, proceedings *of);

proceedings_step proceedings_open, proceedings_judge, proceedings_record;

void proceedings_free(proceedings *self);

#endif
