/* One `samerun worker` and then two empty a full queue on one PostgreSQL. Every run is a new entry
 * of the same board, which is where workers could get in each other's way. */
#include "timing.h"
#include "trial.h"

#include <unistd.h>

#define MAX_WORKERS 2
#define SAMPLE_US 10000

/* Returns the runs verified in a second. */
static double empty_queue(trial *t, int count) {
    size_t runs = PLAYERS / MAX_WORKERS;
    trial_send_runs(t, t->end + runs);
    program workers[MAX_WORKERS];
    double start = wall_seconds();
    for (int i = 0; i < count; i++) {
        workers[i] = program_start(t, "worker", (const char *const[]){"--workers=1", NULL});
    }
    long long samples = 0;
    long long blocked = 0;
    for (; trial_count(t, "SELECT run FROM jobs LIMIT 1"); samples += count) {
        blocked += trial_count(t, "SELECT count(*) FROM pg_stat_activity"
                                  " WHERE wait_event_type = 'Lock'");
        usleep(SAMPLE_US);
    }
    double rate = (double)runs / (wall_seconds() - start);
    printf("%d worker%s: %.0f runs a second, waiting for a lock in %.1f%% of %lld samples; CPU:",
           count, count == 1 ? "" : "s", rate, 100.0 * (double)blocked / (double)samples, samples);
    for (int i = 0; i < count; i++) {
        printf(" %.2f s", process_tree_cpu_seconds(workers[i].pid));
        program_stop(&workers[i]);
    }
    printf("\n");
    return rate;
}

int main(void) {
    setlinebuf(stdout);
    trial t = {0};
    trial_start(&t, true, "--workers=0");
    trial_fly(&t);
    double alone = empty_queue(&t, 1);
    printf("two are %.2fx as fast as one\n", empty_queue(&t, MAX_WORKERS) / alone);
    trial_print_verdicts(&t);
    trial_stop(&t);
    return 0;
}
