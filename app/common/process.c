#include "common/process.h"

#include "common/words.h"
#include "internal.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/timerfd.h>
#include <sys/wait.h>
#include <unistd.h>

#define DEFAULT_MAX_OUTPUT_BYTES ((size_t)64 << 20)
#define READ_BYTES 65536
#define MAX_AT_ONCE 64

/* What the parent waits on. The first three are pipes; START carries errno if exec fails. */
enum {
    OUTPUT,
    ERRORS,
    START,
    PIPE_COUNT,
    EXIT = PIPE_COUNT,
    TIMER,
    WATCH_COUNT
};

typedef struct child {
    pid_t pid;
    struct pollfd watches[WATCH_COUNT];
    int write_ends[PIPE_COUNT];
    sr_writer streams[START];
} child;

/* A tighter limit that the host has set stays, since raising it would be refused. */
static bool lower_limit(unsigned resource, rlim_t soft, rlim_t hard) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0) {
        return false;
    }
    limit.rlim_max = hard < limit.rlim_max ? hard : limit.rlim_max;
    limit.rlim_cur = soft < limit.rlim_max ? soft : limit.rlim_max;
    return setrlimit(resource, &limit) == 0;
}

bool process_limit_cpu(uint32_t seconds) {
    /* SIGXCPU says why it ended; SIGKILL follows for a program that ignores that. */
    return seconds == 0 || (lower_limit(RLIMIT_CPU, seconds, (rlim_t)seconds + 1) &&
                            lower_limit(RLIMIT_CORE, 0, 0));
}

bool process_limit_memory(uint32_t mib) {
    return mib == 0 || lower_limit(RLIMIT_DATA, (rlim_t)mib << 20, (rlim_t)mib << 20);
}

bool process_limit_stack(uint32_t mib) {
    return mib == 0 || lower_limit(RLIMIT_STACK, (rlim_t)mib << 20, (rlim_t)mib << 20);
}

static words make_environment(const char *const *settings, bool inherits) {
    words environment = {0};
    for (char **ours = environ; inherits && *ours; ours++) {
        size_t prefix_length = strcspn(*ours, "=") + 1;
        bool replaced = false;
        for (const char *const *setting = settings; setting && *setting; setting++) {
            replaced = replaced || strncmp(*setting, *ours, prefix_length) == 0;
        }
        if (!replaced) {
            words_add(&environment, "%s", *ours);
        }
    }
    if (settings) {
        words_add_array(&environment, settings);
    }
    return environment;
}

/* Runs after fork, so it may only make system calls. */
static _Noreturn void become(const process_desc *desc, const words *environment,
                             const int *write_ends) {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGPIPE, SIG_DFL);
    /* In a group of its own it can be ended whole, but misses a Ctrl-C: so it dies with us. */
    bool ready = setpgid(0, 0) == 0 && prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 &&
                 dup2(open("/dev/null", O_RDONLY), STDIN_FILENO) >= 0 &&
                 dup2(write_ends[OUTPUT], STDOUT_FILENO) >= 0 &&
                 dup2(write_ends[desc->merge_errors ? OUTPUT : ERRORS], STDERR_FILENO) >= 0 &&
                 (!desc->folder || chdir(desc->folder) == 0) &&
                 process_limit_cpu(desc->cpu_seconds) && process_limit_memory(desc->memory_mib) &&
                 (!desc->before_exec || desc->before_exec(desc->user));
    if (ready) {
        close_range(STDERR_FILENO + 1, ~0U, CLOSE_RANGE_CLOEXEC);
        execvpe(desc->argv[0], (char *const *)desc->argv, (char *const *)words_array(environment));
    }
    int cause = errno;
    _exit(write(write_ends[START], &cause, sizeof cause) < 0 ? 126 : 127);
}

static void close_if_open(int *fd) {
    if (*fd >= 0) {
        close(*fd);
        *fd = -1;
    }
}

