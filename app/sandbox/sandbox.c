#include "sandbox/sandbox.h"

#include "common/process.h"
#include "common/sdk.h"
#include "common/words.h"
#include "internal.h"
#include "sandbox/protocol.h"
#include "wasm/cache.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#define DEFAULT_CPU_SECONDS 60
#define DEFAULT_MEMORY_MIB 512
#define WALL_SECONDS_PER_CPU_SECOND 10
#define MAX_SECONDS 1000000
#define MAX_MEMORY_MIB 4096
#define DESCRIBE_CPU_SECONDS 2
#define DESCRIBE_WALL_SECONDS 60
#define DESCRIBE_MEMORY_MIB 2048
#define TRIAL_PATIENCE_SECONDS 120

/* How much longer than its child a keeper may take to answer. */
#define KEEPER_GRACE_SECONDS 30
#define MAX_IDLE_KEEPERS 64

/* Optimising takes about a second for this much code. A run that takes the quick library longer
 * than half of that is better off waiting. */
#define OPTIMISED_BYTES_A_SECOND 25000

typedef struct keeper {
    int pid;
    int socket;
    bool is_quick; /* its library is not the optimised one */
} keeper;

struct sandbox_module {
    wasm_module wasm; /* kept, since the cache may be emptied at any time */
    sr_writer described;
    sr_description *description;
    char *optimised;         /* the path of that library, once it is there */
    atomic_bool stays_quick; /* the optimiser has given up on the module */

    pthread_mutex_t lock;
    keeper idle[MAX_IDLE_KEEPERS];
    size_t idle_count;
};

static uint32_t chosen(uint32_t value, uint32_t preset, uint32_t max) {
    value = value ? value : preset;
    return value < max ? value : max;
}

static sandbox_limits with_defaults(const sandbox_limits *given) {
    sandbox_limits limits = given ? *given : (sandbox_limits){0};
    limits.cpu_seconds = chosen(limits.cpu_seconds, DEFAULT_CPU_SECONDS, MAX_SECONDS);
    limits.most_cpu_seconds = chosen(limits.most_cpu_seconds, limits.cpu_seconds, MAX_SECONDS);
    limits.wall_seconds = chosen(
        limits.wall_seconds, limits.most_cpu_seconds * WALL_SECONDS_PER_CPU_SECOND, MAX_SECONDS);
    limits.memory_mib = chosen(limits.memory_mib, DEFAULT_MEMORY_MIB, MAX_MEMORY_MIB);
    return limits;
}

static void dismiss(keeper *helper) {
    close(helper->socket);
    process_stop(helper->pid);
}

static bool start_keeper(sandbox_module *module, wasm_purpose purpose, keeper *helper,
                         sr_error *error) {
    char *library = wasm_cache_compile(&module->wasm, purpose, error);
    helper->is_quick = library && strcmp(library, module->optimised) != 0;
    if (helper->is_quick && !module->stays_quick) {
        wasm_cache_optimise_later(&module->wasm);
    }
    const char *sdk = library ? sdk_folder(error) : NULL;
    bool ok = sdk != NULL;
    if (ok) {
        char *program = word_format("%s/lib/native/samerun-sandbox", sdk);
        ok = process_start_helper((const char *const[]){program, library, NULL}, &helper->pid,
                                  &helper->socket, error);
        free(program);
    }
    free(library);
    if (ok && !sandbox_send_image(helper->socket, &module->wasm.image)) {
        dismiss(helper);
        return sr_fail(error, SR_ERROR_SYSTEM, "the sandbox's process ended as it started");
    }
    return ok;
}

/* The child that wrote a verdict ran a stranger's code, so not even its form is taken on trust. */
static void make_harmless(sr_verdict *verdict) {
    sr_result *result = &verdict->result;
    uint8_t ended = 0;
    memcpy(&ended, &result->ended, sizeof ended);
    result->ended = ended != 0;
    result->stat_count = result->stat_count < SR_MAX_STATS ? result->stat_count : SR_MAX_STATS;
    for (int i = 0; i < SR_MAX_STATS; i++) {
        result->stats[i].name[SR_NAME_SIZE - 1] = '\0';
    }
    verdict->error.message[SR_MESSAGE_SIZE - 1] = '\0';
}

/* Returns whether the keeper answered, and so can be used again. If it did not, the verdict says
 * so. `reply` takes the answer's bytes, and may be NULL where there are none. */
