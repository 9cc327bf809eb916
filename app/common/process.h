/* Runs other programs, never through a shell. Safe to call from several threads at once. */
#ifndef APP_COMMON_PROCESS_H
#define APP_COMMON_PROCESS_H

#include <samerun/error.h>

/* Zero means the default, and for a limit none. Standard input is empty. */
typedef struct process_desc {
    const char *const *argv;        /* ends with NULL; a name without a slash is sought in PATH */
    const char *const *environment; /* "NAME=value" settings on top of ours; ends with NULL */
    const char *folder;             /* where it runs */
    uint32_t timeout_ms;            /* of wall time */
    uint32_t cpu_seconds;
    uint32_t memory_mib;     /* writable memory; address space that is only reserved is free */
    size_t max_output_bytes; /* of each stream; default 64 MiB */
    bool merge_errors;       /* standard error goes to `output` too */
    bool own_environment;    /* it has `environment` alone, and none of ours */

    /* Called in the child, just before the program starts. It fails with false and errno. */
    bool (*before_exec)(const void *user);
    const void *user;
} process_desc;

typedef enum process_end {
    PROCESS_NOT_RUN = 0,
    PROCESS_EXITED,    /* `code` is its exit status */
    PROCESS_SIGNALLED, /* `code` is the signal; SIGXCPU for the limit on CPU time */
    PROCESS_TIMED_OUT,
    PROCESS_TOO_MUCH_OUTPUT
} process_end;

typedef struct process_result {
    process_end end;
    int code;
    char *output, *errors; /* each followed by a NUL; NULL only for PROCESS_NOT_RUN */
    size_t output_size, errors_size;
} process_result;

/* Runs a program to its end, and then ends whatever it left running. Returns false, with
 * SR_ERROR_SYSTEM, only if it could not be run. Either way, free the result. */
bool process_run(const process_desc *desc, process_result *result, sr_error *error);

/* Runs `count` programs, `at_once` at a time (0: one for each CPU). If some could not be run, the
 * others still are, and the error is the first one's. */
bool process_run_all(const process_desc *descs, process_result *results, size_t count,
                     unsigned at_once, sr_error *error);

/* Whether it exited with status 0. */
bool process_succeeded(const process_result *result);

/* Fills `error` with how `program` ended and the start of what it said, and returns false. */
bool process_fail(const process_result *result, const char *program, sr_status status,
                  sr_error *error);

void process_result_free(process_result *result);

/* Starts a program that runs beside us, with an empty environment. Its standard input is a socket,
 * whose other end is `*socket`; it should end when that closes. */
bool process_start_helper(const char *const *argv, int *pid, int *socket, sr_error *error);

/* Kills a helper, with what it has started, and waits for it. */
void process_stop(int pid);

/* An environment variable, or NULL where it is missing or empty. */
const char *process_setting(const char *name);

/* Where PATH has a program of that name, to be freed, or NULL. */
char *process_find(const char *program);
bool process_exists(const char *program);

/* The number of CPUs that this process may use. */
unsigned process_cpu_count(void);

/* Put this process, and those that it starts, under a limit; 0 changes nothing. They are safe
 * between fork and exec. */
bool process_limit_cpu(uint32_t seconds);
bool process_limit_memory(uint32_t mib);
bool process_limit_stack(uint32_t mib);

#endif
