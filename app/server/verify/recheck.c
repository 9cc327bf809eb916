#include "server/verify/recheck.h"

#include "common/file.h"
#include "common/json.h"
#include "common/list.h"
#include "common/process.h"
#include "common/progress.h"
#include "server/store/matches.h"
#include "server/store/rejects.h"
#include "server/store/runs.h"
#include "server/verify/verdict.h"

#include <pthread.h>
#include <stdlib.h>

/* A thread takes a while to open its module, so it needs this many runs to be worth starting. */
#define RUNS_A_THREAD 8
#define MATCHES_TO_REPRODUCE 200

typedef struct walker walker;
typedef bool (*run_visitor)(walker *self, loaded_run *loaded, sr_error *error);

/* Goes through a board's runs of some statuses, on as many threads as there are CPUs. */
typedef struct walk {
    const board *leaderboard;
    const release *offered;   /* for recheck_release */
    const recheck_desc *desc; /* for recheck_board */
    run_visitor visit;

    pthread_mutex_t mutex; /* over all that follows */
    int status;            /* counts down to RUN_VERIFIED, so that a run that changes comes once */
    int64_t last_id, visited, total;
    _Atomic int64_t checked;
    json_t *failed, *skipped, *requeued;
    int64_t failed_at; /* the earliest run at which a thread gave up, by `visited`; or 0 */
    sr_error failure;
} walk;

struct walker {
    walk *all;
    store *db;
    open_modules *modules;
    pthread_t thread;
};

/* Returns the next run's id, or 0 when the walk is over, and numbers it. */
static int64_t claim_run(walker *self, int64_t *number) {
    walk *all = self->all;
    int64_t id = 0;
    pthread_mutex_lock(&all->mutex);
    while (!id && !all->failed_at && all->status >= RUN_VERIFIED) {
        id = all->last_id =
            run_next_id(self->db, all->leaderboard->id, (run_status)all->status, all->last_id);
        all->status -= !id;
    }
    *number = ++all->visited;
    progress_show("playing stored runs", (uint64_t)(*number < all->total ? *number : all->total),
                  (uint64_t)all->total);
    pthread_mutex_unlock(&all->mutex);
    return id;
}

static void give_up(walk *all, int64_t number, const sr_error *error) {
    pthread_mutex_lock(&all->mutex);
    if (!all->failed_at || number < all->failed_at) {
        all->failed_at = number;
        all->failure = *error;
    }
    pthread_mutex_unlock(&all->mutex);
}

static void *visit_runs(void *argument) {
    walker *self = argument;
    for (int64_t id = 1; id;) {
        loaded_run loaded = {0};
        int64_t number = 0;
        sr_error error;
        store_begin(self->db, STORE_READ);
        id = claim_run(self, &number);
        bool found = id && run_has_replay(self->db, id) && loaded_run_read(self->db, id, &loaded);
        if (!store_commit(self->db, &error) ||
            (found && !self->all->visit(self, &loaded, &error))) {
            give_up(self->all, number, &error);
        }
        loaded_run_free(&loaded);
    }
    return NULL;
}

static bool start_helper(const walker *first, walker *helper) {
    *helper = (walker){.all = first->all,
                       .db = store_open_again(first->db, NULL),
                       .modules = list_allocate(1, sizeof(open_modules))};
    helper->modules->unstored_wasm = first->modules->unstored_wasm;
    if (helper->db && pthread_create(&helper->thread, NULL, visit_runs, helper) == 0) {
        return true;
    }
    store_close(helper->db);
    free(helper->modules);
    return false;
}

static bool walk_board(walk *all, store *db, open_modules *modules, sr_error *error) {
    store_begin(db, STORE_READ);
    for (int status = all->status; status >= RUN_VERIFIED; status--) {
        all->total += runs_count(db, all->leaderboard->id, (run_status)status);
    }
    if (!store_commit(db, error)) {
        return false;
    }
    pthread_mutex_init(&all->mutex, NULL);
    walker first = {.all = all, .db = db, .modules = modules};
    walker *helpers = list_allocate(process_cpu_count(), sizeof *helpers);
    int64_t count = 0;
    while (count + 1 < process_cpu_count() && (count + 1) * RUNS_A_THREAD < all->total &&
           start_helper(&first, &helpers[count])) {
        count++;
    }
    visit_runs(&first);
    for (walker *helper = helpers; helper < helpers + count; helper++) {
        pthread_join(helper->thread, NULL);
        open_modules_free(helper->modules);
        free(helper->modules);
        store_close(helper->db);
    }
    free(helpers);
    progress_clear();
    pthread_mutex_destroy(&all->mutex);
    return !all->failed_at || sr_fail(error, all->failure.status, "%s", all->failure.message);
}

