#include "server/verdict.h"

#include "common/file.h"
#include "server/copies.h"
#include "server/log.h"

#define MAX_PROGRAM_FAILURES 3
#define FIRST_RETRY_MS 500
#define MAX_RETRY_DOUBLINGS 6

bool run_case_load(store *db, int64_t run_id, run_case *loaded) {
    *loaded = (run_case){0};
    if (!run_find(db, run_id, &loaded->run)) {
        return false;
    }
    if (!board_find_id(db, loaded->run.board, &loaded->played.board) ||
        !release_find(db, loaded->run.board, loaded->run.rules, &loaded->played.release)) {
        return store_fail(db, "run %lld has no release", (long long)run_id);
    }
    loaded->replay = run_load_replay(db, run_id);
    return !store_failed(db);
}

void run_case_free(run_case *loaded) {
    season_free(&loaded->played);
    file_free(loaded->replay);
}

void verdict_announce(service *shared, const run *judged) {
    shared->counted.verdicts[judged->status]++;
    if (judged->status != RUN_VERIFIED || shared->config.verbose) {
        log_info("verdict",
                 json_pack("{s:I, s:s, s:I, s:s, s:s, s:s}", "run", (json_int_t)judged->id, "board",
                           judged->board_name, "player", (json_int_t)judged->player, "name",
                           judged->player_name, "status", run_status_names[judged->status],
                           "reason", reason_name(judged->against.reason)));
    }
}

static void apply_ruling(run_case *heard, const ruling *found) {
    run *judged = &heard->run;
    snprintf(judged->build, sizeof judged->build, "%s", heard->played.release.build);
    if (found->kind == RULING_PROVEN) {
        judged->status = judged->against.reason ? RUN_FLAGGED : RUN_VERIFIED;
        judged->score = found->score;
        memcpy(judged->stats, found->stats, sizeof judged->stats);
    } else {
        judged->status = RUN_REJECTED;
        judged->against = found->against;
    }
}

static bool store_verdict(service *shared, store *db, const run_case *heard) {
    store_begin(db, STORE_WRITE);
    store_lock(db, STORE_LOCK_PLAYER, heard->run.player);
    /* Another worker, or an operator, may have been sooner. */
    bool ours = queue_remove(db, heard->run.id);
    if (ours) {
        run_update(db, &heard->played.board, &heard->run);
    }
    sr_error error;
    if (!store_commit(db, &error)) {
        service_note_database_error(shared, &error);
        return false;
    }
    if (ours) {
        verdict_announce(shared, &heard->run);
    }
    return true;
}

static bool hear(service *shared, store *db, judge *bench, job *leased, run_case *heard) {
    ruling found;
    int64_t start_us = monotonic_us();
    judge_replay(bench, db, &heard->played.board, &heard->played.release, heard->run.ticks,
                 heard->replay, &found);
    histogram_add(&shared->counted.verify_time, monotonic_us() - start_us);

    if (found.kind == RULING_HOST_FAULT || found.kind == RULING_PROGRAM_FAILED) {
        log_error("verification_failed", found.fault.message,
                  json_pack("{s:I, s:s}", "run", (json_int_t)leased->run, "board",
                            heard->run.board_name));
        if (found.kind == RULING_HOST_FAULT || ++leased->failures < MAX_PROGRAM_FAILURES) {
            return false;
        }
    }
    apply_ruling(heard, &found);
    return store_verdict(shared, db, heard);
}

bool verdict_settle(service *shared, store *db, judge *bench, job *leased) {
    store_begin(db, STORE_READ);
    run_case heard;
    bool exists = run_case_load(db, leased->run, &heard);
    int64_t original = exists ? copies_find_original(db, &heard.run, heard.replay) : 0;
    if (original) {
        object_with(&heard.run.against, REASON_COPY, "run %lld", (long long)original);
    }
    sr_error error;
    bool settled = store_commit(db, &error);
    if (!settled) {
        service_note_database_error(shared, &error);
    } else if (exists) {
        settled = hear(shared, db, bench, leased, &heard);
    }
    run_case_free(&heard);
    return settled;
}

void verdict_put_off(service *shared, store *db, const job *leased) {
    int64_t doublings = leased->attempts - 1;
    doublings = doublings < MAX_RETRY_DOUBLINGS ? doublings : MAX_RETRY_DOUBLINGS;
    shared->counted.retries++;
    store_begin(db, STORE_WRITE_LAZY);
    queue_postpone(db, leased, shared->config.clock_ms() + (FIRST_RETRY_MS << doublings));
    store_commit(db, NULL); /* if this fails, the lease runs out instead */
}
