#include "replay/header.h"

#include "base/fail.h"
#include "base/names.h"
#include "base/sized.h"

#include <string.h>

#define MAX_INT_PARAM (INT64_C(1) << 53)
#define MAX_FX_PARAM (INT64_C(1) << (20 + 32))

bool sr_param_fits_kind(sr_param_kind kind, int64_t value) {
    int64_t limit = kind == SR_PARAM_FX ? MAX_FX_PARAM : MAX_INT_PARAM;
    return (kind == SR_PARAM_FX || kind == SR_PARAM_INT) && value >= -limit && value <= limit;
}

/* Checks the `index`th of some names that lie `stride` bytes apart, against those before it. */
static bool check_name(const char *first, size_t stride, uint32_t index, const char *what,
                       sr_status status, sr_error *error) {
    const char *name = first + index * stride;
    if (!sr_is_name(name)) {
        return sr_fail(error, status, "the name of %s %u must be " SR_NAME_RULE, what, index);
    }
    for (const char *other = first; other < name; other += stride) {
        if (strcmp(other, name) == 0) {
            return sr_fail(error, status, "more than one %s is called %s", what, name);
        }
    }
    return true;
}

static bool check_inputs(const sr_header *header, sr_status status, sr_error *error) {
    for (uint32_t i = 0; i < header->input_count; i++) {
        const sr_header_input *input = &header->inputs[i];
        if (!check_name((const char *)header->inputs, sizeof *input, i, "input", status, error)) {
            return false;
        }
        if (input->steps < 0 || input->steps > SR_MAX_AXIS_STEPS) {
            return sr_fail(error, status, "the input %s has %d steps; give it 0 (a button) to %d",
                           input->name, input->steps, SR_MAX_AXIS_STEPS);
        }
    }
    return true;
}

static bool check_params(const sr_header *header, sr_status status, sr_error *error) {
    for (uint32_t i = 0; i < header->param_count; i++) {
        const sr_param *param = &header->params[i];
        if (!check_name((const char *)header->params, sizeof *param, i, "parameter", status,
                        error)) {
            return false;
        }
        if (!sr_param_fits_kind(param->kind, param->value)) {
            return sr_fail(error, status,
                           "the parameter %s must be a whole number within 2^53 of zero, or fixed "
                           "point within 2^20",
                           param->name);
        }
    }
    return true;
}

bool sr_header_check(const sr_header *header, sr_status status, sr_error *error) {
    if (!sr_is_name(header->game)) {
        return sr_fail(error, status, "the game's name must be " SR_NAME_RULE);
    }
    if (header->rules == 0) {
        return sr_fail(error, status, "rules versions start at 1");
    }
    if (header->rate < 1 || header->rate > SR_MAX_RATE) {
        return sr_fail(error, status, "the rate is %u ticks a second; it must be 1 to %d",
                       header->rate, SR_MAX_RATE);
    }
    if (header->players < 1 || header->players > SR_MAX_PLAYERS) {
        return sr_fail(error, status, "there are %u players; there can be 1 to %d", header->players,
                       SR_MAX_PLAYERS);
    }
    if (header->input_count > SR_MAX_INPUTS || header->param_count > SR_MAX_PARAMS) {
        return sr_fail(error, status, "there can be at most %d inputs and %d parameters",
                       SR_MAX_INPUTS, SR_MAX_PARAMS);
    }
    if (header->setup.size > SR_MAX_SETUP_BYTES) {
        return sr_fail(error, SR_ERROR_TOO_LARGE, "the setup is over the limit of %u bytes",
                       SR_MAX_SETUP_BYTES);
    }
    return check_inputs(header, status, error) && check_params(header, status, error);
}

bool sr_header_copy(sr_header *header, const sr_header *given, sr_error *error) {
    if (!sr_sized_copy(header, sizeof *header, sizeof *header, given, error)) {
        return false;
    }
    header->rules = header->rules ? header->rules : 1;
    header->rate = header->rate ? header->rate : SR_DEFAULT_RATE;
    header->players = header->players ? header->players : 1;
    return sr_header_check(header, SR_ERROR_INVALID, error);
}