/* Keeps a list of runs, or of objects with a "run", in the order of their ids. */
static void add_in_order(walk *all, json_t *list, int64_t run_id, json_t *item) {
    pthread_mutex_lock(&all->mutex);
    size_t at = json_array_size(list);
    for (; at > 0; at--) {
        const json_t *before = json_array_get(list, at - 1);
        if (json_integer_value(before) + json_integer_at(before, "run") < run_id) {
            break;
        }
    }
    json_array_insert_new(list, at, item);
    pthread_mutex_unlock(&all->mutex);
}

/* Fails where nothing was learnt of the run. */
static bool play_again(walker *self, const loaded_run *loaded, const release *game,
                       verification *found, sr_error *error) {
    self->all->checked++;
    verify_replay(self->modules, self->db, self->all->leaderboard, game, loaded->run.ticks,
                  loaded->replay, found);
    if (found->kind == VERIFICATION_PASSED && loaded->run.status != RUN_REJECTED &&
        found->score != loaded->run.score) {
        found->kind = VERIFICATION_FAILED;
        problem_set_detail(&found->cause, REASON_WRONG_RESULT, "%lld, where %lld was stored",
                           (long long)found->score, (long long)loaded->run.score);
    }
    bool failed_before =
        loaded->run.status == RUN_REJECTED && found->kind == VERIFICATION_NO_VERDICT;
    return found->kind == VERIFICATION_PASSED || found->kind == VERIFICATION_FAILED ||
           failed_before ||
           sr_fail(error, SR_ERROR_SYSTEM, "run %lld could not be played: %s",
                   (long long)loaded->run.id, found->fault.message);
}

static bool fail_to_reproduce(const board *leaderboard, const release *offered, const char *kind,
                              int64_t id, const verification *found, sr_error *error) {
    return sr_fail(error, SR_ERROR_DESYNC,
                   "this build claims rules %lld but does not reproduce %s %lld of board %s. Raise "
                   "the game's rules version, or undo the change. %s",
                   (long long)offered->rules, kind, (long long)id, leaderboard->name,
                   found->cause.message);
}

static bool reproduce(walker *self, loaded_run *loaded, sr_error *error) {
    verification found;
    if (loaded->run.rules != self->all->offered->rules) {
        return true;
    }
    return play_again(self, loaded, self->all->offered, &found, error) &&
           (found.kind == VERIFICATION_PASSED ||
            fail_to_reproduce(self->all->leaderboard, self->all->offered, "run", loaded->run.id,
                              &found, error));
}

/* A match keeps the build that it was played in, so this is only for the sake of the players who
 * still have that one. The newest are enough to show a change of rules. */
static bool reproduce_matches(store *db, open_modules *modules, const board *leaderboard,
                              const release *offered, sr_error *error) {
    int64_t id = INT64_MAX;
    for (int count = 0; count < MATCHES_TO_REPRODUCE && id; count++) {
        int64_t ticks = 0;
        store_begin(db, STORE_READ);
        id = match_find_earlier(db, leaderboard->id, offered->rules, id, &ticks);
        sr_bytes replay = match_load_replay(db, id);
        bool sound = store_commit(db, error);
        verification found = {.kind = VERIFICATION_PASSED};
        if (sound && id) {
            verify_replay(modules, db, leaderboard, offered, ticks, replay, &found);
        }
        file_free(replay);
        if (found.kind == VERIFICATION_FAILED) {
            return fail_to_reproduce(leaderboard, offered, "match", id, &found, error);
        }
        if (!sound || found.kind != VERIFICATION_PASSED) {
            return sound && sr_fail(error, SR_ERROR_SYSTEM, "match %lld could not be played: %s",
                                    (long long)id, found.fault.message);
        }
    }
    return true;
}

