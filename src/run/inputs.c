#include "run/inputs.h"

void sr_inputs_init(sr_inputs *inputs, const sr_header *header) {
    *inputs = (sr_inputs){.players = header->players, .input_count = header->input_count};
    for (uint32_t i = 0; i < header->input_count; i++) {
        inputs->steps[i] = header->inputs[i].steps;
    }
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
    uint32_t presses = (count + (button->value == 0)) / 2;
    button->presses = (uint8_t)(button->presses + presses);
    button->releases = (uint8_t)(button->releases + count - presses);
    button->value = (int16_t)(button->value ^ (int)(count & 1));
}

bool sr_inputs_set(sr_inputs *inputs, uint32_t slot, int value) {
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
