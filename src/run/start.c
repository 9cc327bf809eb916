/* Making a run, live or from a replay, and ending it. */
#include "run/game.h"
#include "run/header.h"
#include "run/player.h"
#include "run/run.h"
#include "run/sized.h"

#include <stdlib.h>

#define MAX_ROLLBACK_TICKS 10000u

static bool set_params(sr_run *run, const sr_param *params, uint32_t count, sr_error *error) {
    for (uint32_t i = 0; i < count; i++) {
        if (!sr_game_set_param(&run->guest.game, &run->header, &params[i], error)) {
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
    const sr_game *game = &run->guest.game;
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
    run->pilot = find_aid(game, game->pilots, sizeof game->pilots[0], SR_LIST_LENGTH(game->pilots),
                          "pilot", desc->pilot, error);
    run->pilot_per_frame = desc->pilot_per_frame;
    return run->pilot >= 0;
}

static bool reserve_history(sr_run *run, uint32_t ticks, sr_error *error) {
    if (ticks == 0) {
        return true;
    }
    if (ticks > MAX_ROLLBACK_TICKS) {
        return sr_fail(error, SR_ERROR_INVALID, "rollback_ticks is at most %u", MAX_ROLLBACK_TICKS);
    }
    run->history = calloc(ticks, sizeof *run->history);
    if (!run->history) {
        return sr_fail_memory(error);
    }
    run->rollback_ticks = ticks;
    for (uint32_t i = 0; i < ticks; i++) {
        if (!sr_writer_reserve(&run->history[i].snapshot,
                               run->guest.game.state_bytes + SR_SNAPSHOT_OVERHEAD)) {
            return sr_fail_memory(error);
        }
    }
    /* A game that has no snapshots says so now, and not in its first tick. */
    return sr_snapshot_write(run, &run->history[0].snapshot, error);
}

static bool start_live(sr_run *run, const sr_run_desc *desc, sr_error *error) {
    run->header.seed = desc->seed;
    if (!set_params(run, desc->params, desc->param_count, error) ||
        !set_setup(run, desc->setup, error) || !set_aids(run, desc, error) ||
        !sr_guest_init(&run->guest, &run->header, error)) {
        return false;
    }
    sr_recorder_desc recording = {.header = &run->header,
                                  .start_hash = run->guest.hash,
                                  .checkpoint_ticks = desc->checkpoint_ticks,
                                  .catch_up_ticks = desc->catch_up_ticks};
    run->recorder = sr_recorder_create(&recording, error);
    if (!run->recorder) {
        return false;
    }
    run->clock = sr_recorder_clock(run->recorder);
    run->inputs = sr_recorder_inputs(run->recorder);
    run->digest = sr_recorder_mark(run->recorder).digest;
    return reserve_history(run, desc->rollback_ticks, error);
}

bool sr_run_begin_playback(sr_run *run, sr_error *error) {
    if (!sr_guest_init(&run->guest, &run->header, error)) {
        return false;
    }
    run->parted = !sr_player_start(run->player, run->guest.hash);
    run->tick = 0;
    run->digest = sr_player_digest(run->player);
    return true;
}

static bool start_playback(sr_run *run, sr_error *error) {
    const sr_header *recorded = sr_player_header(run->player);
    if (!sr_player_matches(run->player, &run->header, error) ||
        !set_params(run, recorded->params, recorded->param_count, error)) {
        return false;
    }
    run->header.seed = recorded->seed;
    run->header.cheats = recorded->cheats;
    run->header.setup = recorded->setup;
    run->heard = calloc(sr_player_claim(run->player)->ticks / 8 + 1, 1);
    if (!run->heard) {
        return sr_fail_memory(error);
    }
    sr_clock_init(&run->playback_clock, run->header.rate, 0);
    run->clock = &run->playback_clock;
    run->inputs = &run->player->inputs;
    return sr_run_begin_playback(run, error);
}

static sr_run *new_run(const sr_game *game, sr_error *error) {
    sr_run *run = calloc(1, sizeof *run);
    if (!run) {
        (void)sr_fail_memory(error);
        return NULL;
    }
    if (!sr_guest_open(&run->guest, game, error)) {
        sr_run_destroy(run);
        return NULL;
    }
    run->pilot = -1;
    sr_game_header(&run->guest.game, &run->header);
    return run;
}

sr_run *sr_run_create(const sr_run_desc *desc, sr_error *error) {
    sr_run_desc own;
    if (!sr_sized_copy(&own, sizeof own, sizeof own, desc, error)) {
        return NULL;
    }
    sr_run *run = new_run(own.game, error);
    if (run && !start_live(run, &own, error)) {
        sr_run_destroy(run);
        return NULL;
    }
    return run;
}

sr_run *sr_run_open(const sr_game *game, const void *replay, size_t size, sr_error *error) {
    /* The replay first: a bad one is refused before any of the game's code runs. */
    sr_player *player = sr_player_create(replay, size, error);
    sr_run *run = player ? new_run(game, error) : NULL;
    if (!run) {
        sr_player_destroy(player);
        return NULL;
    }
    run->player = player;
    if (!start_playback(run, error)) {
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
        sr_writer_free(&run->history[i].snapshot);
    }
    for (uint32_t i = 0; i < SR_KEYFRAMES; i++) {
        sr_writer_free(&run->keyframes[i]);
    }
    sr_guest_close(&run->guest);
    sr_recorder_destroy(run->recorder);
    sr_player_destroy(run->player);
    sr_writer_free(&run->setup);
    sr_writer_free(&run->saved);
    free(run->history);
    free(run->heard);
    free(run);
}
