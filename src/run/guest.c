#include "run/guest.h"

#include "run/fail.h"
#include "run/game.h"
#include "run/instance.h"
#include "run/scalar.h"
#include "run/values.h"

#include <samerun/dev.h>
#include <samerun/fpu.h>

/* Holds any tick's inputs, so that no tick allocates. */
#define REQUEST_RESERVE 2048u

static void *open_local(const sr_game *game, sr_error *error) {
    return sr_instance_create(game, NULL, error);
}

static void close_local(void *instance) {
    sr_instance_destroy(instance);
}

static bool call_local(void *instance, sr_op op, sr_bytes request, sr_bytes *reply,
                       sr_error *error) {
    (void)error;
    *reply = sr_instance_call(instance, op, request);
    return true;
}

static const sr_door local_door = {open_local, close_local, call_local, sr_door_own_memory};

bool sr_guest_open(sr_guest *guest, const sr_game *game, sr_error *error) {
    if (!sr_game_copy(&guest->game, game, error) ||
        !sr_game_check(&guest->game, &guest->layout, error)) {
        return false;
    }
    if (!sr_hasher_init(&guest->hasher) || !sr_writer_reserve(&guest->request, REQUEST_RESERVE)) {
        return sr_fail_memory(error);
    }
    guest->door = guest->game.door ? guest->game.door : &local_door;
    guest->instance = guest->door->open(game, error);
    return guest->instance != NULL;
}

void sr_guest_close(sr_guest *guest) {
    if (guest->instance) {
        guest->door->close(guest->instance);
    }
    sr_layout_free(&guest->layout);
    sr_hasher_free(&guest->hasher);
    sr_writer_free(&guest->request);
}

bool sr_guest_is_local(const sr_guest *guest) {
    return guest->door == &local_door;
}

static void note_fpu_faults(sr_guest *guest, uint32_t faults, bool by_game) {
    guest->fpu_faults |= faults;
#if SR_DEV
    if (faults) {
        sr_dev_report(&(sr_dev_event){
            .kind = SR_DEV_FPU, .function = "sr_run_step", .values = {faults, by_game}});
    }
#else
    (void)by_game;
#endif
}

bool sr_guest_call(sr_guest *guest, sr_op op, sr_bytes request, sr_bytes *answer, sr_error *error) {
    sr_fpu_guard guard;
    note_fpu_faults(guest, sr_fpu_enter(&guard), false);
    bool answered = guest->door->call(guest->instance, op, request, answer, error);
    note_fpu_faults(guest, sr_fpu_leave(&guard), true);
    return answered && sr_reply_open(answer, error);
}

/* Sends what has been written to `guest->request`. */
static bool ask(sr_guest *guest, sr_op op, sr_reader *answer, sr_error *error) {
    sr_bytes request = sr_writer_bytes(&guest->request);
    bool written = !guest->request.failed || sr_fail_memory(error);
    sr_writer_clear(&guest->request);
    sr_bytes bytes = {0};
    bool ok = written && sr_guest_call(guest, op, request, &bytes, error);
    *answer = sr_reader_over(bytes);
    return ok;
}

static bool check_answer(const sr_reader *answer, sr_error *error) {
    return sr_reader_done(answer) || sr_fail(error, SR_ERROR_TRAP, "the game's reply is malformed");
}

const void *sr_guest_state(const sr_guest *guest, bool previous) {
    uint64_t address = previous ? guest->previous_address : guest->state_address;
    const sr_door *door = guest->door;
    return door->memory ? door->memory(guest->instance, address, guest->game.state_bytes) : NULL;
}

/* Whether the runner reads the state itself, and does not ask the module. */
static bool sees_state(const sr_guest *guest) {
    return guest->game.schema && guest->door->memory;
}

static bool find_state(const sr_guest *guest, const void **state, sr_error *error) {
    *state = sr_guest_state(guest, false);
    return *state || sr_fail(error, SR_ERROR_BAD_GAME,
                             "the module's schema describes a state that is not in its memory");
}

static bool update_hash(sr_guest *guest, sr_error *error) {
    if (sees_state(guest)) {
        const void *state;
        bool ok = find_state(guest, &state, error) &&
                  sr_layout_hash(&guest->layout, state, &guest->hasher, error);
        guest->hash = sr_hasher_finish(&guest->hasher, guest->score, guest->ended);
        return ok;
    }
    sr_reader answer;
    if (!ask(guest, SR_OP_HASH, &answer, error)) {
        return false;
    }
    guest->hash = sr_get_u64(&answer);
    return check_answer(&answer, error);
}

static void get_outcome(sr_guest *guest, sr_reader *in) {
    guest->score = (int64_t)sr_get_u64(in);
    guest->ended = sr_get_u8(in) != 0;
}

