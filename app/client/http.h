/* One request to the service, tried again for as long as that may help. */
#ifndef APP_CLIENT_HTTP_H
#define APP_CLIENT_HTTP_H

#include <curl/curl.h>
#include <jansson.h>
#include <samerun/error.h>

typedef struct http_link {
    CURL *curl;
    char *url; /* without a slash at its end */
    uint32_t patience_seconds;
    bool has_answered;
    char refusal[64]; /* the reason that the last request was given, or empty */
} http_link;

typedef struct http_request {
    const char *path;
    const char *token;        /* may be NULL */
    const char *content_type; /* of the body; NULL makes it a GET */
    sr_bytes body;
} http_request;

/* Fails as client.h says. */
json_t *http_ask(http_link *link, const http_request *asked, sr_error *error);

/* Sleeps, and doubles `*pause_ms` up to a bound, unless that would pass the deadline. */
bool http_pause(int64_t *pause_ms, int64_t deadline_ms);

int64_t http_deadline_ms(const http_link *link);

#endif
