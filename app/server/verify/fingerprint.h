/* A run's inputs as copy detection sees them: its moves, a move being one change of one input. */
#ifndef APP_SERVER_VERIFY_FINGERPRINT_H
#define APP_SERVER_VERIFY_FINGERPRINT_H

#include <samerun/replay.h>

#define FINGERPRINT_MARKS 48
#define OPENING_MOVES 48

/* A run with fewer moves that count is like too many others to be called a copy. */
#define MIN_COUNTED_MOVES 16

/* Each player's commands count as one more input. */
#define MOVE_INPUTS (SR_MAX_PLAYERS * (SR_MAX_INPUTS + 1))

typedef struct move {
    uint32_t tick;
    uint16_t input;
    uint16_t value; /* of a command, part of its hash */

    /* It came after the same time as one of the last two of its kind. Anyone can keep a beat, so
     * sharing such a move does not count. */
    bool on_beat;
} move;

/* Some of a run's first moves, few enough to be stored and compared with hundreds of others. */
typedef struct opening {
    uint8_t bytes[OPENING_MOVES * 8];
    size_t size;
} opening;

typedef struct fingerprint {
    uint32_t ticks, rate;
    size_t move_count, counted_moves;
    move *moves;   /* in the order of time */
    move *by_kind; /* the same, by input, value and then time */
    uint64_t seed;

    /* The smallest hashes of stretches of moves, in order. They depend on the time between moves
     * and not on when those happen, and runs with different seeds have none in common. */
    int64_t marks[FINGERPRINT_MARKS];
    size_t mark_count;
} fingerprint;

/* Reads a replay's inputs. Either way, free the fingerprint. */
bool fingerprint_take(sr_bytes replay, fingerprint *taken, sr_error *error);

/* The same without the marks, which a comparison does not need. */
bool fingerprint_take_moves(sr_bytes replay, fingerprint *taken, sr_error *error);

void fingerprint_free(fingerprint *taken);

/* The index in `by_kind` of the first move with this input and value at or after `from_tick`. */
size_t fingerprint_seek(const fingerprint *taken, const move *kind, int64_t from_tick);

/* Whether the moves are timed more finely than a person can repeat. They are not in a game that
 * has few ticks a second, or that takes its inputs on a grid of ticks. */
bool fingerprint_is_finely_timed(const fingerprint *taken);

opening fingerprint_opening(const fingerprint *taken);

/* Returns how many moves there are. */
size_t opening_read(const opening *stored, move moves[OPENING_MOVES]);

static inline bool moves_are_alike(const move *a, const move *b) {
    return a->input == b->input && a->value == b->value;
}

#endif
