/* From a stored run to its verdict. */
#ifndef APP_SERVER_VERDICT_H
#define APP_SERVER_VERDICT_H

#include "server/judge.h"
#include "server/queue.h"
#include "server/service.h"

/* A run with all that is needed to play it again. */
typedef struct run_case {
    run run;
    season played; /* without its period */
    sr_bytes replay;
} run_case;

/* Returns false if the run is gone, or the store has failed. Either way, free the case. */
bool run_case_load(store *db, int64_t run_id, run_case *loaded);
void run_case_free(run_case *loaded);

/* Plays a leased job's run again, and stores its verdict. Returns false if it must be tried again;
 * give the job back with verdict_put_off. */
bool verdict_settle(service *shared, store *db, judge *bench, job *leased);

/* Gives a job back, for longer with each attempt. */
void verdict_put_off(service *shared, store *db, const job *leased);

/* Counts a verdict that has been committed, and logs it. */
void verdict_announce(service *shared, const run *judged);

#endif