bool recheck_release(store *db, open_modules *modules, const board *leaderboard,
                     const release *offered, int64_t *reproduced, sr_error *error) {
    walk state = {
        .leaderboard = leaderboard, .offered = offered, .visit = reproduce, .status = RUN_FLAGGED};
    bool sound = walk_board(&state, db, modules, error) &&
                 reproduce_matches(db, modules, leaderboard, offered, error);
    *reproduced = state.checked;
    return sound;
}

/* Stores the change, unless the run has been changed by someone else while it was played. */
static bool change_run(walker *self, loaded_run *loaded, run_status status, sr_error *error) {
    if (self->all->desc->dry_run) {
        return true;
    }
    store *db = self->db;
    run now;
    store_begin(db, STORE_WRITE);
    if (run_lock(db, loaded->run.id, &now) && now.status == loaded->run.status &&
        run_has_replay(db, now.id)) {
        /* A run that its timing would have flagged still is. */
        if (status == RUN_PENDING) {
            problem_set(&loaded->run.cause, run_reason_on_arrival(db, now.id));
            reject_withdraw(db, now.id);
            copies_remember_stored(db, &now);
            queue_add(db, now.id, now.board, self->all->desc->now_ms);
        }
        loaded->run.status = status;
        run_update(db, self->all->leaderboard, &loaded->run);
    }
    return store_commit(db, error);
}

static bool may_be_no_fault_of_the_run(reason why) {
    return why == REASON_TRAP || why == REASON_VERIFIER_FAILED || why == REASON_VERIFIER_TIMEOUT;
}

/* The program proved this run once, so it is the program at that path that has changed. */
static bool is_other_verifier(const loaded_run *loaded, const verification *found) {
    reason why = found->cause.reason;
    return *loaded->played.release.verifier &&
           (why == REASON_WRONG_RULES || why == REASON_WRONG_GAME);
}

static json_t *describe_problem(const run *stored, const problem *cause) {
    return json_pack("{s:I, s:s, s:s}", "run", (json_int_t)stored->id, "reason",
                     reason_name(cause->reason), "message", cause->message);
}

static bool verify_again(walker *self, loaded_run *loaded, sr_error *error) {
    run *stored = &loaded->run;
    bool rejected = stored->status == RUN_REJECTED;
    verification found;
    if ((self->all->desc->period && strcmp(stored->period, self->all->desc->period) != 0) ||
        (rejected && !may_be_no_fault_of_the_run(stored->cause.reason))) {
        return true;
    }
    if (!play_again(self, loaded, &loaded->played.release, &found, error)) {
        return false;
    }
    if (rejected != (found.kind == VERIFICATION_PASSED)) {
        return true;
    }
    if (rejected) {
        add_in_order(self->all, self->all->requeued, stored->id, json_integer(stored->id));
        return change_run(self, loaded, RUN_PENDING, error);
    }
    if (is_other_verifier(loaded, &found)) {
        add_in_order(self->all, self->all->skipped, stored->id,
                     describe_problem(stored, &found.cause));
        return true;
    }
    stored->cause = found.cause;
    add_in_order(self->all, self->all->failed, stored->id, describe_problem(stored, &found.cause));
    return change_run(self, loaded, RUN_REJECTED, error);
}

json_t *recheck_board(store *db, const board *leaderboard, const recheck_desc *desc,
                      sr_error *error) {
    open_modules modules = {0};
    walk state = {.leaderboard = leaderboard,
                  .desc = desc,
                  .visit = verify_again,
                  .status = RUN_REJECTED,
                  .failed = json_array(),
                  .skipped = json_array(),
                  .requeued = json_array()};
    bool sound = walk_board(&state, db, &modules, error);
    open_modules_free(&modules);
    json_int_t checked = state.checked - (json_int_t)json_array_size(state.skipped);
    json_t *report = json_pack("{s:I, s:o, s:o, s:o}", "checked", checked, "failed", state.failed,
                               "skipped", state.skipped, "requeued", state.requeued);
    if (!sound) {
        json_decref(report);
        return NULL;
    }
    return report;
}
