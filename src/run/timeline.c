#include "run/timeline.h"

#include "base/fail.h"
#include "replay/player.h"

#include <assert.h>
#include <stdlib.h>

/* The inputs of the ticks around the present. `marks` and `entries` are rings by tick. */
struct sr_window {
    uint32_t past_ticks, capacity;
    uint32_t oldest_tick; /* that it can go back to */
    bool shared, awaits_chance;
    uint32_t local_players, delay_ticks;
    uint32_t sampled_ticks, confirmed_ticks[SR_MAX_PLAYERS];
    uint32_t first_wrong_tick;
    sr_inputs local;    /* as the events left them, whatever was confirmed in their place */
    sr_inputs composed; /* the coming tick's */
    sr_mark *marks;     /* where the recording stood before each tick */
    sr_player_input entries[];
};

static size_t entry_index(const sr_window *window, uint64_t tick, uint32_t player) {
    return (size_t)(tick % window->capacity) * window->local.players + player;
}

static sr_player_input *entry(sr_window *window, uint64_t tick, uint32_t player) {
    return &window->entries[entry_index(window, tick, player)];
}

/* The ring has one more tick than can be gone back to, for the values held before the oldest. */
static sr_player_input *entry_before(sr_window *window, uint32_t tick, uint32_t player) {
    return entry(window, (uint64_t)tick + window->capacity - 1, player);
}

static bool is_local(const sr_window *window, uint32_t player) {
    return (window->local_players >> player & 1) != 0;
}

static sr_input_origin origin(const sr_window *window, uint32_t tick, uint32_t player) {
    if (tick < window->confirmed_ticks[player]) {
        return SR_INPUT_CONFIRMED;
    }
    return is_local(window, player) && tick < window->sampled_ticks ? SR_INPUT_LOCAL
                                                                    : SR_INPUT_PREDICTED;
}

static void take_player(const sr_inputs *inputs, uint32_t player, sr_player_input *input) {
    memcpy(input->channels, inputs->channels + player * inputs->input_count,
           inputs->input_count * sizeof(sr_channel));
    input->command = inputs->commands[player];
}

static void give_player(sr_inputs *inputs, uint32_t player, const sr_player_input *input) {
    memcpy(inputs->channels + player * inputs->input_count, input->channels,
           inputs->input_count * sizeof(sr_channel));
    inputs->commands[player] = input->command;
}

/* Forgets all but the values that are held now. */
static void restart_window(sr_timeline *timeline) {
    sr_window *window = timeline->window;
    window->oldest_tick = timeline->tick;
    for (uint32_t player = 0; player < timeline->inputs->players; player++) {
        take_player(timeline->inputs, player, entry_before(window, timeline->tick, player));
    }
    sr_timeline_forget_future(timeline);
}

static bool open_window(sr_timeline *timeline, uint32_t past_ticks, sr_error *error) {
    uint32_t capacity = past_ticks + 1 + SR_TIMELINE_FUTURE_TICKS;
    size_t entries = (size_t)capacity * timeline->inputs->players;
    sr_window *window = calloc(1, sizeof *window + entries * sizeof(sr_player_input));
    timeline->window = window;
    if (!window) {
        return sr_fail_memory(error);
    }
    window->past_ticks = past_ticks;
    window->capacity = capacity;
    window->local_players = UINT32_MAX;
    window->local = window->composed = *timeline->inputs;
    restart_window(timeline);
    window->marks = calloc(capacity, sizeof(sr_mark));
    return window->marks || sr_fail_memory(error);
}

bool sr_timeline_record(sr_timeline *timeline, const sr_recorder_desc *desc, uint32_t past_ticks,
                        sr_error *error) {
    timeline->recorder = sr_recorder_create(desc, error);
    if (!timeline->recorder) {
        return false;
    }
    timeline->clock = sr_recorder_clock(timeline->recorder);
    timeline->inputs = sr_recorder_inputs(timeline->recorder);
    timeline->digest = sr_recorder_mark(timeline->recorder).digest;
    return past_ticks == 0 || open_window(timeline, past_ticks, error);
}

