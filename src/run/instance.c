#include "run/instance.h"

#include "base/fail.h"
#include "game/game.h"
#include "game/guest.h"
#include "state/scalar.h"
#include "state/values.h"

#include <samerun/dev.h>
#include <samerun/fpu.h>

/* Holds any tick's inputs, so that no tick allocates. */
#define REQUEST_RESERVE 2048u

static void *open_local(const sr_game *game, sr_error *error) {
    return sr_guest_create(game, NULL, error);
}

static void close_local(void *handle) {
    sr_guest_destroy(handle);
}

static bool call_local(void *handle, sr_op op, sr_bytes request, sr_bytes *reply, sr_error *error) {
    (void)error;
    *reply = sr_guest_call(handle, op, request);
    return true;
}

static const sr_door local_door = {
    .open = open_local, .close = close_local, .call = call_local, .memory = sr_door_own_memory};

bool sr_instance_open(sr_instance *instance, const sr_game *game, sr_error *error) {
    if (!sr_game_copy(&instance->game, game, error) ||
        !sr_game_check(&instance->game, &instance->layout, error)) {
        return false;
    }
    if (!sr_hasher_init(&instance->hasher) ||
        !sr_writer_reserve(&instance->request, REQUEST_RESERVE)) {
        return sr_fail_memory(error);
    }
    instance->door = instance->game.door ? instance->game.door : &local_door;
    instance->handle = instance->door->open(game, error);
    if (!instance->handle || !instance->door->tracking) {
        return instance->handle != NULL;
    }
    instance->pages = sr_pages_create(instance->door->tracking, instance->handle);
    return instance->pages || sr_fail_memory(error);
}

void sr_instance_close(sr_instance *instance) {
    sr_instance_drop(instance, &instance->start);
    sr_pages_destroy(instance->pages);
    sr_writer_free(&instance->view_memory);
    sr_writer_free(&instance->reply);
    if (instance->handle) {
        instance->door->close(instance->handle);
    }
    sr_layout_free(&instance->layout);
    sr_hasher_free(&instance->hasher);
    sr_writer_free(&instance->sound);
    sr_writer_free(&instance->request);
}

bool sr_instance_is_local(const sr_instance *instance) {
    return instance->door == &local_door;
}

static void note_fpu_faults(sr_instance *instance, uint32_t faults, bool by_game) {
    instance->fpu_faults |= faults;
#if SR_DEV
    if (faults) {
        sr_dev_report(&(sr_dev_event){
            .kind = SR_DEV_FPU, .function = "sr_run_step", .values = {faults, by_game}});
    }
#else
    (void)by_game;
#endif
}

static bool call_door(sr_instance *instance, sr_op op, sr_bytes request, sr_bytes *answer,
                      sr_error *error) {
    sr_fpu_guard guard;
    note_fpu_faults(instance, sr_fpu_enter(&guard), false);
    bool answered = instance->door->call(instance->handle, op, request, answer, error);
    note_fpu_faults(instance, sr_fpu_leave(&guard), true);
    return answered && sr_reply_open(answer, error);
}

static bool draw_with_view_memory(sr_instance *instance, sr_bytes request, sr_bytes *answer,
                                  sr_error *error) {
    /* The module notes this too, but that is undone. */
    instance->wants_previous |= instance->game.schema != NULL;
    size_t size = instance->game.view_bytes;
    sr_writer *view = &instance->view_memory;
    if (view->size > 0) {
        sr_pages_write(instance->pages, instance->view_address, view->data, size);
    } else if (size > 0 && !sr_writer_reserve(view, size)) {
        return sr_fail_memory(error);
    }
    if (!call_door(instance, SR_OP_DRAW, request, answer, error)) {
        return false;
    }
    if (size > 0 && sr_pages_read(instance->pages, instance->view_address, view->data, size)) {
        view->size = size;
    }
    return true;
}

/* A door that shows the instance's memory leaves its replies there. */
static bool rescue_answer(sr_instance *instance, sr_bytes *answer, sr_error *error) {
    if (!instance->door->memory) {
        return true;
    }
    sr_writer_clear(&instance->reply);
    sr_put_raw(&instance->reply, answer->data, answer->size);
    *answer = sr_writer_bytes(&instance->reply);
    return !instance->reply.failed || sr_fail_memory(error);
}

/* Even the library's own part in these allocates, which would move the game's later objects. */
static bool only_looks(sr_op op) {
    return op == SR_OP_DRAW || op == SR_OP_SAVE || op == SR_OP_VALUES || op == SR_OP_DESCRIBE;
}

