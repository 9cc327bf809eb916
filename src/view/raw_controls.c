#include "view/raw_controls.h"

#include "input/raw.h"

#include <math.h>

/* In the layout, whose other entries are a character plus 1. */
#define AS_ON_US_KEYBOARD 0
#define NOT_KNOWN UINT32_MAX

static void set_button(sr_raw_controls *raw, int64_t time_ns, uint32_t button, bool down) {
    if (button != 0 && raw->held[button] != down) {
        raw->held[button] = down && sr_raw_buttons[button].kind != SR_RAW_WHEEL;
        raw->sink(raw->user, time_ns, SR_RAW_EVENTS, sr_raw_press(button, down));
    }
}

static void set_axis(sr_raw_controls *raw, int64_t time_ns, uint32_t input, int value) {
    if (raw->axes[input] != value) {
        raw->axes[input] = value;
        raw->sink(raw->user, time_ns, (int)input, value);
    }
}

bool sr_raw_controls_press(sr_raw_controls *raw, int64_t time_ns, const char *name, bool down) {
    uint32_t button = sr_raw_find(name);
    set_button(raw, time_ns, button, down);
    return button != 0;
}

/* Only where the player's layout differs from a US one does a replay hold it, once for each key. */
void sr_raw_controls_type(sr_raw_controls *raw, int64_t time_ns, const char *code,
                          uint32_t character) {
    uint32_t key = sr_raw_find(code);
    if (character > SR_MAX_CHARACTER || raw->held[key]) {
        return;
    }
    if (key == 0) {
        if (character != 0) {
            raw->sink(raw->user, time_ns, SR_RAW_EVENTS,
                      sr_raw_character(SR_RAW_WORD_TEXT, character));
        }
        return;
    }
    bool shifted = sr_raw_is_shifted(raw->held);
    uint32_t *entry = &raw->layout[shifted][key];
    uint32_t on_us_keyboard = (uint8_t)sr_raw_buttons[key].typed[shifted];
    if (character != (*entry == AS_ON_US_KEYBOARD ? on_us_keyboard : *entry - 1)) {
        *entry = character + 1;
        raw->sink(raw->user, time_ns, SR_RAW_EVENTS,
                  sr_raw_character(SR_RAW_WORD_LAYOUT, character));
    }
    set_button(raw, time_ns, key, true);
}

static int whole_units(float position) {
    return (int)floorf(fminf(fmaxf(position, -SR_RAW_MAX_POSITION), SR_RAW_MAX_POSITION));
}

void sr_raw_controls_motion(sr_raw_controls *raw, int64_t time_ns, sr_point distance) {
    for (int i = 0; i < 2; i++) {
        float sum = raw->motion_left[i] + (i == 0 ? distance.x : distance.y);
        if (fabsf(sum) <= SR_RAW_MAX_POSITION) {
            raw->motion_left[i] = sum - truncf(sum);
            if ((int)sum != 0) {
                raw->sink(raw->user, time_ns, SR_RAW_MOTION_X + i, (int)sum);
            }
        }
    }
}

void sr_raw_controls_pad(sr_raw_controls *raw, int64_t time_ns, uint32_t buttons,
                         const int sticks[4]) {
    uint32_t first = sr_raw_find_index(SR_RAW_PAD_BUTTON, 0);
    for (uint32_t i = 0; i < SR_RAW_PAD_BUTTONS; i++) {
        set_button(raw, time_ns, first + i, buttons >> i & 1);
    }
    for (uint32_t i = 0; i < 4; i++) {
        set_axis(raw, time_ns, SR_RAW_STICK_X + i, sticks[i]);
    }
}

/* The finger with this id; failing that, the first free one for a touch that begins; else -1. */
static int find_finger(const sr_raw_controls *raw, const sr_touch *touch) {
    int free_finger = -1;
    for (int finger = SR_RAW_POINTERS - 1; finger > 0; finger--) {
        if (!raw->held[sr_raw_find_index(SR_RAW_TOUCH, finger)]) {
            free_finger = finger;
        } else if (raw->touch_ids[finger] == touch->id) {
            return finger;
        }
    }
    return touch->phase == SR_TOUCH_DOWN ? free_finger : -1;
}

void sr_raw_controls_touch(sr_raw_controls *raw, int64_t time_ns, const sr_touch *touch,
                           const sr_point *in_view) {
    int pointer = touch->id == SR_MOUSE_ID ? 0 : find_finger(raw, touch);
    if (pointer < 0) {
        return;
    }
    raw->touch_ids[pointer] = touch->id;
    if (in_view) {
        set_axis(raw, time_ns, sr_raw_position_input(pointer), whole_units(in_view->x));
        set_axis(raw, time_ns, sr_raw_position_input(pointer) + 1, whole_units(in_view->y));
    }
    if (touch->phase != SR_TOUCH_MOVE) {
        sr_raw_kind kind = pointer == 0 ? SR_RAW_MOUSE_BUTTON : SR_RAW_TOUCH;
        set_button(raw, time_ns, sr_raw_find_index(kind, pointer), touch->phase == SR_TOUCH_DOWN);
    }
}

void sr_raw_controls_release(sr_raw_controls *raw, int64_t time_ns) {
    for (uint32_t button = 1; button < SR_RAW_BUTTONS; button++) {
        set_button(raw, time_ns, button, false);
    }
    sr_raw_controls_pad(raw, time_ns, 0, (const int[4]){0});
}

void sr_raw_controls_resend(sr_raw_controls *raw, int64_t time_ns) {
    for (int input = 0; input < SR_RAW_SPILL; input++) {
        if (raw->axes[input] != 0) {
            raw->sink(raw->user, time_ns, input, raw->axes[input]);
        }
    }
    for (uint32_t button = 1; button < SR_RAW_BUTTONS; button++) {
        if (raw->held[button]) {
            raw->sink(raw->user, time_ns, SR_RAW_EVENTS, sr_raw_press(button, true));
        }
        /* The run may be a new one, or have missed what was typed in a pause. */
        for (int shifted = 0; shifted < 2; shifted++) {
            uint32_t *entry = &raw->layout[shifted][button];
            *entry = *entry == AS_ON_US_KEYBOARD ? AS_ON_US_KEYBOARD : NOT_KNOWN;
        }
    }
}
