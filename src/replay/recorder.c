#include "replay/recorder.h"

#include "base/sized.h"
#include "input/changes.h"
#include "input/clock.h"
#include "input/events.h"
#include "replay/header.h"
#include "replay/section.h"
#include "state/hash.h"

#include <assert.h>
#include <stdlib.h>

#define DEFAULT_CHECKPOINT_SECONDS 5u
/* A ticks section is closed early once it is this large. */
#define BLOCK_BYTES 4096u
#define BLOCK_CAPACITY (BLOCK_BYTES + SR_MAX_TICK_BYTES)
/* Kept free for the open ticks section, the timing and the end. */
#define CLOSING_BYTES (BLOCK_CAPACITY + 1024u)

struct sr_recorder {
    sr_clock clock;
    sr_writer out;
    uint32_t checkpoint_ticks;
    uint32_t tick, block_ticks, quiet_ticks;
    uint64_t digest;
    sr_timing timing_written;
    bool tick_open, finished, abandoned, hashes_inputs;
    sr_sha256 input_hash;
    sr_bit_writer bits;
    sr_inputs inputs;
    sr_channel before[SR_MAX_CHANNELS];
    /* From here on nothing is cleared at the start, so that unused pages stay untouched. */
    sr_events events;
    uint8_t block[BLOCK_CAPACITY];
    uint8_t file[SR_MAX_REPLAY_BYTES];
};

sr_recorder *sr_recorder_create(const sr_recorder_desc *desc, sr_error *error) {
    sr_recorder_desc own;
    sr_header header;
    if (!sr_sized_copy(&own, sizeof own, sizeof own, desc, error) ||
        !sr_header_copy(&header, own.header, error)) {
        return NULL;
    }
    sr_recorder *recorder = malloc(sizeof *recorder);
    if (!recorder) {
        (void)sr_fail_memory(error);
        return NULL;
    }
    memset(recorder, 0, offsetof(sr_recorder, events));
    recorder->events.count = 0;
    recorder->out = sr_writer_over(recorder->file, sizeof recorder->file);
    recorder->bits.data = recorder->block;
    recorder->checkpoint_ticks =
        own.checkpoint_ticks ? own.checkpoint_ticks : DEFAULT_CHECKPOINT_SECONDS * header.rate;
    recorder->digest = sr_chain(header.seed, own.start_hash);
    sr_clock_init(&recorder->clock, header.rate, own.catch_up_ticks);
    sr_inputs_init(&recorder->inputs, &header);
    sr_preamble_put(&recorder->out);
    sr_header_put(&recorder->out, &header, (uint32_t)recorder->digest);
    return recorder;
}

void sr_recorder_destroy(sr_recorder *recorder) {
    free(recorder);
}

sr_clock *sr_recorder_clock(sr_recorder *recorder) {
    return &recorder->clock;
}

bool sr_recorder_input(sr_recorder *recorder, int64_t time_ns, int channel, int value) {
    int slot = sr_inputs_slot(&recorder->inputs, channel);
    sr_event event = {.time_ns = time_ns, .slot = (uint32_t)slot, .value = value};
    return slot >= 0 && sr_events_add(&recorder->events, &event);
}

bool sr_recorder_command(sr_recorder *recorder, int64_t time_ns, int player, const void *bytes,
                         size_t size) {
    if ((uint32_t)player >= recorder->inputs.players || size < 1 || size > SR_MAX_COMMAND_BYTES) {
        return false;
    }
    sr_event event = {.time_ns = time_ns, .slot = (uint32_t)player, .command.size = (uint8_t)size};
    memcpy(event.command.bytes, bytes, size);
    return sr_events_add(&recorder->events, &event);
}

bool sr_recorder_has_room(const sr_recorder *recorder) {
    return !recorder->finished && recorder->tick < SR_MAX_TICKS &&
           recorder->out.size <= SR_MAX_REPLAY_BYTES - CLOSING_BYTES;
}

void sr_recorder_apply_events(sr_recorder *recorder, sr_inputs *inputs) {
    sr_events_apply(&recorder->events, &recorder->clock, recorder->tick, inputs);
}

void sr_recorder_preview_events(const sr_recorder *recorder, sr_inputs *inputs) {
    sr_events_preview(&recorder->events, &recorder->clock, recorder->tick, inputs);
}

static void open_tick(sr_recorder *recorder) {
    sr_inputs *inputs = &recorder->inputs;
    sr_inputs_begin_tick(inputs);
    memcpy(recorder->before, inputs->channels, sr_inputs_slot_count(inputs) * sizeof(sr_channel));
    recorder->tick_open = true;
}

const sr_inputs *sr_recorder_next(sr_recorder *recorder) {
    if (!sr_recorder_has_room(recorder)) {
        return NULL;
    }
    if (!recorder->tick_open) {
        open_tick(recorder);
        sr_recorder_apply_events(recorder, &recorder->inputs);
    }
    return &recorder->inputs;
}

const sr_inputs *sr_recorder_next_with(sr_recorder *recorder, const sr_inputs *given) {
    assert(sr_recorder_has_room(recorder));
    open_tick(recorder);
    sr_inputs_follow(&recorder->inputs, given);
    return &recorder->inputs;
}

