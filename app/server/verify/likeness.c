#include "server/verify/likeness.h"

#include <stdlib.h>

#define VOTERS 256          /* moves that choose the main shift */
#define MAX_DRIFT_TICKS 128 /* from that shift, either way */
#define SHIFTS (2 * MAX_DRIFT_TICKS + 1)
#define SHIFT_CHANGE_COST 4
#define SHIFT_STEP_COST 1 /* of a change by one tick */

/* A short run fits some stretch of a long one by chance, so it counts as this much longer. */
#define CHANCE_MOVES 10

/* A player who mashes a button meets many moves by chance, so added moves count a little. */
#define ADDED_MOVES_A_MISS 4

static bool is_kind_at(const fingerprint *taken, size_t index, const move *kind) {
    return index < taken->move_count && moves_are_alike(&taken->by_kind[index], kind);
}

/* The shift at which most of a sample of moves are found, give or take a tick. The sample is dense
 * at the start, since a copy may end early. */
static bool find_main_shift(const fingerprint *earlier, const fingerprint *later, int64_t *shift) {
    int64_t zero = (int64_t)earlier->ticks + 1;
    uint16_t *votes = calloc((size_t)zero + later->ticks + 2, sizeof *votes);
    if (!votes) {
        return false;
    }
    int64_t best = zero;
    size_t stride = earlier->move_count / (VOTERS / 2) + 1;
    for (size_t i = 0; i < earlier->move_count; i += i < VOTERS / 2 ? 1 : stride) {
        const move *voter = &earlier->moves[i];
        if (voter->on_beat) {
            continue;
        }
        for (size_t j = fingerprint_seek(later, voter, 0); is_kind_at(later, j, voter); j++) {
            int64_t at = zero + later->by_kind[j].tick - voter->tick;
            votes[at - 1]++;
            votes[at + 1]++;
            votes[at] += 2;
            best = votes[at] > votes[best] ? at : best;
        }
    }
    free(votes);
    *shift = best - zero;
    return true;
}

/* The best way to line up the moves so far that ends at one shift. */
typedef struct alignment {
    int64_t score;
    size_t last_move; /* from 1, so that no move is found twice */
} alignment;

/* The best score before move `number` of an alignment that is at a shift, or steps to it. */
static int64_t score_before(const alignment *ends, int64_t at, size_t number,
                            int64_t after_change) {
    int64_t best = after_change;
    for (int64_t from = at > 0 ? at - 1 : 0; from <= at + 1 && from < SHIFTS; from++) {
        int64_t score = ends[from].score - (ends[from].last_move == number) -
                        (from == at ? 0 : SHIFT_STEP_COST);
        best = score > best ? score : best;
    }
    return best;
}

/* The most moves that can be found, less the cost of the changes of shift that it takes. */
static int64_t count_shared(const move *moves, size_t count, const fingerprint *later,
                            int64_t shift, int64_t slack_ticks) {
    alignment ends[SHIFTS] = {{0}};
    int64_t best = 0;
    for (size_t i = 0; i < count; i++) {
        const move *each = &moves[i];
        if (each->on_beat) {
            continue;
        }
        int64_t first_tick = each->tick + shift - MAX_DRIFT_TICKS;
        int64_t after_change = best - SHIFT_CHANGE_COST * (1 + slack_ticks);
        for (size_t j = fingerprint_seek(later, each, first_tick);
             is_kind_at(later, j, each) && later->by_kind[j].tick < first_tick + SHIFTS; j++) {
            int64_t centre = later->by_kind[j].tick - first_tick;
            for (int64_t at = centre - slack_ticks; at <= centre + slack_ticks; at++) {
                if (at >= 0 && at < SHIFTS && ends[at].last_move != i + 1) {
                    int64_t before = score_before(ends, at, i + 1, after_change);
                    ends[at] = (alignment){before + 1, i + 1};
                    best = before + 1 > best ? before + 1 : best;
                }
            }
        }
    }
    return best;
}

/* Counts `found->moves`, and returns how many more moves the later run has while both last. Inputs
 * that the earlier run never used are left out, as they are where a copier hides noise. */
static int64_t count_overlap(const fingerprint *earlier, const fingerprint *later,
                             likeness *found) {
    bool used[MOVE_INPUTS] = {false};
    int64_t added = 0;
    for (size_t i = 0; i < earlier->move_count; i++) {
        const move *each = &earlier->moves[i];
        int64_t tick = each->tick + found->shift_ticks;
        used[each->input] = true;
        if (tick >= 0 && tick < later->ticks) {
            found->moves += !each->on_beat;
            added--;
        }
    }
    for (size_t i = 0; i < later->move_count; i++) {
        int64_t tick = later->moves[i].tick - found->shift_ticks;
        added += used[later->moves[i].input] && tick >= 0 && tick < earlier->ticks;
    }
    return added > 0 ? added : 0;
}

bool likeness_measure(const fingerprint *earlier, const fingerprint *later, likeness *found) {
    *found = (likeness){0};
    if (!find_main_shift(earlier, later, &found->shift_ticks)) {
        return false;
    }
    /* Votes are spread thin by a copy that drifts, so no shift at all is tried too. */
    if (llabs(found->shift_ticks) > MAX_DRIFT_TICKS / 2 &&
        count_shared(earlier->moves, earlier->move_count, later, 0, 0) >
            count_shared(earlier->moves, earlier->move_count, later, found->shift_ticks, 0)) {
        found->shift_ticks = 0;
    }
    int64_t added = count_overlap(earlier, later, found);
    for (tolerance slack = 0; slack < TOLERANCE_COUNT && found->moves >= MIN_COUNTED_MOVES;
         slack++) {
        int64_t shared =
            count_shared(earlier->moves, earlier->move_count, later, found->shift_ticks, slack);
        found->shared[slack] = shared < found->moves ? shared : found->moves;
        found->percent[slack] =
            100 * found->shared[slack] / (found->moves + CHANCE_MOVES + added / ADDED_MOVES_A_MISS);
    }
    return true;
}
