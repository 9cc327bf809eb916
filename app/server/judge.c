#include "server/judge.h"

#include "common/file.h"
#include "common/json.h"
#include "common/words.h"
#include "loader/wasm_file.h"

#include <stdio.h>

#define BASE_CPU_SECONDS 10
#define MIN_TIMES_REAL_TIME 4
#define BASE_WALL_SECONDS 60 /* a crowded machine gives a child only part of a CPU */
#define WALL_SECONDS_A_CPU_SECOND 10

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

void judge_free(judge *bench) {
    for (size_t i = 0; i < JUDGE_MODULES; i++) {
        close_module(&bench->modules[i]);
    }
}

void judge_adopt(judge *bench, const char *hash, sandbox_module *module) {
    struct open_module *oldest = &bench->modules[bench->opened++ % JUDGE_MODULES];
    close_module(oldest);
    snprintf(oldest->hash, sizeof oldest->hash, "%s", hash);
    oldest->module = module;
}

static struct open_module *find_module(judge *bench, const char *hash) {
    for (size_t i = 0; i < JUDGE_MODULES; i++) {
        if (bench->modules[i].module && strcmp(bench->modules[i].hash, hash) == 0) {
            return &bench->modules[i];
        }
    }
    return NULL;
}

static struct open_module *load_module(judge *bench, store *db, const char *hash, sr_error *error) {
    store_begin(db, STORE_READ);
    sr_bytes wasm = build_load(db, hash);
    if (!wasm.data) {
        store_fail(db, "the database has no build %s", hash);
    }
    sandbox_module *module = store_commit(db, error) ? sandbox_open(wasm, error) : NULL;
    file_free(wasm);
    if (module) {
        judge_adopt(bench, hash, module);
    }
    return find_module(bench, hash);
}

void ruling_prove(ruling *found, int64_t score, const json_t *stats) {
    size_t length = json_dumpb(stats, found->stats, sizeof found->stats - 1, JSON_LINE);
    if (length == 0 || length >= sizeof found->stats) {
        length = (size_t)snprintf(found->stats, sizeof found->stats, "{}");
    }
    found->stats[length] = '\0';
    found->score = score;
    found->kind = RULING_PROVEN;
}

void ruling_refute(ruling *found, const char *status_name, const char *message) {
    if (strcmp(status_name, sr_status_name(SR_ERROR_SYSTEM)) == 0 ||
        strcmp(status_name, sr_status_name(SR_ERROR_NO_MEMORY)) == 0) {
        found->kind = RULING_HOST_FAULT;
        sr_error_set(&found->fault, SR_ERROR_SYSTEM, "%s", message);
        return;
    }
    static const reason passed_on[] = {REASON_WRONG_GAME, REASON_WRONG_RULES,  REASON_CHEAT,
                                       REASON_DESYNC,     REASON_WRONG_RESULT, REASON_TRAP};
    reason why = REASON_INVALID;
    for (size_t i = 0; i < sizeof passed_on / sizeof passed_on[0]; i++) {
        why = strcmp(status_name, reason_name(passed_on[i])) == 0 ? passed_on[i] : why;
    }
    found->kind = RULING_REFUTED;
    object_with(&found->against, why, "%s", *message ? message : status_name);
}

/* A loop in a short run is stopped soon, and a long run of a heavy game still has time. */
static sandbox_limits limits_for(const board *ruled, const release *game, int64_t ticks) {
    int64_t seconds = BASE_CPU_SECONDS + ticks / (game->rate * MIN_TIMES_REAL_TIME);
    seconds = ruled->verify_seconds ? ruled->verify_seconds : seconds;
    return (sandbox_limits){
        .cpu_seconds = (uint32_t)seconds,
        .wall_seconds = (uint32_t)(BASE_WALL_SECONDS + seconds * WALL_SECONDS_A_CPU_SECOND),
        .memory_mib = (uint32_t)ruled->verify_memory_mib,
    };
}

void judge_replay(judge *bench, store *db, const board *ruled, const release *game, int64_t ticks,
                  sr_bytes replay, ruling *found) {
    *found = (ruling){.kind = RULING_HOST_FAULT};
    if (*game->verifier) {
        verifier_judge(ruled, game->verifier, replay, found);
        return;
    }
    /* The build opened when it was added, so a failure to open it now is not the player's. */
    struct open_module *open = find_module(bench, game->build);
    open = open ? open : load_module(bench, db, game->build, &found->fault);
    if (!open) {
        return;
    }
    sandbox_limits limits = limits_for(ruled, game, ticks);
    sr_verdict verdict;
    if (sandbox_verify(open->module, replay, &limits, &verdict)) {
        json_t *stats = json_of_stats(&verdict.result);
        ruling_prove(found, verdict.result.score, stats);
        json_decref(stats);
        return;
    }
    ruling_refute(found, sr_status_name(verdict.error.status), verdict.error.message);
}
