/* Sends runs over HTTP to a real `samerun serve`: what one costs from ticket to rank, and whether
 * the server's memory grows. An argument picks one part: sqlite, postgres or memory. */
#include "common/file.h"
#include "common/words.h"
#include "flights.h"
#include "loader/loader.h"
#include "timing.h"
#include "trial.h"

#include <unistd.h>

#define ROUNDS                                                                                     \
    10 /* in which the service and its peer take turns, so that both meet the same load */
#define RECEIPT_ROUNDS 10
#define MEMORY_RUNS 100000
#define MEMORY_SAMPLES 5

static double verify_natively(const trial *t, size_t first, size_t end) {
    sr_verdict verdict;
    loaded_game *native = loader_open_plain(BUILD_DIR "/games/cave.so", &verdict.error);
    insist(native, &verdict.error);
    double start = cpu_seconds();
    for (const sr_bytes *replay = &t->replays[first]; replay < &t->replays[end]; replay++) {
        insist(sr_run_verify(loader_game(native), replay->data, replay->size, &verdict),
               &verdict.error);
    }
    double seconds = cpu_seconds() - start;
    loader_close(native);
    return seconds;
}

/* The service's and the database's. */
static double used_cpu_seconds(const trial *t) {
    double seconds = process_tree_cpu_seconds(t->server.pid);
    if (store_address_is_postgres(t->address)) {
        seconds += process_tree_cpu_seconds((pid_t)trial_count(
            t, "SELECT CAST(split_part(pg_read_file('postmaster.pid'), E'\\n', 1) AS BIGINT)"));
    }
    return seconds;
}

static long long stored_bytes(const trial *t) {
    return trial_count(
        t, store_address_is_postgres(t->address)
               ? "SELECT pg_database_size(current_database())"
               : "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size");
}

static void measure_cost(bool on_postgres) {
    trial t = {0};
    trial_start(&t, on_postgres, NULL);
    trial_fly(&t);
    long long bytes_before = stored_bytes(&t);
    double native = 0;
    double before = used_cpu_seconds(&t);
    while (t.end < PLAYERS) {
        native += verify_natively(&t, t.end, t.end + PLAYERS / ROUNDS);
        trial_send_runs(&t, t.end + PLAYERS / ROUNDS);
        trial_await_verdicts(&t);
    }
    trial_read_verdicts(&t);
    double whole = used_cpu_seconds(&t) - before;
    printf("%-10s a minute of cave takes %.2f ms of CPU from ticket to rank, and %.2f ms natively: "
           "%.2fx (target: %sx)\n",
           on_postgres ? "PostgreSQL" : "SQLite", 1000 * whole / PLAYERS, 1000 * native / PLAYERS,
           whole / native, on_postgres ? "2.5" : "1.8");

    before = used_cpu_seconds(&t);
    for (int i = 0; i < RECEIPT_ROUNDS; i++) {
        trial_ask_receipts(&t);
    }
    printf("  a receipt takes %.0f us, and a run %lld bytes of the database\n",
           1e6 * (used_cpu_seconds(&t) - before) / (RECEIPT_ROUNDS * PLAYERS),
           (stored_bytes(&t) - bytes_before) / PLAYERS);
    trial_print_verdicts(&t);
    trial_stop(&t);
}

static double resident_mib(pid_t process) {
    char *path = word_format("/proc/%d/statm", (int)process);
    sr_bytes text;
    sr_error error;
    insist(file_read(path, 4096, &text, &error), &error);
    const char *sizes = (const char *)text.data;
    double pages = strtod(sizes + strcspn(sizes, " "), NULL);
    file_free(text);
    free(path);
    return pages * (double)sysconf(_SC_PAGESIZE) / (1 << 20);
}

static void measure_memory(void) {
    trial t = {.runs_a_replay = PLAYERS};
    trial_start(&t, false, "--quota-mib=0");
    for (size_t i = 0; i < MEMORY_RUNS / PLAYERS; i++) {
        t.replays[i] = fly_one_tap(t.seed, i);
    }
    for (size_t sample = 1; sample <= MEMORY_SAMPLES; sample++) {
        trial_send_runs(&t, sample * MEMORY_RUNS / MEMORY_SAMPLES);
        trial_await_verdicts(&t);
        printf("after %6zu submissions the server has %.1f MiB\n", t.end,
               resident_mib(t.server.pid));
    }
    trial_print_verdicts(&t);
    trial_stop(&t);
}

int main(int argc, char **argv) {
    setlinebuf(stdout);
    if (is_chosen(argc, argv, "sqlite")) {
        measure_cost(false);
    }
    if (is_chosen(argc, argv, "postgres")) {
        measure_cost(true);
    }
    if (is_chosen(argc, argv, "memory")) {
        measure_memory();
    }
    return 0;
}
