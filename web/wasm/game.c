/* What JavaScript reads of a game's description. */
#include "glue.h"

#include <samerun/game.h>
#include <samerun/sound.h>

/* Each item of a list follows a 1, and a 0 ends it. */
const uint8_t *WEB_EXPORT(web_game_describe)(const sr_game *game) {
    answer_begin();
    answer_text(game->name);
    answer_text(game->title);
    answer_text(game->help);
    answer_number(game->rules);
    answer_number(game->rate);
    answer_number(game->players);
    answer_number(game->unranked);
    for (int i = 0; i < SR_MAX_INPUTS && game->inputs[i].name; i++) {
        answer_number(1);
        answer_text(game->inputs[i].name);
        answer_number(game->inputs[i].steps);
    }
    answer_number(0);
    for (int i = 0; i < SR_MAX_PARAMS && game->params[i].name; i++) {
        const sr_param_desc *param = &game->params[i];
        answer_number(1);
        answer_text(param->name);
        answer_number(param->kind);
        answer_number(param->min);
        answer_number(param->max);
        answer_number(param->preset);
    }
    answer_number(0);
    for (int i = 0; i < SR_MAX_CUES && game->cues[i].name; i++) {
        answer_number(1);
        answer_text(game->cues[i].name);
    }
    answer_number(0);
    for (const sr_asset *asset = game->assets; asset && asset->name; asset++) {
        answer_number(1);
        answer_text(asset->name);
        answer_bytes((sr_bytes){asset->data, asset->size});
    }
    answer_number(0);
    return answer_end();
}

float WEB_EXPORT(web_game_cue_gain)(const sr_game *game, int kind) {
    return sr_sound_gain(&game->cues[kind]);
}

size_t WEB_EXPORT(web_game_sound)(const sr_game *game, int kind, uint32_t sample_rate,
                                  float *samples, size_t capacity) {
    return sr_sound_render(&game->cues[kind], sample_rate, samples, capacity);
}
