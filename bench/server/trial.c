#include "trial.h"

#include "client/http.h"
#include "common/file.h"
#include "common/json.h"
#include "common/words.h"
#include "flights.h"
#include "server/postgres.h"
#include "server/store/sql.h"

#include <glob.h>
#include <pthread.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#define CLIENTS 8
#define POLL_US 100000
#define REPORT "120.0.0.0.00112233445566778899aabbccddeeff"

program program_start(const trial *t, const char *command, const char *const *options) {
    words argv = {0};
    words_add(&argv, "%s/samerun", BUILD_DIR);
    words_add_each(&argv, command, "--db", t->address, "--json");
    words_add_array(&argv, options);
    program started;
    started.output = start_talking_to(words_array(&argv), &started.pid);
    json_t *ready = json_loadf(started.output, JSON_DISABLE_EOF_CHECK, NULL);
    started.url = word_format("%s", json_text_at(ready, "url"));
    json_decref(ready);
    words_free(&argv);
    return started;
}

void program_stop(program *started) {
    kill(started->pid, SIGTERM);
    waitpid(started->pid, NULL, 0);
    fclose(started->output);
    free(started->url);
}

static json_t *ask(http_link *link, const char *path, const char *token, sr_bytes body) {
    sr_error error;
    const char *type = body.data ? "application/octet-stream" : NULL;
    json_t *json = http_ask(link, &(http_request){path, token, type, body}, &error);
    insist(json, &error);
    return json;
}

static http_link open_link(const trial *t) {
    return (http_link){
        .transport = transport_open(t->server.url), .url = t->server.url, .patience_seconds = 600};
}

void trial_start(trial *t, bool on_postgres, const char *option) {
    t->address = new_cave_database(on_postgres);
    t->db = store_open(t->address, false, NULL);
    t->server =
        program_start(t, "serve",
                      (const char *const[]){"--port=0", "--address-rate=0", "--player-rate=0",
                                            "--join-rate=0", option, NULL});
    http_link link = open_link(t);
    json_t *page = ask(&link, "/v1/boards/cave", NULL, (sr_bytes){0});
    seed_parse(json_text_at(page, "seed"), &t->seed);
    json_decref(page);
    for (size_t i = 0; i < PLAYERS; i++) {
        json_t *joined = ask(&link, "/v1/players", NULL, bytes_of_text("{\"name\": \"Ada\"}"));
        t->tokens[i] = word_format("%s", json_text_at(joined, "token"));
        json_decref(joined);
    }
    transport_close(link.transport);
}

void trial_stop(trial *t) {
    program_stop(&t->server);
    store_close(t->db);
    for (size_t i = 0; i < PLAYERS; i++) {
        free(t->tokens[i]);
        file_free(t->replays[i]);
    }
    free(t->address);
}

void trial_fly(trial *t) {
    t->runs_a_replay = 1;
    for (size_t i = 0; i < PLAYERS; i++) {
        t->replays[i] = fly_a_minute(t->seed, i);
    }
}

typedef struct errand {
    trial *t;
    void (*each)(const trial *t, http_link *link, size_t number);
} errand;

static void *be_client(void *argument) {
    const errand *job = argument;
    http_link link = open_link(job->t);
    for (size_t i = job->t->next++; i < job->t->end; i = job->t->next++) {
        job->each(job->t, &link, i);
    }
    transport_close(link.transport);
    return NULL;
}

static void share_out(errand job, size_t first) {
    job.t->next = first;
    pthread_t clients[CLIENTS];
    for (int i = 0; i < CLIENTS; i++) {
        pthread_create(&clients[i], NULL, be_client, &job);
    }
    for (int i = 0; i < CLIENTS; i++) {
        pthread_join(clients[i], NULL);
    }
}

static void send_run(const trial *t, http_link *link, size_t number) {
    const char *token = t->tokens[number % PLAYERS];
    json_t *granted = ask(link, "/v1/boards/cave/tickets", token, bytes_of_text("{}"));
    char *path = word_format("/v1/runs?ticket=%s", json_text_at(granted, "ticket"));
    json_decref(ask(link, path, token, t->replays[number / t->runs_a_replay]));
    json_decref(granted);
    free(path);
}

static void read_verdict(const trial *t, http_link *link, size_t number) {
    char *path = word_format("/v1/runs/%zu", number + 1);
    json_decref(ask(link, path, t->tokens[number % PLAYERS], (sr_bytes){0}));
    free(path);
}

static void ask_receipt(const trial *t, http_link *link, size_t number) {
    (void)t;
    (void)number;
    http_request asked = {"/v1/receipts", NULL, "text/plain", bytes_of_text(REPORT)};
    http_answer answer = transport_exchange(link->transport, &asked, link->patience_seconds);
    insist(answer.status == 200, &(sr_error){.message = "a report was refused"});
    sr_writer_free(&answer.body);
}

void trial_send_runs(trial *t, size_t end) {
    size_t first = t->end;
    t->end = end;
    share_out((errand){t, send_run}, first);
}

void trial_read_verdicts(trial *t) {
    share_out((errand){t, read_verdict}, 0);
}

void trial_ask_receipts(trial *t) {
    share_out((errand){t, ask_receipt}, 0);
}

long long trial_count(const trial *t, const char *sql) {
    sr_error error;
    store_begin(t->db, STORE_READ);
    long long found = store_query(t->db, sql, NULL) ? store_int(t->db, 0) : 0;
    insist(store_commit(t->db, &error), &error);
    return found;
}

void trial_await_verdicts(const trial *t) {
    while (trial_count(t, "SELECT run FROM jobs LIMIT 1")) {
        usleep(POLL_US);
    }
}

void trial_print_verdicts(const trial *t) {
    printf("  %lld verified, %lld flagged, %lld rejected\n",
           trial_count(t, "SELECT count(*) FROM runs WHERE status = 1"),
           trial_count(t, "SELECT count(*) FROM runs WHERE status = 2"),
           trial_count(t, "SELECT count(*) FROM runs WHERE status = 3"));
}

/* Adds the parts of a file of /proc, unless its process has just ended. */
static void read_fields(const char *path, words *fields) {
    sr_bytes text;
    if (file_read(path, 1 << 20, &text, NULL)) {
        words_split(fields, (const char *)text.data, ' ');
        file_free(text);
    }
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the tree of processes
double process_tree_cpu_seconds(pid_t process) {
    enum {
        UTIME = 13, /* then stime, cutime and cstime; see proc(5) */
        CSTIME = 16
    };
    words paths = {0};
    words stat = {0};
    words children = {0};
    read_fields(words_add(&paths, "/proc/%d/stat", (int)process), &stat);
    glob_t lists = {0};
    glob(words_add(&paths, "/proc/%d/task/*/children", (int)process), 0, NULL, &lists);
    for (size_t i = 0; i < lists.gl_pathc; i++) {
        read_fields(lists.gl_pathv[i], &children);
    }
    double seconds = 0;
    for (size_t i = UTIME; i <= CSTIME && i < stat.count; i++) {
        seconds += strtod(stat.items[i], NULL) / (double)sysconf(_SC_CLK_TCK);
    }
    for (size_t i = 0; i < children.count; i++) {
        pid_t child = (pid_t)strtol(children.items[i], NULL, 10);
        seconds += child ? process_tree_cpu_seconds(child) : 0;
    }
    globfree(&lists);
    words_free(&children);
    words_free(&stat);
    words_free(&paths);
    return seconds;
}
