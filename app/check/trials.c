#include "check/trials.h"

#include "check/probe/probe.h"
#include "common/file.h"
#include "common/list.h"
#include "common/process.h"
#include "common/progress.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define MAX_OUTPUT_BYTES ((size_t)1 << 30)
#define MAX_PRINTED_BYTES ((size_t)1 << 30)
#define TRIAL_CPU_SECONDS 600
#define TRIALS_A_CPU 12 /* in one batch, between two reports of progress */
#define RECORD_FIELDS 8

static bool are_same(const words *a, const words *b) {
    bool same = a->count == b->count;
    for (size_t i = 0; same && i < a->count; i++) {
        same = strcmp(a->items[i], b->items[i]) == 0;
    }
    return same;
}

trial *trials_add(trial_list *list, program *built, words settings) {
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i]->built == built && are_same(&list->items[i]->settings, &settings)) {
            words_free(&settings);
            return list->items[i];
        }
    }
    trial *added = list_allocate(1, sizeof *added);
    *added = (trial){.built = built, .settings = settings};
    LIST_ADD(list->items, list->count) = added;
    return added;
}

static void read_record(trial *play, char *line) {
    const char *fields[RECORD_FIELDS];
    for (int i = 0; i < RECORD_FIELDS; i++) {
        fields[i] = strsep(&line, "\t");
        if (!fields[i]) {
            return; /* cut short by a crash */
        }
    }
    record read = {
        .tag = (sr_probe_tag)strtol(fields[0], NULL, 10),
        .tick = (int32_t)strtol(fields[1], NULL, 10),
        .phase = (sr_probe_phase)strtol(fields[2], NULL, 10),
        .name = fields[3],
        .type = (uint32_t)strtoul(fields[4], NULL, 10),
        .bits = strtoull(fields[5], NULL, 16),
        .text = fields[6],
        .stack = fields[7],
    };
    if (read.tag == SR_PROBE_VALUE) {
        value_list_add(&play->values, &(sr_value){read.name, (sr_type)read.type, read.bits});
    } else if (read.tag == SR_PROBE_RESTORED) {
        play->first_digest = (uint32_t)read.bits;
    } else {
        LIST_ADD(play->records, play->record_count) = read;
    }
}

static void read_output(trial *play, const char *path) {
    if (!file_read(path, MAX_OUTPUT_BYTES, &play->output, NULL)) {
        return;
    }
    unlink(path);
    char *rest = (char *)play->output.data;
    for (char *line = strsep(&rest, "\n"); rest; line = strsep(&rest, "\n")) {
        if (line[0] == '#') {
            uint64_t state = strtoull(line + 1, &line, 16);
            LIST_ADD(play->digests, play->digest_count) =
                (tick_digest){state, strtoull(line, NULL, 16)};
        } else {
            read_record(play, line);
        }
    }
}

static void judge_ending(trial *play, const process_result *result) {
    const record *refusal = trial_record(play, SR_PROBE_REFUSED);
    const record *crash = trial_record(play, SR_PROBE_CRASH);
    play->is_whole = trial_record(play, SR_PROBE_DONE);
    if (refusal) {
        sr_error_set(&play->failure, (sr_status)refusal->bits, "%s", refusal->text);
    } else if (crash) {
        sr_error_set(&play->failure, SR_ERROR_TRAP, "%s", crash->text);
    } else if (result->end == PROCESS_NOT_RUN) {
        sr_error_set(&play->failure, SR_ERROR_SYSTEM, "cannot run the %s build",
                     play->built->way->name);
    } else if (!play->is_whole) {
        process_fail(result, "the game", SR_ERROR_TRAP, &play->failure);
    }
}

typedef struct launch {
    words argv, environment;
    char *out;
} launch;

/* A loaded module is played by a copy of this process. Returns its id, or -1. */
static pid_t start_copy(const program *module, char **argv) {
    pid_t copy = fork();
    if (copy == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL); /* it holds the folder's lock too */
        int nowhere = open("/dev/null", O_WRONLY);
        dup2(nowhere, STDOUT_FILENO);
        dup2(nowhere, STDERR_FILENO);
        process_limit_cpu(TRIAL_CPU_SECONDS);
        _exit(sr_probe_main(loader_game(module->loaded), argv));
    }
    return copy;
}