bool sr_instance_call(sr_instance *instance, sr_op op, sr_bytes request, sr_bytes *answer,
                      sr_error *error) {
    if (!instance->pages || !(only_looks(op) || op == SR_OP_LOAD)) {
        return call_door(instance, op, request, answer, error);
    }
    if (!sr_pages_sync(instance->pages, error)) {
        return false;
    }
    bool ok = (op == SR_OP_DRAW ? draw_with_view_memory(instance, request, answer, error)
                                : call_door(instance, op, request, answer, error)) &&
              rescue_answer(instance, answer, error);
    if (!ok || op != SR_OP_LOAD) {
        sr_pages_revert(instance->pages);
    }
    return ok;
}

/* Sends what has been written to `instance->request`. */
static bool ask(sr_instance *instance, sr_op op, sr_reader *answer, sr_error *error) {
    sr_bytes request = sr_writer_bytes(&instance->request);
    bool written = !instance->request.failed || sr_fail_memory(error);
    sr_writer_clear(&instance->request);
    sr_bytes bytes = {0};
    bool ok = written && sr_instance_call(instance, op, request, &bytes, error);
    *answer = sr_reader_over(bytes);
    return ok;
}

static bool check_answer(const sr_reader *answer, sr_error *error) {
    return sr_reader_done(answer) || sr_fail(error, SR_ERROR_TRAP, "the game's reply is malformed");
}

const void *sr_instance_state(const sr_instance *instance, bool previous) {
    uint64_t address = previous ? instance->previous_address : instance->state_address;
    const sr_door *door = instance->door;
    return door->memory ? door->memory(instance->handle, address, instance->game.state_bytes)
                        : NULL;
}

/* Whether the runner reads the state itself, and does not ask the module. */
static bool sees_state(const sr_instance *instance) {
    return instance->game.schema && instance->door->memory;
}

static bool find_state(const sr_instance *instance, const void **state, sr_error *error) {
    *state = sr_instance_state(instance, false);
    return *state || sr_fail(error, SR_ERROR_BAD_GAME,
                             "the module's schema describes a state that is not in its memory");
}

static bool update_hash(sr_instance *instance, sr_error *error) {
    if (sees_state(instance)) {
        const void *state;
        bool ok = find_state(instance, &state, error) &&
                  sr_layout_hash(&instance->layout, state, &instance->hasher, error);
        instance->hash = sr_hasher_finish(&instance->hasher, instance->score, instance->ended);
        return ok;
    }
    sr_reader answer;
    if (!ask(instance, SR_OP_HASH, &answer, error)) {
        return false;
    }
    instance->hash = sr_get_u64(&answer);
    return check_answer(&answer, error);
}

static void get_outcome(sr_instance *instance, sr_reader *in) {
    instance->score = (int64_t)sr_get_u64(in);
    instance->ended = sr_get_u8(in) != 0;
}

/* A module's globals would carry one run into the next. Those of a game that is linked in belong to
 * the process, so it gains nothing from a new instance, and its state stays where it is. */
static bool open_again(sr_instance *instance, sr_error *error) {
    if (sr_instance_is_local(instance)) {
        return true;
    }
    void *fresh = instance->door->open(&instance->game, error);
    if (fresh) {
        instance->door->close(instance->handle);
        instance->handle = fresh;
    }
    return fresh != NULL;
}

bool sr_instance_init(sr_instance *instance, const sr_header *header, sr_error *error) {
    if (instance->started && instance->pages) {
        return sr_instance_return(instance, &instance->start, error);
    }
    if (instance->started && !open_again(instance, error)) {
        return false;
    }
    instance->started = true;
    sr_put_u64(&instance->request, header->seed);
    sr_put_u32(&instance->request, header->cheats);
    for (uint32_t i = 0; i < header->param_count; i++) {
        sr_put_u64(&instance->request, (uint64_t)header->params[i].value);
    }
    sr_put_blob(&instance->request, header->setup.data, header->setup.size);
    instance->start_hash = sr_hash(instance->request.data, instance->request.size);
    sr_reader answer;
    if (!ask(instance, SR_OP_INIT, &answer, error)) {
        return false;
    }
    get_outcome(instance, &answer);
    instance->state_address = sr_get_u64(&answer);
    instance->previous_address = sr_get_u64(&answer);
    instance->view_address =
        instance->previous_address + sr_guest_block_bytes(instance->game.state_bytes);
    instance->has_previous = false;
    return check_answer(&answer, error) && update_hash(instance, error) &&
           (!instance->pages || sr_instance_keep(instance, 0, &instance->start, error));
}

