/* samerun-sandbox LIBRARY: the keeper of one compiled module; see sandbox/protocol.h. Jobs come,
 * and answers go, by the socket that is its standard input. */
#include "internal.h"
#include "sandbox/keeper/await.h"
#include "sandbox/keeper/confine.h"
#include "sandbox/protocol.h"
#include "wasm/door.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define CHANNEL STDIN_FILENO

/* The memory that a child shares with the keeper: its only way to say anything. */
typedef struct slate {
    sandbox_answer answer;
    uint32_t calls; /* of the module */
    uint8_t bytes[SANDBOX_MAX_BYTES];
} slate;

typedef struct keeper {
    sr_error failure; /* of setting up; it is the answer to every job */
    wasm_door module;
    struct sock_fprog filter;
    sr_description *description;
    slate *shared;
} keeper;

static void describe(const keeper *self, sr_error *error) {
    const sr_door *door = &self->module.door;
    void *instance = door->open(&(sr_game){.door = door}, error);
    sr_bytes reply;
    sr_bytes request = {&(const uint8_t){SR_DESCRIBE_WITHOUT_ASSETS}, 1};
    if (!instance || !door->call(instance, SR_OP_DESCRIBE, request, &reply, error)) {
        return;
    }
    if (reply.size > SANDBOX_MAX_BYTES) {
        sr_error_set(error, SR_ERROR_BAD_GAME, "the module describes itself in more than %zu MiB",
                     SANDBOX_MAX_BYTES >> 20);
        return;
    }
    memcpy(self->shared->bytes, reply.data, reply.size);
    self->shared->answer.size = reply.size;
}

static void judge(const keeper *self, sr_bytes question) {
    sandbox_answer *answer = &self->shared->answer;
    sr_ruling ruling;
    sr_run *run = sr_referee_judge(&self->description->game, question.data, question.size, &ruling);
    answer->verdict = (sr_verdict){.error = ruling.error,
                                   .ticks = ruling.ticks,
                                   .digest = ruling.digest,
                                   .result.ended = ruling.ended};
    memcpy(answer->scores, ruling.scores, sizeof ruling.scores);
    if (run) {
        _Static_assert(SR_MAX_REPLAY_BYTES <= SANDBOX_MAX_BYTES, "any replay fits");
        answer->size = sr_run_replay(run).size;
        memcpy(self->shared->bytes, sr_run_replay(run).data, answer->size);
    }
}

static void play(const keeper *self, sr_bytes bytes, sr_verdict *verdict) {
    uint32_t ticks = 0;
    memcpy(&ticks, bytes.data, sizeof ticks);
    sr_run_desc desc = {.game = &self->description->game, .seed = 1, .pilot = "random"};
    sr_run *run = sr_run_create(&desc, &verdict->error);
    if (!run) {
        return;
    }
    sr_run_hide(run);
    while (sr_run_tick(run) < ticks && sr_run_step(run)) {
        verdict->ticks = sr_run_tick(run);
    }
    if (sr_run_error(run)) {
        verdict->error = *sr_run_error(run);
    }
}

static int64_t ms_of(struct timeval time) {
    return (int64_t)time.tv_sec * 1000 + time.tv_usec / 1000;
}

static _Noreturn void be_child(keeper *self, const sandbox_job *job, sr_bytes bytes) {
    sr_verdict *verdict = &self->shared->answer.verdict;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    self->module.max_memory_mib = job->limits.memory_mib;
    if (!confine(&self->filter, &job->limits, self->module.image.file, &verdict->error)) {
        _exit(0);
    }
    if (job->task == SANDBOX_DESCRIBE) {
        describe(self, &verdict->error);
    } else if (job->task == SANDBOX_JUDGE) {
        judge(self, bytes);
    } else if (job->task == SANDBOX_PLAY) {
        play(self, bytes, verdict);
    } else {
        sr_run_verify_scores(&self->description->game, bytes.data, bytes.size, verdict,
                             self->shared->answer.scores);
    }
    _exit(0);
}

/* A module cannot sleep. If its wall time runs out before a smaller allowance of CPU time, the host
 * has starved it. */
static void explain_timeout(const sandbox_limits *limits, sr_error *error) {
    if (limits->wall_seconds <= limits->cpu_seconds) {
        sr_error_set(error, SR_ERROR_TRAP, "the game passed its limit of %u s of wall time",
                     limits->wall_seconds);
    } else {
        sr_error_set(error, SR_ERROR_SYSTEM,
                     "the host was too busy to give the game %u s of CPU time within %u s",
                     limits->cpu_seconds, limits->wall_seconds);
    }
}