bool sr_timeline_open(sr_timeline *timeline, sr_bytes replay, sr_error *error) {
    timeline->player = sr_player_create(replay.data, replay.size, error);
    if (!timeline->player) {
        return false;
    }
    sr_clock_init(&timeline->playback_clock, timeline->player->header.rate, 0);
    timeline->clock = &timeline->playback_clock;
    timeline->inputs = &timeline->player->inputs;
    return true;
}

void sr_timeline_close(sr_timeline *timeline) {
    if (timeline->window) {
        free(timeline->window->marks);
    }
    free(timeline->window);
    sr_recorder_destroy(timeline->recorder);
    sr_player_destroy(timeline->player);
}

void sr_timeline_start(sr_timeline *timeline, uint64_t hash) {
    timeline->diverged = !sr_player_start(timeline->player, hash);
    timeline->tick = 0;
    timeline->digest = sr_player_digest(timeline->player);
}

bool sr_timeline_is_over(const sr_timeline *timeline) {
    return timeline->recorder ? !sr_recorder_has_room(timeline->recorder)
                              : timeline->tick >= timeline->player->claim.ticks;
}

bool sr_timeline_samples_next(const sr_timeline *timeline) {
    const sr_window *window = timeline->window;
    return !window || window->sampled_ticks <= timeline->tick + window->delay_ticks;
}

static void sample(sr_timeline *timeline, const sr_inputs *given) {
    sr_window *window = timeline->window;
    uint32_t tick = window->sampled_ticks++;
    assert(tick == timeline->tick + window->delay_ticks);
    sr_inputs_begin_tick(&window->local);
    if (given) {
        sr_inputs_follow(&window->local, given);
    } else {
        sr_recorder_apply_events(timeline->recorder, &window->local);
    }
    for (uint32_t player = 0; player < window->local.players; player++) {
        if (origin(window, tick, player) == SR_INPUT_LOCAL) {
            take_player(&window->local, player, entry(window, tick, player));
        }
    }
}

/* The inputs of the coming tick as far as they are known, and predictions for the rest. */
static void compose(const sr_timeline *timeline, sr_inputs *inputs) {
    const sr_window *window = timeline->window;
    memcpy(inputs->channels, timeline->inputs->channels,
           sr_inputs_slot_count(inputs) * sizeof(sr_channel));
    sr_inputs_begin_tick(inputs);
    for (uint32_t player = 0; player < inputs->players; player++) {
        if (origin(window, timeline->tick, player) != SR_INPUT_PREDICTED) {
            give_player(inputs, player,
                        &window->entries[entry_index(window, timeline->tick, player)]);
        } else if (window->awaits_chance && player == inputs->players - 1) {
            inputs->commands[player] = (sr_command){.size = SR_PENDING_CHANCE_BYTES};
        }
    }
}

static const sr_inputs *next_in_window(sr_timeline *timeline, const sr_inputs *given) {
    sr_window *window = timeline->window;
    assert(!sr_timeline_must_wait(timeline));
    if (sr_timeline_samples_next(timeline)) {
        sample(timeline, given);
    }
    compose(timeline, &window->composed);
    /* Predictions are noted too, to be compared with what is confirmed. */
    for (uint32_t player = 0; player < window->local.players; player++) {
        take_player(&window->composed, player, entry(window, timeline->tick, player));
    }
    window->marks[timeline->tick % window->capacity] = sr_recorder_mark(timeline->recorder);
    return sr_recorder_next_with(timeline->recorder, &window->composed);
}

const sr_inputs *sr_timeline_next(sr_timeline *timeline, const sr_inputs *given) {
    assert(!sr_timeline_is_over(timeline));
    if (timeline->player) {
        return sr_player_next(timeline->player);
    }
    if (timeline->window) {
        return next_in_window(timeline, given);
    }
    return given ? sr_recorder_next_with(timeline->recorder, given)
                 : sr_recorder_next(timeline->recorder);
}

