/* A player's side of the service (docs/openapi.json). Calls block, and a client is for one thread
 * at a time. What they return is the route's JSON, to be released with json_decref.
 *
 * A refusal fails with SR_ERROR_INVALID and the service's own sentence. One that is worth trying
 * again, or no answer, is tried for the client's patience and then fails with SR_ERROR_SYSTEM. */
#ifndef APP_CLIENT_CLIENT_H
#define APP_CLIENT_CLIENT_H

#include "client/memory.h"

#include <samerun/progress.h>

typedef struct client client;

/* Zero means the default. */
typedef struct client_desc {
    const char *url;           /* such as "https://scores.example.com" */
    const char *name;          /* of the player; default: the last one used here, or the login */
    const char *memory_path;   /* where players are kept; default: under $XDG_STATE_HOME/samerun */
    uint32_t patience_seconds; /* default 60 */
} client_desc;

/* Sends nothing yet. The player joins when a call first needs one, and is remembered by name. */
client *client_open(const client_desc *desc, sr_error *error);
void client_close(client *self);

client_memory *client_get_memory(client *self);

/* The reason of the last call's refusal, or "" if it was not refused. */
const char *client_refusal(const client *self);

/* A board in its present period, with its seed and its first `entries` entries. It also has
 * "asked_ms" and "answered_ms": when it was asked for and arrived, by wall_clock_ms. */
json_t *client_board(client *self, const char *board, int entries, sr_error *error);

/* A request with the player's token: a GET, or a POST of `body` unless that is NULL. */
json_t *client_ask(client *self, const char *path, const json_t *body, sr_error *error);

/* Posts bytes as client_ask does JSON. */
json_t *client_upload(client *self, const char *path, sr_bytes bytes, sr_error *error);

/* Whether the service now runs on another database than the one of this id, as by an operator's
 * mistake, or cannot say. What it refuses then is not final. */
bool client_doubts_database(client *self, const char *id);

/* Returns the run once it has its verdict, or still pending when the patience has run out. */
json_t *client_wait(client *self, int64_t run_id, sr_error *error);

#endif
