#include "replay/section.h"

#include "base/fail.h"
#include "base/names.h"
#include "state/hash.h"

/* The first byte is no text, and the line ending shows a transfer that changed those. */
static const uint8_t signature[] = {0x89, 'S', 'R', 'R', '\r', '\n'};

enum {
    MAX_VARINT_BYTES = 10,
    MAX_NAMED_BYTES = SR_NAME_SIZE + 1 + MAX_VARINT_BYTES
};

void sr_preamble_put(sr_writer *out) {
    sr_put_raw(out, signature, sizeof signature);
    sr_put_u16(out, SR_REPLAY_VERSION);
}

bool sr_preamble_get(sr_reader *in, sr_error *error) {
    size_t size = in->left;
    size_t present = size < sizeof signature ? size : sizeof signature;
    if (present > 0 && memcmp(in->data, signature, present) != 0) {
        const size_t letters = 4;
        if (size > letters && memcmp(in->data, signature, letters) == 0) {
            return sr_fail(error, SR_ERROR_DAMAGED,
                           "the replay's line endings were changed: copy it as a binary file");
        }
        return sr_fail(error, SR_ERROR_NOT_REPLAY, "this is not a Samerun replay");
    }
    sr_get_raw(in, sizeof signature);
    unsigned version = sr_get_u16(in);
    if (in->failed) {
        return sr_fail(error, SR_ERROR_TRUNCATED, "the replay is truncated after %u bytes",
                       (unsigned)size);
    }
    if (version != SR_REPLAY_VERSION) {
        return sr_fail(error, SR_ERROR_VERSION,
                       "the replay is in format %u, and this Samerun reads format %d: update it",
                       version, SR_REPLAY_VERSION);
    }
    return true;
}

void sr_section_put(sr_writer *out, uint8_t tag, sr_bytes head, sr_bytes rest) {
    size_t start = out->size;
    sr_put_u8(out, tag);
    sr_put_varint(out, head.size + rest.size);
    sr_put_raw(out, head.data, head.size);
    sr_put_raw(out, rest.data, rest.size);
    if (!out->failed) {
        sr_put_u32(out, (uint32_t)sr_hash(out->data + start, out->size - start));
    }
}

sr_section sr_section_get(sr_reader *in, bool trusted) {
    const uint8_t *start = in->data;
    sr_section section = {.state = SR_SECTION_CUT, .tag = sr_get_u8(in)};
    uint64_t size = sr_get_varint(in);
    if (size > SR_MAX_REPLAY_BYTES || (in->failed && in->left > 0)) {
        section.state = SR_SECTION_BAD;
        return section;
    }
    section.payload = sr_get_raw(in, size < in->left ? (size_t)size : in->left);
    size_t checked = (size_t)(in->data - start);
    uint32_t checksum = sr_get_u32(in);
    if (!in->failed) {
        bool intact = trusted || checksum == (uint32_t)sr_hash(start, checked);
        section.state = intact ? SR_SECTION_WHOLE : SR_SECTION_BAD;
    }
    return section;
}

void sr_header_put(sr_writer *out, const sr_header *header, uint32_t start_check) {
    uint8_t memory[(SR_MAX_INPUTS + SR_MAX_PARAMS + 4) * MAX_NAMED_BYTES];
    sr_writer head = sr_writer_over(memory, sizeof memory);
    sr_put_text(&head, header->game);
    sr_put_varint(&head, header->rules);
    sr_put_u64(&head, header->seed);
    sr_put_u32(&head, start_check);
    sr_put_varint(&head, header->rate);
    sr_put_varint(&head, header->players);
    sr_put_varint(&head, header->cheats);
    sr_put_varint(&head, header->input_count);
    for (uint32_t i = 0; i < header->input_count; i++) {
        sr_put_text(&head, header->inputs[i].name);
        sr_put_varint(&head, (uint64_t)header->inputs[i].steps);
    }
    sr_put_varint(&head, header->param_count);
    for (uint32_t i = 0; i < header->param_count; i++) {
        sr_put_text(&head, header->params[i].name);
        sr_put_varint(&head, header->params[i].kind);
        sr_put_signed(&head, header->params[i].value);
    }
    sr_put_varint(&head, header->setup.size);
    sr_section_put(out, SR_SECTION_HEADER, sr_writer_bytes(&head), header->setup);
}

