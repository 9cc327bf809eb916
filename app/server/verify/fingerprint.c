#include "server/verify/fingerprint.h"

#include "internal.h"

#include <samerun/raw.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

/* Each input has its own share, so that noise on one cannot crowd out the others. */
#define MAX_MOVES 65536
#define MAX_MOVES_AN_INPUT 4096

#define MOVES_A_MARK 8

/* So that an opening lasts some seconds even on a stick, and a copier cannot just cut it off. */
#define OPENING_MOVES_A_SECOND 8

/* People can repeat a move to within a thirtieth of a second, but not move after move. */
#define FINE_STEPS_A_SECOND 30
#define ON_GRID_PERCENT 70

typedef struct input_history {
    uint16_t value;
    uint32_t move_count;
} input_history;

typedef struct reading {
    fingerprint *taken;
    uint32_t moves_an_input;
    input_history inputs[MOVE_INPUTS];
    sr_raw_state raw;
} reading;

/* Marks are stored, so this is the same on every machine and for good. */
static uint64_t hash_bytes(const void *bytes, size_t size) {
    static const uint8_t key[crypto_shorthash_KEYBYTES] = {0};
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, bytes, size, key);
    return sr_load_le(hash, sizeof hash);
}

static void keep_if_small(fingerprint *taken, int64_t mark) {
    size_t at = taken->mark_count;
    while (at > 0 && taken->marks[at - 1] > mark) {
        at--;
    }
    if (at < FINGERPRINT_MARKS) {
        taken->mark_count += taken->mark_count < FINGERPRINT_MARKS;
        memmove(&taken->marks[at + 1], &taken->marks[at],
                (taken->mark_count - 1 - at) * sizeof mark);
        taken->marks[at] = mark;
    }
}

/* A mark hashes the seed and an input's last moves, each with the time before it. The time before
 * an input's first move depends on the start, so no mark has it. */
static void find_marks(fingerprint *taken) {
    enum {
        WORD = sizeof(uint64_t),
        LAST = WORD * MOVES_A_MARK
    };
    struct stretch {
        uint32_t changed_tick, move_count;
        uint8_t bytes[LAST + WORD];
    } inputs[MOVE_INPUTS] = {{0}};
    for (size_t i = 0; i < taken->move_count; i++) {
        const move *each = &taken->moves[i];
        struct stretch *input = &inputs[each->input];
        uint64_t gap = each->tick - input->changed_tick;
        memmove(input->bytes, input->bytes + WORD, LAST);
        sr_store_le(input->bytes, taken->seed, WORD);
        sr_store_le(input->bytes + LAST, gap << 32 | (uint64_t)each->input << 16 | each->value,
                    WORD);
        input->changed_tick = each->tick;
        if (++input->move_count > MOVES_A_MARK) {
            keep_if_small(taken, (int64_t)hash_bytes(input->bytes, sizeof input->bytes));
        }
    }
}

static void note_move(reading *state, uint32_t index, uint16_t value) {
    input_history *input = &state->inputs[index];
    fingerprint *taken = state->taken;
    input->value = value;
    if (input->move_count == state->moves_an_input || taken->move_count == MAX_MOVES) {
        return;
    }
    taken->moves[taken->move_count++] = (move){taken->ticks, (uint16_t)index, value, false};
    input->move_count++;
}

/* Raw input packs a tick's keys and buttons into one command. Each is taken as an input of its own,
 * among those of the players that such a game does not have. */
static void note_raw_event(void *state, const sr_raw_event *event) {
    uint32_t first = SR_MAX_INPUTS + 1;
    if (event->name) {
        uint64_t hash = hash_bytes(event->name, strlen(event->name));
        note_move(state, first + (uint32_t)(hash % (MOVE_INPUTS - first)), event->down);
    }
}

/* A button counts by whether it was held, so that events that change nothing are not seen. */
static void note_tick(reading *state, const sr_header *header, const sr_inputs *inputs) {
    for (uint32_t who = 0; who < header->players; who++) {
        uint32_t first = who * (SR_MAX_INPUTS + 1);
        for (uint32_t i = 0; i < header->input_count; i++) {
            int channel = (int)SR_PLAYER(who, i);
            uint16_t value = (uint16_t)(header->inputs[i].steps ? sr_inputs_value(inputs, channel)
                                                                : sr_inputs_held(inputs, channel));
            if (value != state->inputs[first + i].value) {
                note_move(state, first + i, value);
            }
        }
        sr_bytes command = sr_inputs_command(inputs, (int)who);
        if (sr_inputs_are_raw(inputs)) {
            sr_raw_read(&state->raw, inputs, 0, note_raw_event, state);
        } else if (command.size > 0) {
            note_move(state, first + SR_MAX_INPUTS,
                      (uint16_t)hash_bytes(command.data, command.size));
        }
    }
    state->taken->ticks++;
}

static int compare_numbers(uint64_t first, uint64_t second) {
    return (first > second) - (first < second);
}

