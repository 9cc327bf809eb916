/* A client's WebSocket to a room. libcurl makes the connection, so that TLS and proxies work as
 * they do for any request. */
#ifndef APP_CLIENT_ROOM_SOCKET_H
#define APP_CLIENT_ROOM_SOCKET_H

#include "websocket/websocket.h"

#include <samerun/error.h>

typedef struct room_socket room_socket;

/* Blocks until the handshake is over. `url` is an http or https one. */
room_socket *room_socket_open(const char *url, void (*on_message)(void *user, sr_bytes message),
                              void *user, sr_error *error);
void room_socket_close(room_socket *self);

/* None of these waits. Receiving hands on the messages that have arrived, and returns false once
 * the connection is lost. */
bool room_socket_receive(room_socket *self);
void room_socket_send(room_socket *self, sr_bytes message);
void room_socket_flush(room_socket *self);

int room_socket_descriptor(const room_socket *self);

#endif