static void explain_cpu_limit(uint32_t seconds, sr_error *error) {
    sr_error_set(error, SR_ERROR_TRAP, "the game passed its limit of %u s of CPU time", seconds);
}

/* What a process brings on itself would happen again; any other signal came from the host. */
static void explain_signal(int number, const sandbox_limits *limits, sr_error *error) {
    switch (number) {
    case SIGXCPU:
        explain_cpu_limit(limits->most_cpu_seconds, error);
        break;
    case SIGSYS:
    case SIGSEGV:
    case SIGILL:
    case SIGFPE:
    case SIGABRT:
        sr_error_set(error, SR_ERROR_TRAP, "the game crashed its sandbox: %s", strsignal(number));
        break;
    default:
        sr_error_set(error, SR_ERROR_SYSTEM, "the sandbox was ended from outside: %s",
                     strsignal(number));
    }
}

static void run_child(keeper *self, const sandbox_job *job, sr_bytes bytes,
                      sandbox_answer *answer) {
    sr_error *error = &answer->verdict.error;
    self->shared->answer = (sandbox_answer){0};
    pid_t child = fork();
    if (child == 0) {
        be_child(self, job, bytes);
    }
    int cause = child < 0 ? errno : await_child(child, CHANNEL, &job->limits, &self->shared->calls);
    int status = 0;
    struct rusage used = {0};
    if (child > 0) {
        kill(child, SIGKILL);
        wait4(child, &status, 0, &used);
    }
    if (cause == ETIMEDOUT) {
        explain_timeout(&job->limits, error);
    } else if (cause == ELOOP) {
        explain_cpu_limit(job->limits.cpu_seconds, error);
    } else if (cause != 0) {
        sr_error_set(error, SR_ERROR_SYSTEM, "cannot run the sandbox: %s", strerror(cause));
    } else if (WIFSIGNALED(status)) {
        explain_signal(WTERMSIG(status), &job->limits, error);
        if (job->task == SANDBOX_PLAY) {
            answer->verdict.ticks = self->shared->answer.verdict.ticks;
        }
    } else {
        *answer = self->shared->answer;
        bool has_bytes = job->task != SANDBOX_VERIFY && answer->size <= SANDBOX_MAX_BYTES;
        answer->size = has_bytes ? answer->size : 0;
        answer->cpu_ms = ms_of(used.ru_utime) + ms_of(used.ru_stime);
    }
}

static void work(keeper *self, const sandbox_job *job, sr_bytes bytes, sandbox_answer *answer) {
    if (self->failure.status != SR_OK) {
        answer->verdict.error = self->failure;
    } else if (job->task != SANDBOX_ADOPT) {
        run_child(self, job, bytes, answer);
    } else if ((self->description = sr_description_read(bytes, &answer->verdict.error))) {
        self->description->game.door = &self->module.door;
    }
}

/* A job's bytes get pages of their own, so that no child finds an earlier player's replay. */
static bool serve_one(keeper *self) {
    sandbox_job job;
    if (!sandbox_receive(CHANNEL, &job, sizeof job) || job.size > SANDBOX_MAX_BYTES) {
        return false;
    }
    uint8_t *bytes =
        mmap(NULL, job.size + 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (bytes == MAP_FAILED || !sandbox_receive(CHANNEL, bytes, job.size)) {
        return false;
    }
    sandbox_answer answer = {0};
    work(self, &job, (sr_bytes){bytes, job.size}, &answer);
    bool ok = sandbox_send(CHANNEL, &answer, sizeof answer) &&
              sandbox_send(CHANNEL, self->shared->bytes, answer.size);
    munmap(bytes, job.size + 1);
    return ok;
}

int main(int argc, char **argv) {
    static keeper self;
    if (argc != 2) {
        fputs("samerun-sandbox is started by samerun, not by hand\n", stderr);
        return 2;
    }
    self.shared = mmap(NULL, sizeof *self.shared, PROT_READ | PROT_WRITE,
                       MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    wasm_image image;
    if (self.shared == MAP_FAILED || !sandbox_receive_image(CHANNEL, &image)) {
        return 1;
    }
    if (wasm_door_load(&self.module, argv[1], &image, &self.failure)) {
        self.module.calls = &self.shared->calls;
        confine_prepare(&self.filter, &self.failure);
    }
    while (serve_one(&self)) {
    }
    return 0;
}
