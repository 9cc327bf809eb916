#include "server/verify/verdict.h"

#include "common/file.h"
#include "server/log.h"
#include "server/store/boards.h"
#include "server/store/evidence.h"
#include "server/store/rejects.h"
#include "server/store/runs.h"

#define MAX_PROGRAM_FAILURES 3
#define FIRST_RETRY_MS 500
#define MAX_RETRY_DOUBLINGS 6

bool loaded_run_read(store *db, int64_t run_id, loaded_run *loaded) {
    *loaded = (loaded_run){0};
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

void loaded_run_free(loaded_run *loaded) {
    board_period_free(&loaded->played);
    file_free(loaded->replay);
}

void verdict_log(service *shared, const run *judged) {
    shared->counted.verdicts[judged->status]++;
    if (judged->status != RUN_VERIFIED || shared->config.verbose) {
        log_info("verdict",
                 json_pack("{s:I, s:s, s:I, s:s, s:s, s:s}", "run", (json_int_t)judged->id, "board",
                           judged->board_name, "player", (json_int_t)judged->player, "name",
                           judged->player_name, "status", run_status_names[judged->status],
                           "reason", reason_name(judged->cause.reason)));
    }
}

static void apply_verification(store *db, loaded_run *loaded, const verification *found,
                               int64_t now_ms) {
    run *judged = &loaded->run;
    snprintf(judged->build, sizeof judged->build, "%s", loaded->played.release.build);
    if (found->kind == VERIFICATION_PASSED) {
        copies_record(db, judged, &loaded->copy);
        judged->status = judged->cause.reason ? RUN_FLAGGED : RUN_VERIFIED;
        judged->score = found->score;
        memcpy(judged->stats, found->stats, sizeof judged->stats);
    } else {
        judged->status = RUN_REJECTED;
        judged->cause = found->cause;
    }
    if (found->knows_tick) {
        evidence_store(db, judged->id, EVIDENCE_DESYNC,
                       json_pack("{s:i, s:i}", "from", found->parted_from, "to", found->parted_to));
    }
    run_update(db, &loaded->played.board, judged);
    if (judged->status == RUN_REJECTED) {
        reject_add(db, judged->id, now_ms);
    }
}

static bool store_verdict(service *shared, store *db, loaded_run *loaded,
                          const verification *found) {
    store_begin(db, STORE_WRITE);
    store_lock(db, STORE_LOCK_PLAYER, loaded->run.player);
    /* Another worker, or an operator, may have been sooner. */
    bool ours = queue_remove(db, loaded->run.id);
    if (ours) {
        apply_verification(db, loaded, found, shared->config.clock_ms());
    }
    sr_error error;
    if (!store_commit(db, &error)) {
        service_note_database_error(shared, &error);
        return false;
    }
    if (ours) {
        verdict_log(shared, &loaded->run);
    }
    return true;
}

static bool verify_and_store(service *shared, store *db, open_modules *modules, job *leased,
                             loaded_run *loaded) {
    verification found;
    int64_t start_us = monotonic_us();
    verify_replay(modules, db, &loaded->played.board, &loaded->played.release, loaded->run.ticks,
                  loaded->replay, &found);
    histogram_add(&shared->counted.verify_time, monotonic_us() - start_us);

    shared->health.verifier_failed_ms = found.cannot_start ? shared->config.clock_ms() : 0;
    if (found.kind == VERIFICATION_HOST_FAULT || found.kind == VERIFICATION_NO_VERDICT) {
        log_error("verification_failed", found.fault.message,
                  json_pack("{s:I, s:s}", "run", (json_int_t)leased->run, "board",
                            loaded->run.board_name));
        if (found.kind == VERIFICATION_HOST_FAULT || ++leased->failures < MAX_PROGRAM_FAILURES) {
            return false;
        }
    }
    return store_verdict(shared, db, loaded, &found);
}

bool verdict_process_job(service *shared, store *db, open_modules *modules, job *leased) {
    store_begin(db, STORE_READ);
    loaded_run loaded;
    bool exists = loaded_run_read(db, leased->run, &loaded);
    if (exists) {
        copies_examine(db, &loaded.run, loaded.replay, &loaded.copy);
    }
    sr_error error;
    bool settled = store_commit(db, &error);
    if (!settled) {
        service_note_database_error(shared, &error);
    } else if (exists) {
        settled = verify_and_store(shared, db, modules, leased, &loaded);
    }
    loaded_run_free(&loaded);
    return settled;
}

void verdict_retry_later(service *shared, store *db, const job *leased) {
    int64_t doublings = leased->attempts - 1;
    doublings = doublings < MAX_RETRY_DOUBLINGS ? doublings : MAX_RETRY_DOUBLINGS;
    shared->counted.retries++;
    store_begin(db, STORE_WRITE_LAZY);
    queue_postpone(db, leased, shared->config.clock_ms() + (FIRST_RETRY_MS << doublings));
    store_commit(db, NULL); /* if this fails, the lease runs out instead */
}
