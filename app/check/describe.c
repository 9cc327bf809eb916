/* The first build of a game, which says what the game is like. */
#include "build/survey.h"
#include "check/session.h"

static bool fail_to_build(const session *check, const program *built, const sr_error *failure,
                          sr_error *error) {
    fputs(built->log ? built->log : "", stderr);
    if (check->shop.module) {
        return sr_fail(error, failure->status, "%s", failure->message);
    }
    return failure->status == SR_ERROR_BAD_GAME
               ? sr_fail(error, SR_ERROR_BAD_GAME, "could not build the game in %s",
                         check->shop.game.folder)
               : sr_fail(error, SR_ERROR_SYSTEM, "cannot check %s: %s", check->shop.game.folder,
                         failure->message);
}

static const trial *describe_natively(session *check) {
    words settings = {0};
    words_add(&settings, "describe=1");
    const trial *described = trials_add(
        &check->trials, workshop_program(&check->shop, &variant_reference, false), settings);
    session_play(check, "describing the game");
    for (const record *each = described->records; described->is_whole && each->tag != SR_PROBE_DONE;
         each++) {
        if (each->tag == SR_PROBE_GAME) {
            check->report->game = session_text(check, "%s", each->name);
            check->abilities = each->bits;
        } else if (each->tag == SR_PROBE_PILOT) {
            words_add(&check->pilots, "%s", each->name);
        }
    }
    if (described->is_whole) {
        code_map_read(&check->code, &check->shop, described->built);
    }
    return described;
}

static bool describe_module(session *check, sr_error *error) {
    const program *module = workshop_program(&check->shop, &variant_wasm_tracked, false);
    workshop_build(&check->shop);
    if (!module->is_built) {
        return fail_to_build(check, module, &module->failure, error);
    }
    const sr_description *is = loader_description(module->loaded);
    check->report->game = session_text(check, "%s", is->game.name);
    check->abilities =
        (is->draws ? SR_PROBE_DRAWS : 0) | (is->saves || is->memory ? SR_PROBE_SAVES : 0);
    check->abilities |= is->game.players > 1 || is->game.chance ? SR_PROBE_IS_NETWORKED : 0;
    check->is_wasm_only = true;
    if (!check->runs_natively) {
        words_free(&check->pilots);
    }
    return true;
}

static bool looks_like_memory_game(const project *game) {
    survey sources;
    survey_sources(game, &sources);
    bool found = sources.looks_like_memory_game;
    survey_free(&sources);
    return found;
}

/* Building at once all that is sure to be needed keeps every CPU busy. */
static void order_programs(session *check, bool is_memory_game) {
    if (check->desc->probes.count > 0 && !is_memory_game) {
        return;
    }
    bool tracks = is_memory_game || check->desc->matrix;
    workshop_program(&check->shop, tracks ? &variant_wasm_tracked : &variant_wasm, false);
    if (!is_memory_game) {
        workshop_program(&check->shop, &variant_sanitized, false);
        workshop_program(&check->shop, &variant_all_changed, false);
    }
}

/* A memory game is built natively too, for its lines. That build is not run if it might reach the
 * real files in place of the module's own. */
bool describe_game(session *check, sr_error *error) {
    const project *game = &check->shop.game;
    if (check->shop.module || game->kind || game->embedded.counts[EMBEDDED_FILES] > 0) {
        return describe_module(check, error);
    }
    bool is_memory_game = looks_like_memory_game(game);
    order_programs(check, is_memory_game);
    const trial *described = describe_natively(check);
    is_memory_game = described->is_whole ? check->abilities & SR_PROBE_IS_MEMORY : is_memory_game;
    check->runs_natively =
        described->is_whole && !(is_memory_game && code_map_uses_system(&check->code));
    if (is_memory_game) {
        return describe_module(check, error);
    }
    return described->is_whole ||
           fail_to_build(check, described->built, &described->failure, error);
}
