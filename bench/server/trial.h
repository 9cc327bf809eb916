/* A real `samerun serve` on a new database, and players who send it runs over HTTP. */
#ifndef BENCH_SERVER_TRIAL_H
#define BENCH_SERVER_TRIAL_H

#include "setup.h"

#include <stdatomic.h>
#include <stdio.h>
#include <sys/types.h>

#define PLAYERS 2000

typedef struct program {
    pid_t pid;
    FILE *output;
    char *url; /* empty for a worker */
} program;

typedef struct trial {
    char *address;
    store *db;
    program server;
    uint64_t seed;
    char *tokens[PLAYERS];
    sr_bytes replays[PLAYERS];
    size_t runs_a_replay; /* run N is player N % PLAYERS's, with replay N / runs_a_replay */
    atomic_size_t next;
    size_t end;
} trial;

/* Starts `samerun COMMAND` on the trial's database. `options` ends with NULL. */
program program_start(const trial *t, const char *command, const char *const *options);
void program_stop(program *started);

/* `option` is one more for `serve`, or NULL. */
void trial_start(trial *t, bool on_postgres, const char *option);
void trial_stop(trial *t);

/* Gives each player a different flight of a minute. */
void trial_fly(trial *t);

/* For each number up to `end`, from where the last call ended: takes a ticket and sends that run.
 */
void trial_send_runs(trial *t, size_t end);

/* Read the verdict of each run so far, and ask for as many receipts as there are runs. */
void trial_read_verdicts(trial *t);
void trial_ask_receipts(trial *t);

void trial_await_verdicts(const trial *t);
void trial_print_verdicts(const trial *t);

/* The number that a query gives, or 0. */
long long trial_count(const trial *t, const char *sql);

/* Of a process and all that it has started, running or ended. */
double process_tree_cpu_seconds(pid_t process);

#endif
