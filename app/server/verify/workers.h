/* The threads that take runs from the queue and give them verdicts. */
#ifndef APP_SERVER_VERIFY_WORKERS_H
#define APP_SERVER_VERIFY_WORKERS_H

#include "server/service.h"

typedef struct workers workers;

/* Starts `shared->config.workers` of them, and one that renews their leases. */
workers *workers_start(service *shared, sr_error *error);

/* From now on no worker takes a new run. Accepts NULL. */
void workers_take_no_more(workers *pool);

/* Lets each finish the run that it has. Accepts NULL. */
void workers_stop(workers *pool);

#endif
