#include "copiers.h"

#include "test.h"

#include <samerun/rng.h>
#include <stdlib.h>

#define MAX_EVENTS 65536

const char *const disguise_names[DISGUISE_COUNT] = {"as it is",
                                                    "a tick later",
                                                    "shifted",
                                                    "a third by one tick",
                                                    "every third by five",
                                                    "a tenth by one tick",
                                                    "drifting",
                                                    "all by one tick",
                                                    "thinned",
                                                    "noisy",
                                                    "with its own opening",
                                                    "cut short",
                                                    "hesitating",
                                                    "with early releases",
                                                    "in bursts"};

typedef struct event {
    int64_t tick;
    size_t order;
    int channel, value;
} event;

typedef struct script {
    event events[MAX_EVENTS];
    size_t count;
    int64_t ticks;
    int last_input;
} script;

static void add_event(script *copy, int64_t tick, int channel, int value) {
    assert_true(copy->count < MAX_EVENTS);
    copy->events[copy->count] = (event){tick, copy->count, channel, value};
    copy->count++;
}

static void read_script(sr_player *playback, script *copy) {
    const sr_header *header = sr_player_header(playback);
    int values[SR_MAX_INPUTS] = {0};
    copy->count = 0;
    copy->ticks = 0;
    copy->last_input = (int)header->input_count - 1;
    for (const sr_inputs *inputs; (inputs = sr_player_next(playback)); copy->ticks++) {
        for (int i = 0; i < (int)header->input_count; i++) {
            int value =
                header->inputs[i].steps ? sr_inputs_value(inputs, i) : sr_inputs_held(inputs, i);
            if (value != values[i]) {
                values[i] = value;
                /* A button counts as held in the tick in which it is released. */
                add_event(copy, copy->ticks - (!header->inputs[i].steps && !value), i, value);
            }
        }
    }
}

static int64_t either_way(sr_rng *dice, uint32_t most) {
    int64_t size = 1 + (int64_t)sr_rng_below(dice, most);
    return sr_rng_below(dice, 2) ? size : -size;
}

static void apply(script *copy, disguise how, int64_t number, sr_rng *dice) {
    int64_t shift = (int64_t)sr_rng_below(dice, 660) - 60;
    int64_t delay = 0;
    for (size_t i = 0, count = copy->count; i < count; i++) {
        event *each = &copy->events[i];
        switch (how) {
        case DISGUISE_ONE_TICK_LATER:
            each->tick++;
            break;
        case DISGUISE_SHIFTED:
        case DISGUISE_CUT_SHORT:
            each->tick += shift;
            break;
        case DISGUISE_THIRD_BY_ONE:
            each->tick += sr_rng_below(dice, 3) ? 0 : either_way(dice, 1);
            break;
        case DISGUISE_THIRD_BY_FIVE:
            each->tick += shift + (i % 3 ? 0 : either_way(dice, 5));
            break;
        case DISGUISE_SLIGHT:
            each->tick += sr_rng_below(dice, 10) ? 0 : either_way(dice, 1);
            break;
        case DISGUISE_DRIFTING:
            each->tick += each->tick / (100 + number % 40);
            break;
        case DISGUISE_ALL_BY_ONE:
            each->tick += either_way(dice, 1);
            break;
        case DISGUISE_THINNED:
            each->tick += shift;
            each->channel = sr_rng_below(dice, 5) ? each->channel : SR_MAX_INPUTS;
            break;
        case DISGUISE_NOISY:
            if (i % 3 == 0) {
                int64_t tick = each->tick + 2 + (int64_t)sr_rng_below(dice, 30);
                add_event(copy, tick, copy->last_input, 1);
                add_event(copy, tick, copy->last_input, 0);
            }
            break;
        case DISGUISE_OWN_OPENING:
            each->tick += i < count / 5 ? either_way(dice, 12) : 0;
            break;
        case DISGUISE_HESITATING:
            delay += sr_rng_below(dice, (uint32_t)count) < 6 ? 2 + sr_rng_below(dice, 6) : 0;
            each->tick += delay;
            break;
        case DISGUISE_EARLY_RELEASES:
            each->tick += shift - (each->value == 0 && sr_rng_below(dice, 3) == 0 ? 2 : 0);
            break;
        case DISGUISE_BURSTS:
            each->tick += i % 15 < 5 ? 3 : 0;
            break;
        default:
            break;
        }
        copy->ticks = each->tick < copy->ticks ? copy->ticks : each->tick + 1;
    }
}

static int by_time(const void *a, const void *b) {
    const event *first = a;
    const event *second = b;
    int64_t order = first->tick - second->tick;
    order = order ? order : (int64_t)first->order - (int64_t)second->order;
    return (order > 0) - (order < 0);
}

static sr_bytes record_script(const sr_player *original, script *copy) {
    qsort(copy->events, copy->count, sizeof(event), by_time);
    sr_recorder *recorder =
        sr_recorder_create(&(sr_recorder_desc){.header = sr_player_header(original)}, NULL);
    const event *next = copy->events;
    for (int64_t tick = 0; tick < copy->ticks; tick++) {
        for (; next < copy->events + copy->count && next->tick <= tick; next++) {
            sr_recorder_input(recorder, SR_NOW, next->channel, next->value);
        }
        sr_recorder_next(recorder);
        sr_recorder_commit(recorder, 0);
    }
    assert_true(sr_recorder_finish(recorder, &sr_player_claim(original)->result, NULL));
    sr_bytes replay = sr_recorder_bytes(recorder);
    replay.data = memcpy(malloc(replay.size), replay.data, replay.size);
    sr_recorder_destroy(recorder);
    return replay;
}

sr_bytes disguise_replay(sr_bytes original, disguise how, uint64_t number) {
    static script copy;
    sr_rng dice = sr_rng_stream(number, "copier");
    sr_player *playback = sr_player_create(original.data, original.size, NULL);
    read_script(playback, &copy);
    apply(&copy, how, (int64_t)number, &dice);
    copy.ticks /= how == DISGUISE_CUT_SHORT ? 2 : 1;
    sr_bytes replay = record_script(playback, &copy);
    sr_player_destroy(playback);
    return replay;
}