bool sr_guest_init(sr_guest *guest, const sr_header *header, sr_error *error) {
    sr_put_u64(&guest->request, header->seed);
    sr_put_u32(&guest->request, header->cheats);
    for (uint32_t i = 0; i < header->param_count; i++) {
        sr_put_u64(&guest->request, (uint64_t)header->params[i].value);
    }
    sr_put_blob(&guest->request, header->setup.data, header->setup.size);
    sr_reader answer;
    if (!ask(guest, SR_OP_INIT, &answer, error)) {
        return false;
    }
    get_outcome(guest, &answer);
    guest->state_address = sr_get_u64(&answer);
    guest->previous_address = sr_get_u64(&answer);
    guest->has_previous = false;
    return check_answer(&answer, error) && update_hash(guest, error);
}

bool sr_guest_step(sr_guest *guest, const sr_inputs *inputs, sr_cue *cues, uint32_t *cue_count,
                   sr_error *error) {
    sr_put_u8(&guest->request, guest->wants_previous);
    sr_inputs_write(inputs, &guest->request);
    sr_reader answer;
    if (!ask(guest, SR_OP_STEP, &answer, error)) {
        return false;
    }
    guest->has_previous = guest->wants_previous && guest->game.schema;
    get_outcome(guest, &answer);
    uint32_t count = sr_get_u8(&answer);
    answer.failed |= count > SR_MAX_CUES_PER_TICK;
    for (uint32_t i = 0; i < count && !answer.failed; i++) {
        cues[i].kind = sr_get_u8(&answer);
        cues[i].at.x = (sr_fx)sr_get_u64(&answer);
        cues[i].at.y = (sr_fx)sr_get_u64(&answer);
        cues[i].value = (int64_t)sr_get_u64(&answer);
        answer.failed |= cues[i].kind >= SR_MAX_CUES || !guest->game.cues[cues[i].kind].name;
    }
    *cue_count = count;
    return check_answer(&answer, error) && update_hash(guest, error);
}

bool sr_guest_save(sr_guest *guest, sr_writer *out, sr_error *error) {
    if (sees_state(guest)) {
        const void *state;
        if (!find_state(guest, &state, error) ||
            !sr_layout_save(&guest->layout, state, out, error)) {
            return false;
        }
    } else {
        sr_reader answer;
        if (!ask(guest, SR_OP_SAVE, &answer, error)) {
            return false;
        }
        sr_put_raw(out, answer.data, answer.left);
    }
    uint8_t *outcome = sr_put_space(out, SR_OUTCOME_BYTES);
    if (!outcome || out->failed) {
        return sr_fail_memory(error);
    }
    sr_outcome_store(outcome, guest->score, guest->ended);
    return true;
}

bool sr_guest_load(sr_guest *guest, sr_bytes request, sr_error *error) {
    sr_bytes bytes;
    if (!sr_guest_call(guest, SR_OP_LOAD, request, &bytes, error)) {
        return false;
    }
    sr_reader answer = sr_reader_over(bytes);
    guest->state_address = sr_get_u64(&answer);
    guest->has_previous = false;
    sr_reader outcome = sr_reader_over(request);
    sr_get_raw(&outcome, request.size - SR_OUTCOME_BYTES);
    get_outcome(guest, &outcome);
    return check_answer(&answer, error);
}

static bool ask_for_values(sr_guest *guest, const char *path, sr_value_visitor visit, void *user,
                           sr_error *error) {
    sr_reader answer;
    sr_put_text(&guest->request, path);
    if (!ask(guest, SR_OP_VALUES, &answer, error)) {
        return false;
    }
    while (answer.left > 0 && !answer.failed) {
        char found[SR_PATH_SIZE];
        sr_get_text(&answer, found, sizeof found);
        sr_value value = {.path = found, .type = (sr_type)sr_get_u8(&answer)};
        value.bits = sr_get_u64(&answer);
        answer.failed |= !sr_type_is_scalar(value.type);
        if (!answer.failed && !visit(user, &value)) {
            return true;
        }
    }
    return check_answer(&answer, error);
}

bool sr_guest_values(sr_guest *guest, const char *path, sr_value_visitor visit, void *user,
                     sr_error *error) {
    if (!sees_state(guest)) {
        return ask_for_values(guest, path, visit, user, error);
    }
    const void *state;
    sr_value value;
    if (!find_state(guest, &state, error)) {
        return false;
    }
    if (path[0] == '\0') {
        sr_schema_visit(guest->game.schema, state, visit, user);
    } else if (sr_schema_find(guest->game.schema, state, path, &value)) {
        visit(user, &value);
    }
    return true;
}
