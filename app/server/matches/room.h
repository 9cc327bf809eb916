/* A room: who is in it, who is ready, and the match that they play. For the event loop's thread. */
#ifndef APP_SERVER_MATCHES_ROOM_H
#define APP_SERVER_MATCHES_ROOM_H

#include "server/http/sockets.h"
#include "server/matches/errands.h"
#include "server/matches/pass.h"

/* What a room needs of the server. */
typedef struct room_host {
    service *shared;
    errands *errands;
    struct event *wake; /* has room_advance called on the rooms that are due */
} room_host;

typedef struct room room;

room *room_create(const room_host *host, const entrant *first);

/* Closes its sockets. No errand may be left to call it back. */
void room_destroy(room *self);

int64_t room_id(const room *self);
bool room_has_player(const room *self, int64_t player_id);

/* Takes the socket over, and tells it why if it cannot come in. */
void room_admit(room *self, server_socket *socket, const entrant *who);

/* Does what is due, and returns when it next has work, by monotonic_us; 0 once it is finished. */
int64_t room_advance(room *self, int64_t now_us);

/* Sends a socket a sentence for its player, and closes it. */
void room_refuse(server_socket *socket, const char *sentence);

#endif