static void run_copies(trial **batch, launch *launches, process_result *results, size_t count) {
    pid_t *copies = list_allocate(count, sizeof *copies);
    size_t at_once = process_cpu_count();
    for (size_t i = 0; i < count + at_once; i++) {
        int status;
        if (i >= at_once && copies[i - at_once] > 0 &&
            waitpid(copies[i - at_once], &status, 0) > 0) {
            results[i - at_once] =
                (process_result){WIFEXITED(status) ? PROCESS_EXITED : PROCESS_SIGNALLED,
                                 WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status),
                                 .output = word_format("%s", ""), .errors = word_format("%s", "")};
        }
        if (i < count) {
            copies[i] = start_copy(batch[i]->built, launches[i].argv.items);
        }
    }
    free(copies);
}

/* Either all of a batch are modules, or none is. */
static void run_batch(trial **batch, size_t count, const workshop *shop) {
    launch *launches = list_allocate(count, sizeof *launches);
    process_desc *descs = list_allocate(count, sizeof *descs);
    process_result *results = list_allocate(count, sizeof *results);
    for (size_t i = 0; i < count; i++) {
        launch *each = &launches[i];
        *each = (launch){.out = word_format("%s/trial-%zu.txt", shop->work, i)};
        unlink(each->out);
        workshop_add_command(shop, batch[i]->built, &each->argv, &each->environment);
        words_add(&each->argv, "out=%s", each->out);
        words_add_all(&each->argv, &batch[i]->settings);
        descs[i] = (process_desc){.argv = words_array(&each->argv),
                                  .environment = words_array(&each->environment),
                                  .cpu_seconds = TRIAL_CPU_SECONDS,
                                  .max_output_bytes = MAX_PRINTED_BYTES};
    }
    if (batch[0]->built->loaded) {
        run_copies(batch, launches, results, count);
    } else {
        process_run_all(descs, results, count, 0, NULL);
    }
    for (size_t i = 0; i < count; i++) {
        read_output(batch[i], launches[i].out);
        judge_ending(batch[i], &results[i]);
        process_result_free(&results[i]);
        words_free(&launches[i].argv);
        words_free(&launches[i].environment);
        free(launches[i].out);
    }
    free(results);
    free(descs);
    free(launches);
}

static void run_due(trial_list *list, const workshop *shop, bool of_modules, const char *doing) {
    trial **due = NULL;
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++) {
        trial *play = list->items[i];
        if (play->is_run || (play->built->loaded != NULL) != of_modules) {
            continue;
        }
        play->is_run = true;
        if (play->built->is_built) {
            LIST_ADD(due, count) = play;
        } else {
            play->failure = play->built->failure;
        }
    }
    size_t batch_size = (size_t)TRIALS_A_CPU * process_cpu_count();
    for (size_t done = 0; done < count; done += batch_size) {
        progress_show(doing, done, count);
        run_batch(due + done, count - done < batch_size ? count - done : batch_size, shop);
    }
    free(due);
}

void trials_run(trial_list *list, workshop *shop, const char *doing) {
    workshop_build(shop);
    run_due(list, shop, false, doing);
    run_due(list, shop, true, doing);
}

void trials_free(trial_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        trial *play = list->items[i];
        words_free(&play->settings);
        value_list_free(&play->values);
        file_free(play->output);
        free(play->records);
        free(play->digests);
        free(play);
    }
    free(list->items);
}

const record *trial_record(const trial *played, sr_probe_tag tag) {
    for (size_t i = 0; i < played->record_count; i++) {
        if (played->records[i].tag == tag) {
            return &played->records[i];
        }
    }
    return NULL;
}

int32_t trial_end_tick(const trial *played) {
    return (int32_t)(played->first_digest + played->digest_count) - 1;
}

static uint64_t digest_after(const trial *played, int32_t tick, bool of_decisions) {
    const tick_digest *digest = &played->digests[(uint32_t)(tick + 1) - played->first_digest];
    return of_decisions ? digest->decisions : digest->state;
}

static bool find_difference(const trial *a, const trial *b, bool in_decisions, int32_t *tick) {
    const trial *shorter = trial_end_tick(a) <= trial_end_tick(b) ? a : b;
    const trial *longer = shorter == a ? b : a;
    uint32_t first = a->first_digest > b->first_digest ? a->first_digest : b->first_digest;
    for (*tick = (int32_t)first - 1; *tick < trial_end_tick(shorter); (*tick)++) {
        if (digest_after(a, *tick, in_decisions) != digest_after(b, *tick, in_decisions)) {
            return true;
        }
    }
    *tick = trial_end_tick(shorter);
    return !shorter->is_whole && trial_end_tick(longer) > *tick;
}

bool trials_part(const trial *a, const trial *b, int32_t *tick) {
    return find_difference(a, b, false, tick);
}

bool trials_decide_apart(const trial *a, const trial *b, int32_t *tick) {
    return find_difference(a, b, true, tick);
}