/* Returns 0 or an errno. */
static int start(const process_desc *desc, child *running) {
    for (int i = 0; i < PIPE_COUNT; i++) {
        int ends[2];
        if (pipe2(ends, O_CLOEXEC) != 0) {
            return errno;
        }
        running->watches[i].fd = ends[0];
        running->write_ends[i] = ends[1];
    }
    struct itimerspec timeout = {
        .it_value = {desc->timeout_ms / 1000, (long)(desc->timeout_ms % 1000) * 1000000}};
    running->watches[TIMER].fd = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC);
    if (running->watches[TIMER].fd < 0 ||
        timerfd_settime(running->watches[TIMER].fd, 0, &timeout, NULL) != 0) {
        return errno;
    }

    words environment = make_environment(desc->environment, !desc->own_environment);
    running->pid = fork();
    if (running->pid == 0) {
        become(desc, &environment, running->write_ends);
    }
    int cause = running->pid < 0 ? errno : 0;
    words_free(&environment);
    for (int i = 0; i < PIPE_COUNT; i++) {
        close_if_open(&running->write_ends[i]);
    }
    (void)!TEMP_FAILURE_RETRY(read(running->watches[START].fd, &cause, sizeof cause));
    close_if_open(&running->watches[START].fd);
    if (cause != 0) {
        return cause;
    }
    running->watches[EXIT].fd = (int)syscall(SYS_pidfd_open, running->pid, 0);
    return running->watches[EXIT].fd < 0 ? errno : 0;
}

static void read_stream(child *running, int stream) {
    char bytes[READ_BYTES];
    ssize_t size = TEMP_FAILURE_RETRY(read(running->watches[stream].fd, bytes, sizeof bytes));
    if (size > 0) {
        sr_put_raw(&running->streams[stream], bytes, (size_t)size);
    } else {
        close_if_open(&running->watches[stream].fd);
    }
}

/* Reads until the program has ended and its pipes are empty. It does not wait for them to close,
 * since something that the program left running may hold them. */
static process_end watch(const process_desc *desc, child *running) {
    size_t max_bytes = desc->max_output_bytes ? desc->max_output_bytes : DEFAULT_MAX_OUTPUT_BYTES;
    struct pollfd *watches = running->watches;
    bool exited = false;
    for (;;) {
        if (TEMP_FAILURE_RETRY(poll(watches, WATCH_COUNT, -1)) < 0) {
            return PROCESS_NOT_RUN;
        }
        if (exited && !watches[OUTPUT].revents && !watches[ERRORS].revents) {
            return PROCESS_EXITED;
        }
        for (int stream = OUTPUT; stream <= ERRORS; stream++) {
            if (watches[stream].revents) {
                read_stream(running, stream);
            }
            if (running->streams[stream].size > max_bytes) {
                return PROCESS_TOO_MUCH_OUTPUT;
            }
        }
        exited = watches[EXIT].revents != 0;
        if (!exited && watches[TIMER].revents) {
            return PROCESS_TIMED_OUT;
        }
    }
}

/* Returns the status that it had ended with, if it had. */
static int end_group(pid_t leader) {
    kill(-leader, SIGKILL);
    kill(leader, SIGKILL);
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(leader, &status, 0));
    return status;
}

static void reap(const child *running, process_result *result) {
    int status = end_group(running->pid);
    if (result->end == PROCESS_EXITED && WIFSIGNALED(status)) {
        result->end = PROCESS_SIGNALLED;
    }
    result->code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
}

static bool take_streams(child *running, process_result *result) {
    sr_writer *output = &running->streams[OUTPUT];
    sr_writer *errors = &running->streams[ERRORS];
    result->output_size = output->size;
    result->errors_size = errors->size;
    sr_put_u8(output, '\0');
    sr_put_u8(errors, '\0');
    result->output = (char *)output->data;
    result->errors = (char *)errors->data;
    return !output->failed && !errors->failed;
}

bool process_run(const process_desc *desc, process_result *result, sr_error *error) {
    *result = (process_result){0};
    child running = {.write_ends = {-1, -1, -1}};
    for (int i = 0; i < WATCH_COUNT; i++) {
        running.watches[i] = (struct pollfd){.fd = -1, .events = POLLIN};
    }
    int cause = start(desc, &running);
    if (cause == 0) {
        result->end = watch(desc, &running);
    }
    if (running.pid > 0) {
        reap(&running, result);
    }
    for (int i = 0; i < WATCH_COUNT; i++) {
        close_if_open(&running.watches[i].fd);
    }
    for (int i = 0; i < PIPE_COUNT; i++) {
        close_if_open(&running.write_ends[i]);
    }
    if (take_streams(&running, result) && result->end != PROCESS_NOT_RUN) {
        return true;
    }
    process_result_free(result);
    return sr_fail(error, SR_ERROR_SYSTEM, "cannot run %s: %s", desc->argv[0],
                   strerror(cause ? cause : ENOMEM));
}

