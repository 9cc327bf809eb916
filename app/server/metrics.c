#include "server/metrics.h"

#include "common/clock.h"
#include "server/store/boards.h"
#include "server/store/queue.h"

#include <stdlib.h>
#include <unistd.h>

static const int64_t bounds_us[HISTOGRAM_BOUNDS] = {1000,   5000,    25000,   100000,
                                                    250000, 1000000, 5000000, 30000000};

void histogram_add(histogram *times, int64_t us) {
    int bucket = 0;
    while (bucket < HISTOGRAM_BOUNDS && us > bounds_us[bucket]) {
        bucket++;
    }
    times->counts[bucket]++;
    times->total_us += (unsigned long long)us;
}

static void print_heading(FILE *out, const char *name, const char *type, const char *help) {
    fprintf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void print_single(FILE *out, const char *name, const char *type, const char *help,
                         long long value) {
    print_heading(out, name, type, help);
    fprintf(out, "%s %lld\n", name, value);
}

static void print_histogram(FILE *out, const char *name, const char *help, const histogram *times) {
    print_heading(out, name, "histogram", help);
    unsigned long long count = 0;
    for (int i = 0; i < HISTOGRAM_BOUNDS; i++) {
        count += times->counts[i];
        fprintf(out, "%s_bucket{le=\"%g\"} %llu\n", name, (double)bounds_us[i] / US_PER_SECOND,
                count);
    }
    count += times->counts[HISTOGRAM_BOUNDS];
    fprintf(out, "%s_bucket{le=\"+Inf\"} %llu\n%s_count %llu\n%s_sum %.6f\n", name, count, name,
            count, name, (double)times->total_us / US_PER_SECOND);
}

static void print_counts(const metrics *counted, FILE *out) {
    print_heading(out, "samerun_responses_total", "counter", "Responses, by status.");
    for (int status = 0; status < HTTP_STATUS_COUNT; status++) {
        unsigned long long count = counted->responses[status];
        if (count > 0) {
            fprintf(out, "samerun_responses_total{status=\"%d\"} %llu\n", status, count);
        }
    }
    print_heading(out, "samerun_refusals_total", "counter", "Refused requests, by reason.");
    for (reason why = REASON_NONE; why < REASON_COUNT; why++) {
        if (reason_http_status(why)) {
            fprintf(out, "samerun_refusals_total{reason=\"%s\"} %llu\n", reason_name(why),
                    (unsigned long long)counted->refusals[why]);
        }
    }
    print_heading(out, "samerun_verdicts_total", "counter", "Runs judged, by verdict.");
    for (int status = RUN_VERIFIED; status < RUN_STATUS_COUNT; status++) {
        fprintf(out, "samerun_verdicts_total{status=\"%s\"} %llu\n", run_status_names[status],
                (unsigned long long)counted->verdicts[status]);
    }
    print_heading(out, "samerun_matches_total", "counter", "Matches that ended here, by verdict.");
    fprintf(out,
            "samerun_matches_total{status=\"verified\"} %llu\n"
            "samerun_matches_total{status=\"void\"} %llu\n",
            (unsigned long long)counted->verified_matches,
            (unsigned long long)counted->void_matches);
    print_single(out, "samerun_retries_total", "counter",
                 "Verifications put off after a fault of the host or the verifier program.",
                 (long long)counted->retries);
    print_single(out, "samerun_database_errors_total", "counter", "Transactions that failed.",
                 (long long)counted->database_errors);
}

static void print_queues(store *db, int64_t now_ms, FILE *out) {
    print_heading(out, "samerun_queue_length", "gauge", "Runs without a verdict, on all servers.");
    board each;
    for (int64_t id = 0; board_find_next(db, id, &each); board_free(&each)) {
        id = each.id;
        fprintf(out, "samerun_queue_length{board=\"%s\"} %lld\n", each.name,
                (long long)queue_length(db, id));
    }
    board_free(&each);
    int64_t oldest_ms = queue_oldest_ms(db);
    print_single(out, "samerun_queue_oldest_seconds", "gauge",
                 "How long the oldest run without a verdict has waited.",
                 oldest_ms ? (now_ms - oldest_ms) / MS_PER_SECOND : 0);
}

static long long resident_bytes(void) {
    char line[128] = "";
    FILE *file = fopen("/proc/self/statm", "re");
    if (file) {
        (void)!fgets(line, sizeof line, file);
        fclose(file);
    }
    return strtoll(line + strcspn(line, " "), NULL, 10) * sysconf(_SC_PAGESIZE);
}

void metrics_print(const metrics *counted, store *db, int64_t now_ms, FILE *out) {
    print_counts(counted, out);
    print_histogram(out, "samerun_request_seconds", "From a request's last byte to its answer.",
                    &counted->request_time);
    print_histogram(out, "samerun_verify_seconds", "Playing one run again.", &counted->verify_time);
    print_single(out, "samerun_connections", "gauge", "Open connections.", counted->connections);
    print_single(out, "samerun_sockets", "gauge", "Open WebSockets.", counted->sockets);
    print_single(out, "samerun_rooms", "gauge", "Open rooms.", counted->rooms);
    print_single(out, "process_resident_memory_bytes", "gauge", "Resident memory.",
                 resident_bytes());
    print_queues(db, now_ms, out);
}
