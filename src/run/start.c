/* Making a run, live or from a replay, and ending it. */
#include "base/sized.h"
#include "game/game.h"
#include "replay/header.h"
#include "run/run.h"

#include <stdlib.h>

#define MAX_ROLLBACK_TICKS 10000u

static bool set_params(sr_run *run, const sr_param *params, uint32_t count, sr_error *error) {
    for (uint32_t i = 0; i < count; i++) {
        if (!sr_game_set_param(&run->instance.game, &run->header, &params[i], error)) {
            return false;
        }
    }
    return true;
}

static bool set_setup(sr_run *run, sr_bytes setup, sr_error *error) {
    run->header.setup = setup;
    if (!sr_header_check(&run->header, SR_ERROR_INVALID, error)) {
        return false;
    }
    sr_put_raw(&run->setup, setup.data, setup.size);
    run->header.setup = sr_writer_bytes(&run->setup);
    return !run->setup.failed || sr_fail_memory(error);
}

/* Finds a pilot or a cheat. */
static int find_aid(const sr_game *game, const void *list, size_t stride, uint32_t length,
                    const char *what, const char *name, sr_error *error) {
    int index = sr_list_find(list, stride, length, name);
    if (index < 0 && length == 0) {
        sr_error_set(error, SR_ERROR_UNSUPPORTED,
                     "this build of %s has no %ss: only a development build (%s-dev.so) can",
                     game->name, what, game->name);
    } else if (index < 0) {
        sr_error_set(error, SR_ERROR_INVALID, "%s has no %s \"%s\"; it has: ", game->name, what,
                     name);
        sr_list_explain(list, stride, length, error);
    }
    return index;
}

static bool set_aids(sr_run *run, const sr_run_desc *desc, sr_error *error) {
    const sr_game *game = &run->instance.game;
    for (uint32_t i = 0; i < SR_LIST_LENGTH(desc->cheats); i++) {
        int cheat = find_aid(game, game->cheats, sizeof game->cheats[0],
                             SR_LIST_LENGTH(game->cheats), "cheat", desc->cheats[i], error);
        if (cheat < 0) {
            return false;
        }
        run->header.cheats |= 1u << cheat;
    }
    if (!desc->pilot) {
        return true;
    }
    run->pilot_per_frame = desc->pilot_per_frame;
    const size_t stride = sizeof game->pilots[0];
    const uint32_t length = SR_LIST_LENGTH(game->pilots);
    if (strcmp(desc->pilot, SR_RANDOM_PILOT_NAME) == 0 &&
        sr_list_find(game->pilots, stride, length, desc->pilot) < 0) {
        run->pilot = SR_RANDOM_PILOT;
        return true;
    }
    run->pilot = find_aid(game, game->pilots, stride, length, "pilot", desc->pilot, error);
    if (run->pilot < 0) {
        sr_error_append(error, ". Every build has the pilot \"" SR_RANDOM_PILOT_NAME "\"");
    }
    return run->pilot >= 0;
}

static bool reserve_history(sr_run *run, uint32_t ticks, sr_error *error) {
    if (ticks == 0) {
        return true;
    }
    run->history = calloc(ticks, sizeof *run->history);
    if (!run->history) {
        return sr_fail_memory(error);
    }
    run->rollback_ticks = ticks;
    return sr_instance_reserve(&run->instance, run->history, ticks, error);
}

static bool start_live(sr_run *run, const sr_run_desc *desc, sr_error *error) {
    if (desc->rollback_ticks > MAX_ROLLBACK_TICKS) {
        return sr_fail(error, SR_ERROR_INVALID, "rollback_ticks is at most %u", MAX_ROLLBACK_TICKS);
    }
    run->header.seed = desc->seed;
    if (!set_params(run, desc->params, desc->param_count, error) ||
        !set_setup(run, desc->setup, error) || !set_aids(run, desc, error) ||
        !sr_instance_init(&run->instance, &run->header, error)) {
        return false;
    }
    sr_recorder_desc recording = {.header = &run->header,
                                  .start_hash = run->instance.hash,
                                  .checkpoint_ticks = desc->checkpoint_ticks,
                                  .catch_up_ticks = desc->catch_up_ticks};
    return sr_timeline_record(&run->timeline, &recording, desc->rollback_ticks, error) &&
           reserve_history(run, desc->rollback_ticks, error);
}

bool sr_run_begin_playback(sr_run *run, sr_error *error) {
    if (!sr_instance_init(&run->instance, &run->header, error)) {
        return false;
    }
    sr_timeline_start(&run->timeline, run->instance.hash);
    run->restored = false;
    return true;
}

static bool start_playback(sr_run *run, sr_error *error) {
    const sr_header *recorded = sr_player_header(run->timeline.player);
    if (!sr_player_matches(run->timeline.player, &run->header, error) ||
        !set_params(run, recorded->params, recorded->param_count, error)) {
        return false;
    }
    run->header.seed = recorded->seed;
    run->header.cheats = recorded->cheats;
    run->header.setup = recorded->setup;
    run->cued = calloc(sr_player_claim(run->timeline.player)->ticks / 8 + 1, 1);
    if (!run->cued) {
        return sr_fail_memory(error);
    }
    return sr_run_begin_playback(run, error);
}

static bool open_game(sr_run *run, const sr_game *game, sr_error *error) {
    if (!sr_instance_open(&run->instance, game, error)) {
        return false;
    }
    sr_game_header(&run->instance.game, &run->header);
    return true;
}

static sr_run *new_run(sr_error *error) {
    sr_run *run = calloc(1, sizeof *run);
    if (run) {
        run->pilot = -1;
    } else {
        (void)sr_fail_memory(error);
    }
    return run;
}

sr_run *sr_run_create(const sr_run_desc *desc, sr_error *error) {
    sr_run_desc own;
    sr_run *run = sr_sized_copy(&own, sizeof own, sizeof own, desc, error) ? new_run(error) : NULL;
    if (run && !(open_game(run, own.game, error) && start_live(run, &own, error))) {
        sr_run_destroy(run);
        return NULL;
    }
    return run;
}

sr_run *sr_run_open(const sr_game *game, const void *replay, size_t size, sr_error *error) {
    sr_run *run = new_run(error);
    /* The replay first: a bad one is refused before any of the game's code runs. */
    if (run && !(sr_timeline_open(&run->timeline, (sr_bytes){replay, size}, error) &&
                 open_game(run, game, error) && start_playback(run, error))) {
        sr_run_destroy(run);
        return NULL;
    }
    return run;
}

void sr_run_destroy(sr_run *run) {
    if (!run) {
        return;
    }
    for (uint32_t i = 0; i < run->rollback_ticks; i++) {
        sr_instance_drop(&run->instance, &run->history[i]);
    }
    sr_ahead_destroy(run->ahead, &run->instance);
    sr_keyframes_free(&run->keyframes, &run->instance);
    sr_instance_close(&run->instance);
    sr_timeline_close(&run->timeline);
    sr_writer_free(&run->setup);
    sr_writer_free(&run->saved);
    free(run->history);
    free(run->cued);
    sr_samples_free(&run->samples);
    free(run);
}
