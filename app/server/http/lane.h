/* Threads that do tasks in the order of their arrival, each with a store of its own, so that the
 * event loop never waits for the database. */
#ifndef APP_SERVER_HTTP_LANE_H
#define APP_SERVER_HTTP_LANE_H

#include "server/routes/api.h"

#include <sys/queue.h>

typedef struct lane lane;

typedef struct lane_task {
    STAILQ_ENTRY(lane_task) link;
    void (*run)(struct lane_task *task, store *db); /* called on the lane's thread */
} lane_task;

lane *lane_start(service *shared, size_t threads, sr_error *error);

/* Does what waits first. Accepts NULL. */
void lane_stop(lane *self);

void lane_add(lane *self, lane_task *task);

#endif
