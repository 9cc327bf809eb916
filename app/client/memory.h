/* What a client remembers of one service, in a file that several programs may use at once:
 *
 *   {"url", "last": NAME, "players": {NAME: {"token", "former": [token], "tickets": {BOARD: …}}}}
 *
 * and, in a folder beside that, the runs that have no verdict yet. */
#ifndef APP_CLIENT_MEMORY_H
#define APP_CLIENT_MEMORY_H

#include <jansson.h>
#include <samerun/error.h>

/* Release it with memory_close, opened or not. */
typedef struct client_memory {
    char *path;
    const char *url;
    json_t *name;
    json_t *player; /* as it was last read; change it only between a lock and its unlock */
    json_t *file;   /* while locked */
    int lock;
} client_memory;

/* `path` and `name` may be NULL; see client_desc. `url` must outlast the memory. */
bool memory_open(client_memory *self, const char *url, const char *path, const char *name,
                 sr_error *error);
void memory_close(client_memory *self);

/* Waits for other users of the file, and reads `player` again. Unlocking writes it. */
bool memory_lock(client_memory *self, sr_error *error);
bool memory_unlock(client_memory *self, sr_error *error);

/* An entry is known by its "key". */
bool memory_keep_entry(const client_memory *self, json_t *entry, sr_error *error);
void memory_forget_entry(const client_memory *self, const json_t *entry);

/* This player's kept entries, as an array. */
json_t *memory_kept_entries(const client_memory *self);

#endif
