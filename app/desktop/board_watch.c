#include "desktop/board_watch.h"

#include "common/clock.h"
#include "common/json.h"

/* A fresh stamp says more exactly when a run began. */
#define STALE_MS (300 * MS_PER_SECOND)
#define RETRY_SECONDS 5

static void *read_board(void *user) {
    board_watch *self = user;
    client *player = client_open(&self->service, NULL);
    self->read = player ? client_board(player, self->name, 1, NULL) : NULL;
    client_close(player);
    self->done = true;
    return NULL;
}

static bool is_stale(const json_t *board, int64_t now_ms) {
    int64_t age_ms = now_ms - json_integer_at(board, "asked_ms");
    int64_t ends_ms = json_integer_at(board, "ends_ms");
    return age_ms > STALE_MS || (ends_ms && json_integer_at(board, "now_ms") + age_ms >= ends_ms);
}

static json_t *take(board_watch *self) {
    pthread_join(self->thread, NULL);
    self->reading = false;
    self->done = false;
    return self->read;
}

json_t *board_watch_update(board_watch *self, const client_desc *service, const char *name,
                           const json_t *board) {
    if (self->reading) {
        return self->done ? take(self) : NULL;
    }
    int64_t now_ms = wall_clock_ms();
    if (is_stale(board, now_ms) && now_ms - self->tried_ms > RETRY_SECONDS * MS_PER_SECOND) {
        self->service = *service;
        self->service.patience_seconds = RETRY_SECONDS;
        self->name = name;
        self->tried_ms = now_ms;
        self->reading = pthread_create(&self->thread, NULL, read_board, self) == 0;
    }
    return NULL;
}

void board_watch_close(board_watch *self) {
    if (self->reading) {
        json_decref(take(self));
    }
}
