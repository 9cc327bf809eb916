#include "server/verify/copies.h"

#include "common/file.h"
#include "server/store/fingerprints.h"
#include "server/store/runs.h"
#include "server/verify/guess.h"

#include <stdlib.h>

#define STORED_MARKS 8

/* Which runs are measured. */
#define BY_OPENING 4 /* of other players, and as many of the player's own */
#define BY_MARKS 3
#define BY_RANK 2
#define MAX_CANDIDATES (2 * BY_OPENING + BY_MARKS + BY_RANK)

/* What is usual on a board: the likeness that nine in ten of its latest players stay within. */
#define SAMPLED_RUNS 200
#define USUAL_QUANTILE_PERCENT 90
#define MIN_PLAYERS_TO_KNOW 20
#define MARGIN_PERCENT 25
#define COARSE_MARGIN_PERCENT 30

/* No less is a copy, however unlike each other the board's players are. */
#define MIN_EXACT_PERCENT 45
#define MIN_ONE_TICK_PERCENT 75

/* People who follow one cue, such as a song, miss each other's moves mostly by one tick. Until the
 * board's players are known, a likeness with that many near misses must be higher. */
#define SAME_CUE_NEAR_PERCENT 30
#define MIN_SAME_CUE_PERCENT 54

/* Players cost nothing to make, so they can teach a finely timed board no more than this. Only a
 * moderator can, by approving the flagged runs of a few players. */
#define MAX_LEARNT_PERCENT 60
#define MIN_APPROVED_PLAYERS 3

typedef bool (*fingerprint_reader)(sr_bytes replay, fingerprint *taken, sr_error *error);

static bool take_stored(store *db, int64_t run_id, fingerprint_reader take, fingerprint *taken) {
    *taken = (fingerprint){0};
    sr_bytes replay = run_load_replay(db, run_id);
    sr_error error;
    bool read = replay.data && (take(replay, taken, &error) || store_fail(db, "%s", error.message));
    file_free(replay);
    return read;
}

void copies_remember(store *db, const run *arrived, const fingerprint *taken) {
    if (taken->counted_moves >= MIN_COUNTED_MOVES) {
        fingerprint_store(db, arrived, taken,
                          taken->mark_count < STORED_MARKS ? taken->mark_count : STORED_MARKS);
    }
}

void copies_remember_stored(store *db, const run *stored) {
    fingerprint taken;
    fingerprint_delete(db, stored->id);
    if (take_stored(db, stored->id, fingerprint_take, &taken)) {
        copies_remember(db, stored, &taken);
    }
    if (stored->cause.reason == REASON_REMOVED) {
        fingerprint_pin(db, stored->id);
    }
    fingerprint_free(&taken);
}

/* ---- Choosing runs to measure ---- */

typedef struct guessed_run {
    int64_t id;
    int guess;
} guessed_run;

/* The player's own runs have their own list, or a copier's many copies would hide the original. */
typedef struct shortlist {
    const run *suspect;
    guesser *steps;
    guessed_run own[BY_OPENING], others[BY_OPENING];
} shortlist;

/* The older of equals, so that the order in which runs are visited does not matter. */
static bool is_likelier(guessed_run a, guessed_run b) {
    return a.guess != b.guess ? a.guess > b.guess : a.id < b.id;
}

static void guess_at_opening(void *user, int64_t run_id, int64_t player_id, const opening *stored) {
    shortlist *list = user;
    guessed_run *kept = player_id == list->suspect->player ? list->own : list->others;
    guessed_run *worst = kept;
    for (size_t i = 1; i < BY_OPENING; i++) {
        worst = is_likelier(*worst, kept[i]) ? &kept[i] : worst;
    }
    guessed_run visited = {run_id, guesser_rate(list->steps, stored)};
    if (is_likelier(visited, *worst)) {
        *worst = visited;
    }
}

static int compare_numbers(const void *a, const void *b) {
    int64_t first = *(const int64_t *)a;
    int64_t second = *(const int64_t *)b;
    return (first > second) - (first < second);
}

