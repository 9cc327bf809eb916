/* From a stored run to its verdict. */
#ifndef APP_SERVER_VERIFY_VERDICT_H
#define APP_SERVER_VERIFY_VERDICT_H

#include "server/service.h"
#include "server/store/queue.h"
#include "server/verify/copies.h"
#include "server/verify/verify.h"

/* A run with all that is needed to play it again. */
typedef struct loaded_run {
    run run;
    board_period played; /* without its period */
    sr_bytes replay;
    copy_finding copy;
} loaded_run;

/* Returns false if the run is gone, or the store has failed. Either way, free the case. */
bool loaded_run_read(store *db, int64_t run_id, loaded_run *loaded);
void loaded_run_free(loaded_run *loaded);

/* Plays a leased job's run again, and stores its verdict. Returns false if it must be tried again;
 * give the job back with verdict_retry_later. */
bool verdict_process_job(service *shared, store *db, open_modules *modules, job *leased);

/* Gives a job back, for longer with each attempt. */
void verdict_retry_later(service *shared, store *db, const job *leased);

/* Counts a verdict that has been committed, and logs it. */
void verdict_log(service *shared, const run *judged);

#endif
