#include "common/schedule_raw.h"

#include <math.h>

static const sr_input_desc inputs_of_raw[] = {SR_RAW_INPUTS(NULL)};

static bool is_stick(int input) {
    return input >= SR_RAW_STICK_X && input < SR_RAW_TOUCH_X;
}

static bool read_axis(int input, const json_t *given, sr_device_event *event, sr_error *error) {
    const sr_input_desc *axis = &inputs_of_raw[input];
    int limit = is_stick(input) ? 1 : axis->steps;
    if (!json_is_number(given) || fabs(json_number_value(given)) > limit) {
        return sr_fail(error, SR_ERROR_INVALID, "the \"value\" of %s is a number%s from -%d to %d",
                       axis->name, is_stick(input) ? "" : " of pixels", limit, limit);
    }
    event->channel = input;
    event->value = (int)lround(json_number_value(given) * (is_stick(input) ? axis->steps : 1));
    return true;
}

static bool read_character(uint32_t word, const json_t *given, sr_device_event *event,
                           sr_error *error) {
    const char *text = json_string_value(given);
    uint32_t character = text ? sr_utf8_next(&text) : 0;
    event->value = sr_raw_character(word, character);
    return (text && *text == '\0') ||
           sr_fail(error, SR_ERROR_INVALID,
                   "the \"value\" of Text or Layout is a string of one character");
}

bool schedule_raw_read(const json_t *json, sr_device_event *event, sr_error *error) {
    const char *name = json_string_value(json_object_get(json, "input"));
    const json_t *given = json_object_get(json, "value");
    name = name ? name : "";
    event->channel = SR_RAW_EVENTS;
    if (strcmp(name, "Text") == 0 || strcmp(name, "Layout") == 0) {
        return read_character(*name == 'T' ? SR_RAW_WORD_TEXT : SR_RAW_WORD_LAYOUT, given, event,
                              error);
    }
    int axis = sr_list_find(inputs_of_raw, sizeof *inputs_of_raw, SR_RAW_SPILL, name);
    if (axis > SR_RAW_EVENTS) {
        return read_axis(axis, given, event, error);
    }
    uint32_t button = sr_raw_find(name);
    if (button == 0) {
        return sr_fail(error, SR_ERROR_INVALID,
                       "\"%s\" is no input. Name a key by its KeyboardEvent.code, such as KeyW, "
                       "Digit1, Space or ArrowLeft, or use MouseLeft, MouseX, MotionX, WheelUp, "
                       "Touch1, Touch1X, PadA, StickX, Text and their like",
                       name);
    }
    double value = json_is_true(given) ? 1 : json_number_value(given);
    event->value = sr_raw_press(button, value == 1);
    return ((json_is_number(given) || json_is_boolean(given)) && (value == 0 || value == 1)) ||
           sr_fail(error, SR_ERROR_INVALID, "%s is a button, whose \"value\" is 0 or 1", name);
}

static void write_value(const raw_listing *list, const char *name, json_t *value) {
    list->write(list->user, json_pack("{ss so}", "input", name, "value", value));
}

static void write_pair(const raw_listing *list, uint32_t input, const sr_raw_event *event) {
    write_value(list, inputs_of_raw[input].name, json_integer(event->x));
    write_value(list, inputs_of_raw[input + 1].name, json_integer(event->y));
}

static void write_character(const raw_listing *list, const char *name, uint32_t character) {
    char text[SR_UTF8_SIZE];
    write_value(list, name, json_string(sr_utf8_of(character, text)));
}

static void write_layout_if_new(raw_listing *list, const sr_raw_event *key) {
    bool shifted = sr_raw_is_shifted(list->state.held);
    uint32_t number = sr_raw_find(key->name);
    if (list->layout[shifted][number] != list->state.layout[shifted][number]) {
        list->layout[shifted][number] = list->state.layout[shifted][number];
        write_character(list, "Layout", key->character);
    }
}

static void write_event(void *user, const sr_raw_event *event) {
    raw_listing *list = user;
    if (event->kind == SR_RAW_TEXT) {
        write_character(list, "Text", event->character);
    } else if (event->kind == SR_RAW_KEY) {
        write_layout_if_new(list, event);
    } else if (event->kind == SR_RAW_MOTION) {
        write_pair(list, SR_RAW_MOTION_X, event);
    } else if (event->kind == SR_RAW_STICK) {
        write_value(list, inputs_of_raw[SR_RAW_STICK_X + event->index].name,
                    json_real((double)event->x / SR_RAW_STICK_STEPS));
    } else if (event->kind == SR_RAW_MOVE || (event->kind == SR_RAW_TOUCH && event->down)) {
        write_pair(list, sr_raw_position_input(event->index), event);
    }
    if (event->name) {
        write_value(list, event->name, json_integer(event->down));
    }
}

void schedule_raw_write(raw_listing *list, const sr_inputs *inputs) {
    sr_raw_read(&list->state, inputs, 0, write_event, list);
}
