/* The play's functions that take or give structs. */
#include "glue.h"

#include <samerun/play.h>

/* The inputs of a run that is elsewhere become answers: put web_changes_begin and web_changes_end
 * around each call that can change one. */
sr_play *WEB_EXPORT(web_play_create)(const sr_game *game, sr_run_ahead_mode run_ahead) {
    sr_play_desc desc = {.game = game, .run_ahead = run_ahead, .sink = answer_change};
    return sr_play_create(&desc, &web_error);
}

void WEB_EXPORT(web_changes_begin)(void) {
    answer_begin();
}

const uint8_t *WEB_EXPORT(web_changes_end)(void) {
    return end_changes();
}

void WEB_EXPORT(web_play_start)(sr_play *play, sr_run *run, const uint8_t *ghost, size_t size,
                                int64_t now_ns) {
    sr_play_start(play, run, (sr_bytes){ghost, size}, now_ns);
}

bool WEB_EXPORT(web_play_take_over)(sr_play *play, sr_run *run, const uint8_t *replay, size_t size,
                                    int64_t now_ns) {
    return sr_play_take_over(play, run, (sr_bytes){replay, size}, now_ns, &web_error);
}

/* The list, then the ghost's. */
const uint8_t *WEB_EXPORT(web_play_draw)(sr_play *play, uint32_t width_px, uint32_t height_px) {
    sr_play_picture picture;
    if (!sr_play_draw(play, width_px, height_px, &picture, &web_error)) {
        return NULL;
    }
    answer_begin();
    answer_bytes(picture.list);
    answer_bytes(picture.ghost);
    return answer_end();
}
