#include "run/snapshot.h"

#include "base/fail.h"
#include "base/names.h"

/* The format's version says what the body is. */
enum {
    PORTABLE = 1,
    OF_MEMORY = 2
};

static const uint8_t signature[] = {0x89, 'S', 'R', 'S', '\r', '\n'};

/* The head closes with the size and the hash of the body, and a checksum. The tick comes after it,
 * so that tick and body are a request to load as they lie. */
enum {
    CLOSING_BYTES = 3 * sizeof(uint64_t)
};

/* Stands for the parameters and the setup. Those at their default are left out, so that a snapshot
 * from before a parameter existed still loads. */
static uint64_t world_hash(const sr_run *run) {
    const sr_header *header = &run->header;
    uint64_t hash = sr_hash(header->setup.data, header->setup.size);
    for (uint32_t i = 0; i < header->param_count; i++) {
        const sr_param *param = &header->params[i];
        if (param->value != run->instance.game.params[i].preset) {
            hash += sr_chain(sr_hash(param->name, strlen(param->name)), (uint64_t)param->value);
        }
    }
    return hash;
}

static void put_head(const sr_run *run, sr_writer *out) {
    sr_put_raw(out, signature, sizeof signature);
    sr_put_u16(out, PORTABLE);
    sr_put_text(out, run->header.game);
    sr_put_u32(out, run->header.rules);
    sr_put_u64(out, run->header.seed);
    sr_put_u64(out, world_hash(run));
    sr_put_u64(out, run->timeline.digest);
    uint32_t slots = sr_inputs_slot_count(run->timeline.inputs);
    sr_put_u16(out, slots);
    for (uint32_t slot = 0; slot < slots; slot++) {
        sr_put_u16(out, (uint16_t)run->timeline.inputs->channels[slot].value);
    }
}

/* Covers the head up to itself, and the tick after it. */
static uint64_t checksum(const uint8_t *head, size_t size, uint32_t tick) {
    return sr_chain(sr_hash(head, size), tick);
}

static bool put_memory(sr_instance *instance, sr_writer *out, sr_error *error) {
    if (!sr_pages_sync(instance->pages, error)) {
        return false;
    }
    sr_put_u64(out, instance->door->tracking->build);
    sr_put_u64(out, instance->start_hash);
    sr_put_u64(out, instance->hash);
    sr_put_u64(out, (uint64_t)instance->score);
    sr_put_u8(out, instance->ended);
    sr_pages_encode(instance->pages, instance->start.version, out);
    if (out->failed) {
        return sr_fail_memory(error);
    }
    sr_store_le(out->data + sizeof signature, OF_MEMORY, sizeof(uint16_t));
    return true;
}

/* A portable body outlives the build, so memory is only for a game that has none. */
static bool put_body(sr_instance *instance, sr_writer *out, sr_error *error) {
    sr_error refusal;
    if (sr_instance_save(instance, out, &refusal)) {
        return true;
    }
    return refusal.status == SR_ERROR_UNSUPPORTED && instance->pages
               ? put_memory(instance, out, error)
               : sr_fail(error, refusal.status, "%s", refusal.message);
}

bool sr_snapshot_write(sr_run *run, sr_writer *out, sr_error *error) {
    sr_writer_clear(out);
    put_head(run, out);
    size_t closing = out->size;
    sr_put_space(out, CLOSING_BYTES);
    sr_put_u32(out, run->timeline.tick);
    size_t body = out->size;
    if (!put_body(&run->instance, out, error)) {
        return false;
    }
    /* With a schema the body is what this tick hashed, so saving is only copying. */
    size_t size = out->size - body;
    uint64_t hash =
        run->instance.game.schema ? run->instance.hash : sr_hash(out->data + body, size);
    sr_writer patch = sr_writer_over(out->data + closing, CLOSING_BYTES);
    sr_put_u64(&patch, size);
    sr_put_u64(&patch, hash);
    sr_put_u64(&patch, checksum(out->data, closing + patch.size, run->timeline.tick));
    return true;
}

static bool cut_short(sr_error *error) {
    return sr_fail(error, SR_ERROR_TRUNCATED, "the snapshot is truncated");
}

static bool read_preamble(sr_reader *in, sr_snapshot *snapshot, sr_error *error) {
    sr_bytes start = sr_get_raw(in, sizeof signature);
    unsigned version = sr_get_u16(in);
    if (in->failed) {
        return cut_short(error);
    }
    if (memcmp(start.data, signature, sizeof signature) != 0) {
        return sr_fail(error, SR_ERROR_DAMAGED, "this is not a Samerun snapshot");
    }
    snapshot->is_of_memory = version == OF_MEMORY;
    return version == PORTABLE || version == OF_MEMORY ||
           sr_fail(
               error, SR_ERROR_VERSION,
               "the snapshot is in format %u, and this Samerun reads up to format %d: update it",
               version, OF_MEMORY);
}

typedef struct origin {
    char game[SR_NAME_SIZE];
    uint32_t rules;
    uint64_t seed, world_hash;
} origin;