/* What follows the cues. It is copied, since the next request overwrites the reply. */
static void get_sound(sr_instance *instance, sr_reader *answer, sr_tick_cues *told) {
    sr_writer_clear(&instance->sound);
    told->sample_rate = 0;
    if (instance->heard && answer->left > 0) {
        told->sample_rate = sr_get_u32(answer);
        answer->failed |= told->sample_rate == 0 || told->sample_rate > SR_MAX_SAMPLE_RATE;
        sr_bytes samples = sr_get_raw(answer, answer->left);
        sr_put_raw(&instance->sound, samples.data, samples.size);
    }
    told->sound = sr_writer_bytes(&instance->sound);
}

static uint8_t wishes_for_step(const sr_instance *instance) {
    /* A game with a schema draws in `draw` alone, and if 1.0 built it, any bit costs it a copy. */
    bool hidden = instance->hidden && !instance->game.schema;
    return (uint8_t)((instance->wants_previous ? SR_STEP_KEEP_PREVIOUS : 0) |
                     (hidden ? SR_STEP_HIDDEN : 0) | (instance->heard ? SR_STEP_HEARD : 0));
}

bool sr_instance_step(sr_instance *instance, const sr_inputs *inputs, sr_tick_cues *told,
                      sr_error *error) {
    sr_put_u8(&instance->request, wishes_for_step(instance));
    sr_inputs_write(inputs, &instance->request);
    sr_reader answer;
    if (!ask(instance, SR_OP_STEP, &answer, error)) {
        return false;
    }
    instance->has_previous = instance->wants_previous && instance->game.schema;
    get_outcome(instance, &answer);
    sr_cue *cues = told->cues;
    uint32_t count = sr_get_u8(&answer);
    answer.failed |= count > SR_MAX_CUES_PER_TICK;
    for (uint32_t i = 0; i < count && !answer.failed; i++) {
        cues[i].kind = sr_get_u8(&answer);
        cues[i].at.x = (sr_fx)sr_get_u64(&answer);
        cues[i].at.y = (sr_fx)sr_get_u64(&answer);
        cues[i].value = (int64_t)sr_get_u64(&answer);
        answer.failed |= cues[i].kind >= SR_MAX_CUES || !instance->game.cues[cues[i].kind].name;
    }
    told->count = count;
    get_sound(instance, &answer, told);
    return check_answer(&answer, error) && update_hash(instance, error);
}

bool sr_instance_save(sr_instance *instance, sr_writer *out, sr_error *error) {
    if (sees_state(instance)) {
        const void *state;
        if (!find_state(instance, &state, error) ||
            !sr_layout_save(&instance->layout, state, out, error)) {
            return false;
        }
    } else {
        sr_reader answer;
        if (!ask(instance, SR_OP_SAVE, &answer, error)) {
            return false;
        }
        sr_put_raw(out, answer.data, answer.left);
    }
    uint8_t *outcome = sr_put_space(out, SR_OUTCOME_BYTES);
    if (!outcome || out->failed) {
        return sr_fail_memory(error);
    }
    sr_outcome_store(outcome, instance->score, instance->ended);
    return true;
}

bool sr_instance_load(sr_instance *instance, sr_bytes request, sr_error *error) {
    sr_bytes bytes;
    if (!sr_instance_call(instance, SR_OP_LOAD, request, &bytes, error)) {
        return false;
    }
    sr_reader answer = sr_reader_over(bytes);
    instance->state_address = sr_get_u64(&answer);
    instance->has_previous = false;
    sr_reader outcome = sr_reader_over(request);
    sr_get_raw(&outcome, request.size - SR_OUTCOME_BYTES);
    get_outcome(instance, &outcome);
    return check_answer(&answer, error);
}

static bool ask_for_values(sr_instance *instance, const char *path, sr_value_visitor visit,
                           void *user, sr_error *error) {
    sr_reader answer;
    sr_put_text(&instance->request, path);
    if (!ask(instance, SR_OP_VALUES, &answer, error)) {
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

bool sr_instance_values(sr_instance *instance, const char *path, sr_value_visitor visit, void *user,
                        sr_error *error) {
    if (!sees_state(instance) || path[0] == SR_PLAYER_SCORE_PATH[0]) {
        return ask_for_values(instance, path, visit, user, error);
    }
    const void *state;
    sr_value value;
    if (!find_state(instance, &state, error)) {
        return false;
    }
    if (path[0] == '\0') {
        sr_schema_visit(instance->game.schema, state, visit, user);
    } else if (sr_schema_find(instance->game.schema, state, path, &value)) {
        visit(user, &value);
    }
    return true;
}