void sr_timeline_commit(sr_timeline *timeline, uint64_t hash) {
    timeline->tick++;
    if (timeline->player) {
        timeline->diverged = !sr_player_commit(timeline->player, hash);
        timeline->digest = sr_player_digest(timeline->player);
        return;
    }
    timeline->digest = sr_recorder_commit(timeline->recorder, hash);
    sr_window *window = timeline->window;
    if (window && timeline->tick - window->oldest_tick > window->past_ticks) {
        window->oldest_tick++;
    }
}

void sr_timeline_preview(const sr_timeline *timeline, sr_inputs *inputs) {
    const sr_window *window = timeline->window;
    sr_inputs wanted = window ? window->local : *timeline->inputs;
    sr_inputs_begin_tick(&wanted);
    sr_recorder_preview_events(timeline->recorder, &wanted);
    if (window) {
        sr_inputs local = wanted;
        compose(timeline, &wanted);
        for (uint32_t player = 0; player < wanted.players; player++) {
            if (is_local(window, player) &&
                origin(window, timeline->tick, player) == SR_INPUT_PREDICTED) {
                sr_player_input input;
                take_player(&local, player, &input);
                give_player(&wanted, player, &input);
            }
        }
    }
    *inputs = *timeline->inputs;
    sr_inputs_begin_tick(inputs);
    sr_inputs_follow(inputs, &wanted);
}

uint32_t sr_timeline_past_ticks(const sr_timeline *timeline) {
    return timeline->window ? timeline->tick - timeline->window->oldest_tick : 0;
}

/* A run that has lost its replay still goes back and forth. */
static void move_recording(sr_timeline *timeline, const sr_mark *mark) {
    if (mark && !sr_recorder_is_abandoned(timeline->recorder)) {
        sr_recorder_rewind(timeline->recorder, mark);
    } else {
        sr_recorder_abandon(timeline->recorder, timeline->tick, timeline->digest);
    }
}

void sr_timeline_rewind(sr_timeline *timeline, uint32_t tick) {
    sr_window *window = timeline->window;
    assert(tick >= window->oldest_tick && tick < timeline->tick);
    assert(tick <= window->first_wrong_tick);
    const sr_mark *mark = &window->marks[tick % window->capacity];
    timeline->tick = tick;
    timeline->digest = mark->digest;
    move_recording(timeline, mark);
    window->first_wrong_tick = SR_NO_TICK;

    sr_inputs *held = sr_recorder_inputs(timeline->recorder);
    for (uint32_t player = 0; player < held->players; player++) {
        give_player(held, player, entry_before(window, tick, player));
    }
    sr_inputs_begin_tick(held);
}

void sr_timeline_forget_future(sr_timeline *timeline) {
    sr_window *window = timeline->window;
    window->local = *timeline->inputs;
    window->first_wrong_tick = SR_NO_TICK;
    for (uint32_t player = 0; player < SR_MAX_PLAYERS; player++) {
        window->confirmed_ticks[player] = timeline->tick;
    }
    /* The ticks that the delay leaves without a sample go on with what is held. */
    window->sampled_ticks = timeline->tick + window->delay_ticks;
    for (uint32_t tick = timeline->tick; tick < window->sampled_ticks; tick++) {
        for (uint32_t player = 0; player < window->local.players; player++) {
            take_player(&window->local, player, entry(window, tick, player));
        }
    }
}

void sr_timeline_jump(sr_timeline *timeline, uint32_t tick, uint64_t digest, sr_bytes held,
                      const sr_mark *mark) {
    timeline->tick = tick;
    timeline->digest = digest;
    if (timeline->player) {
        sr_player_seek(timeline->player, tick, digest);
        return;
    }
    move_recording(timeline, mark);
    sr_inputs *inputs = sr_recorder_inputs(timeline->recorder);
    sr_reader values = sr_reader_over(held);
    sr_inputs_begin_tick(inputs);
    for (uint32_t slot = 0; slot < sr_inputs_slot_count(inputs); slot++) {
        inputs->channels[slot].value = (int16_t)sr_get_u16(&values);
    }
    if (timeline->window) {
        restart_window(timeline);
    }
}

