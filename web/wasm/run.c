/* The runner's functions that take or give structs. */
#include "glue.h"

#include "base/fail.h"

#include <samerun/frame.h>
#include <samerun/run.h>

/* `params` is `param_count` texts such as "aspect=21:9", each with its NUL. */
sr_run *WEB_EXPORT(web_run_create)(const sr_game *game, uint64_t seed, const char *params,
                                   uint32_t param_count, const uint8_t *setup, size_t setup_size,
                                   uint32_t checkpoint_ticks, uint32_t catch_up_ticks,
                                   uint32_t rollback_ticks) {
    sr_param parsed[SR_MAX_PARAMS];
    if (param_count > SR_MAX_PARAMS) {
        sr_error_set(&web_error, SR_ERROR_BAD_PARAM, "a run has at most %d parameters",
                     SR_MAX_PARAMS);
        return NULL;
    }
    for (uint32_t i = 0; i < param_count; i++) {
        if (!sr_param_parse(game, params, &parsed[i], &web_error)) {
            return NULL;
        }
        params += strlen(params) + 1;
    }
    sr_run_desc desc = {
        .size = sizeof desc,
        .game = game,
        .seed = seed,
        .params = parsed,
        .param_count = param_count,
        .setup = {setup, setup_size},
        .checkpoint_ticks = checkpoint_ticks,
        .catch_up_ticks = catch_up_ticks,
        .rollback_ticks = rollback_ticks,
    };
    return sr_run_create(&desc, &web_error);
}

const uint8_t *WEB_EXPORT(web_verify)(const sr_game *game, const void *replay, size_t size) {
    sr_verdict verdict;
    sr_run_verify(game, replay, size, &verdict);
    answer_begin();
    answer_verdict(&verdict);
    return answer_end();
}

const uint8_t *WEB_EXPORT(web_run_judge)(sr_run *run) {
    sr_verdict verdict;
    sr_run_judge(run, &verdict);
    answer_begin();
    answer_verdict(&verdict);
    return answer_end();
}

/* Returns whether the run has failed, and if so sets web_error. */
bool WEB_EXPORT(web_run_failed)(const sr_run *run) {
    const sr_error *error = sr_run_error(run);
    if (error) {
        web_error = *error;
    }
    return error != NULL;
}

const uint8_t *WEB_EXPORT(web_run_result)(sr_run *run) {
    sr_result result;
    sr_run_result(run, &result);
    answer_begin();
    answer_result(&result);
    return answer_end();
}

const uint8_t *WEB_EXPORT(web_run_finish)(sr_run *run) {
    return answer_unless_empty(sr_run_finish(run, &web_error));
}

const uint8_t *WEB_EXPORT(web_run_save)(sr_run *run) {
    return answer_unless_empty(sr_run_save(run, &web_error));
}

const uint8_t *WEB_EXPORT(web_run_cues)(sr_run *run) {
    answer_begin();
    sr_cue cue;
    while (sr_run_take_cue(run, &cue)) {
        answer_number(1);
        answer_number(cue.kind);
        answer_number(cue.tick);
        answer_number(cue.at.x);
        answer_number(cue.at.y);
        answer_number(cue.value);
    }
    answer_number(0);
    return answer_end();
}

static bool answer_value(void *user, const sr_value *value) {
    (void)user;
    answer_number(1);
    answer_text(value->path);
    answer_number(value->type);
    answer_number((int64_t)value->bits);
    return true;
}

/* A list of the value at `path`, if there is one, or of all values if `path` is NULL. */
const uint8_t *WEB_EXPORT(web_run_values)(sr_run *run, const char *path) {
    answer_begin();
    sr_value value;
    if (!path) {
        sr_run_values(run, answer_value, NULL);
    } else if (sr_run_value(run, path, &value)) {
        answer_value(NULL, &value);
    }
    answer_number(0);
    return answer_end();
}

const uint8_t *WEB_EXPORT(web_run_draw)(sr_run *run, uint32_t width, uint32_t height, float blend,
                                        float after_seconds, bool ghost) {
    static sr_frame *frame;
    frame = frame ? frame : sr_frame_create();
    if (!frame) {
        (void)sr_fail_memory(&web_error);
        return NULL;
    }
    sr_screen screen = {sizeof screen, width, height, blend, after_seconds, ghost};
    return answer_unless_empty(sr_frame_draw(frame, run, &screen, &web_error));
}
