/* What libevent 2.1 lacks for the open internet: a limit on connections, a deadline for a whole
 * request, and our own refusals in place of its error pages. For the event loop's thread only. */
#ifndef APP_SERVER_HTTP_CONNECTIONS_H
#define APP_SERVER_HTTP_CONNECTIONS_H

#include "server/http/address.h"
#include "server/service.h"

#include <event2/http.h>

typedef struct connections connections;

/* Sets the limits of `http`, and watches each connection that it accepts. NULL without memory. */
connections *connections_watch(service *shared, struct event_base *base, struct evhttp *http);

/* Call it after evhttp_free. */
void connections_free(connections *all);

/* A whole request has arrived, from this address: the wait is now ours, not the client's. */
void connections_hold(connections *all, struct evhttp_request *arrived, char address[ADDRESS_SIZE]);

/* Call just before sending the reply to a request that was held. */
void connections_release(connections *all, struct evhttp_request *answered);

/* Whether any request is held, or any reply is still being written. */
bool connections_are_busy(const connections *all);

#endif