static bool check_origin(const sr_run *run, const origin *from, sr_error *error) {
    const sr_header *header = &run->header;
    if (strcmp(from->game, header->game) != 0) {
        return sr_fail(error, SR_ERROR_WRONG_GAME, "the snapshot is of %s, but this game is %s",
                       from->game, header->game);
    }
    if (from->rules != header->rules) {
        return sr_fail(error, SR_ERROR_WRONG_RULES,
                       "the snapshot is of %s rules %u, but this build has rules %u", from->game,
                       from->rules, header->rules);
    }
    if (from->seed != header->seed) {
        return sr_fail(error, SR_ERROR_INVALID,
                       "the snapshot is of seed %llu: restore it into a run of that seed",
                       (unsigned long long)from->seed);
    }
    return from->world_hash == world_hash(run) ||
           sr_fail(error, SR_ERROR_BAD_PARAM,
                   "the snapshot is of a run with other parameters or another setup");
}

static bool held_inputs_fit(const sr_inputs *inputs, sr_bytes held) {
    sr_reader in = sr_reader_over(held);
    for (uint32_t slot = 0; slot < sr_inputs_slot_count(inputs); slot++) {
        int32_t steps = sr_inputs_slot_steps(inputs, slot);
        int32_t value = (int16_t)sr_get_u16(&in);
        in.failed |= value < -steps || value > (steps ? steps : 1);
    }
    return sr_reader_done(&in);
}

bool sr_snapshot_read(const sr_run *run, sr_bytes bytes, bool trusted, sr_snapshot *snapshot,
                      sr_error *error) {
    sr_reader in = sr_reader_over(bytes);
    if (!read_preamble(&in, snapshot, error)) {
        return false;
    }
    origin from;
    sr_get_text(&in, from.game, sizeof from.game);
    from.rules = sr_get_u32(&in);
    from.seed = sr_get_u64(&in);
    from.world_hash = sr_get_u64(&in);
    snapshot->digest = sr_get_u64(&in);
    snapshot->held = sr_get_raw(&in, sr_get_u16(&in) * sizeof(int16_t));
    uint64_t body_size = sr_get_u64(&in);
    snapshot->body_hash = sr_get_u64(&in);
    size_t checked = bytes.size - in.left;
    snapshot->identity = sr_get_u64(&in);
    snapshot->load_request = (sr_bytes){in.data, in.left};
    snapshot->tick = sr_get_u32(&in);
    bool head_intact = !in.failed && sr_is_name(from.game) &&
                       snapshot->identity == checksum(bytes.data, checked, snapshot->tick);
    if (in.left == 0 || (head_intact && in.left < body_size)) {
        return cut_short(error);
    }
    if (!head_intact || in.left != body_size || body_size < SR_OUTCOME_BYTES ||
        snapshot->tick > SR_MAX_TICKS) {
        return sr_fail(error, SR_ERROR_DAMAGED, "the snapshot is damaged");
    }
    if (!trusted && sr_hash(in.data, in.left) != snapshot->body_hash) {
        return sr_fail(error, SR_ERROR_DAMAGED,
                       "the snapshot is damaged, or something other than `step` had changed the "
                       "state that it was taken of");
    }
    return check_origin(run, &from, error) &&
           (held_inputs_fit(run->timeline.inputs, snapshot->held) ||
            sr_fail(error, SR_ERROR_WRONG_RULES, "the snapshot is of a game with other inputs"));
}

static bool load_memory(sr_instance *instance, sr_bytes request, sr_error *error) {
    sr_reader in = sr_reader_over(request);
    sr_get_u32(&in); /* the tick, which the memory has too */
    uint64_t build = sr_get_u64(&in);
    uint64_t start_hash = sr_get_u64(&in);
    uint64_t hash = sr_get_u64(&in);
    int64_t score = (int64_t)sr_get_u64(&in);
    bool ended = sr_get_u8(&in) != 0;
    if (!instance->pages || build != instance->door->tracking->build) {
        return sr_fail(error, SR_ERROR_WRONG_RULES,
                       "the snapshot is of the memory of another build of %s (%016llx), and only "
                       "that very .wasm can restore it",
                       instance->game.name, (unsigned long long)build);
    }
    if (start_hash != instance->start_hash) {
        return sr_fail(error, SR_ERROR_INVALID, "the snapshot is of a run with other cheats");
    }
    if (!sr_pages_decode(instance->pages, instance->start.version, (sr_bytes){in.data, in.left},
                         error)) {
        return false;
    }
    instance->hash = hash;
    instance->score = score;
    instance->ended = ended;
    return true;
}

bool sr_snapshot_load(sr_run *run, const sr_snapshot *snapshot, sr_error *error) {
    if (snapshot->is_of_memory) {
        return load_memory(&run->instance, snapshot->load_request, error);
    }
    if (!sr_instance_load(&run->instance, snapshot->load_request, error)) {
        return false;
    }
    run->instance.hash = snapshot->body_hash;
    return true;
}
