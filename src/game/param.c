/* Parameters from text, and against a game's ranges. */
#include "base/fail.h"
#include "base/names.h"
#include "game/game.h"
#include "replay/header.h"

#include <samerun/run.h>

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

const char *sr_param_format(sr_param_kind kind, int64_t value, char text[SR_VALUE_TEXT_SIZE]) {
    sr_value typed = {NULL, kind == SR_PARAM_FX ? SR_TYPE_FX : SR_TYPE_I64, (uint64_t)value};
    return sr_value_format(&typed, text);
}

static bool parse_whole(const char *text, int64_t *value) {
    char *end;
    errno = 0;
    *value = strtoll(text, &end, 10);
    return end != text && *end == '\0' && errno == 0;
}

static bool parse_ratio(const char *text, size_t split, sr_fx *value) {
    char first[SR_VALUE_TEXT_SIZE];
    sr_fx numerator;
    sr_fx denominator;
    if (split >= sizeof first) {
        return false;
    }
    memcpy(first, text, split);
    first[split] = '\0';
    if (!sr_fx_parse(first, &numerator) || !sr_fx_parse(text + split + 1, &denominator) ||
        denominator == 0) {
        return false;
    }
    *value = sr_fx_div(numerator, denominator);
    return true;
}

bool sr_param_parse_value(const char *text, sr_param_kind kind, int64_t *value) {
    if (kind != SR_PARAM_FX) {
        return parse_whole(text, value);
    }
    size_t split = strcspn(text, ":/");
    return text[split] ? parse_ratio(text, split, value) : sr_fx_parse(text, value);
}

const sr_param_desc *sr_game_find_param(const sr_game *game, const char *name, sr_error *error) {
    int index = SR_LIST_FIND(game->params, name);
    if (index < 0) {
        sr_error_set(error, SR_ERROR_BAD_PARAM, "%s has no parameter \"%s\"; it has: ", game->name,
                     name);
        SR_LIST_EXPLAIN(game->params, error);
        return NULL;
    }
    return &game->params[index];
}

static bool refuse_value(const sr_param_desc *desc, const char *given, sr_error *error) {
    char min[SR_VALUE_TEXT_SIZE];
    char max[SR_VALUE_TEXT_SIZE];
    return sr_fail(error, SR_ERROR_BAD_PARAM, "%s must be %s from %s to %s, not \"%s\"", desc->name,
                   desc->kind == SR_PARAM_FX ? "a number or a ratio" : "a whole number",
                   sr_param_format(desc->kind, desc->min, min),
                   sr_param_format(desc->kind, desc->max, max), given);
}

bool sr_param_parse(const sr_game *game, const char *text, sr_param *param, sr_error *error) {
    const char *equals = strchr(text, '=');
    if (!equals) {
        return sr_fail(error, SR_ERROR_BAD_PARAM, "write a parameter as NAME=VALUE, not \"%s\"",
                       text);
    }
    char name[2 * SR_NAME_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)(equals - text), text);
    const sr_param_desc *desc = sr_game_find_param(game, name, error);
    if (!desc) {
        return false;
    }
    int64_t value;
    if (!sr_param_parse_value(equals + 1, desc->kind, &value) || value < desc->min ||
        value > desc->max) {
        return refuse_value(desc, equals + 1, error);
    }
    *param = (sr_param){.value = value, .kind = desc->kind};
    snprintf(param->name, sizeof param->name, "%s", desc->name);
    return true;
}

bool sr_game_set_param(const sr_game *game, sr_header *header, const sr_param *param,
                       sr_error *error) {
    if (!sr_is_name(param->name)) {
        return sr_fail(error, SR_ERROR_BAD_PARAM, "a parameter's name must be " SR_NAME_RULE);
    }
    const sr_param_desc *desc = sr_game_find_param(game, param->name, error);
    if (!desc) {
        return false;
    }
    if (param->kind != desc->kind) {
        return sr_fail(error, SR_ERROR_BAD_PARAM, "the parameter %s is of the kind %s", desc->name,
                       desc->kind == SR_PARAM_FX ? "SR_PARAM_FX" : "SR_PARAM_INT");
    }
    if (param->value < desc->min || param->value > desc->max) {
        char given[SR_VALUE_TEXT_SIZE];
        return refuse_value(desc, sr_param_format(param->kind, param->value, given), error);
    }
    header->params[desc - game->params].value = param->value;
    return true;
}
