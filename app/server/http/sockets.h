/* The WebSockets of a server, and their limits. For the event loop's thread only. */
#ifndef APP_SERVER_HTTP_SOCKETS_H
#define APP_SERVER_HTTP_SOCKETS_H

#include "server/http/address.h"
#include "server/service.h"
#include "websocket/websocket.h"

#include <event2/event.h>
#include <sys/queue.h>

#define SOCKET_MAX_MESSAGE_BYTES 1024
#define SOCKET_FRAMES_PER_SECOND 300
#define SOCKET_BYTES_PER_SECOND 16384
#define SOCKET_BURST_SECONDS 5 /* so much may arrive at once, as after a stall */
#define SOCKET_MAX_BACKLOG_BYTES (256u << 10)

struct MHD_UpgradeResponseHandle;
typedef struct server_socket server_socket;

/* Neither is ever called from within a socket_ function. */
typedef struct socket_user {
    void (*on_message)(void *user, sr_bytes message);
    void (*on_lost)(void *user); /* the socket is gone; not called after socket_close */
    void *user;
} socket_user;

/* Must call socket_attach or socket_close. `admitted` is the route's response.upgrade. */
typedef struct socket_acceptor {
    void (*accept)(void *user, server_socket *opened, const void *admitted);
    void *user;
} socket_acceptor;

typedef struct sockets {
    service *shared;
    struct event_base *base;
    struct event *run_http; /* libmicrohttpd closes the descriptors */
    socket_acceptor acceptor;
    int64_t limit;
    LIST_HEAD(, server_socket) list;
} sockets;

bool sockets_have_room(const sockets *all, const char *address);

/* Takes over an upgraded connection, with the bytes that were read past its request. */
void sockets_open(sockets *all, struct MHD_UpgradeResponseHandle *upgraded, int fd,
                  const char *address, sr_bytes early, const void *admitted);

void sockets_close(sockets *all);

void socket_attach(server_socket *self, socket_user user);

/* Never waits. A reader that falls SOCKET_MAX_BACKLOG_BYTES behind is cut off. */
void socket_send(server_socket *self, sr_bytes message);

/* The socket is no longer the caller's. What waits is still sent, for a short time. */
void socket_close(server_socket *self, websocket_code code, const char *why);

#endif
