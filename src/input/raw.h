/* How raw input travels: as 15-bit words in a tick's command, and as axes. */
#ifndef SR_INPUT_RAW_H
#define SR_INPUT_RAW_H

#include "input/inputs.h"

#include <samerun/raw.h>

#define SR_RAW_MARKER "sr-raw"

/* The indices of SR_RAW_INPUTS. */
enum {
    SR_RAW_EVENTS,  /* is sent events; in a tick, it flips once for each spilled word */
    SR_RAW_MOUSE_X, /* and y after it, as for the others */
    SR_RAW_MOTION_X = SR_RAW_MOUSE_X + 2, /* is sent a distance; holds their sum, wrapped round */
    SR_RAW_STICK_X = SR_RAW_MOTION_X + 2,
    SR_RAW_TOUCH_X = SR_RAW_STICK_X + 4,
    SR_RAW_SPILL = SR_RAW_TOUCH_X + 2 * (SR_RAW_POINTERS - 1), /* words that overflow the command */
    SR_RAW_INPUT_COUNT = SR_RAW_SPILL + 11
};

/* A word below SR_RAW_WORD_PIN is twice a button's number, plus 1 for a press. */
enum {
    SR_RAW_WORD_RELEASE_ALL = 0,
    /* Plus a pointer; x and y follow. Its presses and releases since its last pin were there. */
    SR_RAW_WORD_PIN = 0x200,
    /* Plus a character's bits from the 15th up; its lower ones follow. */
    SR_RAW_WORD_TEXT = 0x240,
    /* The same: from now on the next key pressed types this, with Shift as it is then. */
    SR_RAW_WORD_LAYOUT = 0x280,
    SR_RAW_WORD_END = 0x2c0
};

#define SR_RAW_WORD_BITS 15
#define SR_RAW_MAX_WORDS (SR_MAX_COMMAND_BYTES + SR_RAW_INPUT_COUNT - SR_RAW_SPILL)
#define SR_RAW_MOTION_RANGE (2 * SR_MAX_AXIS_STEPS + 1)
#define SR_MAX_CHARACTER 0x10ffff

/* A key, or anything else that is pressed. */
typedef struct sr_raw_button {
    const char *name;
    sr_raw_kind kind;
    uint8_t index;
    char typed[3]; /* on a US keyboard, without and with Shift */
} sr_raw_button;

/* By number. Entry 0, and those past the last, have no name. */
extern const sr_raw_button sr_raw_buttons[SR_RAW_BUTTONS];

/* A button's number, or 0. */
uint32_t sr_raw_find(const char *name);
uint32_t sr_raw_find_index(sr_raw_kind kind, int32_t index);

/* The pointer at which a button acts, or -1. */
int sr_raw_pointer_of(uint32_t button);

bool sr_raw_is_shifted(const bool held[SR_RAW_BUTTONS]);

/* What to send to SR_RAW_EVENTS. */
static inline int32_t sr_raw_press(uint32_t button, bool down) {
    return (int32_t)(2 * button + down);
}

static inline int32_t sr_raw_character(uint32_t word, uint32_t character) {
    return (int32_t)((word << SR_RAW_WORD_BITS) + character);
}

static inline uint32_t sr_raw_position_input(int pointer) {
    return (uint32_t)(pointer == 0 ? SR_RAW_MOUSE_X : SR_RAW_TOUCH_X + 2 * (pointer - 1));
}

/* How many words the item that starts with this one has. */
static inline uint32_t sr_raw_item_words(uint32_t word) {
    return word < SR_RAW_WORD_PIN ? 1 : word < SR_RAW_WORD_TEXT ? 3 : 2;
}

/* Returns how many words the tick has. */
uint32_t sr_raw_get_words(const sr_inputs *inputs, uint16_t words[SR_RAW_MAX_WORDS]);

/* Adds what was sent to a slot to the tick. Returns false if the tick has no room left. */
bool sr_raw_apply(sr_inputs *inputs, uint32_t slot, int32_t value);

#endif
