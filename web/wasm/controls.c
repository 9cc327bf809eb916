/* Controls, with their changes handed to JavaScript as answers. */
#include "glue.h"

#include <samerun/controls.h>

#include <math.h>

void answer_change(void *user, int64_t time_ns, int channel, int value) {
    (void)user;
    (void)time_ns;
    answer_number(1);
    answer_number(channel);
    answer_number(value);
}

const uint8_t *end_changes(void) {
    answer_number(0);
    return answer_end();
}

sr_controls *WEB_EXPORT(web_controls_create)(const sr_game *game) {
    return sr_controls_create(game, answer_change, NULL, &web_error);
}

/* The changes, then whether the game uses the key. */
const uint8_t *WEB_EXPORT(web_controls_key)(sr_controls *controls, int64_t event_ns,
                                            const char *code, bool down) {
    answer_begin();
    bool used = sr_controls_key(controls, event_ns, code, down);
    answer_number(0);
    answer_number(used);
    return answer_end();
}

/* Likewise. */
const uint8_t *WEB_EXPORT(web_controls_type)(sr_controls *controls, int64_t event_ns,
                                             const char *code, uint32_t character) {
    answer_begin();
    bool used = sr_controls_type(controls, event_ns, code, character);
    answer_number(0);
    answer_number(used);
    return answer_end();
}

const uint8_t *WEB_EXPORT(web_controls_motion)(sr_controls *controls, int64_t event_ns, float x,
                                               float y) {
    answer_begin();
    sr_controls_motion(controls, event_ns, x, y);
    return end_changes();
}

/* The names of the keys that a game with raw input wants on a touch screen. */
const char *WEB_EXPORT(web_controls_screen_keys)(const sr_game *game) {
    return game->inputs[0].controls ? game->inputs[0].controls : "";
}

const uint8_t *WEB_EXPORT(web_controls_pad)(sr_controls *controls, int64_t event_ns, int index,
                                            uint32_t buttons, float left_x, float left_y,
                                            float right_x, float right_y) {
    answer_begin();
    sr_controls_pad(controls, event_ns, index,
                    &(sr_pad){buttons, {left_x, left_y, right_x, right_y}});
    return end_changes();
}

const uint8_t *WEB_EXPORT(web_controls_touch)(sr_controls *controls, int64_t event_ns, int32_t id,
                                              sr_touch_phase phase, float x_px, float y_px,
                                              const uint8_t *list, size_t size) {
    answer_begin();
    sr_controls_touch(controls, event_ns, &(sr_touch){id, phase, {x_px, y_px}},
                      (sr_bytes){list, size});
    return end_changes();
}

const uint8_t *WEB_EXPORT(web_controls_release)(sr_controls *controls, int64_t event_ns) {
    answer_begin();
    sr_controls_release(controls, event_ns);
    return end_changes();
}

const uint8_t *WEB_EXPORT(web_controls_resend)(sr_controls *controls, int64_t event_ns) {
    answer_begin();
    sr_controls_resend(controls, event_ns);
    return end_changes();
}

/* A list of one stick, in whole pixels, or of none. */
const uint8_t *WEB_EXPORT(web_controls_stick)(const sr_controls *controls) {
    answer_begin();
    sr_drag_stick stick;
    if (sr_controls_drag_stick(controls, &stick)) {
        answer_number(1);
        answer_number(llroundf(stick.centre_px.x));
        answer_number(llroundf(stick.centre_px.y));
        answer_number(llroundf(stick.knob_px.x));
        answer_number(llroundf(stick.knob_px.y));
        answer_number(llroundf(stick.radius_px));
    }
    answer_number(0);
    return answer_end();
}
