#include "game/game.h"

#include "base/names.h"
#include "base/sized.h"
#include "input/raw.h"
#include "replay/header.h"

#define DEFAULT_SCRATCH_BYTES (64u << 10)
/* 0.000015. A narrower range is whole numbers that were meant to go through SR_FX. */
#define MIN_FX_RANGE 65536

static const char *name_at(const void *list, size_t stride, size_t index) {
    const char *name;
    memcpy(&name, (const char *)list + index * stride, sizeof name);
    return name;
}

uint32_t sr_list_length(const void *list, size_t stride, size_t capacity) {
    uint32_t length = 0;
    while (length < capacity && name_at(list, stride, length)) {
        length++;
    }
    return length;
}

int sr_list_find(const void *list, size_t stride, uint32_t length, const char *name) {
    for (uint32_t i = 0; i < length; i++) {
        if (strcmp(name_at(list, stride, i), name) == 0) {
            return (int)i;
        }
    }
    return -1;
}

void sr_list_explain(const void *list, size_t stride, uint32_t length, sr_error *error) {
    for (uint32_t i = 0; i < length; i++) {
        sr_error_append(error, "%s%s", i > 0 ? ", " : "", name_at(list, stride, i));
    }
    if (length == 0) {
        sr_error_append(error, "none");
    }
}

bool sr_game_copy(sr_game *game, const sr_game *given, sr_error *error) {
    if (!sr_sized_copy(game, sizeof *game, offsetof(sr_game, player_score), given, error)) {
        return false;
    }
    game->size = sizeof *game;
    game->title = game->title ? game->title : game->name;
    game->help = game->help ? game->help : "";
    game->rules = game->rules ? game->rules : 1;
    game->rate = game->rate ? game->rate : SR_DEFAULT_RATE;
    game->players = game->players ? game->players : 1;
    game->state_bytes = game->schema ? game->schema->size : game->state_bytes;
    if (sr_game_is_memory(game) && game->state_bytes == 0) {
        game->state_bytes = 1; /* it needs no root, but its functions still get an address */
    }
    game->scratch_bytes = game->scratch_bytes ? game->scratch_bytes : DEFAULT_SCRATCH_BYTES;
    for (uint32_t i = 0; i < SR_LIST_LENGTH(game->cues); i++) {
        if (game->cues[i].volume_percent == 0) {
            game->cues[i].volume_percent = SR_DEFAULT_VOLUME_PERCENT;
        }
    }
    return true;
}

#define CHECK_NAMES(list, what, error)                                                             \
    check_names(list, sizeof((list)[0]), sizeof(list) / sizeof((list)[0]), what, error)

static bool check_names(const void *list, size_t stride, size_t capacity, const char *what,
                        sr_error *error) {
    uint32_t length = sr_list_length(list, stride, capacity);
    for (uint32_t i = 0; i < capacity; i++) {
        const char *name = name_at(list, stride, i);
        if (name && (i > length || !sr_is_name(name))) {
            return sr_fail(error, SR_ERROR_BAD_GAME, "%s %u needs a name of " SR_NAME_RULE, what,
                           i > length ? length : i);
        }
        if (name && sr_list_find(list, stride, i, name) >= 0) {
            return sr_fail(error, SR_ERROR_BAD_GAME, "more than one %s is called %s", what, name);
        }
    }
    return true;
}

static bool is_text(const char *text) {
    return !text || sr_is_one_line(text, SR_TEXT_SIZE);
}

static bool check_texts(const sr_game *game, sr_error *error) {
    bool ok = is_text(game->title) && is_text(game->help);
    for (uint32_t i = 0; i < SR_LIST_LENGTH(game->inputs); i++) {
        ok = ok && is_text(game->inputs[i].controls) && is_text(game->inputs[i].negative_controls);
    }
    for (uint32_t i = 0; game->assets && game->assets[i].name; i++) {
        if (i == SR_MAX_ASSETS) {
            return sr_fail(error, SR_ERROR_BAD_GAME, "a game has at most %d assets", SR_MAX_ASSETS);
        }
        ok = ok && is_text(game->assets[i].name);
    }
    return ok || sr_fail(error, SR_ERROR_BAD_GAME,
                         "the title, the help, each list of controls and each asset's name must be "
                         "one line of at most %d bytes",
                         SR_TEXT_SIZE - 1);
}