/* Oldest first. A place may hold 0, or the same run as the one before it. */
static void find_candidates(store *db, const run *suspect, const fingerprint *taken,
                            int64_t ids[MAX_CANDIDATES]) {
    size_t count = marks_find_runs(db, taken, suspect->id, ids, BY_MARKS);
    count += leaders_find_runs(db, suspect, ids + count, BY_RANK);
    shortlist list = {.suspect = suspect, .steps = guesser_make(taken)};
    if (list.steps || store_fail(db, "out of memory")) {
        openings_visit(db, suspect, guess_at_opening, &list);
    }
    free(list.steps);
    for (size_t i = 0; i < BY_OPENING; i++) {
        ids[count++] = list.own[i].id;
        ids[count++] = list.others[i].id;
    }
    qsort(ids, MAX_CANDIDATES, sizeof *ids, compare_numbers);
}

/* ---- Judging a likeness ---- */

typedef struct baseline {
    int64_t players;
    int64_t usual_percent[TOLERANCE_COUNT];
    int64_t
        approved_percent[TOLERANCE_COUNT]; /* the median of the runs that were wrongly flagged */
} baseline;

static int64_t quantile(int64_t *values, size_t count, size_t percent) {
    qsort(values, count, sizeof *values, compare_numbers);
    return count ? values[count * percent / 100] : 0;
}

static baseline find_baseline(store *db, const run *suspect) {
    nearest_likeness sample[SAMPLED_RUNS];
    size_t count = likenesses_sample(db, suspect, sample, SAMPLED_RUNS);
    baseline found = {.players = (int64_t)count};
    for (tolerance slack = 0; slack < TOLERANCE_COUNT; slack++) {
        int64_t all[SAMPLED_RUNS];
        int64_t approved[SAMPLED_RUNS];
        size_t approvals = 0;
        for (size_t i = 0; i < count; i++) {
            all[i] = sample[i].percent[slack];
            if (sample[i].flagged) {
                approved[approvals++] = all[i];
            }
        }
        found.usual_percent[slack] = quantile(all, count, USUAL_QUANTILE_PERCENT);
        found.approved_percent[slack] =
            approvals >= MIN_APPROVED_PLAYERS ? quantile(approved, approvals, 50) : 0;
    }
    return found;
}

static int64_t larger(int64_t a, int64_t b) {
    return a > b ? a : b;
}

/* The least likeness that makes a copy. People can repeat coarse moves, and fine ones to within a
 * tick, so those prove nothing until the board's players are known not to. */
static int64_t copy_percent(const baseline *known, tolerance slack, bool finely_timed) {
    int64_t learnt =
        known->usual_percent[slack] + (finely_timed ? MARGIN_PERCENT : COARSE_MARGIN_PERCENT);
    if (finely_timed && slack == TOLERANCE_EXACT) {
        learnt = learnt < MAX_LEARNT_PERCENT ? learnt : MAX_LEARNT_PERCENT;
    } else if (known->players < MIN_PLAYERS_TO_KNOW) {
        return INT64_MAX;
    }
    return larger(learnt, known->approved_percent[slack] + MARGIN_PERCENT);
}

static bool may_follow_one_cue(const likeness *alike) {
    int64_t exact = alike->percent[TOLERANCE_EXACT];
    return exact < MIN_SAME_CUE_PERCENT &&
           alike->percent[TOLERANCE_ONE_TICK] - exact >= SAME_CUE_NEAR_PERCENT;
}

typedef struct examination {
    const run *suspect;
    fingerprint taken;
    baseline known; /* found when it is first needed, which for most runs is never */
    bool has_baseline, matched;
    copy_finding *found;
} examination;

static bool is_copy(store *db, examination *work, const fingerprint *earlier, const likeness *alike,
                    tolerance slack) {
    if (alike->percent[slack] <
        (slack == TOLERANCE_EXACT ? MIN_EXACT_PERCENT : MIN_ONE_TICK_PERCENT)) {
        return false;
    }
    if (!work->has_baseline) {
        work->known = find_baseline(db, work->suspect);
        work->has_baseline = true;
    }
    if (work->known.players < MIN_PLAYERS_TO_KNOW && may_follow_one_cue(alike)) {
        return false;
    }
    return alike->percent[slack] >=
           copy_percent(&work->known, slack, fingerprint_is_finely_timed(earlier));
}

