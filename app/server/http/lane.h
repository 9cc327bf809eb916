/* Threads that answer requests in the order of their arrival, each with a store of its own, so
 * that the event loop never waits for the database. */
#ifndef APP_SERVER_HTTP_LANE_H
#define APP_SERVER_HTTP_LANE_H

#include "server/api.h"

#include <sys/queue.h>

typedef struct lane lane;

typedef struct lane_task {
    STAILQ_ENTRY(lane_task) link;
    request asked;
    response answer;
    void (*done)(struct lane_task *task); /* called on the lane's thread */
} lane_task;

lane *lane_start(service *shared, size_t threads, sr_error *error);

/* Answers what waits first. Accepts NULL. */
void lane_stop(lane *self);

void lane_add(lane *self, lane_task *task);

#endif
