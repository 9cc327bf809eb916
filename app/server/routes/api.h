/* The routes of docs/openapi.json, apart from any socket: a request in, a response out. */
#ifndef APP_SERVER_ROUTES_API_H
#define APP_SERVER_ROUTES_API_H

#include "server/service.h"

#define ETAG_SIZE (BUILD_HASH_SIZE + 2)

/* Headers that were not sent are NULL. */
typedef struct request {
    const char *method;
    const char *path;  /* as it was sent, with its escapes */
    const char *query; /* without the "?"; may be NULL */
    const char *authorization, *if_none_match, *cookie, *host, *user_agent;
    const char *address;    /* whom to hold to the limits on addresses */
    bool forwarded;         /* it came with X-Forwarded-For, though --proxies is 0 */
    bool from_this_machine; /* over loopback, and through no proxy */
    bool over_https;        /* by the word of a proxy's X-Forwarded-Proto */
    bool is_websocket;      /* it asks for an upgrade, from an origin that may */
    sr_bytes body;
} request;

typedef struct response {
    int status;
    reason refusal;
    const char *content_type, *cache_control;
    sr_bytes body; /* release it with file_free */
    int body_file; /* above 0: a file of `body.size` bytes is sent in its place; close it */
    int64_t retry_after_seconds;
    char allow[32], etag[ETAG_SIZE], set_cookie[256]; /* empty for no such header */
    void *upgrade; /* with status 101: for whoever is given the WebSocket; to be freed */
} response;

/* Blocks on the database, so it is called from threads that each have a store. */
void api_answer(service *shared, store *db, const request *asked, response *answer);

/* Whether the answer may have to wait for other writers. */
bool api_writes(const request *asked);

/* Makes `answer`, which holds no body yet, a refusal. */
void api_refuse(const problem *cause, response *answer);

#endif
