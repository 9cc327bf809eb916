#include "server/verify/verify.h"

#include "common/file.h"
#include "common/json.h"
#include "common/words.h"
#include "server/store/boards.h"
#include "server/verify/cost.h"
#include "wasm/file.h"

#include <stdio.h>

#define BASE_WALL_SECONDS 60 /* a crowded machine gives a child only part of a CPU */
#define WALL_SECONDS_A_CPU_SECOND 10
/* Random input may never get past a menu, so what was measured is no bound on honest play. But that
 * kept up with real time, on an engine that is at most about this much faster than an interpreter.
 */
#define MOST_CPU_SECONDS_A_SECOND 32

sandbox_module *shipped_build_open(const char *path, sr_bytes *wasm, sr_error *error) {
    if (!file_read(path, WASM_MAX_FILE_BYTES, wasm, error)) {
        return NULL;
    }
    sr_error cause = {0};
    sandbox_module *module = NULL;
    if (word_ends_with(path, ".so")) {
        sr_error_set(&cause, SR_ERROR_BAD_GAME,
                     "the service runs only a game's shipped .wasm, never "
                     "a native or development build");
    } else {
        module = sandbox_open(*wasm, &cause);
    }
    const sr_description *described = module ? sandbox_description(module) : NULL;
    if (described &&
        (described->development || described->game.pilots[0].name || described->game.cheats[0])) {
        sr_error_set(&cause, SR_ERROR_BAD_GAME,
                     "it is a development build, with pilots and cheats: "
                     "use the .wasm that `samerun build` makes");
        sandbox_close(module);
        module = NULL;
    }
    if (!module) {
        sr_error_set(error, cause.status, "%s: %s", path, cause.message);
        file_free(*wasm);
        *wasm = (sr_bytes){0};
    }
    return module;
}

json_t *json_of_game_texts(const sr_game *game) {
    return json_pack("{s:o, s:o, s:o}", "game", json_of_text(game->name), "title",
                     json_of_text(game->title ? game->title : game->name), "help",
                     json_of_text(game->help ? game->help : ""));
}

static void close_module(struct open_module *open) {
    if (open->module) {
        sandbox_close(open->module);
    }
    *open = (struct open_module){0};
}

void open_modules_free(open_modules *modules) {
    for (size_t i = 0; i < MAX_OPEN_MODULES; i++) {
        close_module(&modules->each[i]);
    }
}

void open_modules_add(open_modules *modules, const char *hash, sandbox_module *module) {
    struct open_module *oldest = &modules->each[modules->opened++ % MAX_OPEN_MODULES];
    close_module(oldest);
    snprintf(oldest->hash, sizeof oldest->hash, "%s", hash);
    oldest->module = module;
}

static struct open_module *find_module(open_modules *modules, const char *hash) {
    for (size_t i = 0; i < MAX_OPEN_MODULES; i++) {
        if (modules->each[i].module && strcmp(modules->each[i].hash, hash) == 0) {
            return &modules->each[i];
        }
    }
    return NULL;
}

static struct open_module *load_module(open_modules *modules, store *db, const char *hash,
                                       sr_error *error) {
    store_begin(db, STORE_READ);
    sr_bytes wasm = build_load(db, hash);
    if (!wasm.data && !modules->unstored_wasm.data) {
        store_fail(db, "the database has no build %s", hash);
    }
    sandbox_module *module = store_commit(db, error)
                                 ? sandbox_open(wasm.data ? wasm : modules->unstored_wasm, error)
                                 : NULL;
    file_free(wasm);
    if (module) {
        open_modules_add(modules, hash, module);
    }
    return find_module(modules, hash);
}

sandbox_module *open_modules_find(open_modules *modules, store *db, const char *hash,
                                  sr_error *error) {
    struct open_module *open = find_module(modules, hash);
    open = open ? open : load_module(modules, db, hash, error);
    return open ? open->module : NULL;
}

void verification_pass(verification *found, int64_t score, const json_t *stats) {
    size_t length = json_dumpb(stats, found->stats, sizeof found->stats - 1, JSON_LINE);
    if (length == 0 || length >= sizeof found->stats) {
        length = (size_t)snprintf(found->stats, sizeof found->stats, "{}");
    }
    found->stats[length] = '\0';
    found->score = score;
    found->kind = VERIFICATION_PASSED;
}

void verification_fail(verification *found, const char *status_name, const char *message) {
    if (strcmp(status_name, sr_status_name(SR_ERROR_SYSTEM)) == 0 ||
        strcmp(status_name, sr_status_name(SR_ERROR_NO_MEMORY)) == 0) {
        found->kind = VERIFICATION_HOST_FAULT;
        sr_error_set(&found->fault, SR_ERROR_SYSTEM, "%s", message);
        return;
    }
    static const reason passed_on[] = {REASON_WRONG_GAME, REASON_WRONG_RULES,  REASON_CHEAT,
                                       REASON_DESYNC,     REASON_WRONG_RESULT, REASON_TRAP};
    reason why = REASON_INVALID;
    for (size_t i = 0; i < sizeof passed_on / sizeof passed_on[0]; i++) {
        why = strcmp(status_name, reason_name(passed_on[i])) == 0 ? passed_on[i] : why;
    }
    found->kind = VERIFICATION_FAILED;
    problem_set_detail(&found->cause, why, "%s", *message ? message : status_name);
}

/* A loop in a short run is stopped soon, and a long run of a heavy game still has time. An
 * operator's own limit is a hard one. */
sandbox_limits verify_limits(const board *leaderboard, const release *game, int64_t ticks) {
    int64_t seconds = cost_limit_seconds(json_object_get(game->spec, "cost"), ticks / game->rate);
    int64_t most = seconds + MOST_CPU_SECONDS_A_SECOND * ticks / game->rate;
    if (leaderboard->verify_seconds) {
        seconds = most = leaderboard->verify_seconds;
    }
    return (sandbox_limits){
        .cpu_seconds = (uint32_t)seconds,
        .wall_seconds = (uint32_t)(BASE_WALL_SECONDS + most * WALL_SECONDS_A_CPU_SECOND),
        .memory_mib = (uint32_t)leaderboard->verify_memory_mib,
        .most_cpu_seconds = (uint32_t)most,
    };
}

void verify_replay(open_modules *modules, store *db, const board *leaderboard, const release *game,
                   int64_t ticks, sr_bytes replay, verification *found) {
    *found = (verification){.kind = VERIFICATION_HOST_FAULT};
    if (*game->verifier) {
        verifier_run(&(verifier_desc){db, leaderboard, game}, replay, found);
        return;
    }
    /* The build opened when it was added, so a failure to open it now is not the player's. */
    sandbox_module *module = open_modules_find(modules, db, game->build, &found->fault);
    if (!module) {
        found->cannot_start = true;
        return;
    }
    sandbox_limits limits = verify_limits(leaderboard, game, ticks);
    sr_verdict verdict;
    if (sandbox_verify(module, replay, &limits, &verdict, NULL)) {
        json_t *stats = json_of_stats(&verdict.result);
        verification_pass(found, verdict.result.score, stats);
        json_decref(stats);
        return;
    }
    verification_fail(found, sr_status_name(verdict.error.status), verdict.error.message);
    found->knows_tick = verdict.error.status == SR_ERROR_DESYNC;
    found->parted_from = verdict.parted_from;
    found->parted_to = verdict.parted_to;
}
