/* The HTTP side of the service, on an event loop. Reads and writes are answered in separate lanes,
 * so that no read waits behind a writer. */
#ifndef APP_SERVER_HTTP_LISTENER_H
#define APP_SERVER_HTTP_LISTENER_H

#include "server/http/sockets.h"

struct event_base;
typedef struct listener listener;

/* `on_socket` is given each WebSocket that a route has accepted. */
listener *listener_start(service *shared, struct event_base *base, socket_acceptor on_socket,
                         sr_error *error);

/* The port that it got. */
int listener_port(const listener *self);

/* Takes no more connections, and refuses further requests as busy. */
void listener_drain(listener *self);

/* Whether a request that was taken has yet to be answered. */
bool listener_is_busy(const listener *self);

/* Call it once the loop has returned, and the sockets' users have closed them. Accepts NULL. */
void listener_free(listener *self);

#endif