bool sr_header_get(sr_bytes payload, sr_header *header, uint32_t *start_check) {
    sr_reader in = sr_reader_over(payload);
    *header = (sr_header){.size = sizeof *header};
    sr_get_text(&in, header->game, SR_NAME_SIZE);
    header->rules = sr_get_bounded(&in, UINT32_MAX);
    header->seed = sr_get_u64(&in);
    *start_check = sr_get_u32(&in);
    header->rate = sr_get_bounded(&in, UINT32_MAX);
    header->players = sr_get_bounded(&in, UINT32_MAX);
    header->cheats = sr_get_bounded(&in, UINT32_MAX);
    header->input_count = sr_get_bounded(&in, SR_MAX_INPUTS);
    for (uint32_t i = 0; i < header->input_count; i++) {
        sr_get_text(&in, header->inputs[i].name, SR_NAME_SIZE);
        header->inputs[i].steps = (int32_t)sr_get_bounded(&in, SR_MAX_AXIS_STEPS);
    }
    header->param_count = sr_get_bounded(&in, SR_MAX_PARAMS);
    for (uint32_t i = 0; i < header->param_count; i++) {
        sr_get_text(&in, header->params[i].name, SR_NAME_SIZE);
        header->params[i].kind = (sr_param_kind)sr_get_bounded(&in, SR_PARAM_FX);
        header->params[i].value = sr_get_signed(&in);
    }
    header->setup = sr_get_blob(&in);
    return sr_reader_done(&in);
}

void sr_timing_put(sr_writer *out, const sr_timing *timing) {
    uint8_t memory[3 * MAX_VARINT_BYTES];
    sr_writer head = sr_writer_over(memory, sizeof memory);
    sr_put_varint(&head, timing->paused_ms);
    sr_put_varint(&head, timing->pauses);
    sr_put_varint(&head, timing->dropped_ticks);
    sr_section_put(out, SR_SECTION_TIMING, sr_writer_bytes(&head), (sr_bytes){0});
}

bool sr_timing_get(sr_bytes payload, sr_timing *timing) {
    /* So that a reader can add them up, and print them as JSON, without a thought. */
    const uint64_t limit = UINT64_C(1) << 48;
    sr_reader in = sr_reader_over(payload);
    timing->paused_ms = sr_get_varint(&in);
    timing->pauses = sr_get_varint(&in);
    timing->dropped_ticks = sr_get_varint(&in);
    return sr_reader_done(&in) &&
           (timing->paused_ms | timing->pauses | timing->dropped_ticks) < limit;
}

void sr_end_put(sr_writer *out, const sr_claim *claim) {
    uint8_t memory[(SR_MAX_STATS + 1) * MAX_NAMED_BYTES];
    sr_writer head = sr_writer_over(memory, sizeof memory);
    sr_put_varint(&head, claim->ticks);
    sr_put_u64(&head, claim->digest);
    sr_put_u64(&head, (uint64_t)claim->result.score);
    sr_put_varint(&head, claim->result.ended);
    sr_put_varint(&head, claim->result.stat_count);
    for (uint32_t i = 0; i < claim->result.stat_count; i++) {
        sr_put_text(&head, claim->result.stats[i].name);
        sr_put_signed(&head, claim->result.stats[i].value);
    }
    sr_section_put(out, SR_SECTION_END, sr_writer_bytes(&head), (sr_bytes){0});
}

bool sr_end_get(sr_bytes payload, sr_claim *claim) {
    sr_reader in = sr_reader_over(payload);
    claim->ticks = sr_get_bounded(&in, UINT32_MAX);
    claim->digest = sr_get_u64(&in);
    claim->result.score = (int64_t)sr_get_u64(&in);
    claim->result.ended = sr_get_bounded(&in, 1) != 0;
    claim->result.stat_count = sr_get_bounded(&in, SR_MAX_STATS);
    for (uint32_t i = 0; i < claim->result.stat_count; i++) {
        sr_get_text(&in, claim->result.stats[i].name, SR_NAME_SIZE);
        claim->result.stats[i].value = sr_get_signed(&in);
    }
    return sr_reader_done(&in) && sr_result_is_well_formed(&claim->result);
}

bool sr_result_is_well_formed(const sr_result *result) {
    bool ok = result->stat_count <= SR_MAX_STATS;
    for (uint32_t i = 0; ok && i < result->stat_count; i++) {
        ok = sr_is_name(result->stats[i].name);
        for (uint32_t other = 0; ok && other < i; other++) {
            ok = strcmp(result->stats[other].name, result->stats[i].name) != 0;
        }
    }
    return ok;
}
