/* Sends runs over HTTP to a real `samerun serve`, from clients that share its CPUs: how many a
 * second are stored and verified, and whether its memory grows. An argument picks one part: sqlite,
 * postgres or memory. */
#include "client/http.h"
#include "common/file.h"
#include "common/json.h"
#include "common/words.h"
#include "flights.h"
#include "server/postgres.h"
#include "setup.h"
#include "timing.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define CLIENTS 8
#define PLAYERS 2000
#define MEMORY_RUNS 100000
#define MEMORY_SAMPLES 5
#define POLL_US 5000

typedef struct trial {
    char *address;
    store *db;
    pid_t server;
    FILE *output;
    char *url;
    uint64_t seed;
    char *tokens[PLAYERS];
    sr_bytes replays[PLAYERS];
    size_t runs_a_replay; /* run N is player N % PLAYERS's, with replay N / runs_a_replay */
    atomic_size_t next;
    size_t end;
} trial;

static json_t *ask(http_link *link, const char *path, const char *token, sr_bytes body) {
    sr_error error;
    const char *type = body.data ? "application/octet-stream" : NULL;
    json_t *json = http_ask(link, &(http_request){path, token, type, body}, &error);
    insist(json, &error);
    return json;
}

static http_link open_link(const trial *t) {
    return (http_link){.curl = curl_easy_init(), .url = t->url, .patience_seconds = 600};
}

static void start(trial *t, bool on_postgres) {
    t->address = new_cave_database(on_postgres);
    t->db = store_open(t->address, false, NULL);
    const char *program = BUILD_DIR "/samerun";
    const char *const argv[] = {
        program,           "serve",         "--db",   t->address, "--port=0", "--address-rate=0",
        "--player-rate=0", "--join-rate=0", "--json", NULL};
    t->output = start_talking_to(argv, &t->server);
    json_t *ready = json_loadf(t->output, JSON_DISABLE_EOF_CHECK, NULL);
    t->url = word_format("%s", json_text_at(ready, "url"));
    json_decref(ready);

    http_link link = open_link(t);
    json_t *page = ask(&link, "/v1/boards/cave", NULL, (sr_bytes){0});
    seed_parse(json_text_at(page, "seed"), &t->seed);
    json_decref(page);
    for (size_t i = 0; i < PLAYERS; i++) {
        json_t *joined = ask(&link, "/v1/players", NULL, bytes_of_text("{\"name\": \"Ada\"}"));
        t->tokens[i] = word_format("%s", json_text_at(joined, "token"));
        json_decref(joined);
    }
    curl_easy_cleanup(link.curl);
}

static void stop(trial *t) {
    kill(t->server, SIGTERM);
    waitpid(t->server, NULL, 0);
    fclose(t->output);
    store_close(t->db);
    for (size_t i = 0; i < PLAYERS; i++) {
        free(t->tokens[i]);
        file_free(t->replays[i]);
    }
    free(t->address);
    free(t->url);
}

static void *send_runs(void *argument) {
    trial *t = argument;
    http_link link = open_link(t);
    for (size_t i = t->next++; i < t->end; i = t->next++) {
        const char *token = t->tokens[i % PLAYERS];
        json_t *granted = ask(&link, "/v1/boards/cave/tickets", token, bytes_of_text("{}"));
        char *path = word_format("/v1/runs?ticket=%s", json_text_at(granted, "ticket"));
        json_decref(ask(&link, path, token, t->replays[i / t->runs_a_replay]));
        json_decref(granted);
        free(path);
    }
    curl_easy_cleanup(link.curl);
    return NULL;
}

static long long count(const trial *t, const char *sql) {
    sr_error error;
    store_begin(t->db, STORE_READ);
    long long found = store_query(t->db, sql, NULL) ? store_int(t->db, 0) : 0;
    insist(store_commit(t->db, &error), &error);
    return found;
}

/* Sends runs up to number `end`, and waits for their verdicts. */
static void send_until(trial *t, size_t end) {
    t->next = t->end;
    t->end = end;
    pthread_t clients[CLIENTS];
    for (int i = 0; i < CLIENTS; i++) {
        pthread_create(&clients[i], NULL, send_runs, t);
    }
    for (int i = 0; i < CLIENTS; i++) {
        pthread_join(clients[i], NULL);
    }
    while (count(t, "SELECT run FROM jobs LIMIT 1")) {
        usleep(POLL_US);
    }
}

static void print_verdicts(const trial *t) {
    printf("  %lld verified, %lld flagged, %lld rejected\n",
           count(t, "SELECT count(*) FROM runs WHERE status = 1"),
           count(t, "SELECT count(*) FROM runs WHERE status = 2"),
           count(t, "SELECT count(*) FROM runs WHERE status = 3"));
}

static void measure_rate(bool on_postgres) {
    trial t = {.runs_a_replay = 1};
    start(&t, on_postgres);
    for (size_t i = 0; i < PLAYERS; i++) {
        t.replays[i] = fly_a_minute(t.seed, i);
    }
    double start_seconds = wall_seconds();
    send_until(&t, PLAYERS);
    printf("%-10s %.0f one-minute cave runs a second, stored and verified (target: 200)\n",
           on_postgres ? "PostgreSQL" : "SQLite", PLAYERS / (wall_seconds() - start_seconds));
    print_verdicts(&t);
    stop(&t);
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
    start(&t, false);
    for (size_t i = 0; i < MEMORY_RUNS / PLAYERS; i++) {
        t.replays[i] = fly_one_tap(t.seed, i);
    }
    for (size_t sample = 1; sample <= MEMORY_SAMPLES; sample++) {
        send_until(&t, sample * MEMORY_RUNS / MEMORY_SAMPLES);
        printf("after %6zu submissions the server has %.1f MiB\n", t.end, resident_mib(t.server));
    }
    print_verdicts(&t);
    stop(&t);
}

int main(int argc, char **argv) {
    setlinebuf(stdout);
    if (is_chosen(argc, argv, "sqlite")) {
        measure_rate(false);
    }
    if (is_chosen(argc, argv, "postgres")) {
        measure_rate(true);
    }
    if (is_chosen(argc, argv, "memory")) {
        measure_memory();
    }
    return 0;
}