static bool ask(const keeper *helper, sandbox_task task, sandbox_limits limits, sr_bytes bytes,
                sandbox_answer *answer, sr_writer *reply) {
    struct timeval patience = {.tv_sec = (time_t)limits.wall_seconds + KEEPER_GRACE_SECONDS};
    setsockopt(helper->socket, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(helper->socket, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);

    sandbox_job job = {task, limits, bytes.size};
    bool ok = sandbox_send(helper->socket, &job, sizeof job) &&
              sandbox_send(helper->socket, bytes.data, bytes.size) &&
              sandbox_receive(helper->socket, answer, sizeof *answer);
    if (ok && answer->size > 0) {
        uint8_t *room = reply ? sr_put_space(reply, answer->size) : NULL;
        ok = room && sandbox_receive(helper->socket, room, answer->size);
    }
    if (!ok) {
        *answer = (sandbox_answer){0};
        return sr_fail(&answer->verdict.error, SR_ERROR_SYSTEM,
                       "the sandbox's process ended or did not answer");
    }
    make_harmless(&answer->verdict);
    return true;
}

/* Asks for something that must go well; if it does not, the keeper is dismissed. */
static bool insist(keeper *helper, sandbox_task task, sr_bytes bytes, sr_writer *reply,
                   sr_error *error) {
    sandbox_limits limits = {DESCRIBE_CPU_SECONDS, DESCRIBE_WALL_SECONDS, DESCRIBE_MEMORY_MIB,
                             DESCRIBE_CPU_SECONDS};
    sandbox_answer answer;
    ask(helper, task, limits, bytes, &answer, reply);
    if (answer.verdict.error.status == SR_OK) {
        return true;
    }
    dismiss(helper);
    return sr_fail(error, answer.verdict.error.status, "%s", answer.verdict.error.message);
}

static bool adopt(const sandbox_module *module, keeper *helper, sr_error *error) {
    return insist(helper, SANDBOX_ADOPT, sr_writer_bytes(&module->described), NULL, error);
}

static bool take_idle(sandbox_module *module, keeper *helper) {
    pthread_mutex_lock(&module->lock);
    bool found = module->idle_count > 0;
    if (found) {
        *helper = module->idle[--module->idle_count];
    }
    pthread_mutex_unlock(&module->lock);
    return found;
}

static void give_back(sandbox_module *module, keeper *helper) {
    pthread_mutex_lock(&module->lock);
    bool kept = module->idle_count < MAX_IDLE_KEEPERS;
    if (kept) {
        module->idle[module->idle_count++] = *helper;
    }
    pthread_mutex_unlock(&module->lock);
    if (!kept) {
        dismiss(helper);
    }
}

static bool ask_description(sandbox_module *module, wasm_purpose purpose, keeper *helper,
                            sr_error *error) {
    return start_keeper(module, purpose, helper, error) &&
           insist(helper, SANDBOX_DESCRIBE, (sr_bytes){0}, &module->described, error);
}

static bool describe(sandbox_module *module, sr_error *error) {
    keeper helper;
    sr_error why;
    if (!ask_description(module, WASM_TO_TRY, &helper, &why) &&
        !(why.status == SR_ERROR_TRAP && helper.is_quick &&
          ask_description(module, WASM_TO_KEEP, &helper, &why))) {
        return sr_fail(error, why.status, "%s", why.message);
    }
    module->description = sr_description_read(sr_writer_bytes(&module->described), error);
    if (!module->description) {
        dismiss(&helper);
        return false;
    }
    if (!adopt(module, &helper, error)) {
        return false;
    }
    give_back(module, &helper);
    return true;
}

sandbox_module *sandbox_open(sr_bytes wasm, sr_error *error) {
    sandbox_module *module = calloc(1, sizeof *module);
    if (!module) {
        (void)sr_fail_memory(error);
        return NULL;
    }
    pthread_mutex_init(&module->lock, NULL);
    if (wasm_module_read(&module->wasm, wasm, error) &&
        (module->optimised = wasm_cache_best_path(&module->wasm, error)) &&
        describe(module, error)) {
        return module;
    }
    sandbox_close(module);
    return NULL;
}

void sandbox_close(sandbox_module *module) {
    if (!module) {
        return;
    }
    for (size_t i = 0; i < module->idle_count; i++) {
        dismiss(&module->idle[i]);
    }
    pthread_mutex_destroy(&module->lock);
    sr_description_destroy(module->description);
    sr_writer_free(&module->described);
    free(module->optimised);
    wasm_module_free(&module->wasm);
    free(module);
}

const sr_description *sandbox_description(const sandbox_module *module) {
    return module->description;
}

static bool take_keeper(sandbox_module *module, wasm_purpose purpose, keeper *helper,
                        sr_error *error) {
    while (take_idle(module, helper)) {
        if (!helper->is_quick || (purpose == WASM_TO_TRY && access(module->optimised, R_OK) != 0)) {
            return true;
        }
        dismiss(helper);
    }
    return start_keeper(module, purpose, helper, error) && adopt(module, helper, error);
}

typedef struct errand {
    sandbox_task task;
    sr_bytes bytes;
    sandbox_limits limits;
    sr_writer *reply;
    sandbox_answer answer;
} errand;

typedef enum attempt {
    ATTEMPT_FINAL,
    ATTEMPT_NEEDS_OPTIMISED,
    ATTEMPT_NO_KEEPER
} attempt;

/* The quick library needs more time and stack than the optimised one, and gives the same results.
 * So any verdict of its stands, but for a trap. */
static attempt run_once(sandbox_module *module, wasm_purpose purpose, errand *work) {
    keeper helper;
    sandbox_limits limits = work->limits;
    work->answer = (sandbox_answer){0};
    sr_verdict *verdict = &work->answer.verdict;
    if (work->reply) {
        sr_writer_clear(work->reply);
    }
    if (!take_keeper(module, purpose, &helper, &verdict->error)) {
        return ATTEMPT_NO_KEEPER;
    }
    bool is_first_try = helper.is_quick && !module->stays_quick;
    size_t allowance = 1 + module->wasm.code.size / OPTIMISED_BYTES_A_SECOND / 2;
    if (is_first_try) {
        limits.cpu_seconds = limits.most_cpu_seconds =
            allowance < limits.cpu_seconds ? (uint32_t)allowance : limits.cpu_seconds;
    }
    if (ask(&helper, work->task, limits, work->bytes, &work->answer, work->reply)) {
        give_back(module, &helper);
    } else {
        dismiss(&helper);
    }
    return is_first_try && verdict->error.status == SR_ERROR_TRAP ? ATTEMPT_NEEDS_OPTIMISED
                                                                  : ATTEMPT_FINAL;
}

static void run_game(sandbox_module *module, errand *work) {
    sr_error *error = &work->answer.verdict.error;
    attempt outcome = run_once(module, WASM_TO_TRY, work);
    if (outcome == ATTEMPT_NEEDS_OPTIMISED) {
        outcome = run_once(module, WASM_TO_KEEP, work);
        if (outcome == ATTEMPT_NO_KEEPER && error->status == SR_ERROR_BAD_GAME) {
            module->stays_quick = true;
            outcome = run_once(module, WASM_TO_TRY, work);
        }
    }
    if (outcome == ATTEMPT_NO_KEEPER) {
        /* The module has been through all of that once, so this is not its doing. */
        error->status = SR_ERROR_SYSTEM;
    }
}

bool sandbox_verify(sandbox_module *module, sr_bytes replay, const sandbox_limits *limits,
                    sr_verdict *verdict, int64_t scores[SR_MAX_PLAYERS]) {
    /* One byte past the limit is enough for the runner to refuse it in its own words. */
    replay.size = replay.size > SR_MAX_REPLAY_BYTES ? SR_MAX_REPLAY_BYTES + 1 : replay.size;
    errand work = {.task = SANDBOX_VERIFY, .bytes = replay, .limits = with_defaults(limits)};
    run_game(module, &work);
    *verdict = work.answer.verdict;
    if (scores) {
        memcpy(scores, work.answer.scores, sizeof work.answer.scores);
    }
    return verdict->error.status == SR_OK;
}

void sandbox_judge(sandbox_module *module, sr_bytes question, const sandbox_limits *limits,
                   sr_ruling *ruling, sr_writer *replay) {
    errand work = {
        .task = SANDBOX_JUDGE, .bytes = question, .limits = with_defaults(limits), .reply = replay};
    run_game(module, &work);
    const sr_verdict *verdict = &work.answer.verdict;
    *ruling =
        (sr_ruling){verdict->error, verdict->ticks, verdict->digest, verdict->result.ended, {0}};
    memcpy(ruling->scores, work.answer.scores, sizeof ruling->scores);
}

bool sandbox_time_trial(sandbox_module *module, const sandbox_trial *trial,
                        sandbox_timing *timing) {
    keeper helper;
    sandbox_answer answer = {0};
    *timing = (sandbox_timing){0};
    if (!take_keeper(module, trial->optimised ? WASM_TO_KEEP : WASM_TO_TRY, &helper,
                     &answer.verdict.error)) {
        return false;
    }
    sandbox_limits limits = with_defaults(&(sandbox_limits){.cpu_seconds = trial->cpu_seconds});
    sr_bytes ticks = {(const uint8_t *)&trial->ticks, sizeof trial->ticks};
    /* A busy host must not make a heavy game look like one that does not play. */
    limits.wall_seconds += TRIAL_PATIENCE_SECONDS;
    bool answered = ask(&helper, SANDBOX_PLAY, limits, ticks, &answer, NULL);
    *timing = (sandbox_timing){answer.verdict.ticks, answer.cpu_ms, helper.is_quick};
    if (answered) {
        give_back(module, &helper);
    } else {
        dismiss(&helper);
    }
    return answer.verdict.error.status == SR_OK;
}
