/* What a route's handler is given. It starts in a transaction that reads; that is committed if the
 * handler returns true, and taken back if it objects. */
#ifndef APP_SERVER_ROUTES_H
#define APP_SERVER_ROUTES_H

#include "server/routes/api.h"

#include <event2/keyvalq_struct.h>

#define CACHE_FOR_GOOD "public, max-age=31536000, immutable"

/* Beside an operator's own files, Samerun's pages are one folder down from the service. */
#define PAGES_PREFIX "/samerun/"

typedef struct call {
    service *shared;
    store *db;
    const request *asked;
    response *answer;
    int64_t now_ms;
    char subject[128]; /* the part of the path that the route's "*" stands for */
    struct evkeyvalq query;
    player who;        /* its id is 0 without a valid token */
    const char *token; /* as it was sent; may be NULL */
    problem cause;

    /* These are freed after the handler. */
    json_t *body;
    board_period played;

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

/* Reads a number of the query, and leaves `*number` as it is if the key is not there. */
bool call_read_number(call *c, const char *key, int64_t min, int64_t max, int64_t *number);

/* Takes one request from the allowance of "KIND NAME". */
bool call_limit(call *c, const char *kind, const char *name, int64_t per_minute);

/* Begins writing, and takes the player's lock. Objects if they were banned or erased meanwhile. */
bool call_write_as_player(call *c);

bool call_is_operator(const call *c);

/* Find what `c->subject` names: a run, or a board in a period, NULL being the present one. */
bool call_find_run(call *c, run *found);
bool call_find_period(call *c, const char *period_name);

/* In quotas.c. Refuses a replay that carries more than a run needs. */
bool call_check_extras(call *c, sr_bytes replay);

/* After call_write_as_player: whether there is room for one more run of theirs, in the queue too if
 * it is pending. Then, once it is stored, counts it against them. */
bool call_check_quotas(call *c, const run *sent);
void call_count_upload(call *c, const run *stored);

/* On a board that limits attempts, begins writing and counts this ticket as one. */
bool call_spend_attempt(call *c, const ticket *issued);

/* Refuses where only a studio's backend makes players. */
bool call_players_name_themselves(call *c);

/* `token` may be NULL. */
json_t *json_of_player(const player *who, const char *token);

bool route_join(call *c);
bool route_studio_player(call *c);
bool route_me(call *c);
bool route_rename(call *c);
bool route_own_runs(call *c);

bool route_database(call *c);
bool route_set_cookie(call *c);
bool route_read_cookie(call *c);
bool route_make_code(call *c);
bool route_recover(call *c);

bool route_boards(call *c);
bool route_board(call *c);
bool route_periods(call *c);
bool route_ticket(call *c);

bool route_receipt(call *c);
bool route_finish(call *c);
bool route_submit(call *c);
bool route_run(call *c);
bool route_replay(call *c);

bool route_enter_room(call *c);
bool route_watch_room(call *c);
bool route_room_socket(call *c);
bool route_ratings(call *c);
bool route_matches(call *c);
bool route_match(call *c);
bool route_match_replay(call *c);

bool route_operator_queue(call *c);
bool route_operator_flagged(call *c);
bool route_operator_desyncs(call *c);
bool route_operator_run(call *c);
bool route_approve(call *c);
bool route_remove(call *c);
bool route_ban(call *c);
bool route_unban(call *c);

bool route_shared_page(call *c);
bool route_run_picture(call *c);
bool route_board_picture(call *c);

bool route_games(call *c);
bool route_find_build(call *c);
bool route_build(call *c);
bool route_file(call *c);
bool route_health(call *c);
bool route_metrics(call *c);

/* A board in one period, as the service gives it. */
json_t *board_period_describe(const server_keys *keys, const board_period *played, int64_t now_ms);

#endif
