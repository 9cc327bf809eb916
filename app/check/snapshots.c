/* Snapshots across the matrix. Each build restores the reference's and plays on; and its own must
 * be the same bytes, or at least load on the reference, so that any loads on any. */
#include "check/session.h"
#include "common/file.h"

#include <string.h>
#include <unistd.h>

static const played_run *longest_run(const session *check, const probe *row) {
    const played_run *longest = check->runs;
    for (const played_run *run = check->runs; run < check->runs + check->run_count; run++) {
        longest = probe_takes_run(check, row, run) && run->ticks > longest->ticks ? run : longest;
    }
    return longest;
}

/* The snapshot `name` is restored by one build, and the run is played on. */
static trial *restoring(session *check, const probe *row, const variant *way, const char *name) {
    const played_run *run = longest_run(check, row);
    probe_side how = {way, session_text(check, "restore=$%s", name), ""};
    return session_trial(check, &how, run, probe_ticks(row, run), false, NULL);
}

static bool are_same_files(const char *a, const char *b) {
    sr_bytes bytes[2] = {{0}};
    bool same = file_read(a, SIZE_MAX / 2, &bytes[0], NULL) &&
                file_read(b, SIZE_MAX / 2, &bytes[1], NULL) && bytes[0].size == bytes[1].size &&
                memcmp(bytes[0].data, bytes[1].data, bytes[0].size) == 0;
    file_free(bytes[0]);
    file_free(bytes[1]);
    return same;
}

static const char *find_fault(session *check, const probe *row, int32_t *tick) {
    const played_run *run = longest_run(check, row);
    const trial *whole = session_trial(check, &side_reference, run, run->ticks, false, NULL);
    const trial *here = restoring(check, row, &variant_reference, row->name);
    if (trials_part(whole, restoring(check, row, row->tried.way, "early"), tick)) {
        return session_text(check, "a snapshot from this machine does not play on the same %s",
                            row->tried.condition);
    }
    if (trials_part(whole, here, tick)) {
        return session_text(check, "a snapshot saved %s does not play on the same here",
                            row->tried.condition);
    }
    *tick = (int32_t)run_snapshot_tick(run, false);
    if ((check->abilities & SR_PROBE_HAS_SCHEMA) &&
        !are_same_files(run_snapshot_path(check, run, "early"),
                        run_snapshot_path(check, run, row->name))) {
        return session_text(check, "a snapshot saved %s has other bytes", row->tried.condition);
    }
    return NULL;
}

static void add_saving(session *check, const probe *row, check_result *result) {
    (void)result;
    const played_run *run = longest_run(check, row);
    const char *path = run_snapshot_path(check, run, row->name);
    unlink(path);
    session_trial(check, &row->tried, run, run_snapshot_tick(run, false), false,
                  session_text(check, "save=%s", path));
    restoring(check, row, row->tried.way, "early");
}

static void add_restoring(session *check, const probe *row, check_result *result) {
    (void)result;
    restoring(check, row, &variant_reference, row->name);
}

static void judge(session *check, const probe *row, check_result *result) {
    int32_t tick;
    const char *fault = find_fault(check, row, &tick);
    result->snapshot = fault ? CHECK_FAILED : CHECK_PASSED;
    if (fault && !leaks_fail_the_check(check)) {
        check_leak leak = leak_start(row, longest_run(check, row), LEAK_SAVE_LOAD, tick);
        leak.message = fault;
        leaks_add(check, &leak);
    }
}

void snapshots_compare(session *check) {
    void (*const stages[])(session *, const probe *, check_result *) = {add_saving, add_restoring,
                                                                        judge};
    for (size_t stage = 0; stage < sizeof stages / sizeof stages[0]; stage++) {
        for (size_t i = 0; i < check->report->result_count; i++) {
            check_result *result = &check->report->results[i];
            if (!result->in_matrix || result->status != CHECK_PASSED) {
                continue;
            }
            if (check->abilities & SR_PROBE_SAVES) {
                stages[stage](check, probe_find(result->name), result);
            } else {
                result->snapshot = CHECK_SKIPPED;
            }
        }
        session_play(check, "passing snapshots around");
    }
}
