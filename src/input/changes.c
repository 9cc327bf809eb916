#include "input/changes.h"

enum {
    COMMAND_SIZE_BITS = 4,
    MAX_NUMBER_ZEROS = 31
};

static void put_bits(sr_bit_writer *out, uint32_t value, unsigned count) {
    while (count-- > 0) {
        uint8_t *byte = &out->data[out->count / 8];
        unsigned used = out->count % 8;
        *byte = (uint8_t)((used ? *byte : 0u) | (value >> count & 1u) << (7 - used));
        out->count++;
    }
}

static uint32_t get_bits(sr_bit_reader *in, unsigned count) {
    uint32_t value = 0;
    if (in->failed || count > in->bytes.size * 8 - in->position) {
        in->failed = true;
        return 0;
    }
    for (; count > 0; count--, in->position++) {
        value = value << 1 |
                ((unsigned)in->bytes.data[in->position / 8] >> (7 - in->position % 8) & 1u);
    }
    return value;
}

void sr_bits_put_number(sr_bit_writer *out, uint32_t value) {
    unsigned zeros = 0;
    while ((value + 1) >> zeros > 1) {
        zeros++;
    }
    put_bits(out, 0, zeros);
    put_bits(out, value + 1, zeros + 1);
}

uint32_t sr_bits_get_number(sr_bit_reader *in) {
    unsigned zeros = 0;
    while (get_bits(in, 1) == 0) {
        if (in->failed || ++zeros > MAX_NUMBER_ZEROS) {
            in->failed = true;
            return 0;
        }
    }
    uint32_t value = (UINT32_C(1) << zeros) - 1 + get_bits(in, zeros);
    return in->failed ? 0 : value;
}

void sr_bits_cut(sr_bit_writer *out, size_t count) {
    out->count = count;
    if (count % 8 != 0) {
        out->data[count / 8] &= (uint8_t)(0xFF00u >> count % 8);
    }
}

bool sr_bits_done(const sr_bit_reader *in) {
    sr_bit_reader rest = *in;
    size_t left = in->bytes.size * 8 - in->position;
    return !in->failed && left < 8 && get_bits(&rest, (unsigned)left) == 0;
}

/* Slots are the channels, then one for each player's command. */
static bool slot_changed(const sr_inputs *inputs, const sr_channel *before, uint32_t slot) {
    uint32_t channels = sr_inputs_slot_count(inputs);
    if (slot >= channels) {
        return inputs->commands[slot - channels].size > 0;
    }
    const sr_channel *now = &inputs->channels[slot];
    return now->value != before[slot].value || now->presses > 0;
}

bool sr_changes_exist(const sr_inputs *inputs, const sr_channel *before) {
    for (uint32_t slot = 0; slot < sr_inputs_slot_count(inputs) + inputs->players; slot++) {
        if (slot_changed(inputs, before, slot)) {
            return true;
        }
    }
    return false;
}

static void put_change(sr_bit_writer *out, const sr_inputs *inputs, const sr_channel *before,
                       uint32_t slot) {
    uint32_t channels = sr_inputs_slot_count(inputs);
    if (slot >= channels) {
        const sr_command *command = &inputs->commands[slot - channels];
        put_bits(out, command->size - 1u, COMMAND_SIZE_BITS);
        for (uint32_t i = 0; i < command->size; i++) {
            put_bits(out, command->bytes[i], 8);
        }
    } else if (sr_inputs_slot_steps(inputs, slot) == 0) {
        const sr_channel *button = &inputs->channels[slot];
        sr_bits_put_number(out, (uint32_t)(button->presses + button->releases - 1));
    } else {
        int32_t move = inputs->channels[slot].value - before[slot].value;
        sr_bits_put_number(out, (uint32_t)(move > 0 ? 2 * move - 2 : -2 * move - 1));
    }
}

void sr_changes_put(sr_bit_writer *out, const sr_inputs *inputs, const sr_channel *before) {
    uint32_t next = 0;
    for (uint32_t slot = 0; slot < sr_inputs_slot_count(inputs) + inputs->players; slot++) {
        if (!slot_changed(inputs, before, slot)) {
            continue;
        }
        if (next > 0) {
            put_bits(out, 1, 1);
        }
        sr_bits_put_number(out, slot - next);
        put_change(out, inputs, before, slot);
        next = slot + 1;
    }
    put_bits(out, 0, 1);
}

static bool get_change(sr_bit_reader *in, sr_inputs *inputs, uint32_t slot) {
    uint32_t channels = sr_inputs_slot_count(inputs);
    if (slot >= channels) {
        sr_command *command = &inputs->commands[slot - channels];
        command->size = (uint8_t)(get_bits(in, COMMAND_SIZE_BITS) + 1);
        for (uint32_t i = 0; i < command->size; i++) {
            command->bytes[i] = (uint8_t)get_bits(in, 8);
        }
        return true;
    }
    uint32_t number = sr_bits_get_number(in);
    int32_t steps = sr_inputs_slot_steps(inputs, slot);
    if (steps == 0) {
        sr_channel_toggle(&inputs->channels[slot], number + 1);
        return number < SR_MAX_TOGGLES;
    }
    int64_t distance = (int64_t)(number / 2) + 1;
    int64_t value = inputs->channels[slot].value + (number % 2 ? -distance : distance);
    inputs->channels[slot].value = (int16_t)value;
    return value >= -steps && value <= steps;
}

void sr_changes_get(sr_bit_reader *in, sr_inputs *inputs) {
    uint32_t slots = sr_inputs_slot_count(inputs) + inputs->players;
    uint32_t next = 0;
    do {
        uint32_t skipped = sr_bits_get_number(in);
        if (skipped >= slots - next || !get_change(in, inputs, next + skipped)) {
            in->failed = true;
        }
        next += skipped + 1;
    } while (get_bits(in, 1) == 1);
}
