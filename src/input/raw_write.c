/* Packs raw input into a tick. */
#include "input/raw.h"

#define TWO_BYTES 0x80u
#define WORD_MASK ((1u << SR_RAW_WORD_BITS) - 1)

static uint32_t spilled_words(const sr_inputs *inputs) {
    const sr_channel *counter = &inputs->channels[SR_RAW_EVENTS];
    return (uint32_t)counter->presses + counter->releases;
}

uint32_t sr_raw_get_words(const sr_inputs *inputs, uint16_t words[SR_RAW_MAX_WORDS]) {
    const sr_command *command = &inputs->commands[0];
    uint32_t count = 0;
    for (uint32_t at = 0; at < command->size; at++) {
        uint32_t word = command->bytes[at];
        if (word >= TWO_BYTES && ++at < command->size) {
            word = (word - TWO_BYTES) << 8 | command->bytes[at];
        }
        words[count++] = (uint16_t)word;
    }
    for (uint32_t i = 0; i < spilled_words(inputs) && SR_RAW_SPILL + i < SR_RAW_INPUT_COUNT; i++) {
        words[count++] = (uint16_t)((uint16_t)inputs->channels[SR_RAW_SPILL + i].value & WORD_MASK);
    }
    return count;
}

static bool put_word(sr_inputs *inputs, uint32_t word) {
    sr_command *command = &inputs->commands[0];
    uint32_t spilled = spilled_words(inputs);
    uint32_t size = word < TWO_BYTES ? 1 : 2;
    if (spilled == 0 && command->size + size <= SR_MAX_COMMAND_BYTES) {
        if (size == 2) {
            command->bytes[command->size++] = (uint8_t)(TWO_BYTES | word >> 8);
        }
        command->bytes[command->size++] = (uint8_t)word;
        return true;
    }
    if (SR_RAW_SPILL + spilled >= SR_RAW_INPUT_COUNT) {
        return false;
    }
    inputs->channels[SR_RAW_SPILL + spilled].value = (int16_t)word;
    sr_channel_toggle(&inputs->channels[SR_RAW_EVENTS], 1);
    return true;
}

/* All of the words, or none. */
static bool put_item(sr_inputs *inputs, const uint32_t *words) {
    sr_channel counter = inputs->channels[SR_RAW_EVENTS];
    uint8_t size = inputs->commands[0].size;
    for (uint32_t i = 0; i < sr_raw_item_words(words[0]); i++) {
        if (!put_word(inputs, words[i])) {
            inputs->channels[SR_RAW_EVENTS] = counter;
            inputs->commands[0].size = size;
            return false;
        }
    }
    return true;
}

static bool put_event(sr_inputs *inputs, uint32_t event) {
    uint32_t high = event >> SR_RAW_WORD_BITS;
    if (event < SR_RAW_WORD_PIN) {
        return put_word(inputs, event);
    }
    bool is_character = high >= SR_RAW_WORD_TEXT && high < SR_RAW_WORD_END;
    return !is_character || put_item(inputs, (const uint32_t[3]){high, event & WORD_MASK});
}

/* Before a pointer moves on, says where this tick's presses and releases of it were. */
static bool pin(sr_inputs *inputs, int pointer) {
    uint16_t words[SR_RAW_MAX_WORDS];
    uint32_t count = sr_raw_get_words(inputs, words);
    uint32_t pin_word = SR_RAW_WORD_PIN + (uint32_t)pointer;
    bool needed = false;
    for (uint32_t at = 0; at < count; at += sr_raw_item_words(words[at])) {
        needed = words[at] != pin_word && (needed || sr_raw_pointer_of(words[at] / 2) == pointer);
    }
    const sr_channel *axes = &inputs->channels[sr_raw_position_input(pointer)];
    const uint32_t item[] = {pin_word, (uint32_t)(axes[0].value + SR_RAW_MAX_POSITION),
                             (uint32_t)(axes[1].value + SR_RAW_MAX_POSITION)};
    return !needed || put_item(inputs, item);
}

bool sr_raw_apply(sr_inputs *inputs, uint32_t slot, int32_t value) {
    sr_channel *channel = &inputs->channels[slot];
    if (slot == SR_RAW_EVENTS) {
        return put_event(inputs, (uint32_t)value);
    }
    if (slot - SR_RAW_MOTION_X < 2) {
        int32_t sum = channel->value + SR_MAX_AXIS_STEPS + value % SR_RAW_MOTION_RANGE;
        value = (sum + SR_RAW_MOTION_RANGE) % SR_RAW_MOTION_RANGE - SR_MAX_AXIS_STEPS;
    }
    for (int pointer = 0; pointer < SR_RAW_POINTERS; pointer++) {
        bool moves = slot - sr_raw_position_input(pointer) < 2 && value != channel->value;
        if (moves && !pin(inputs, pointer)) {
            return false;
        }
    }
    return slot >= SR_RAW_SPILL || sr_inputs_set(inputs, slot, value);
}
