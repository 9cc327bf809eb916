/* One end of a WebSocket (RFC 6455) that carries binary messages. It has no socket: bytes that
 * arrive are fed in, and bytes to send are taken out. */
#ifndef APP_WEBSOCKET_WEBSOCKET_H
#define APP_WEBSOCKET_WEBSOCKET_H

#include <samerun/base.h>

#define WEBSOCKET_KEY_SIZE 25
#define WEBSOCKET_ACCEPT_SIZE 29

typedef enum websocket_code {
    WEBSOCKET_NORMAL = 1000,
    WEBSOCKET_GOING_AWAY = 1001,
    WEBSOCKET_NOT_BINARY = 1003,
    WEBSOCKET_POLICY = 1008
} websocket_code;

typedef struct websocket websocket;

typedef struct websocket_desc {
    bool is_client;
    size_t max_message_bytes;
    /* May send and close, but not destroy. */
    void (*on_message)(void *user, sr_bytes message);
    void *user;
} websocket_desc;

/* The handshake's Sec-WebSocket-Key, and the Sec-WebSocket-Accept that answers it. */
void websocket_make_key(char key[WEBSOCKET_KEY_SIZE]);
void websocket_accept_key(const char *key, char accept[WEBSOCKET_ACCEPT_SIZE]);

websocket *websocket_create(const websocket_desc *desc);
void websocket_destroy(websocket *self);

/* Returns how many frames began in these bytes, pings and empty ones included. */
size_t websocket_feed(websocket *self, sr_bytes arrived);

/* Both do nothing once it is closed. */
void websocket_send(websocket *self, sr_bytes message);
void websocket_close(websocket *self, websocket_code code, const char *reason);

/* Whether either end has closed it, or has broken the protocol. Output may still wait. */
bool websocket_is_closed(const websocket *self);

/* The reason that the other end gave for closing, or "". */
const char *websocket_close_reason(const websocket *self);

/* The bytes that wait to be sent, and saying that the first `size` of them were. */
sr_bytes websocket_output(const websocket *self);
void websocket_consume(websocket *self, size_t size);

#endif
