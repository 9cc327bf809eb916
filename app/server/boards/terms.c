#include "server/boards/terms.h"

#include "common/base64.h"
#include "common/file.h"
#include "common/json.h"
#include "common/words.h"
#include "internal.h"

#include <math.h>
#include <sodium.h>
#include <stdlib.h>

typedef struct rule {
    const char *name;
    bool whole;      /* takes only whole numbers */
    double min, max; /* what the board allows */
    double preset;   /* what a replay without it is played with; NaN where no module says */
} rule;

typedef struct rule_list {
    size_t count;
    rule items[SR_MAX_PARAMS];
} rule_list;

static double number_of_param(sr_param_kind kind, int64_t value) {
    return kind == SR_PARAM_FX ? sr_fx_to_double(value) : (double)value;
}

static json_t *json_of_number(double value) {
    return value == floor(value) ? json_integer((json_int_t)value)
                                 : json_of_param(SR_PARAM_FX, sr_fx_from_double(value));
}

/* A number or a text such as "21:9", rounded as a game would get it. */
static bool read_number(const json_t *json, double *number) {
    int64_t value = 0;
    sr_param_kind kind = param_of_json(json, SR_PARAM_INT, &value) ? SR_PARAM_INT : SR_PARAM_FX;
    if (kind == SR_PARAM_FX && !param_of_json(json, SR_PARAM_FX, &value)) {
        return false;
    }
    *number = number_of_param(kind, value);
    return true;
}

static void narrow(rule *leaderboard, const json_t *bounds) {
    if (bounds) {
        leaderboard->min = fmax(leaderboard->min, json_number_value(json_array_get(bounds, 0)));
        leaderboard->max = fmin(leaderboard->max, json_number_value(json_array_get(bounds, 1)));
    }
}

static rule rule_of_game(const json_t *param) {
    bool fixed = json_is_true(json_object_get(param, "unranked"));
    sr_param_kind kind = (sr_param_kind)json_integer_at(param, "kind");
    return (rule){
        .name = json_text_at(param, "name"),
        .whole = kind == SR_PARAM_INT,
        .min = number_of_param(kind, json_integer_at(param, fixed ? "preset" : "min")),
        .max = number_of_param(kind, json_integer_at(param, fixed ? "preset" : "max")),
        .preset = number_of_param(kind, json_integer_at(param, "preset")),
    };
}

/* With a verifier program, the board's rules are all that is known of the game's parameters. */
static rule_list list_rules(const board *leaderboard, const release *game) {
    rule_list rules = {0};
    if (*game->verifier) {
        for (void *at = json_object_iter(leaderboard->params); at && rules.count < SR_MAX_PARAMS;
             at = json_object_iter_next(leaderboard->params, at)) {
            rules.items[rules.count++] =
                (rule){json_object_iter_key(at), false, -INFINITY, INFINITY, NAN};
        }
    }
    for (size_t i = 0; i < json_array_size(game->params) && rules.count < SR_MAX_PARAMS; i++) {
        rules.items[rules.count++] = rule_of_game(json_array_get(game->params, i));
    }
    for (size_t i = 0; i < rules.count; i++) {
        narrow(&rules.items[i], json_object_get(leaderboard->params, rules.items[i].name));
    }
    return rules;
}

static const rule *find_rule(const rule_list *rules, const char *name) {
    for (size_t i = 0; i < rules->count; i++) {
        if (strcmp(rules->items[i].name, name) == 0) {
            return &rules->items[i];
        }
    }
    return NULL;
}

/* fmax passes over a NaN, which leaves the minimum. */
static double default_of(const rule *leaderboard) {
    return fmin(fmax(leaderboard->preset, leaderboard->min), leaderboard->max);
}

static bool allows(const rule *leaderboard, double value) {
    return value >= leaderboard->min && value <= leaderboard->max &&
           (!leaderboard->whole || value == floor(value));
}

