/* Verifying with the operator's own program. It gets a replay's path, and prints what
 * `samerun verify --json` prints. */
#include "common/exit.h"
#include "common/file.h"
#include "common/json.h"
#include "common/process.h"
#include "common/words.h"
#include "internal.h"
#include "server/store/runs.h"
#include "server/verify/confinement.h"
#include "server/verify/verify.h"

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
static void check_against_claim(json_t *verdict, const sr_claim *claim, verification *found) {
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
    found->kind = VERIFICATION_FAILED;
    if (digest != claim->digest) {
        problem_set(&found->cause, REASON_DESYNC);
    } else if (score != claim->result.score || ticks != claim->ticks || !finished) {
        problem_set_detail(&found->cause, REASON_WRONG_RESULT, "%lld after %lld ticks%s", score,
                           ticks, finished ? "" : ", and not ended");
    } else {
        json_t *stats = plain_stats(json_object_get(verdict, "stats"));
        verification_pass(found, score, stats);
        json_decref(stats);
    }
}

static void read_result(const process_result *result, const char *program, const sr_claim *claim,
                        verification *found) {
    if (result->end == PROCESS_TIMED_OUT) {
        found->kind = VERIFICATION_FAILED;
        problem_set(&found->cause, REASON_VERIFIER_TIMEOUT);
        process_fail(result, program, SR_ERROR_INVALID, &found->fault);
        return;
    }
    found->kind = VERIFICATION_NO_VERDICT;
    problem_set(&found->cause, REASON_VERIFIER_FAILED);
    bool answered = result->end == PROCESS_EXITED && result->code <= EXIT_AGAINST;
    json_t *verdict = answered ? find_verdict(result->output, result->output_size) : NULL;
    if (json_is_false(json_object_get(verdict, "ok"))) {
        verification_fail(found, json_text_at(verdict, "reason"), json_text_at(verdict, "message"));
        found->knows_tick = json_unpack(verdict, "{s:{s:i, s:i}}", "parted", "from",
                                        &found->parted_from, "to", &found->parted_to) == 0;
    } else if (verdict && result->code == 0) {
        check_against_claim(verdict, claim, found);
    } else {
        process_fail(result, program, SR_ERROR_INVALID, &found->fault);
        sr_error_append(&found->fault, " (it gave no verdict)");
    }
    json_decref(verdict);
}

static void run_program(const verifier_desc *by, const char *folder, const char *path,
                        const sr_claim *claim, verification *found) {
    const board *leaderboard = by->leaderboard;
    json_int_t seconds =
        leaderboard->verify_seconds ? leaderboard->verify_seconds : DEFAULT_SECONDS;
    json_int_t mib =
        leaderboard->verify_memory_mib ? leaderboard->verify_memory_mib : DEFAULT_MEMORY_MIB;
    process_desc desc = {
        .argv = (const char *const[]){by->game->verifier, path, NULL},
        .timeout_ms = (uint32_t)(seconds * MS_PER_SECOND),
        .memory_mib = (uint32_t)mib,
        .max_output_bytes = MAX_OUTPUT_BYTES,
    };
    confinement limits = {.ruleset = -1};
    process_result result = {0};
    if ((!leaderboard->confines_verifier ||
         confinement_apply(&limits, folder, store_address(by->db), &desc, &found->fault)) &&
        process_run(&desc, &result, &found->fault)) {
        read_result(&result, by->game->verifier, claim, found);
    } else {
        found->cannot_start = true;
    }
    process_result_free(&result);
    confinement_free(&limits);
}

static void run_on_replay(const verifier_desc *by, sr_bytes replay, verification *found) {
    *found = (verification){.kind = VERIFICATION_HOST_FAULT};
    char *folder = file_make_temporary_folder(RUN_FOLDER_PURPOSE, &found->fault);
    if (!folder) {
        return;
    }
    char *path = word_format("%s/run.srr", folder);
    sr_player *playback = sr_player_create(replay.data, replay.size, &found->fault);
    if (playback && file_write(path, replay, &found->fault)) {
        run_program(by, folder, path, sr_player_claim(playback), found);
    }
    sr_player_destroy(playback);
    file_remove_tree(folder);
    free(path);
    free(folder);
}

static bool gave_no_verdict(const verification *found) {
    return found->kind == VERIFICATION_NO_VERDICT || found->cause.reason == REASON_VERIFIER_TIMEOUT;
}

/* One tick of the board's game with a digest that no game gives. To be freed. */
static sr_recorder *make_up_run(const release *game, sr_error *error) {
    sr_header header = {.rules = (uint32_t)game->rules, .rate = (uint32_t)game->rate};
    snprintf(header.game, sizeof header.game, "%s", *game->game ? game->game : "trial");
    sr_recorder *recorder = sr_recorder_create(&(sr_recorder_desc){.header = &header}, error);
    if (recorder) {
        sr_recorder_next(recorder);
        sr_recorder_commit(recorder, UINT64_MAX);
        sr_recorder_finish(recorder, &(sr_result){.ended = true}, NULL);
    }
    return recorder;
}

bool verifier_try(const verifier_desc *by, sr_error *error) {
    store_begin(by->db, STORE_READ);
    int64_t proven = run_find_verified(by->db, by->leaderboard->id, by->game->rules);
    sr_bytes stored = proven ? run_load_replay(by->db, proven) : (sr_bytes){0};
    sr_recorder *made_up = NULL;
    bool works =
        store_commit(by->db, error) && (proven || (made_up = make_up_run(by->game, error)));
    verification found = {0};
    if (works) {
        run_on_replay(by, proven ? stored : sr_recorder_bytes(made_up), &found);
    }
    if (works && (found.kind == VERIFICATION_HOST_FAULT || gave_no_verdict(&found))) {
        works = sr_fail(error, SR_ERROR_SYSTEM, "the verifier failed its trial%s: %s",
                        by->leaderboard->confines_verifier ? ", in confinement" : "",
                        found.fault.message);
    } else if (works && !proven && found.kind == VERIFICATION_PASSED) {
        works = sr_fail(
            error, SR_ERROR_SYSTEM,
            "the verifier passed a made-up replay: it must play the inputs again, and print "
            "the digest that it came to");
    }
    sr_recorder_destroy(made_up);
    file_free(stored);
    return works;
}

void verifier_run(const verifier_desc *by, sr_bytes replay, verification *found) {
    run_on_replay(by, replay, found);
    /* Silence is held against a run only if the program can answer for another. */
    sr_error trial;
    if (gave_no_verdict(found) && !verifier_try(by, &trial)) {
        *found =
            (verification){.kind = VERIFICATION_HOST_FAULT, .cannot_start = true, .fault = trial};
    }
}
