#include "desktop/plan.h"

#include "common/base64.h"
#include "common/file.h"
#include "common/json.h"
#include "common/words.h"
#include "internal.h"

#include <time.h>

static bool read_board(plan *p, const stage *s, sr_error *error) {
    const char *named = stage_option(s, "board", 0);
    p->board_name = word_format("%s", named ? named : s->game->name);
    client *player = client_open(&p->service, error);
    p->board = player ? client_board(player, p->board_name, 1, error) : NULL;
    client_close(player);
    if (!p->board) {
        return false;
    }
    long long rules = json_integer_at(p->board, "rules");
    if (strcmp(json_text_at(p->board, "game"), s->game->name) != 0 || rules != s->game->rules) {
        return sr_fail(error, SR_ERROR_INVALID,
                       "the board %s is for %s rules %lld, but this is %s rules %u", p->board_name,
                       json_text_at(p->board, "game"), rules, s->game->name, s->game->rules);
    }
    if (s->game->chance) {
        return sr_fail(error, SR_ERROR_INVALID, "%s ranks only what is played live: add --match",
                       p->board_name);
    }
    return (seed_parse(json_text_at(p->board, "seed"), &p->seed) &&
            base64_decode(json_text_at(p->board, "setup"), &p->setup)) ||
           sr_fail(error, SR_ERROR_SYSTEM, "%s is no Samerun service", p->service.url);
}

bool plan_read(plan *p, const stage *s, sr_error *error) {
    p->service = (client_desc){stage_option(s, "server", 0), stage_option(s, "name", 0), NULL, 0};
    if (!seed_parse(stage_option(s, "seed", 0), &p->seed)) {
        p->seed = sr_rng_seed_from_time(time(NULL));
    }
    for (size_t i = 0; stage_option(s, "param", i); i++) {
        if (!sr_param_parse(s->game, stage_option(s, "param", i), &(sr_param){0}, error)) {
            return false;
        }
    }
    return !p->service.url || read_board(p, s, error);
}

void plan_free(plan *p) {
    free(p->board_name);
    json_decref(p->board);
    file_free(p->setup);
}

/* The board's default, or for `aspect` the window's, within the bounds of game and board. */
static int64_t usual_value(const plan *p, const stage *s, sr_param_desc desc) {
    const json_t *bounds = json_object_get(json_object_get(p->board, "params"), desc.name);
    param_of_json(json_object_get(bounds, "default"), desc.kind, &desc.preset);
    param_of_json(json_object_get(bounds, "min"), desc.kind, &desc.min);
    param_of_json(json_object_get(bounds, "max"), desc.kind, &desc.max);
    if (strcmp(desc.name, "aspect") != 0 || desc.kind != SR_PARAM_FX || !s->window.handle) {
        return desc.preset;
    }
    int width;
    int height;
    SDL_GetWindowSize(s->window.handle, &width, &height);
    return sr_fx_clamp(sr_fx_div(width, height), desc.min, desc.max);
}

sr_run *plan_start(const plan *p, const stage *s, const sr_header *header, sr_error *error) {
    const sr_game *game = s->game;
    sr_header own;
    sr_game_header(game, &own);
    for (uint32_t i = 0; i < own.param_count; i++) {
        own.params[i].value = usual_value(p, s, game->params[i]);
    }
    /* What a game that has been built again no longer takes stays at its usual value. */
    for (size_t i = 0; stage_option(s, "param", i); i++) {
        sr_param param;
        if (sr_param_parse(game, stage_option(s, "param", i), &param, NULL)) {
            sr_game_set_param(game, &own, &param, NULL);
        }
    }
    for (uint32_t i = 0; header && i < header->param_count; i++) {
        sr_game_set_param(game, &own, &header->params[i], NULL);
    }
    sr_run_desc desc = {.game = game,
                        .seed = header ? header->seed : p->seed,
                        .params = own.params,
                        .param_count = own.param_count,
                        .setup = header ? header->setup : p->setup,
                        .pilot = stage_option(s, "pilot", 0)};
    for (size_t i = 0; i < SR_MAX_CHEATS; i++) {
        desc.cheats[i] = stage_option(s, "cheat", i);
    }
    return sr_run_create(&desc, error);
}