static uint64_t kind_then_time(const move *each) {
    return (uint64_t)each->input << 48 | (uint64_t)each->value << 32 | each->tick;
}

static int compare_by_kind(const void *a, const void *b) {
    return compare_numbers(kind_then_time(a), kind_then_time(b));
}

/* The ticks since the last move of the same kind, or 0 for the first. */
static uint32_t gap_before(const move *by_kind, size_t index) {
    bool follows = index > 0 && moves_are_alike(&by_kind[index - 1], &by_kind[index]);
    return follows ? by_kind[index].tick - by_kind[index - 1].tick : 0;
}

static void find_beats(fingerprint *taken) {
    for (size_t i = 0; i < taken->move_count; i++) {
        move *each = &taken->moves[i];
        size_t at = fingerprint_seek(taken, each, each->tick);
        uint32_t gap = gap_before(taken->by_kind, at);
        uint32_t last = gap ? gap_before(taken->by_kind, at - 1) : 0;
        each->on_beat = last && (gap == last || gap == gap_before(taken->by_kind, at - 2));
        taken->counted_moves += !each->on_beat;
    }
}

bool fingerprint_take_moves(sr_bytes replay, fingerprint *taken, sr_error *error) {
    *taken = (fingerprint){.moves = malloc(sizeof(move) * MAX_MOVES * 2)};
    if (!taken->moves) {
        return sr_fail_memory(error);
    }
    sr_player *playback = sr_player_create(replay.data, replay.size, error);
    if (!playback) {
        return false;
    }
    const sr_header *header = sr_player_header(playback);
    uint32_t share = MAX_MOVES / (header->players * (header->input_count + 1));
    reading state = {.taken = taken,
                     .moves_an_input = share < MAX_MOVES_AN_INPUT ? share : MAX_MOVES_AN_INPUT};
    taken->rate = header->rate;
    taken->seed = header->seed;
    for (const sr_inputs *inputs; (inputs = sr_player_next(playback));) {
        note_tick(&state, header, inputs);
        taken->ticks += sr_player_skip_repeats(playback);
    }
    sr_player_destroy(playback);

    taken->by_kind = taken->moves + taken->move_count;
    memcpy(taken->by_kind, taken->moves, taken->move_count * sizeof(move));
    qsort(taken->by_kind, taken->move_count, sizeof(move), compare_by_kind);
    find_beats(taken);
    return true;
}

bool fingerprint_take(sr_bytes replay, fingerprint *taken, sr_error *error) {
    bool read = fingerprint_take_moves(replay, taken, error);
    find_marks(taken);
    return read;
}

void fingerprint_free(fingerprint *taken) {
    free(taken->moves);
    *taken = (fingerprint){0};
}

/* Which half to keep is unpredictable, so the search has no branch on it. */
size_t fingerprint_seek(const fingerprint *taken, const move *kind, int64_t from_tick) {
    uint64_t wanted = kind_then_time(
        &(move){from_tick > 0 ? (uint32_t)from_tick : 0, kind->input, kind->value, false});
    size_t low = 0;
    size_t count = taken->move_count;
    for (; count > 1; count -= count / 2) {
        low += (kind_then_time(&taken->by_kind[low + count / 2 - 1]) < wanted) * (count / 2);
    }
    return low + (count > 0 && kind_then_time(&taken->by_kind[low]) < wanted);
}

bool fingerprint_is_finely_timed(const fingerprint *taken) {
    for (uint32_t step = taken->rate / FINE_STEPS_A_SECOND + 1; step <= taken->rate; step++) {
        size_t gaps = 0;
        size_t on_grid = 0;
        for (size_t i = 0; i < taken->move_count; i++) {
            uint32_t gap = gap_before(taken->by_kind, i);
            gaps += gap > 0;
            on_grid += gap > 0 && gap % step == 0;
        }
        if (on_grid * 100 >= gaps * ON_GRID_PERCENT) {
            return false;
        }
    }
    return true;
}

opening fingerprint_opening(const fingerprint *taken) {
    opening made = {0};
    uint32_t second = 0;
    size_t in_second = 0;
    for (size_t i = 0; i < taken->move_count && made.size < sizeof made.bytes; i++) {
        const move *each = &taken->moves[i];
        in_second = each->tick / taken->rate == second ? in_second : 0;
        second = each->tick / taken->rate;
        if (!each->on_beat && in_second++ < OPENING_MOVES_A_SECOND) {
            sr_store_le(made.bytes + made.size, kind_then_time(each), sizeof(uint64_t));
            made.size += sizeof(uint64_t);
        }
    }
    return made;
}

size_t opening_read(const opening *stored, move moves[OPENING_MOVES]) {
    size_t count = stored->size / sizeof(uint64_t);
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = sr_load_le(stored->bytes + i * sizeof bits, sizeof bits);
        moves[i] = (move){(uint32_t)bits, (uint16_t)(bits >> 48), (uint16_t)(bits >> 32), false};
    }
    return count;
}
