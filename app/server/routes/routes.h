/* What a route's handler is given. It starts in a transaction that reads; that is committed if the
 * handler returns true, and taken back if it objects. */
#ifndef APP_SERVER_ROUTES_H
#define APP_SERVER_ROUTES_H

#include "server/api.h"

#include <event2/keyvalq_struct.h>

#define CACHE_FOR_GOOD "public, max-age=31536000, immutable"

typedef struct call {
    service *shared;
    store *db;
    const request *asked;
    response *answer;
    int64_t now_ms;
    char subject[128]; /* the part of the path that the route's "*" stands for */
    struct evkeyvalq query;
    player who; /* its id is 0 without a valid token */
    objection against;

    /* These are freed after the handler. */
    json_t *body;
    season played;

    /* These are acted on after the commit. */
    bool queued;
    run rejected;
} call;

/* Set the answer, taking over the JSON or the bytes, and return true. */
bool call_reply(call *c, int status, json_t *json);
bool call_reply_bytes(call *c, const char *content_type, sr_bytes bytes);

/* Reads the body into `c->body`; an empty one is an empty object. */
bool call_read_body(call *c);

/* NULL if the query has no such key. */
const char *call_query(const call *c, const char *key);

/* Reads a whole number in decimal, of 0 or more. */
bool number_parse(const char *text, int64_t *number);

/* Takes one request from the allowance of "KIND NAME". */
bool call_limit(call *c, const char *kind, const char *name, int64_t per_minute);

/* Begins writing, and takes the player's lock. Objects if they were banned or erased meanwhile. */
bool call_write_as_player(call *c);

bool route_join(call *c);
bool route_studio_player(call *c);
bool route_me(call *c);
bool route_rename(call *c);

bool route_boards(call *c);
bool route_board(call *c);
bool route_periods(call *c);
bool route_ticket(call *c);

bool route_finish(call *c);
bool route_submit(call *c);
bool route_run(call *c);
bool route_replay(call *c);

bool route_games(call *c);
bool route_build(call *c);
bool route_file(call *c);
bool route_health(call *c);
bool route_metrics(call *c);

/* A board in one period, as the service gives it. */
json_t *season_describe(const server_keys *keys, const season *played, int64_t now_ms);

#endif
