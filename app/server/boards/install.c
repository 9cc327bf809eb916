#include "server/boards/install.h"

#include "common/file.h"
#include "common/json.h"
#include "common/process.h"
#include "server/boards/terms.h"
#include "server/service.h"
#include "server/store/boards.h"
#include "server/verify/cost.h"
#include "server/verify/recheck.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct installation {
    const install_desc *desc;
    install_report *report;
    open_modules modules;
    sr_bytes wasm;
    release offered; /* without a spec if only settings change */

    /* As the database has them; read again by each transaction. */
    bool exists, known_rules;
    board leaderboard;
    release newest, same_rules;
} installation;

static json_t *describe_params(const sr_game *game) {
    json_t *params = json_array();
    for (int i = 0; i < SR_MAX_PARAMS && game->params[i].name; i++) {
        const sr_param_desc *param = &game->params[i];
        json_array_append_new(params,
                              json_pack("{s:s, s:i, s:I, s:I, s:I, s:b}", "name", param->name,
                                        "kind", (int)param->kind, "min", (json_int_t)param->min,
                                        "max", (json_int_t)param->max, "preset",
                                        (json_int_t)param->preset, "unranked", param->unranked));
    }
    return params;
}

static bool offer_build(installation *work, sr_error *error) {
    const char *path = work->desc->wasm_path;
    sandbox_module *module = shipped_build_open(path, &work->wasm, error);
    if (!module) {
        return false;
    }
    char hash[BUILD_HASH_SIZE];
    build_hash(work->wasm, hash);
    open_modules_add(&work->modules, hash, module);
    work->modules.unstored_wasm = work->wasm;
    const sr_game *game = &sandbox_description(module)->game;
    if (game->unranked) {
        return sr_fail(error, SR_ERROR_BAD_GAME,
                       "%s: the game is marked unranked, so it takes no board; `samerun serve "
                       "--game` serves it without one",
                       path);
    }
    json_t *spec = json_of_game_texts(game);
    json_object_update_new(spec,
                           json_pack("{s:s, s:s, s:i, s:o}", "build", hash, "verifier", "", "rate",
                                     (int)game->rate, "params", describe_params(game)));
    if (game->players > 1 || game->chance) {
        json_object_update_new(
            spec, json_pack("{s:i, s:b}", "players", (int)game->players, "chance", game->chance));
    }
    /* The same build again changes nothing, though a new measurement would differ a little. */
    json_t *cost = work->exists && strcmp(work->newest.build, hash) == 0
                       ? json_incref(json_object_get(work->newest.spec, "cost"))
                       : cost_measure(module);
    if (cost) {
        work->report->cpu_ms_a_second = json_integer_at(cost, "ms_a_second");
        json_object_set_new(spec, "cost", cost);
    }
    work->offered.rules = game->rules;
    return release_unpack(&work->offered, spec) || sr_fail_memory(error);
}

/* Workers run elsewhere than this command, so a file here is named in full. A link is kept as it
 * is, to be pointed anew. NULL if there is no such program, here or in PATH. */
static json_t *find_program(const char *given) {
    struct stat about;
    if (stat(given, &about) != 0 || !S_ISREG(about.st_mode)) {
        return !strchr(given, '/') && process_exists(given) ? json_string(given) : NULL;
    }
    char *folder = given[0] == '/' ? NULL : get_current_dir_name();
    json_t *program = json_sprintf("%s%s%s", folder ? folder : "", folder ? "/" : "", given);
    free(folder);
    if (access(given, X_OK) != 0) {
        json_decref(program);
        return NULL;
    }
    return program;
}

