/* The limits on HTTP connections: how many, from whom, and how long a whole request may take. For
 * the event loop's thread only. */
#ifndef APP_SERVER_HTTP_CONNECTIONS_H
#define APP_SERVER_HTTP_CONNECTIONS_H

#include "server/http/address.h"
#include "server/service.h"

#include <event2/event.h>
#include <microhttpd.h>
#include <sys/queue.h>

typedef enum connection_phase {
    CONNECTION_READING,
    CONNECTION_HELD, /* a whole request has arrived, so the wait is ours */
    CONNECTION_WRITING,
    CONNECTION_UPGRADED, /* a WebSocket, which has limits of its own */
    CONNECTION_LINGERING /* closed; what it still sends is dropped, so that it gets to read why */
} connection_phase;

typedef struct connection {
    LIST_ENTRY(connection) link;
    struct connections *all;
    connection_phase phase;
    int fd;
    char address[ADDRESS_SIZE];
    bool over_limit;  /* its first request is refused as busy */
    bool has_unread;  /* it was answered while it may still be sending */
    bool has_hung_up; /* it will send no more */
    struct event *deadline, *hang_up, *discard;
} connection;

typedef struct connections {
    service *shared;
    struct event_base *base;
    LIST_HEAD(, connection) list;
} connections;

/* For MHD_OPTION_NOTIFY_CONNECTION, with a `connections`. */
void connections_notify(void *argument, struct MHD_Connection *http, void **context,
                        enum MHD_ConnectionNotificationCode what);

/* Whether any request is held, or any reply is still being written. */
bool connections_are_busy(const connections *all);

/* Closes those that linger. Call it after MHD_stop_daemon. */
void connections_close(connections *all);

connection *connection_of(struct MHD_Connection *http);
void connection_enter(connection *self, connection_phase next);

/* Gives an answer of this size the time that it takes on a slow line, on top of the usual. */
void connection_allow_download(connection *self, size_t bytes);

#endif
