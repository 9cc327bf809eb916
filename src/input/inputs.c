#include "input/inputs.h"

#include "input/raw.h"

#include <assert.h>

void sr_inputs_init(sr_inputs *inputs, const sr_header *header) {
    assert(header->players <= SR_MAX_PLAYERS && header->input_count <= SR_MAX_INPUTS);
    *inputs = (sr_inputs){.players = header->players, .input_count = header->input_count};
    for (uint32_t i = 0; i < header->input_count; i++) {
        inputs->steps[i] = header->inputs[i].steps;
    }
    inputs->raw = header->players == 1 && header->input_count == SR_RAW_INPUT_COUNT &&
                  strcmp(header->inputs[0].name, SR_RAW_MARKER) == 0;
}

void sr_inputs_begin_tick(sr_inputs *inputs) {
    for (uint32_t slot = 0; slot < sr_inputs_slot_count(inputs); slot++) {
        inputs->channels[slot].presses = 0;
        inputs->channels[slot].releases = 0;
    }
    for (uint32_t player = 0; player < inputs->players; player++) {
        inputs->commands[player].size = 0;
    }
}

void sr_channel_toggle(sr_channel *button, uint32_t count) {
    assert(button->value == 0 || button->value == 1);
    uint32_t presses = (count + (button->value == 0)) / 2;
    button->presses = (uint8_t)(button->presses + presses);
    button->releases = (uint8_t)(button->releases + count - presses);
    button->value = (int16_t)(button->value ^ (int)(count & 1));
}

bool sr_inputs_set(sr_inputs *inputs, uint32_t slot, int value) {
    assert(slot < sr_inputs_slot_count(inputs));
    sr_channel *channel = &inputs->channels[slot];
    int32_t steps = sr_inputs_slot_steps(inputs, slot);
    if (steps > 0) {
        channel->value = (int16_t)(value < -steps ? -steps : value > steps ? steps : value);
    } else if (channel->value != (value != 0)) {
        if (channel->presses + channel->releases == SR_MAX_TOGGLES) {
            return false;
        }
        sr_channel_toggle(channel, 1);
    }
    return true;
}

void sr_inputs_follow(sr_inputs *inputs, const sr_inputs *given) {
    for (uint32_t player = 0; player < inputs->players && player < given->players; player++) {
        for (uint32_t i = 0; i < inputs->input_count && i < given->input_count; i++) {
            uint32_t slot = player * inputs->input_count + i;
            sr_channel channel = given->channels[player * given->input_count + i];
            for (int n = 0; inputs->steps[i] == 0 && n < channel.presses + channel.releases; n++) {
                sr_inputs_set(inputs, slot, !inputs->channels[slot].value);
            }
            sr_inputs_set(inputs, slot, channel.value);
        }
        inputs->commands[player] = given->commands[player];
    }
}

bool sr_commands_equal(const sr_command *a, const sr_command *b) {
    return a->size == b->size && memcmp(a->bytes, b->bytes, a->size) == 0;
}

bool sr_inputs_equal(const sr_inputs *a, const sr_inputs *b) {
    assert(a->players == b->players && a->input_count == b->input_count);
    bool equal =
        memcmp(a->channels, b->channels, sr_inputs_slot_count(a) * sizeof(sr_channel)) == 0;
    for (uint32_t player = 0; equal && player < a->players; player++) {
        equal = sr_commands_equal(&a->commands[player], &b->commands[player]);
    }
    return equal;
}

void sr_inputs_write(const sr_inputs *inputs, sr_writer *out) {
    for (uint32_t slot = 0; slot < sr_inputs_slot_count(inputs); slot++) {
        sr_channel channel = inputs->channels[slot];
        sr_put_u32(out, (uint16_t)channel.value | (uint32_t)channel.presses << 16 |
                            (uint32_t)channel.releases << 24);
    }
    for (uint32_t player = 0; player < inputs->players; player++) {
        const sr_command *command = &inputs->commands[player];
        sr_put_u8(out, command->size);
        if (command->size > 0) {
            sr_put_raw(out, command->bytes, command->size);
        }
    }
}

void sr_inputs_read(sr_inputs *inputs, sr_reader *in) {
    for (uint32_t slot = 0; slot < sr_inputs_slot_count(inputs); slot++) {
        uint32_t word = sr_get_u32(in);
        inputs->channels[slot] =
            (sr_channel){(int16_t)(uint16_t)word, (uint8_t)(word >> 16), (uint8_t)(word >> 24)};
    }
    for (uint32_t player = 0; player < inputs->players; player++) {
        sr_command *command = &inputs->commands[player];
        sr_bytes bytes = sr_get_raw(in, sr_get_u8(in));
        in->failed |= bytes.size > SR_MAX_COMMAND_BYTES;
        command->size = in->failed ? 0 : (uint8_t)bytes.size;
        if (command->size > 0) {
            memcpy(command->bytes, bytes.data, command->size);
        }
    }
}

static sr_channel channel_of(const sr_inputs *inputs, int channel) {
    int slot = sr_inputs_slot(inputs, channel);
    return slot < 0 ? (sr_channel){0} : inputs->channels[slot];
}

bool sr_inputs_held(const sr_inputs *inputs, int channel) {
    sr_channel button = channel_of(inputs, channel);
    return button.value != 0 || button.releases > 0;
}

int sr_inputs_presses(const sr_inputs *inputs, int channel) {
    return channel_of(inputs, channel).presses;
}

int sr_inputs_releases(const sr_inputs *inputs, int channel) {
    return channel_of(inputs, channel).releases;
}

int sr_inputs_value(const sr_inputs *inputs, int channel) {
    return channel_of(inputs, channel).value;
}

sr_bytes sr_inputs_command(const sr_inputs *inputs, int player) {
    if ((uint32_t)player >= inputs->players) {
        return (sr_bytes){NULL, 0};
    }
    return (sr_bytes){inputs->commands[player].bytes, inputs->commands[player].size};
}