void terms_count_players(const board_period *played, uint32_t *min, uint32_t *max) {
    rule_list rules = list_rules(&played->board, &played->release);
    const rule *count = find_rule(&rules, "players");
    double most = (double)played->release.players;
    double fewest = count ? fmax(count->min, 2) : most;
    most = count ? fmax(fmin(most, count->max), 0) : most;
    *min = (uint32_t)fmin(fewest, most);
    *max = (uint32_t)most;
}

static bool read_bound(const char *text, size_t length, double *bound) {
    json_t *json = json_stringn(text, length);
    bool valid = json && read_number(json, bound);
    json_decref(json);
    return valid;
}

bool terms_add_rule(json_t *params, const char *text, sr_error *error) {
    size_t name_length = strcspn(text, "=");
    char *name = word_format("%.*s", (int)name_length, text);
    bool valid = text[name_length] == '=' && sr_is_name(name);
    const char *low = valid ? text + name_length + 1 : "";
    const char *dots = strstr(low, "..");
    const char *high = dots ? dots + 2 : low;
    double min = 0;
    double max = 0;
    if (valid && !*low) {
        json_object_del(params, name);
    } else if (valid && read_bound(low, dots ? (size_t)(dots - low) : strlen(low), &min) &&
               read_bound(high, strlen(high), &max) && min <= max) {
        json_object_set_new(params, name, json_pack("[f, f]", min, max));
    } else {
        valid =
            sr_fail(error, SR_ERROR_INVALID,
                    "\"%s\" is no rule for a parameter: write NAME=VALUE or NAME=MIN..MAX", text);
    }
    free(name);
    return valid;
}

bool terms_check_rules(const board *leaderboard, const release *game, sr_error *error) {
    rule_list rules = list_rules(leaderboard, game);
    if (json_object_size(leaderboard->params) > SR_MAX_PARAMS) {
        return sr_fail(error, SR_ERROR_INVALID, "a game has at most %d parameters", SR_MAX_PARAMS);
    }
    const char *name;
    json_t *bounds;
    json_object_foreach(leaderboard->params, name, bounds) {
        const rule *found = find_rule(&rules, name);
        if (!found) {
            return sr_fail(error, SR_ERROR_INVALID,
                           "%s has no parameter \"%s\"; `--param %s=` takes a rule away",
                           game->game, name, name);
        }
        if (!allows(found, found->min) || !allows(found, found->max)) {
            return sr_fail(error, SR_ERROR_INVALID,
                           "the rule for \"%s\" does not fit %s: it is outside the parameter's "
                           "range, is no whole number, or the game ranks only the default",
                           name, game->game);
        }
    }
    return true;
}

json_t *terms_describe(const board_period *played) {
    rule_list rules = list_rules(&played->board, &played->release);
    json_t *described = json_object();
    for (size_t i = 0; i < rules.count; i++) {
        const rule *leaderboard = &rules.items[i];
        json_object_set_new(described, leaderboard->name,
                            json_pack("{s:o, s:o, s:o}", "min", json_of_number(leaderboard->min),
                                      "max", json_of_number(leaderboard->max), "default",
                                      json_of_number(default_of(leaderboard))));
    }
    return described;
}

/* Values at their preset are left out, so a ticket outlives a build that adds a parameter. */
static void hash_terms(const rule_list *rules, const double *values, sr_bytes setup,
                       uint8_t hash[TERMS_HASH_BYTES]) {
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, TERMS_HASH_BYTES);
    for (size_t i = 0; i < rules->count; i++) {
        if (values[i] != rules->items[i].preset) {
            char *line = word_format("%s=%a\n", rules->items[i].name, values[i]);
            crypto_generichash_update(&state, (const uint8_t *)line, strlen(line));
            free(line);
        }
    }
    crypto_generichash_update(&state, (const uint8_t *)"\n", 1);
    crypto_generichash_update(&state, setup.data, setup.size);
    crypto_generichash_final(&state, hash, TERMS_HASH_BYTES);
}

