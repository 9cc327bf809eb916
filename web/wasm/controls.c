/* Controls, with their changes handed to JavaScript as answers. */
#include "glue.h"

#include <samerun/controls.h>

#include <math.h>

static void answer_change(void *user, int64_t time_ns, int channel, int value) {
    (void)user;
    (void)time_ns;
    answer_number(1);
    answer_number(channel);
    answer_number(value);
}

/* The list of the changes since answer_begin. All are of one event, whose time JavaScript knows. */
static const uint8_t *end_changes(void) {
    answer_number(0);
    return answer_end();
}

sr_controls *WEB_EXPORT(web_controls_create)(const sr_game *game) {
    return sr_controls_create(game, answer_change, NULL, &web_error);
}

/* The changes, then whether the game uses the key. */
const uint8_t *WEB_EXPORT(web_controls_key)(sr_controls *controls, const char *code, bool down) {
    answer_begin();
    bool used = sr_controls_key(controls, 0, code, down);
    answer_number(0);
    answer_number(used);
    return answer_end();
}

const uint8_t *WEB_EXPORT(web_controls_pad)(sr_controls *controls, int index, uint32_t buttons,
                                            float left_x, float left_y, float right_x,
                                            float right_y) {
    answer_begin();
    sr_controls_pad(controls, 0, index, &(sr_pad){buttons, {left_x, left_y, right_x, right_y}});
    return end_changes();
}

const uint8_t *WEB_EXPORT(web_controls_touch)(sr_controls *controls, int32_t id,
                                              sr_touch_phase phase, float x_px, float y_px,
                                              const uint8_t *list, size_t size) {
    answer_begin();
    sr_controls_touch(controls, 0, &(sr_touch){id, phase, {x_px, y_px}}, (sr_bytes){list, size});
    return end_changes();
}

const uint8_t *WEB_EXPORT(web_controls_release)(sr_controls *controls) {
    answer_begin();
    sr_controls_release(controls, 0);
    return end_changes();
}

const uint8_t *WEB_EXPORT(web_controls_resend)(sr_controls *controls) {
    answer_begin();
    sr_controls_resend(controls, 0);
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
