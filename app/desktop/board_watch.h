/* Reads the board again now and then, on a thread of its own, so that a window that stays open
 * moves on to each new period. */
#ifndef APP_DESKTOP_BOARD_WATCH_H
#define APP_DESKTOP_BOARD_WATCH_H

#include "client/client.h"

#include <pthread.h>
#include <stdatomic.h>

/* All zeros is one that has not begun. */
typedef struct board_watch {
    client_desc service;
    const char *name;
    int64_t tried_ms;
    pthread_t thread;
    bool reading;
    atomic_bool done;
    json_t *read;
} board_watch;

/* Call between runs. Returns a newer description than `board`, or NULL. */
json_t *board_watch_update(board_watch *self, const client_desc *service, const char *name,
                           const json_t *board);
void board_watch_close(board_watch *self);

#endif
