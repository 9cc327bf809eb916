#include "server/copies.h"

#include "common/file.h"
#include "run/wire.h"

#include <sodium.h>
#include <stdlib.h>

#define MAX_MOVES 65536 /* the rest of a longer run is not looked at */
#define MOVES_A_MARK 4
#define STORED_MARKS 8
#define MAX_COMPARED_RUNS 8

#define MIN_SHARED_MOVES 16
#define MIN_KINDS_OF_MOVE 8 /* an even beat has two: down and up */
#define MIN_SHARED_PERCENT 70

/* Each player's commands count as one more input. */
#define TRACKS_A_PLAYER (SR_MAX_INPUTS + 1)

typedef struct track {
    uint64_t value;
    uint32_t changed_tick;
    uint32_t move_count;
    uint64_t recent[MOVES_A_MARK];
} track;

/* Marks are stored, so this is the same on every machine and for good. */
static uint64_t hash_bytes(const void *bytes, size_t size) {
    static const uint8_t key[crypto_shorthash_KEYBYTES] = {0};
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, bytes, size, key);
    return sr_load_le(hash, sizeof hash);
}

static uint64_t hash_pair(uint64_t first, uint64_t second) {
    uint8_t bytes[2 * sizeof(uint64_t)];
    sr_store_le(bytes, first, sizeof first);
    sr_store_le(bytes + sizeof first, second, sizeof second);
    return hash_bytes(bytes, sizeof bytes);
}

static void keep_if_small(fingerprint *taken, int64_t mark) {
    size_t at = taken->mark_count;
    while (at > 0 && taken->marks[at - 1] > mark) {
        at--;
    }
    if (at < COPIES_MARKS) {
        taken->mark_count += taken->mark_count < COPIES_MARKS;
        memmove(&taken->marks[at + 1], &taken->marks[at],
                (taken->mark_count - 1 - at) * sizeof mark);
        taken->marks[at] = mark;
    }
}

typedef struct reading {
    fingerprint *taken;
    uint64_t seed;
    uint32_t tick;
    track tracks[SR_MAX_PLAYERS * TRACKS_A_PLAYER];
} reading;

static void note_value(reading *state, uint32_t index, uint64_t value) {
    track *input = &state->tracks[index];
    fingerprint *taken = state->taken;
    if (value == input->value || taken->move_count == MAX_MOVES) {
        return;
    }
    uint64_t what = hash_pair((uint64_t)index << 32 | (state->tick - input->changed_tick), value);
    uint64_t when = hash_pair(what, state->tick);
    taken->moves[taken->move_count++] = (move){when, what};
    input->value = value;
    input->changed_tick = state->tick;
    input->recent[input->move_count++ % MOVES_A_MARK] = when;
    if (input->move_count >= MOVES_A_MARK) {
        uint64_t sum = 0;
        for (int i = 0; i < MOVES_A_MARK; i++) {
            sum += input->recent[i];
        }
        keep_if_small(taken, (int64_t)hash_pair(state->seed, sum));
    }
}

/* A button counts by whether it was held, so that events that change nothing are not seen. */
static void note_tick(reading *state, const sr_header *header, const sr_inputs *inputs) {
    for (uint32_t who = 0; who < header->players; who++) {
        for (uint32_t i = 0; i < header->input_count; i++) {
            int channel = (int)SR_PLAYER(who, i);
            int value = header->inputs[i].steps ? sr_inputs_value(inputs, channel)
                                                : sr_inputs_held(inputs, channel);
            note_value(state, who * TRACKS_A_PLAYER + i, (uint64_t)(int64_t)value);
        }
        sr_bytes command = sr_inputs_command(inputs, (int)who);
        uint32_t index = who * TRACKS_A_PLAYER + SR_MAX_INPUTS;
        if (command.size > 0) {
            state->tracks[index].value = 0; /* the same command again is a move too */
            note_value(state, index, hash_bytes(command.data, command.size));
        }
    }
    state->tick++;
}

