/* One request to the service, tried again for as long as that may help. */
#ifndef APP_CLIENT_HTTP_H
#define APP_CLIENT_HTTP_H

#include "client/transport.h"

#include <jansson.h>

typedef struct http_link {
    transport *transport;
    char *url; /* without a slash at its end */
    uint32_t patience_seconds;
    bool is_known;    /* the address has answered before, so silence there is no typing mistake */
    int64_t asked_ms; /* when the last request was last sent, by wall_clock_ms */
    char refusal[64]; /* the reason that the last request was given, or empty */
} http_link;

/* Fails as client.h says. */
json_t *http_ask(http_link *link, const http_request *asked, sr_error *error);

/* Sleeps, and doubles `*pause_ms` up to a bound, unless that would pass the deadline. */
bool http_pause(int64_t *pause_ms, int64_t deadline_ms);

int64_t http_deadline_ms(const http_link *link);

/* The text as one part of an address, to be freed. */
char *http_escape(const char *text);

#endif