static bool offer_verifier(installation *work, sr_error *error) {
    const install_desc *desc = work->desc;
    json_t *program = find_program(desc->verifier);
    if (!program) {
        return sr_fail(error, SR_ERROR_SYSTEM,
                       "cannot run the verifier \"%s\": name one executable file, without "
                       "arguments; a script that starts with #! will do, after chmod +x",
                       desc->verifier);
    }
    const release *before = &work->newest;
    const char *game = work->exists ? before->game : "";
    json_t *spec =
        json_pack("{s:s, s:o, s:s, s:s, s:s, s:I, s:[]}", "build", "", "verifier", program, "game",
                  desc->game ? desc->game : game, "title", "", "help", "", "rate",
                  desc->rate ? (json_int_t)desc->rate : before->rate, "params");
    work->offered.rules = desc->rules_version ? desc->rules_version : before->rules;
    return release_unpack(&work->offered, spec) || sr_fail_memory(error);
}

static void forget_stored(installation *work) {
    board_free(&work->leaderboard);
    release_free(&work->newest);
    release_free(&work->same_rules);
}

static void read_stored(store *db, installation *work) {
    forget_stored(work);
    work->exists = board_find(db, work->desc->name, &work->leaderboard) &&
                   release_find_at(db, work->leaderboard.id, NEVER_MS, &work->newest);
    work->known_rules =
        work->exists && work->offered.spec &&
        release_find(db, work->leaderboard.id, work->offered.rules, &work->same_rules);
}

static bool keeps_setting(const installation *work, const char *key, sr_error *error) {
    const json_t *wanted = json_object_get(work->desc->settings, key);
    const json_t *had = json_object_get(work->leaderboard.settings, key);
    return !work->exists || !wanted || json_equal(wanted, had) ||
           sr_fail(error, SR_ERROR_INVALID,
                   "board %s has --%s %s, which cannot change: add a board of another name",
                   work->desc->name, key, json_string_value(had));
}

static bool change_settings(installation *work, sr_error *error) {
    const install_desc *desc = work->desc;
    if (!keeps_setting(work, "period", error) || !keeps_setting(work, "order", error)) {
        return false;
    }
    json_t *settings = board_default_settings();
    json_object_update(settings, work->leaderboard.settings);
    json_object_update(settings, desc->settings);
    board_free(&work->leaderboard);
    if (!board_unpack(&work->leaderboard, settings)) {
        return sr_fail_memory(error);
    }
    for (const char *const *rule = desc->rules; rule && *rule; rule++) {
        if (!terms_add_rule(work->leaderboard.params, *rule, error)) {
            return false;
        }
    }
    bool is_newest = work->offered.spec && !work->report->later_rules;
    return terms_check_rules(&work->leaderboard, is_newest ? &work->offered : &work->newest, error);
}

static bool check_release(const installation *work, sr_error *error) {
    const release *offered = &work->offered;
    const release *newest = &work->newest;
    const char *name = work->desc->name;
    if (!work->exists || !offered->spec) {
        return work->exists || offered->spec ||
               sr_fail(error, SR_ERROR_INVALID, "there is no board \"%s\"; `board add` makes one",
                       name);
    }
    if (*newest->game && strcmp(newest->game, offered->game) != 0) {
        return sr_fail(error, SR_ERROR_INVALID,
                       "board %s plays %s, not %s: add a board of another name", name, newest->game,
                       offered->game);
    }
    return work->known_rules || offered->rules > newest->rules ||
           sr_fail(error, SR_ERROR_WRONG_RULES,
                   "board %s has rules %lld, and cannot go back to rules %lld: give the old "
                   "behaviour a higher number",
                   name, (long long)newest->rules, (long long)offered->rules);
}

/* Earlier rules take the place of those that wait. Once later ones have begun there is no way back,
 * and all that can change is where the verifier of the earlier runs is. */
static bool plan_earlier_rules(installation *work, sr_error *error) {
    install_report *report = work->report;
    const release *stored = &work->same_rules;
    report->withdrawn_rules = report->later_rules = 0;
    if (!work->known_rules || stored->rules == work->newest.rules) {
        return true;
    }
    /* A period may have begun while the stored runs were played. */
    if (work->desc->clock_ms() < stored->ends_ms) {
        report->withdrawn_rules = work->newest.rules;
        return true;
    }
    report->later_rules = work->newest.rules;
    return (*work->offered.verifier && strcmp(work->offered.verifier, stored->verifier) != 0) ||
           sr_fail(error, SR_ERROR_WRONG_RULES,
                   "board %s cannot go back to rules %lld, as later ones have begun: give the old "
                   "behaviour a number above %lld",
                   work->desc->name, (long long)stored->rules, (long long)work->newest.rules);
}

