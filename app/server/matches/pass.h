/* A pass lets its bearer into one room. A browser cannot put a token in a WebSocket's headers, and
 * a token does not belong in an address, so a client trades its token for one of these. */
#ifndef APP_SERVER_MATCHES_PASS_H
#define APP_SERVER_MATCHES_PASS_H

#include "server/boards/player.h"
#include "server/boards/ticket.h"
#include "server/store/rooms.h"

#define PASS_TEXT_SIZE 96
#define PASS_LIFE_MS 60000

typedef struct pass {
    int64_t room;
    int64_t player; /* 0 for a spectator */
    int64_t match;  /* that the bearer comes back to, or 0 */
    int64_t expires_ms;
} pass;

/* Whom a route has let in, for the event loop. */
typedef struct entrant {
    room_entry room;
    uint32_t min_players, max_players;
    player who; /* its id is 0 for a spectator */
    int32_t rating;
    int64_t match;
} entrant;

void pass_issue(const server_keys *keys, const pass *issued, char text[PASS_TEXT_SIZE]);

/* Returns false unless a server of this database signed exactly this text. */
bool pass_open(const server_keys *keys, const char *text, pass *opened);

#endif