static bool check_params(const sr_game *game, sr_error *error) {
    for (uint32_t i = 0; i < SR_LIST_LENGTH(game->params); i++) {
        const sr_param_desc *param = &game->params[i];
        if (!sr_param_fits_kind(param->kind, param->min) ||
            !sr_param_fits_kind(param->kind, param->max) || param->preset < param->min ||
            param->preset > param->max) {
            return sr_fail(error, SR_ERROR_BAD_GAME,
                           "the parameter %s needs min <= preset <= max, all within 2^53 of zero "
                           "(2^20 for fixed point)",
                           param->name);
        }
        if (param->kind == SR_PARAM_FX && param->min < param->max &&
            param->max - param->min < MIN_FX_RANGE) {
            return sr_fail(error, SR_ERROR_BAD_GAME,
                           "the parameter %s is fixed point: write its min, max and preset as "
                           "SR_FX(1.5), not as plain numbers",
                           param->name);
        }
    }
    return true;
}

static bool has_number(const sr_schema *schema, const char *name) {
    int index = sr_list_find(schema->fields, sizeof(sr_field), schema->field_count, name);
    return index >= 0 && schema->fields[index].capacity == 0 &&
           schema->fields[index].schema->type != SR_TYPE_STRUCT;
}

static bool check_state(const sr_game *game, sr_layout *layout, sr_error *error) {
    if (game->schema && !sr_layout_build(layout, game->schema, error)) {
        return false;
    }
    if (game->state_bytes == 0) {
        return sr_fail(error, SR_ERROR_BAD_GAME,
                       game->digest ? "%s has a .digest, so it needs the .state_bytes of its root"
                                    : "%s needs a .step",
                       game->name);
    }
    if (game->state_bytes > SR_MAX_STATE_BYTES || game->scratch_bytes > SR_MAX_STATE_BYTES ||
        game->view_bytes > SR_MAX_STATE_BYTES) {
        return sr_fail(error, SR_ERROR_BAD_GAME,
                       "state, scratch and view memory are limited to %u MiB each",
                       SR_MAX_STATE_BYTES >> 20);
    }
    for (uint32_t i = 0; game->schema && i < SR_LIST_LENGTH(game->stats); i++) {
        if (!has_number(game->schema, game->stats[i])) {
            return sr_fail(error, SR_ERROR_BAD_GAME,
                           "the stat %s must be the name of a number that is a member of %s",
                           game->stats[i], game->schema->name);
        }
    }
    return true;
}

bool sr_game_check(const sr_game *game, sr_layout *layout, sr_error *error) {
    if (!sr_is_name(game->name)) {
        return sr_fail(error, SR_ERROR_BAD_GAME, "the game needs a .name of " SR_NAME_RULE);
    }
    if (!CHECK_NAMES(game->inputs, "input", error) ||
        !CHECK_NAMES(game->params, "parameter", error) ||
        !CHECK_NAMES(game->stats, "stat", error) || !CHECK_NAMES(game->cues, "cue", error) ||
        !CHECK_NAMES(game->pilots, "pilot", error) || !CHECK_NAMES(game->cheats, "cheat", error)) {
        return false;
    }
    if (game->chance && game->players >= SR_MAX_PLAYERS) {
        return sr_fail(error, SR_ERROR_BAD_GAME, "a game with .chance has at most %d players",
                       SR_MAX_PLAYERS - 1);
    }
    sr_header header;
    sr_game_header(game, &header);
    return check_params(game, error) && sr_header_check(&header, SR_ERROR_BAD_GAME, error) &&
           check_texts(game, error) && check_state(game, layout, error);
}

bool sr_game_is_raw(const sr_game *game) {
    return game->inputs[0].name && strcmp(game->inputs[0].name, SR_RAW_MARKER) == 0;
}

void sr_game_header(const sr_game *game, sr_header *header) {
    *header = (sr_header){.size = sizeof *header,
                          .rules = game->rules,
                          .rate = game->rate,
                          .players = game->players + game->chance,
                          .input_count = SR_LIST_LENGTH(game->inputs),
                          .param_count = SR_LIST_LENGTH(game->params)};
    sr_name_copy(header->game, game->name);
    for (uint32_t i = 0; i < header->input_count; i++) {
        sr_name_copy(header->inputs[i].name, game->inputs[i].name);
        header->inputs[i].steps = game->inputs[i].steps;
    }
    for (uint32_t i = 0; i < header->param_count; i++) {
        sr_name_copy(header->params[i].name, game->params[i].name);
        header->params[i].kind = game->params[i].kind;
        header->params[i].value = game->params[i].preset;
    }
}
