/* What every `serve` and `worker` does in the background: probing its health, pruning, and work
 * that was left over. Any number of processes may do it at once. */
#ifndef APP_SERVER_MAINTENANCE_H
#define APP_SERVER_MAINTENANCE_H

#include "server/service.h"

typedef struct maintenance maintenance;

/* Probes once before it returns, so that /healthz is right from the start. */
maintenance *maintenance_start(service *shared, sr_error *error);

/* Accepts NULL. */
void maintenance_stop(maintenance *self);

/* One short transaction of tidying. Returns whether there may be more to do at once. */
bool maintenance_tidy(service *shared, store *db);

#endif
