/* Judging with the operator's own program. It gets a replay's path, and prints what
 * `samerun verify --json` prints. */
#include "common/exit.h"
#include "common/file.h"
#include "common/json.h"
#include "common/process.h"
#include "common/words.h"
#include "run/names.h"
#include "server/judge.h"

#include <errno.h>
#include <stdlib.h>

#define DEFAULT_SECONDS 30
#define DEFAULT_MEMORY_MIB 2048
#define MAX_OUTPUT_BYTES ((size_t)4 << 20)

static json_t *read_verdict(const char *text, size_t size) {
    json_t *json = json_of_saved_text(text, size, 0, NULL);
    if (!json_is_boolean(json_object_get(json, "ok"))) {
        json_decref(json);
        return NULL;
    }
    return json;
}

/* The whole output, or its last line that is a verdict: engines log to standard output. */
static json_t *find_verdict(const char *output, size_t size) {
    json_t *verdict = read_verdict(output, size);
    for (size_t end = size; !verdict && end > 0;) {
        const char *newline = memrchr(output, '\n', end);
        size_t start = newline ? (size_t)(newline - output) + 1 : 0;
        verdict = read_verdict(output + start, end - start);
        end = newline ? start - 1 : 0;
    }
    return verdict;
}

/* The program's word for the stats, and only as many and as plain as a replay could hold. */
static json_t *plain_stats(json_t *printed) {
    json_t *stats = json_object();
    const char *name;
    json_t *value;
    json_object_foreach(printed, name, value) {
        if (json_is_integer(value) && sr_is_name(name) && json_object_size(stats) < SR_MAX_STATS) {
            json_object_set(stats, name, value);
        }
    }
    return stats;
}

/* A program that says "ok" is still held to the replay's claim, on which the run was admitted. */
static void check_against_claim(json_t *verdict, const sr_claim *claim, ruling *found) {
    json_int_t score = 0;
    json_int_t ticks = 0;
    int finished = 0;
    uint64_t digest = 0;
    if (json_unpack(verdict, "{s:I, s:I, s:b}", "score", &score, "ticks", &ticks, "finished",
                    &finished) != 0 ||
        !digest_parse(json_text_at(verdict, "digest"), &digest)) {
        sr_error_set(&found->fault, SR_ERROR_INVALID,
                     "the verifier's verdict needs \"score\" and \"ticks\" as whole numbers, "
                     "\"finished\" as true or false, and \"digest\" as 16 hex digits");
        return;
    }
    found->kind = RULING_REFUTED;
    if (digest != claim->digest) {
        object(&found->against, REASON_DESYNC);
    } else if (score != claim->result.score || ticks != claim->ticks || !finished) {
        object_with(&found->against, REASON_WRONG_RESULT, "%lld after %lld ticks%s", score, ticks,
                    finished ? "" : ", and not ended");
    } else {
        json_t *stats = plain_stats(json_object_get(verdict, "stats"));
        ruling_prove(found, score, stats);
        json_decref(stats);
    }
}

static void read_result(const process_result *result, const char *program, const sr_claim *claim,
                        ruling *found) {
    if (result->end == PROCESS_TIMED_OUT) {
        found->kind = RULING_REFUTED;
        object(&found->against, REASON_VERIFIER_TIMEOUT);
        return;
    }
    found->kind = RULING_PROGRAM_FAILED;
    object(&found->against, REASON_VERIFIER_FAILED);
    bool answered = result->end == PROCESS_EXITED && result->code <= EXIT_AGAINST;
    json_t *verdict = answered ? find_verdict(result->output, result->output_size) : NULL;
    if (json_is_false(json_object_get(verdict, "ok"))) {
        ruling_refute(found, json_text_at(verdict, "reason"), json_text_at(verdict, "message"));
    } else if (verdict && result->code == 0) {
        check_against_claim(verdict, claim, found);
    } else {
        process_fail(result, program, SR_ERROR_INVALID, &found->fault);
        sr_error_append(&found->fault, " (it gave no verdict)");
    }
    json_decref(verdict);
}

static void run_program(const board *ruled, const char *program, const char *path,
                        const sr_claim *claim, ruling *found) {
    json_int_t seconds = ruled->verify_seconds ? ruled->verify_seconds : DEFAULT_SECONDS;
    json_int_t mib = ruled->verify_memory_mib ? ruled->verify_memory_mib : DEFAULT_MEMORY_MIB;
    process_desc desc = {
        .argv = (const char *const[]){program, path, NULL},
        .timeout_ms = (uint32_t)(seconds * MS_PER_SECOND),
        .memory_mib = (uint32_t)mib,
        .max_output_bytes = MAX_OUTPUT_BYTES,
    };
    process_result result;
    if (process_run(&desc, &result, &found->fault)) {
        read_result(&result, program, claim, found);
    }
    process_result_free(&result);
}

void verifier_judge(const board *ruled, const char *program, sr_bytes replay, ruling *found) {
    const char *temporary = process_setting("TMPDIR");
    char *folder = word_format("%s/samerun-run-XXXXXX", temporary ? temporary : "/tmp");
    if (!mkdtemp(folder)) {
        sr_error_set(&found->fault, SR_ERROR_SYSTEM, "cannot make %s: %s", folder, strerror(errno));
        free(folder);
        return;
    }
    char *path = word_format("%s/run.srr", folder);
    sr_player *playback = sr_player_create(replay.data, replay.size, &found->fault);
    if (playback && file_write(path, replay, &found->fault)) {
        run_program(ruled, program, path, sr_player_claim(playback), found);
    }
    sr_player_destroy(playback);
    file_remove_tree(folder);
    free(path);
    free(folder);
}