/* The oldest match decides, so that being copied does not make the author a copier. */
static void judge_likeness(store *db, examination *work, const run *earlier,
                           const fingerprint *moves, const likeness *alike) {
    copy_finding *found = work->found;
    bool is_own = earlier->player == work->suspect->player;
    for (tolerance slack = 0; slack < TOLERANCE_COUNT; slack++) {
        if (!is_own && alike->moves >= MIN_COUNTED_MOVES) {
            found->compared = true;
            found->nearest_percent[slack] =
                larger(found->nearest_percent[slack], alike->percent[slack]);
        }
        if (work->matched || !is_copy(db, work, moves, alike, slack)) {
            continue;
        }
        work->matched = true;
        if (!is_own) {
            found->original = earlier->id;
            found->alike = *alike;
            found->decided_by = slack;
            found->usual_percent = work->known.usual_percent[slack];
            found->usual_players = work->known.players;
        }
    }
}

static void compare_with(store *db, examination *work, int64_t run_id) {
    run earlier;
    fingerprint other = {0};
    likeness alike;
    if (run_find(db, run_id, &earlier) && take_stored(db, run_id, fingerprint_take_moves, &other) &&
        (likeness_measure(&other, &work->taken, &alike) || store_fail(db, "out of memory"))) {
        judge_likeness(db, work, &earlier, &other, &alike);
    }
    fingerprint_free(&other);
}

void copies_examine(store *db, const run *suspect, sr_bytes replay, copy_finding *found) {
    *found = (copy_finding){0};
    examination work = {.suspect = suspect, .found = found};
    sr_error error;
    if (!fingerprint_take(replay, &work.taken, &error)) {
        store_fail(db, "%s", error.message);
    } else if (work.taken.move_count >= MIN_COUNTED_MOVES) {
        int64_t ids[MAX_CANDIDATES] = {0};
        find_candidates(db, suspect, &work.taken, ids);
        for (size_t i = 0; i < MAX_CANDIDATES && !work.matched; i++) {
            if (ids[i] && (i == 0 || ids[i] != ids[i - 1])) {
                compare_with(db, &work, ids[i]);
            }
        }
    }
    fingerprint_free(&work.taken);
}

/* ---- Saying why ---- */

static json_t *describe_evidence(const copy_finding *found) {
    const likeness *alike = &found->alike;
    return json_pack("{s:I, s:I, s:I, s:i, s:I, s:I, s:I, s:I}", "original",
                     (json_int_t)found->original, "moves", (json_int_t)alike->moves, "shared_moves",
                     (json_int_t)alike->shared[found->decided_by], "within_ticks",
                     (int)found->decided_by, "shift_ticks", (json_int_t)alike->shift_ticks,
                     "likeness_percent", (json_int_t)alike->percent[found->decided_by],
                     "usual_percent", (json_int_t)found->usual_percent, "usual_players",
                     (json_int_t)found->usual_players);
}

static void explain(const copy_finding *found, problem *cause) {
    const likeness *alike = &found->alike;
    long long shift = alike->shift_ticks;
    char when[48] = "";
    if (shift != 0) {
        snprintf(when, sizeof when, ", %lld tick%s %s", llabs(shift), llabs(shift) == 1 ? "" : "s",
                 shift > 0 ? "later" : "earlier");
    }
    char usual[64] = "";
    if (found->usual_players > 0) {
        snprintf(usual, sizeof usual, ", where others here reach %lld%%",
                 (long long)found->usual_percent);
    }
    problem_set_detail(cause, REASON_COPY,
                       "it has %lld of the %lld moves of run %lld%s%s: a likeness of %lld%%%s",
                       (long long)alike->shared[found->decided_by], (long long)alike->moves,
                       (long long)found->original,
                       found->decided_by == TOLERANCE_ONE_TICK ? " to within a tick" : "", when,
                       (long long)alike->percent[found->decided_by], usual);
}

void copies_record(store *db, run *proven, const copy_finding *found) {
    json_t *evidence = found->original ? describe_evidence(found) : NULL;
    if (found->compared) {
        likeness_store(db, proven, found->nearest_percent, evidence);
    }
    if (found->original) {
        explain(found, &proven->cause);
    }
    json_decref(evidence);
}
