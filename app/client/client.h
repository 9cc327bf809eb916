/* A player's side of the service (docs/openapi.json). Calls block, and a client is for one thread
 * at a time. What they return is the route's JSON, to be released with json_decref.
 *
 * A refusal fails with SR_ERROR_INVALID and the service's own sentence. One that is worth trying
 * again, or no answer, is tried for the client's patience and then fails with SR_ERROR_SYSTEM. */
#ifndef APP_CLIENT_CLIENT_H
#define APP_CLIENT_CLIENT_H

#include <jansson.h>
#include <samerun/replay.h>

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

/* The reason of the last call's refusal, or "" if it was not refused. */
const char *client_refusal(const client *self);

/* A board in its present period, with its seed and its first `entries` entries. */
json_t *client_board(client *self, const char *board, int entries, sr_error *error);

/* Takes a ticket, and remembers it for client_submit. `params` is {"name": value} or NULL; an empty
 * setup leaves it to the board. Where runs are timed, call it as play starts. */
json_t *client_ticket(client *self, const char *board, json_t *params, sr_bytes setup,
                      sr_error *error);

/* Reports the run's end and sends its replay: with the remembered ticket if it was played on that
 * one's terms, and otherwise with a new one. Returns the run, which may still be pending. */
json_t *client_submit(client *self, const char *board, sr_bytes replay, sr_error *error);

/* Returns the run once it has its verdict, or still pending when the patience has run out. */
json_t *client_wait(client *self, int64_t run_id, sr_error *error);

#endif
