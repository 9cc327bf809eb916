/* The recorder and the player, for a simulation that is written in JavaScript. A header or a result
 * is first drafted, a piece a call; the library then checks it as it would any other. */
#include "glue.h"

static sr_header header;
static sr_result result;

/* A name that is too long is left without its NUL, for the check to refuse. */
static void copy_name(char to[SR_NAME_SIZE], const char *name) {
    size_t size = strlen(name) + 1;
    memcpy(to, name, size < SR_NAME_SIZE ? size : SR_NAME_SIZE);
}

void WEB_EXPORT(web_draft_header)(const char *game, uint32_t rules, uint32_t rate, uint32_t players,
                                  uint64_t seed) {
    header = (sr_header){.rules = rules, .rate = rate, .players = players, .seed = seed};
    copy_name(header.game, game);
}

void WEB_EXPORT(web_draft_input)(const char *name, int32_t steps) {
    sr_header_input *input = &header.inputs[header.input_count++ % SR_MAX_INPUTS];
    copy_name(input->name, name);
    input->steps = steps;
}

void WEB_EXPORT(web_draft_param)(const char *name, sr_param_kind kind, int64_t value) {
    sr_param *param = &header.params[header.param_count++ % SR_MAX_PARAMS];
    copy_name(param->name, name);
    param->kind = kind;
    param->value = value;
}

void WEB_EXPORT(web_draft_result)(int64_t score, bool ended) {
    result = (sr_result){.score = score, .ended = ended};
}

void WEB_EXPORT(web_draft_stat)(const char *name, int64_t value) {
    sr_stat *stat = &result.stats[result.stat_count++ % SR_MAX_STATS];
    copy_name(stat->name, name);
    stat->value = value;
}

sr_recorder *WEB_EXPORT(web_recorder_create)(const uint8_t *setup, size_t setup_size,
                                             uint64_t start_hash, uint32_t checkpoint_ticks,
                                             uint32_t catch_up_ticks) {
    sr_header whole = header;
    whole.setup = (sr_bytes){setup, setup_size};
    sr_recorder_desc desc = {sizeof desc, &whole, start_hash, checkpoint_ticks, catch_up_ticks};
    return sr_recorder_create(&desc, &web_error);
}

const uint8_t *WEB_EXPORT(web_recorder_finish)(sr_recorder *recorder) {
    bool finished = sr_recorder_finish(recorder, &result, &web_error);
    return finished ? answer_unless_empty(sr_recorder_bytes(recorder)) : NULL;
}

bool WEB_EXPORT(web_player_matches)(const sr_player *player) {
    return sr_player_matches(player, &header, &web_error);
}

const uint8_t *WEB_EXPORT(web_player_judge)(const sr_player *player) {
    sr_verdict verdict;
    sr_player_judge(player, &result, &verdict);
    answer_begin();
    answer_verdict(&verdict);
    return answer_end();
}

const uint8_t *WEB_EXPORT(web_inputs_command)(const sr_inputs *inputs, int player) {
    answer_begin();
    answer_bytes(sr_inputs_command(inputs, player));
    return answer_end();
}
