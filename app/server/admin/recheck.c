#include "server/admin/recheck.h"

#include "common/progress.h"
#include "server/verdict.h"

typedef struct walk {
    store *db;
    judge *bench;
    const board *ruled;
    const release *offered;   /* for recheck_release */
    const recheck_desc *desc; /* these four for recheck_board */
    json_t *failed, *skipped, *requeued;
    int64_t checked;
} walk;

typedef bool (*run_visitor)(walk *state, run_case *heard, sr_error *error);

static bool visit_runs(walk *state, run_status status, run_visitor visit, sr_error *error) {
    bool sound = true;
    for (int64_t id = 0; sound;) {
        run_case heard = {0};
        store_begin(state->db, STORE_READ);
        id = run_next_id(state->db, state->ruled->id, status, id);
        bool found = id && run_case_load(state->db, id, &heard);
        sound = store_commit(state->db, error) && (!found || visit(state, &heard, error));
        run_case_free(&heard);
        if (!id) {
            break;
        }
    }
    progress_clear();
    return sound;
}

/* Fails where nothing was learnt of the run. */
static bool play_again(walk *state, const run_case *heard, const release *game, ruling *found,
                       sr_error *error) {
    progress_show("playing stored runs", (uint64_t)++state->checked, 0);
    judge_replay(state->bench, state->db, state->ruled, game, heard->run.ticks, heard->replay,
                 found);
    if (found->kind == RULING_PROVEN && heard->run.status != RUN_REJECTED &&
        found->score != heard->run.score) {
        found->kind = RULING_REFUTED;
        object_with(&found->against, REASON_WRONG_RESULT, "%lld, where %lld was stored",
                    (long long)found->score, (long long)heard->run.score);
    }
    bool failed_before = heard->run.status == RUN_REJECTED && found->kind == RULING_PROGRAM_FAILED;
    return found->kind == RULING_PROVEN || found->kind == RULING_REFUTED || failed_before ||
           sr_fail(error, SR_ERROR_SYSTEM, "run %lld could not be played: %s",
                   (long long)heard->run.id, found->fault.message);
}

static bool reproduce(walk *state, run_case *heard, sr_error *error) {
    ruling found;
    if (heard->run.rules != state->offered->rules) {
        return true;
    }
    return play_again(state, heard, state->offered, &found, error) &&
           (found.kind == RULING_PROVEN ||
            sr_fail(
                error, SR_ERROR_DESYNC,
                "this build claims rules %lld but does not reproduce run %lld of board %s. Raise "
                "the game's rules version, or undo the change. %s",
                (long long)heard->run.rules, (long long)heard->run.id, state->ruled->name,
                found.against.message));
}

bool recheck_release(store *db, judge *bench, const board *ruled, const release *offered,
                     int64_t *reproduced, sr_error *error) {
    walk state = {.db = db, .bench = bench, .ruled = ruled, .offered = offered};
    bool sound = visit_runs(&state, RUN_FLAGGED, reproduce, error) &&
                 visit_runs(&state, RUN_VERIFIED, reproduce, error);
    *reproduced = state.checked;
    return sound;
}

/* Stores the change, unless the run has been changed by someone else while it was played. */
static bool change_run(walk *state, run_case *heard, run_status status, sr_error *error) {
    if (state->desc->dry_run) {
        return true;
    }
    store *db = state->db;
    run now;
    store_begin(db, STORE_WRITE);
    if (run_lock(db, heard->run.id, &now) && now.status == heard->run.status) {
        /* A run that its timing would have flagged still is. */
        if (status == RUN_PENDING &&
            SQL(db, "SELECT reason_on_arrival FROM runs WHERE id = $1", sql_int(now.id))) {
            object(&heard->run.against, reason_of_name(store_text(db, 0)));
            queue_add(db, now.id, now.board, state->desc->now_ms);
        }
        heard->run.status = status;
        run_update(db, state->ruled, &heard->run);
    }
    return store_commit(db, error);
}

static bool may_be_no_fault_of_the_run(reason why) {
    return why == REASON_TRAP || why == REASON_VERIFIER_FAILED || why == REASON_VERIFIER_TIMEOUT;
}

/* The program proved this run once, so it is the program at that path that has changed. */
static bool is_other_verifier(const run_case *heard, const ruling *found) {
    reason why = found->against.reason;
    return *heard->played.release.verifier &&
           (why == REASON_WRONG_RULES || why == REASON_WRONG_GAME);
}

static json_t *describe_objection(const run *stored, const objection *against) {
    return json_pack("{s:I, s:s, s:s}", "run", (json_int_t)stored->id, "reason",
                     reason_name(against->reason), "message", against->message);
}

static bool verify_again(walk *state, run_case *heard, sr_error *error) {
    run *stored = &heard->run;
    bool rejected = stored->status == RUN_REJECTED;
    ruling found;
    if ((state->desc->period && strcmp(stored->period, state->desc->period) != 0) ||
        (rejected && !may_be_no_fault_of_the_run(stored->against.reason))) {
        return true;
    }
    if (!play_again(state, heard, &heard->played.release, &found, error)) {
        return false;
    }
    if (rejected != (found.kind == RULING_PROVEN)) {
        return true;
    }
    if (rejected) {
        json_array_append_new(state->requeued, json_integer(stored->id));
        return change_run(state, heard, RUN_PENDING, error);
    }
    if (is_other_verifier(heard, &found)) {
        json_array_append_new(state->skipped, describe_objection(stored, &found.against));
        return true;
    }
    stored->against = found.against;
    json_array_append_new(state->failed, describe_objection(stored, &found.against));
    return change_run(state, heard, RUN_REJECTED, error);
}

json_t *recheck_board(store *db, const board *ruled, const recheck_desc *desc, sr_error *error) {
    judge bench = {0};
    walk state = {db, &bench, ruled, NULL, desc, json_array(), json_array(), json_array(), 0};
    bool sound = visit_runs(&state, RUN_REJECTED, verify_again, error) &&
                 visit_runs(&state, RUN_FLAGGED, verify_again, error) &&
                 visit_runs(&state, RUN_VERIFIED, verify_again, error);
    judge_free(&bench);
    json_int_t checked = state.checked - (json_int_t)json_array_size(state.skipped);
    json_t *report = json_pack("{s:I, s:o, s:o, s:o}", "checked", checked, "failed", state.failed,
                               "skipped", state.skipped, "requeued", state.requeued);
    if (!sound) {
        json_decref(report);
        return NULL;
    }
    return report;
}