static int compare_numbers(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a;
    uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

bool fingerprint_take(sr_bytes replay, fingerprint *taken, sr_error *error) {
    *taken = (fingerprint){.moves = malloc(MAX_MOVES * sizeof(move))};
    if (!taken->moves) {
        return sr_fail_memory(error);
    }
    sr_player *playback = sr_player_create(replay.data, replay.size, error);
    if (!playback) {
        return false;
    }
    const sr_header *header = sr_player_header(playback);
    reading state = {.taken = taken, .seed = header->seed};
    for (const sr_inputs *inputs; (inputs = sr_player_next(playback));) {
        note_tick(&state, header, inputs);
    }
    sr_player_destroy(playback);
    qsort(taken->moves, taken->move_count, sizeof(move), compare_numbers); /* by its first field */
    return true;
}

void fingerprint_free(fingerprint *taken) {
    free(taken->moves);
    taken->moves = NULL;
}

static void note_kind(uint64_t kinds[MIN_KINDS_OF_MOVE], size_t *count, uint64_t what) {
    for (size_t i = 0; i < *count; i++) {
        if (kinds[i] == what) {
            return;
        }
    }
    if (*count < MIN_KINDS_OF_MOVE) {
        kinds[(*count)++] = what;
    }
}

bool fingerprints_match(const fingerprint *a, const fingerprint *b) {
    uint64_t kinds[MIN_KINDS_OF_MOVE];
    size_t kind_count = 0;
    size_t shared = 0;
    for (size_t i = 0, j = 0; i < a->move_count && j < b->move_count;) {
        int order = compare_numbers(&a->moves[i].when, &b->moves[j].when);
        if (order == 0) {
            shared++;
            note_kind(kinds, &kind_count, a->moves[i].what);
        }
        i += order <= 0;
        j += order >= 0;
    }
    size_t fewer = a->move_count < b->move_count ? a->move_count : b->move_count;
    return shared >= MIN_SHARED_MOVES && kind_count == MIN_KINDS_OF_MOVE &&
           shared * 100 >= fewer * MIN_SHARED_PERCENT;
}

/* Marks go to the database as one JSON array, and so in one statement. */
#define SQLITE_MARKS "(SELECT value AS wanted FROM json_each($1)) given"
#define POSTGRES_MARKS                                                                             \
    "(SELECT CAST(value AS BIGINT) AS wanted FROM json_array_elements_text(CAST($1 AS json))) "    \
    "given"

static bool query_marks(store *db, const char *sql, const fingerprint *taken, size_t most,
                        int64_t run_id) {
    json_t *marks = json_array();
    for (size_t i = 0; i < taken->mark_count && i < most; i++) {
        json_array_append_new(marks, json_integer(taken->marks[i]));
    }
    char *text = json_dumps(marks, JSON_COMPACT);
    json_decref(marks);
    bool row =
        text ? SQL(db, sql, sql_text(text), sql_int(run_id)) : store_fail(db, "out of memory");
    free(text);
    return row;
}

void copies_remember(store *db, int64_t run_id, const fingerprint *taken) {
#define INSERT_MARKS(given) "INSERT INTO marks SELECT DISTINCT wanted, $2 FROM " given
    if (taken->move_count >= MIN_SHARED_MOVES) {
        query_marks(db, store_dialect(db, INSERT_MARKS(SQLITE_MARKS), INSERT_MARKS(POSTGRES_MARKS)),
                    taken, STORED_MARKS, run_id);
    }
}

void copies_forget(store *db, int64_t run_id) {
    SQL(db, "DELETE FROM marks WHERE run = $1", sql_int(run_id));
}

/* The first run to have each of the marks; those that share the most, oldest first. */
static size_t find_candidates(store *db, const fingerprint *taken, int64_t run_id, uint64_t *ids) {
#define SELECT_OWNERS(given)                                                                       \
    "SELECT owner FROM (SELECT (SELECT min(run) FROM marks WHERE mark = wanted) AS owner "         \
    "FROM " given ") owners WHERE owner < $2 GROUP BY owner ORDER BY count(*) DESC, owner"
    const char *sql = store_dialect(db, SELECT_OWNERS(SQLITE_MARKS), SELECT_OWNERS(POSTGRES_MARKS));
    size_t count = 0;
    for (bool row = query_marks(db, sql, taken, COPIES_MARKS, run_id);
         row && count < MAX_COMPARED_RUNS; row = store_next(db)) {
        ids[count++] = (uint64_t)store_int(db, 0);
    }
    qsort(ids, count, sizeof *ids, compare_numbers);
    return count;
}

static bool take_or_fail(store *db, sr_bytes replay, fingerprint *taken) {
    sr_error error;
    return fingerprint_take(replay, taken, &error) || store_fail(db, "%s", error.message);
}

static bool matches_run(store *db, const fingerprint *taken, int64_t run_id) {
    sr_bytes replay = run_load_replay(db, run_id);
    fingerprint other = {0};
    bool match =
        replay.data && take_or_fail(db, replay, &other) && fingerprints_match(taken, &other);
    fingerprint_free(&other);
    file_free(replay);
    return match;
}

int64_t copies_find_original(store *db, const run *suspect, sr_bytes replay) {
    fingerprint taken;
    uint64_t ids[MAX_COMPARED_RUNS];
    size_t count = 0;
    if (take_or_fail(db, replay, &taken) && taken.move_count >= MIN_SHARED_MOVES) {
        count = find_candidates(db, &taken, suspect->id, ids);
    }
    /* The oldest match decides, so that being copied does not make the author a copier. */
    run oldest = {0};
    for (size_t i = 0; i < count && !oldest.id; i++) {
        if (matches_run(db, &taken, (int64_t)ids[i])) {
            run_find(db, (int64_t)ids[i], &oldest);
        }
    }
    fingerprint_free(&taken);
    return oldest.player != suspect->player ? oldest.id : 0;
}