static void put_timing_if_changed(sr_recorder *recorder) {
    sr_timing timing;
    sr_clock_timing(&recorder->clock, &timing);
    if (memcmp(&timing, &recorder->timing_written, sizeof timing) != 0) {
        sr_timing_put(&recorder->out, &timing);
        recorder->timing_written = timing;
    }
}

static void close_block(sr_recorder *recorder) {
    if (recorder->block_ticks > 0) {
        uint8_t memory[16];
        sr_writer head = sr_writer_over(memory, sizeof memory);
        sr_put_varint(&head, recorder->block_ticks);
        sr_put_u32(&head, (uint32_t)recorder->digest);
        sr_bits_put_number(&recorder->bits, recorder->quiet_ticks);
        sr_section_put(&recorder->out, SR_SECTION_TICKS, sr_writer_bytes(&head),
                       (sr_bytes){recorder->block, (recorder->bits.count + 7) / 8});
    }
    put_timing_if_changed(recorder);
    assert(!recorder->out.failed);
    recorder->block_ticks = 0;
    recorder->quiet_ticks = 0;
    recorder->bits.count = 0;
}

static void write_tick(sr_recorder *recorder) {
    assert(recorder->bits.count / 8 < BLOCK_BYTES);
    if (sr_changes_exist(&recorder->inputs, recorder->before)) {
        sr_bits_put_number(&recorder->bits, recorder->quiet_ticks);
        sr_changes_put(&recorder->bits, &recorder->inputs, recorder->before);
        recorder->quiet_ticks = 0;
        if (recorder->hashes_inputs) {
            sr_input_hash_add(&recorder->input_hash, recorder->tick - 1, &recorder->inputs);
        }
    } else {
        recorder->quiet_ticks++;
    }
    if (++recorder->block_ticks == recorder->checkpoint_ticks ||
        recorder->bits.count / 8 >= BLOCK_BYTES) {
        close_block(recorder);
    }
}

uint64_t sr_recorder_commit(sr_recorder *recorder, uint64_t hash) {
    if (recorder->tick_open) {
        recorder->tick_open = false;
        recorder->tick++;
        recorder->digest = sr_chain(recorder->digest, hash);
        if (!recorder->abandoned) {
            write_tick(recorder);
        }
    }
    return recorder->digest;
}

bool sr_recorder_finish(sr_recorder *recorder, const sr_result *result, sr_error *error) {
    if (!sr_result_is_well_formed(result)) {
        return sr_fail(error, SR_ERROR_INVALID,
                       "a result has at most %d stats, each with a name of its own", SR_MAX_STATS);
    }
    if (!recorder->finished) {
        sr_claim claim = {.ticks = recorder->tick, .digest = recorder->digest, .result = *result};
        close_block(recorder);
        sr_end_put(&recorder->out, &claim);
        recorder->tick_open = false;
        recorder->finished = true;
    }
    return true;
}

sr_bytes sr_recorder_bytes(const sr_recorder *recorder) {
    return sr_writer_bytes(&recorder->out);
}

sr_mark sr_recorder_mark(const sr_recorder *recorder) {
    return (sr_mark){recorder->tick,        recorder->digest,      recorder->out.size,
                     recorder->block_ticks, recorder->quiet_ticks, recorder->bits.count,
                     recorder->input_hash};
}

bool sr_recorder_hash_inputs(sr_recorder *recorder) {
    if (recorder->tick > 0 || recorder->finished) {
        return false;
    }
    recorder->hashes_inputs = true;
    recorder->input_hash = sr_sha256_of(sr_recorder_bytes(recorder));
    return true;
}

/* The section that was open at the mark has been closed since: take its bits back. */
static void reopen_block(sr_recorder *recorder, const sr_mark *mark) {
    sr_reader file =
        sr_reader_over((sr_bytes){recorder->file + mark->size, recorder->out.size - mark->size});
    sr_reader payload = sr_reader_over(sr_section_get(&file, true).payload);
    sr_get_varint(&payload);
    sr_get_u32(&payload);
    assert(!payload.failed && payload.left <= BLOCK_CAPACITY);
    memcpy(recorder->block, payload.data, payload.left);
    recorder->out.size = mark->size;
    /* Timing is totals, so writing it again makes up for any that was cut off. */
    recorder->timing_written = (sr_timing){0};
}

void sr_recorder_rewind(sr_recorder *recorder, const sr_mark *mark) {
    assert(mark->tick <= recorder->tick && mark->size <= recorder->out.size);
    if (recorder->out.size > mark->size) {
        reopen_block(recorder, mark);
    }
    sr_bits_cut(&recorder->bits, mark->bit_count);
    recorder->tick = mark->tick;
    recorder->digest = mark->digest;
    recorder->block_ticks = mark->block_ticks;
    recorder->quiet_ticks = mark->quiet_ticks;
    recorder->input_hash = mark->input_hash;
}

void sr_recorder_abandon(sr_recorder *recorder, uint32_t tick, uint64_t digest) {
    recorder->abandoned = true;
    recorder->tick = tick;
    recorder->digest = digest;
}

bool sr_recorder_is_abandoned(const sr_recorder *recorder) {
    return recorder->abandoned;
}

bool sr_recorder_is_finished(const sr_recorder *recorder) {
    return recorder->finished;
}

sr_inputs *sr_recorder_inputs(sr_recorder *recorder) {
    return &recorder->inputs;
}
