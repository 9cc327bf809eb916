/* All that the client needs of the world outside: one HTTP exchange, and time. A simulation links
 * its own in place of these. */
#ifndef APP_CLIENT_TRANSPORT_H
#define APP_CLIENT_TRANSPORT_H

#include "internal.h"

typedef struct transport transport;

typedef struct http_request {
    const char *path;
    const char *token;        /* may be NULL */
    const char *content_type; /* of the body; NULL makes it a GET */
    sr_bytes body;
} http_request;

typedef struct http_answer {
    long status;         /* 0 if there was no whole answer, */
    const char *failure; /* and then this says why */
    int64_t retry_after_ms;
    sr_writer body; /* the caller frees it */
} http_answer;

/* `url` must outlast the transport. NULL when out of memory. */
transport *transport_open(const char *url);
void transport_close(transport *self);

/* Blocks, and gives up once nothing has moved for `idle_seconds`. */
http_answer transport_exchange(transport *self, const http_request *asked, uint32_t idle_seconds);

/* The first only goes forward. The second is the time of day, which goes on in sleep. */
int64_t transport_now_ms(void);
int64_t transport_wall_clock_ms(void);
void transport_sleep_ms(int64_t ms);

#endif
