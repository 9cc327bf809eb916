/* All the rooms of one server, on its event loop. */
#ifndef APP_SERVER_MATCHES_HALL_H
#define APP_SERVER_MATCHES_HALL_H

#include "server/http/sockets.h"

typedef struct hall hall;

hall *hall_start(service *shared, struct event_base *base, sr_error *error);

/* For the listener, whose routes have let each socket in with an `entrant`. */
socket_acceptor hall_acceptor(hall *self);

/* Once the service is stopping, each room closes as soon as it has no match. */
bool hall_is_empty(const hall *self);

/* Voids the matches that are left. Accepts NULL. */
void hall_free(hall *self);

#endif