static bool grant_params(const rule_list *rules, json_t *proposed, double *values, problem *cause) {
    for (size_t i = 0; i < rules->count; i++) {
        values[i] = default_of(&rules->items[i]);
    }
    if (proposed && !json_is_object(proposed)) {
        return problem_set_detail(cause, REASON_BAD_REQUEST, "\"params\" must be an object");
    }
    const char *name;
    json_t *json;
    json_object_foreach(proposed, name, json) {
        const rule *leaderboard = find_rule(rules, name);
        if (!leaderboard) {
            return problem_set_detail(cause, REASON_BAD_PARAM, "it has no parameter \"%s\"", name);
        }
        double *value = &values[leaderboard - rules->items];
        if (!read_number(json, value) || !allows(leaderboard, *value)) {
            return problem_set_detail(
                cause, REASON_BAD_PARAM, "%s must be a %s from %.12g to %.12g", name,
                leaderboard->whole ? "whole number" : "number", leaderboard->min, leaderboard->max);
        }
    }
    return true;
}

static bool grant_setup(const board *leaderboard, const char *text, sr_bytes *setup,
                        problem *cause) {
    if (!text || !base64_decode(text, setup)) {
        return problem_set_detail(cause, REASON_BAD_REQUEST, "\"setup\" must be a text in base64");
    }
    if (strcmp(text, leaderboard->setup) == 0) {
        return true;
    }
    if (leaderboard->max_setup_bytes == 0) {
        return problem_set_detail(cause, REASON_BAD_SETUP, "its setup is fixed");
    }
    return setup->size <= (size_t)leaderboard->max_setup_bytes ||
           problem_set_detail(cause, REASON_BAD_SETUP, "a setup has at most %lld bytes",
                              leaderboard->max_setup_bytes);
}

bool terms_grant(const board_period *played, const json_t *proposal, json_t *granted,
                 uint8_t hash[TERMS_HASH_BYTES], problem *cause) {
    rule_list rules = list_rules(&played->board, &played->release);
    double values[SR_MAX_PARAMS];
    const json_t *proposed_setup = json_object_get(proposal, "setup");
    const char *text = proposed_setup ? json_string_value(proposed_setup) : played->board.setup;
    sr_bytes setup = {0};
    bool allowed = grant_params(&rules, json_object_get(proposal, "params"), values, cause) &&
                   grant_setup(&played->board, text, &setup, cause);
    if (allowed) {
        hash_terms(&rules, values, setup, hash);
        json_t *params = json_object();
        for (size_t i = 0; i < rules.count; i++) {
            json_object_set_new(params, rules.items[i].name, json_of_number(values[i]));
        }
        json_object_set_new(granted, "params", params);
        json_object_set_new(granted, "setup", json_string(text));
    }
    file_free(setup);
    return allowed;
}

bool terms_match(const board_period *played, const sr_header *header,
                 const uint8_t hash[TERMS_HASH_BYTES], problem *cause) {
    rule_list rules = list_rules(&played->board, &played->release);
    double values[SR_MAX_PARAMS];
    for (size_t i = 0; i < rules.count; i++) {
        values[i] = rules.items[i].preset;
    }
    for (uint32_t i = 0; i < header->param_count; i++) {
        const sr_param *param = &header->params[i];
        const rule *leaderboard = find_rule(&rules, param->name);
        if (!leaderboard) {
            return problem_set_detail(cause, REASON_WRONG_PARAMS,
                                      "the board has no parameter \"%s\"", param->name);
        }
        values[leaderboard - rules.items] = number_of_param(param->kind, param->value);
    }
    uint8_t played_hash[TERMS_HASH_BYTES];
    hash_terms(&rules, values, header->setup, played_hash);
    return memcmp(played_hash, hash, TERMS_HASH_BYTES) == 0 ||
           problem_set(cause, REASON_WRONG_PARAMS);
}
