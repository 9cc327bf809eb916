/* Unpacks a tick's raw input into events. The inputs may be a stranger's, and hold anything. */
#include "input/raw.h"

#define REPEATS_A_SECOND 30u
#define REPEATS_OF_DELAY 15u
#define FIRST_MODIFIER_USAGE 224
#define FIRST_SURROGATE 0xd800u
#define SURROGATES 0x800u

typedef struct reader {
    sr_raw_state *state;
    const sr_inputs *inputs;
    sr_raw_handler handle;
    void *user;
    uint16_t words[SR_RAW_MAX_WORDS];
    uint32_t count;
} reader;

bool sr_inputs_are_raw(const sr_inputs *inputs) {
    return inputs->raw;
}

bool sr_raw_held(const sr_raw_state *state, const char *name) {
    return state->held[sr_raw_find(name)];
}

static void emit(const reader *in, sr_raw_event event) {
    in->handle(in->user, &event);
}

static bool has_item(const reader *in, uint32_t at) {
    return at < in->count && at + sr_raw_item_words(in->words[at]) <= in->count;
}

/* Moves a pointer to its next pin from word `at` on, or else to where it ends the tick. */
static void move_pointer(const reader *in, int pointer, uint32_t at) {
    const sr_channel *axes = &in->inputs->channels[sr_raw_position_input(pointer)];
    sr_raw_event move = {SR_RAW_MOVE, .index = pointer, .x = axes[0].value, .y = axes[1].value};
    for (; has_item(in, at); at += sr_raw_item_words(in->words[at])) {
        if (in->words[at] == SR_RAW_WORD_PIN + pointer) {
            move.x = in->words[at + 1] - SR_RAW_MAX_POSITION;
            move.y = in->words[at + 2] - SR_RAW_MAX_POSITION;
            break;
        }
    }
    int32_t *position = in->state->positions[pointer];
    bool moved = move.x != position[0] || move.y != position[1];
    position[0] = move.x;
    position[1] = move.y;
    /* A finger in the air has no place. */
    if (moved && (pointer == 0 || in->state->held[sr_raw_find_index(SR_RAW_TOUCH, pointer)])) {
        emit(in, move);
    }
}

static void read_axes(const reader *in) {
    const sr_channel *channels = in->inputs->channels;
    int32_t moved[2];
    for (int i = 0; i < 2; i++) {
        int32_t sum = channels[SR_RAW_MOTION_X + i].value;
        int32_t shifted = sum - in->state->motion[i] + SR_MAX_AXIS_STEPS + SR_RAW_MOTION_RANGE;
        moved[i] = shifted % SR_RAW_MOTION_RANGE - SR_MAX_AXIS_STEPS;
        in->state->motion[i] = sum;
    }
    if (moved[0] != 0 || moved[1] != 0) {
        emit(in, (sr_raw_event){SR_RAW_MOTION, .x = moved[0], .y = moved[1]});
    }
    for (int i = 0; i < 4; i++) {
        if (in->state->sticks[i] != channels[SR_RAW_STICK_X + i].value) {
            in->state->sticks[i] = channels[SR_RAW_STICK_X + i].value;
            emit(in, (sr_raw_event){SR_RAW_STICK, .index = i, .x = in->state->sticks[i]});
        }
    }
    for (int pointer = 0; pointer < SR_RAW_POINTERS; pointer++) {
        move_pointer(in, pointer, 0);
    }
}

/* The layout holds characters plus 1, so that 0 can mean "as on a US keyboard". */
static uint32_t typed_by(sr_raw_state *state, uint32_t key) {
    bool shifted = sr_raw_is_shifted(state->held);
    uint32_t *entry = &state->layout[shifted][key];
    *entry = state->next_layout ? state->next_layout : *entry;
    state->next_layout = 0;
    return *entry ? *entry - 1 : (uint8_t)sr_raw_buttons[key].typed[shifted];
}

static void emit_button(const reader *in, uint32_t number, bool down, bool repeat) {
    const sr_raw_button *button = &sr_raw_buttons[number];
    sr_raw_event event = {button->kind, button->name, button->index, down, .repeat = repeat};
    int pointer = sr_raw_pointer_of(number);
    if (button->kind == SR_RAW_KEY) {
        event.character = typed_by(in->state, number);
    } else if (button->kind == SR_RAW_WHEEL) {
        *(button->index < 2 ? &event.x : &event.y) = button->index % 2 ? 1 : -1;
    } else if (pointer >= 0) {
        event.x = in->state->positions[pointer][0];
        event.y = in->state->positions[pointer][1];
    }
    emit(in, event);
}

static void set_button(const reader *in, uint32_t number, bool down) {
    sr_raw_state *state = in->state;
    if (number >= SR_RAW_BUTTONS || !sr_raw_buttons[number].name || state->held[number] == down) {
        return;
    }
    const sr_raw_button *button = &sr_raw_buttons[number];
    state->held[number] = down && button->kind != SR_RAW_WHEEL;
    if (down && button->kind == SR_RAW_KEY && button->index < FIRST_MODIFIER_USAGE) {
        state->repeating_key = number;
        state->repeating_ticks = 0;
    }
    emit_button(in, number, down, false);
}

static void read_character(const reader *in, uint32_t word, uint32_t low_bits) {
    bool is_text = word < SR_RAW_WORD_LAYOUT;
    uint32_t high_bits = word - (is_text ? SR_RAW_WORD_TEXT : SR_RAW_WORD_LAYOUT);
    uint32_t character = high_bits << SR_RAW_WORD_BITS | low_bits;
    if (character > SR_MAX_CHARACTER || character - FIRST_SURROGATE < SURROGATES) {
        return;
    }
    if (!is_text) {
        in->state->next_layout = character + 1;
    } else if (character != 0) {
        emit(in, (sr_raw_event){SR_RAW_TEXT, .character = character});
    }
}

static void read_item(const reader *in, uint32_t at) {
    uint32_t word = in->words[at];
    if (word == SR_RAW_WORD_RELEASE_ALL) {
        for (uint32_t number = 1; number < SR_RAW_BUTTONS; number++) {
            set_button(in, number, false);
        }
    } else if (word < SR_RAW_WORD_PIN) {
        set_button(in, word / 2, word % 2);
    } else if (word < SR_RAW_WORD_PIN + SR_RAW_POINTERS) {
        move_pointer(in, (int)word - SR_RAW_WORD_PIN, at + sr_raw_item_words(word));
    } else if (word >= SR_RAW_WORD_TEXT && word < SR_RAW_WORD_END) {
        read_character(in, word, in->words[at + 1]);
    }
}

static void repeat_key(const reader *in, uint32_t rate) {
    sr_raw_state *state = in->state;
    if (rate == 0 || !state->held[state->repeating_key]) {
        return;
    }
    uint32_t before = state->repeating_ticks * REPEATS_A_SECOND / rate;
    uint32_t now = ++state->repeating_ticks * REPEATS_A_SECOND / rate;
    if (now > before && now >= REPEATS_OF_DELAY) {
        emit_button(in, state->repeating_key, true, true);
    }
}

void sr_raw_read(sr_raw_state *state, const sr_inputs *inputs, uint32_t rate, sr_raw_handler handle,
                 void *user) {
    if (!inputs->raw) {
        return;
    }
    reader in = {state, inputs, handle, user, {0}, 0};
    in.count = sr_raw_get_words(inputs, in.words);
    repeat_key(&in, rate);
    read_axes(&in);
    for (uint32_t at = 0; has_item(&in, at); at += sr_raw_item_words(in.words[at])) {
        read_item(&in, at);
    }
}