void sr_timeline_share(sr_timeline *timeline, uint32_t local_players, uint32_t delay_ticks) {
    sr_window *window = timeline->window;
    assert(window->sampled_ticks == timeline->tick && delay_ticks < SR_TIMELINE_FUTURE_TICKS);
    window->shared = true;
    window->local_players = local_players;
    window->delay_ticks = delay_ticks;
    sr_timeline_forget_future(timeline);
}

void sr_timeline_await_chance(sr_timeline *timeline) {
    timeline->window->awaits_chance = true;
}

static bool same_input(const sr_player_input *a, const sr_player_input *b, uint32_t input_count) {
    return memcmp(a->channels, b->channels, input_count * sizeof(sr_channel)) == 0 &&
           sr_commands_equal(&a->command, &b->command);
}

bool sr_timeline_confirm(sr_timeline *timeline, uint32_t player, const sr_player_input *input) {
    sr_window *window = timeline->window;
    assert(window->shared && player < window->local.players);
    uint32_t tick = window->confirmed_ticks[player];
    assert(tick >= window->oldest_tick);
    /* Counted from the oldest tick, since a rewind must not let the ring run over it. */
    if (tick - window->oldest_tick >= window->past_ticks + SR_TIMELINE_FUTURE_TICKS) {
        return false;
    }
    sr_player_input *known = entry(window, tick, player);
    if (tick < timeline->tick && tick < window->first_wrong_tick &&
        !same_input(known, input, window->local.input_count)) {
        window->first_wrong_tick = tick;
    }
    *known = *input;
    window->confirmed_ticks[player]++;
    return true;
}

void sr_timeline_confirm_tick(sr_timeline *timeline, const sr_inputs *inputs) {
    for (uint32_t player = 0; player < inputs->players; player++) {
        sr_player_input input;
        take_player(inputs, player, &input);
        bool had_room = sr_timeline_confirm(timeline, player, &input);
        assert(had_room);
        (void)had_room;
    }
}

uint64_t sr_timeline_digest_at(const sr_timeline *timeline, uint32_t ticks) {
    const sr_window *window = timeline->window;
    assert(ticks >= window->oldest_tick && ticks <= timeline->tick);
    return ticks == timeline->tick ? timeline->digest
                                   : window->marks[ticks % window->capacity].digest;
}

const sr_inputs *sr_timeline_last_sample(const sr_timeline *timeline) {
    return &timeline->window->local;
}

uint32_t sr_timeline_confirmed_ticks(const sr_timeline *timeline) {
    const sr_window *window = timeline->window;
    uint32_t ticks = UINT32_MAX;
    for (uint32_t player = 0; player < window->local.players; player++) {
        ticks = window->confirmed_ticks[player] < ticks ? window->confirmed_ticks[player] : ticks;
    }
    return ticks;
}

uint32_t sr_timeline_sampled_ticks(const sr_timeline *timeline) {
    return timeline->window->sampled_ticks;
}

sr_input_origin sr_timeline_get(const sr_timeline *timeline, uint32_t tick, uint32_t player,
                                sr_player_input *input) {
    const sr_window *window = timeline->window;
    sr_input_origin from = origin(window, tick, player);
    assert(tick >= window->oldest_tick && (tick < timeline->tick || from != SR_INPUT_PREDICTED));
    *input = window->entries[entry_index(window, tick, player)];
    return from;
}

uint32_t sr_timeline_first_wrong_tick(const sr_timeline *timeline) {
    return timeline->window ? timeline->window->first_wrong_tick : SR_NO_TICK;
}

bool sr_timeline_must_wait(const sr_timeline *timeline) {
    const sr_window *window = timeline->window;
    if (!window || !window->shared) {
        return false;
    }
    uint32_t open_tick = sr_timeline_confirmed_ticks(timeline);
    open_tick = window->first_wrong_tick < open_tick ? window->first_wrong_tick : open_tick;
    return open_tick + window->past_ticks <= timeline->tick;
}
