#include "loader/sandbox.h"

#include "common/process.h"
#include "common/sdk.h"
#include "common/words.h"
#include "loader/sandbox_talk.h"
#include "loader/wasm_cache.h"
#include "run/wire.h"

#include <errno.h>
#include <pthread.h>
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

/* How much longer than its child a keeper may take to answer. */
#define KEEPER_GRACE_SECONDS 30
#define MAX_IDLE_KEEPERS 64

typedef struct keeper {
    int pid;
    int socket;
} keeper;

struct sandbox_module {
    sr_writer wasm; /* kept, since the cache may be emptied at any time */
    sr_writer described;
    sr_description *description;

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
    limits.wall_seconds =
        chosen(limits.wall_seconds, limits.cpu_seconds * WALL_SECONDS_PER_CPU_SECOND, MAX_SECONDS);
    limits.memory_mib = chosen(limits.memory_mib, DEFAULT_MEMORY_MIB, MAX_MEMORY_MIB);
    return limits;
}

static void dismiss(keeper *helper) {
    close(helper->socket);
    process_stop(helper->pid);
}

static bool start_keeper(const sandbox_module *module, keeper *helper, sr_error *error) {
    char *library = wasm_cache_compile(sr_writer_bytes(&module->wasm), WASM_TO_KEEP, error);
    const char *sdk = library ? sdk_folder(error) : NULL;
    bool ok = sdk != NULL;
    if (ok) {
        char *program = word_format("%s/lib/native/samerun-sandbox", sdk);
        ok = process_start_helper((const char *const[]){program, library, NULL}, &helper->pid,
                                  &helper->socket, error);
        free(program);
    }
    free(library);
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
                sr_verdict *verdict, sr_writer *reply) {
    struct timeval patience = {.tv_sec = (time_t)limits.wall_seconds + KEEPER_GRACE_SECONDS};
    setsockopt(helper->socket, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(helper->socket, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);

    sandbox_job job = {task, limits, bytes.size};
    sandbox_answer answer;
    bool ok = sandbox_send(helper->socket, &job, sizeof job) &&
              sandbox_send(helper->socket, bytes.data, bytes.size) &&
              sandbox_receive(helper->socket, &answer, sizeof answer);
    if (ok && answer.size > 0) {
        uint8_t *room = reply ? sr_put_space(reply, answer.size) : NULL;
        ok = room && sandbox_receive(helper->socket, room, answer.size);
    }
    if (!ok) {
        *verdict = (sr_verdict){0};
        return sr_fail(&verdict->error, SR_ERROR_SYSTEM,
                       "the sandbox's process ended or did not answer");
    }
    make_harmless(&answer.verdict);
    *verdict = answer.verdict;
    return true;
}

/* Asks for something that must go well; if it does not, the keeper is dismissed. */
static bool insist(keeper *helper, sandbox_task task, sr_bytes bytes, sr_writer *reply,
                   sr_error *error) {
    sandbox_limits limits = {DESCRIBE_CPU_SECONDS, DESCRIBE_WALL_SECONDS, DESCRIBE_MEMORY_MIB};
    sr_verdict verdict;
    ask(helper, task, limits, bytes, &verdict, reply);
    if (verdict.error.status == SR_OK) {
        return true;
    }
    dismiss(helper);
    return sr_fail(error, verdict.error.status, "%s", verdict.error.message);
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

static bool describe(sandbox_module *module, sr_error *error) {
    keeper helper;
    if (!start_keeper(module, &helper, error) ||
        !insist(&helper, SANDBOX_DESCRIBE, (sr_bytes){0}, &module->described, error)) {
        return false;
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
    sr_put_raw(&module->wasm, wasm.data, wasm.size);
    if (module->wasm.failed ? sr_fail_memory(error) : describe(module, error)) {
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
    sr_writer_free(&module->wasm);
    free(module);
}

const sr_description *sandbox_description(const sandbox_module *module) {
    return module->description;
}

bool sandbox_verify(sandbox_module *module, sr_bytes replay, const sandbox_limits *limits,
                    sr_verdict *verdict) {
    *verdict = (sr_verdict){0};
    /* One byte past the limit is enough for the runner to refuse it in its own words. */
    replay.size = replay.size > SR_MAX_REPLAY_BYTES ? SR_MAX_REPLAY_BYTES + 1 : replay.size;
    keeper helper;
    if (!take_idle(module, &helper) && !(start_keeper(module, &helper, &verdict->error) &&
                                         adopt(module, &helper, &verdict->error))) {
        /* The module has been through all of that once, so this is not its doing. */
        verdict->error.status = SR_ERROR_SYSTEM;
        return false;
    }
    if (ask(&helper, SANDBOX_VERIFY, with_defaults(limits), replay, verdict, NULL)) {
        give_back(module, &helper);
    } else {
        dismiss(&helper);
    }
    return verdict->error.status == SR_OK;
}