typedef struct batch {
    const process_desc *descs;
    process_result *results;
    size_t count;
    atomic_size_t next;
    atomic_bool failed;
    sr_error *error;
} batch;

static void *work_through(void *shared) {
    batch *jobs = shared;
    for (size_t i = jobs->next++; i < jobs->count; i = jobs->next++) {
        sr_error error;
        if (!process_run(&jobs->descs[i], &jobs->results[i], &error) &&
            !atomic_exchange(&jobs->failed, true) && jobs->error) {
            *jobs->error = error;
        }
    }
    return NULL;
}

bool process_run_all(const process_desc *descs, process_result *results, size_t count,
                     unsigned at_once, sr_error *error) {
    batch jobs = {.descs = descs, .results = results, .count = count, .error = error};
    size_t wanted = at_once ? at_once : process_cpu_count();
    pthread_t threads[MAX_AT_ONCE];
    size_t started = 0;
    while (started + 1 < wanted && started + 1 < count && started < MAX_AT_ONCE &&
           pthread_create(&threads[started], NULL, work_through, &jobs) == 0) {
        started++;
    }
    work_through(&jobs);
    for (size_t i = 0; i < started; i++) {
        pthread_join(threads[i], NULL);
    }
    return !jobs.failed;
}

bool process_succeeded(const process_result *result) {
    return result->end == PROCESS_EXITED && result->code == 0;
}

bool process_fail(const process_result *result, const char *program, sr_status status,
                  sr_error *error) {
    switch (result->end) {
    case PROCESS_NOT_RUN:
        return sr_fail(error, status, "%s could not be run", program);
    case PROCESS_TIMED_OUT:
        return sr_fail(error, status, "%s ran out of time", program);
    case PROCESS_TOO_MUCH_OUTPUT:
        return sr_fail(error, status, "%s printed too much", program);
    case PROCESS_SIGNALLED:
        sr_error_set(error, status, "%s was ended: %s", program, strsignal(result->code));
        break;
    case PROCESS_EXITED:
        sr_error_set(error, status, "%s ended with status %d", program, result->code);
        break;
    }
    const char *said = result->errors_size ? result->errors : result->output;
    size_t length = strnlen(said, SR_MESSAGE_SIZE);
    while (length > 0 && said[length - 1] == '\n') {
        length--;
    }
    if (length > 0) {
        sr_error_append(error, ": %.*s", (int)length, said);
    }
    return false;
}

void process_result_free(process_result *result) {
    free(result->output);
    free(result->errors);
    *result = (process_result){0};
}

/* Returns 0 or an errno. */
static int spawn_helper(const char *const *argv, int input, pid_t *pid) {
    sigset_t none;
    sigset_t all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK |
                                              POSIX_SPAWN_SETSIGDEF);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int cause = posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    cause = cause ? cause : posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
    cause = cause ? cause
                  : posix_spawn(pid, argv[0], &actions, &attributes, (char *const *)argv,
                                (char *const[]){NULL});
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return cause;
}

bool process_start_helper(const char *const *argv, int *pid, int *socket, sr_error *error) {
    int ends[2] = {-1, -1};
    int cause = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0
                    ? spawn_helper(argv, ends[1], pid)
                    : errno;
    close_if_open(&ends[1]);
    if (cause != 0) {
        close_if_open(&ends[0]);
        return sr_fail(error, SR_ERROR_SYSTEM, "cannot run %s: %s", argv[0], strerror(cause));
    }
    *socket = ends[0];
    return true;
}

void process_stop(int pid) {
    end_group(pid);
}

const char *process_setting(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

char *process_find(const char *program) {
    if (strchr(program, '/')) {
        return access(program, X_OK) == 0 ? word_format("%s", program) : NULL;
    }
    for (const char *folder = getenv("PATH"); folder && *folder;) {
        int length = (int)strcspn(folder, ":");
        char *path = word_format("%.*s/%s", length, folder, program);
        if (access(path, X_OK) == 0) {
            return path;
        }
        free(path);
        folder += length + (folder[length] == ':');
    }
    return NULL;
}

bool process_exists(const char *program) {
    char *path = process_find(program);
    bool found = path != NULL;
    free(path);
    return found;
}

unsigned process_cpu_count(void) {
    cpu_set_t cpus;
    return sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? (unsigned)CPU_COUNT(&cpus) : 1;
}
