#include "net/log.h"

static bool touches(const sr_change *change, uint32_t input) {
    return (change->inputs >> input & 1) != 0;
}

bool sr_change_find(const sr_inputs *inputs, uint32_t player, int16_t held[SR_MAX_INPUTS],
                    sr_change *change) {
    const sr_channel *channels = inputs->channels + (size_t)player * inputs->input_count;
    change->inputs = 0;
    change->command = inputs->commands[player];
    for (uint32_t i = 0; i < inputs->input_count; i++) {
        change->toggles[i] = (uint8_t)(channels[i].presses + channels[i].releases);
        if (change->toggles[i] > 0 || channels[i].value != held[i]) {
            change->inputs |= 1u << i;
            change->values[i] = held[i] = channels[i].value;
        }
    }
    return change->inputs != 0 || change->command.size > 0;
}

void sr_change_put(sr_writer *out, const sr_inputs *shape, const sr_change *change) {
    sr_put_varint(out, (uint64_t)change->inputs << 1 | (change->command.size > 0));
    for (uint32_t i = 0; i < shape->input_count; i++) {
        if (touches(change, i) && shape->steps[i] > 0) {
            sr_put_signed(out, change->values[i]);
        } else if (touches(change, i)) {
            sr_put_varint(out, 2u * change->toggles[i] + (uint32_t)change->values[i]);
        }
    }
    if (change->command.size > 0) {
        sr_put_blob(out, change->command.bytes, change->command.size);
    }
}

void sr_change_get(sr_reader *in, const sr_inputs *shape, sr_change *change) {
    uint64_t bits = sr_get_varint(in);
    in->failed |= bits == 0 || bits >> 1 >> shape->input_count != 0;
    *change = (sr_change){.inputs = (uint32_t)(bits >> 1)};
    for (uint32_t i = 0; i < shape->input_count; i++) {
        if (touches(change, i) && shape->steps[i] > 0) {
            int64_t value = sr_get_signed(in);
            in->failed |= value < -shape->steps[i] || value > shape->steps[i];
            change->values[i] = (int16_t)(in->failed ? 0 : value);
        } else if (touches(change, i)) {
            uint32_t button = sr_get_bounded(in, 2 * SR_MAX_TOGGLES + 1);
            change->values[i] = (int16_t)(button % 2);
            change->toggles[i] = (uint8_t)(button / 2);
        }
    }
    if (bits & 1) {
        sr_bytes command = sr_get_blob(in);
        in->failed |= command.size == 0 || command.size > SR_MAX_COMMAND_BYTES;
        if (!in->failed) {
            change->command.size = (uint8_t)command.size;
            memcpy(change->command.bytes, command.data, command.size);
        }
    }
}

void sr_change_apply(const sr_change *change, uint32_t player, sr_inputs *inputs) {
    for (uint32_t i = 0; i < inputs->input_count; i++) {
        if (!touches(change, i)) {
            continue;
        }
        uint32_t slot = player * inputs->input_count + i;
        sr_channel *channel = &inputs->channels[slot];
        uint32_t room = SR_MAX_TOGGLES - (uint32_t)(channel->presses + channel->releases);
        if (change->toggles[i] > 0) {
            sr_channel_toggle(channel, change->toggles[i] < room ? change->toggles[i] : room);
        }
        sr_inputs_set(inputs, slot, change->values[i]);
    }
    if (change->command.size > 0) {
        inputs->commands[player] = change->command;
    }
}

uint32_t sr_log_put_tick(sr_writer *log, const sr_inputs *inputs, int16_t held[][SR_MAX_INPUTS]) {
    size_t start = log->size;
    uint8_t changed = 0;
    sr_put_u8(log, 0);
    for (uint32_t player = 0; player < inputs->players; player++) {
        sr_change change;
        if (sr_change_find(inputs, player, held[player], &change)) {
            changed |= (uint8_t)(1u << player);
            sr_change_put(log, inputs, &change);
        }
    }
    if (!log->failed) {
        log->data[start] = changed;
    }
    return changed;
}

void sr_log_get_tick(sr_reader *log, sr_inputs *inputs) {
    uint32_t changed = sr_get_u8(log);
    log->failed |= changed >> inputs->players != 0;
    sr_inputs_begin_tick(inputs);
    for (uint32_t player = 0; player < inputs->players && !log->failed; player++) {
        if (changed >> player & 1) {
            sr_change change;
            sr_change_get(log, inputs, &change);
            sr_change_apply(&change, player, inputs);
        }
    }
}