/* Works out what is to be done, from the database as this transaction sees it. */
static bool plan(store *db, installation *work, sr_error *error) {
    read_stored(db, work);
    if (store_failed(db) || !check_release(work, error) || !plan_earlier_rules(work, error) ||
        !change_settings(work, error)) {
        return false;
    }
    install_report *report = work->report;
    report->rules_version = work->offered.spec ? work->offered.rules : work->newest.rules;
    if (!work->exists) {
        report->outcome = INSTALL_ADDED;
    } else if (!work->offered.spec || json_equal(work->offered.spec, work->same_rules.spec)) {
        report->outcome = INSTALL_SETTINGS;
    } else {
        report->outcome = work->known_rules ? INSTALL_SAME_RULES : INSTALL_NEW_RULES;
    }
    return true;
}

static void save_offered_release(store *db, installation *work) {
    int64_t starts_ms = 0;
    install_report *report = work->report;
    if (report->outcome == INSTALL_NEW_RULES) {
        int64_t now_ms = work->desc->clock_ms();
        report->waits = work->leaderboard.cycle != CYCLE_ALL;
        starts_ms = report->waits ? period_at(work->leaderboard.cycle, now_ms).end_ms : now_ms;
    }
    if (work->wasm.data) {
        build_save(db, work->offered.build, work->wasm);
    }
    release_save(db, work->leaderboard.id, &work->offered, starts_ms);
    board_period first = {.board = work->leaderboard};
    if (report->outcome == INSTALL_NEW_RULES && board_period_find_at(db, starts_ms, &first)) {
        report->first_period = first.period;
    }
    release_free(&first.release);
}

static bool install(store *db, installation *work, sr_error *error) {
    const install_desc *desc = work->desc;
    store_begin(db, STORE_READ);
    read_stored(db, work);
    if (!store_commit(db, error) || (desc->wasm_path && !offer_build(work, error)) ||
        (desc->verifier && !offer_verifier(work, error))) {
        return false;
    }
    store_begin(db, STORE_READ);
    bool possible = plan(db, work, error);
    if (!store_commit(db, error) || !possible) {
        return false;
    }
    if (desc->verifier &&
        !verifier_try(&(verifier_desc){db, &work->leaderboard, &work->offered}, error)) {
        return false;
    }
    /* This can take long, so it is done while the service goes on writing. */
    if (work->report->outcome == INSTALL_SAME_RULES &&
        !recheck_release(db, &work->modules, &work->leaderboard, &work->offered,
                         &work->report->runs_reproduced, error)) {
        return false;
    }
    store_begin(db, STORE_WRITE);
    store_lock(db, STORE_LOCK_SCHEMA, 0);
    if (!plan(db, work, error)) {
        store_rollback(db, error);
        return false;
    }
    snprintf(work->leaderboard.name, sizeof work->leaderboard.name, "%s", desc->name);
    board_save(db, &work->leaderboard);
    if (work->report->withdrawn_rules) {
        release_delete_later(db, work->leaderboard.id, work->offered.rules);
    }
    if (work->report->outcome != INSTALL_SETTINGS) {
        save_offered_release(db, work);
    }
    return store_commit(db, error);
}

bool board_install(store *db, const install_desc *desc, install_report *report, sr_error *error) {
    *report = (install_report){0};
    if (!board_name_is_valid(desc->name)) {
        return sr_fail(error, SR_ERROR_INVALID,
                       "\"%s\" cannot name a board: use 1 to %d of A-Z, a-z, 0-9, _ and -; --title "
                       "takes any text",
                       desc->name, BOARD_NAME_SIZE - 1);
    }
    installation work = {.desc = desc, .report = report};
    bool installed = install(db, &work, error);
    forget_stored(&work);
    release_free(&work.offered);
    file_free(work.wasm);
    open_modules_free(&work.modules);
    return installed;
}
