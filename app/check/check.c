#include "check/session.h"
#include "common/list.h"
#include "common/process.h"
#include "common/progress.h"

#include <string.h>

static bool is_named(const check_desc *desc, const char *name) {
    for (size_t i = 0; name && i < desc->probes.count; i++) {
        if (strcmp(desc->probes.items[i], name) == 0) {
            return true;
        }
    }
    return false;
}

/* `watch` always runs, since what it finds explains the differences of others. */
static bool is_asked(const session *check, const probe *each) {
    const check_desc *desc = check->desc;
    if (check->is_wasm_only ? !(each->flags & IN_MODULES) : each->flags & ASKS_ABOUT_HOST) {
        return false;
    }
    if (desc->probes.count > 0) {
        return is_named(desc, each->name) || strcmp(each->name, "watch") == 0;
    }
    bool is_moot =
        ((each->flags & NEEDS_GIVEN_REPLAY) && (desc->replays.count == 0 || desc->ticks > 0)) ||
        ((each->flags & NEEDS_NETWORK) && !(check->abilities & SR_PROBE_IS_NETWORKED)) ||
        ((each->flags & NEEDS_FLOATS) && !check->code.has_floats) ||
        ((each->flags & NEEDS_LIBRARY_FUSING) && !check->code.has_library_fusing);
    return !each->narrows && !is_moot && (desc->matrix || !(each->flags & ONLY_MATRIX));
}

/* Why the game rules a probe out, or NULL. */
static const char *obstacle(const session *check, const probe *each) {
    if ((each->flags & NEEDS_DRAW) && !(check->abilities & SR_PROBE_DRAWS)) {
        return "the game has no draw";
    }
    if ((each->flags & NEEDS_SNAPSHOTS) && !(check->abilities & SR_PROBE_SAVES)) {
        return "the game has no save and load";
    }
    if ((each->flags & NEEDS_SCHEMA) && !(check->abilities & SR_PROBE_HAS_SCHEMA)) {
        return "the game has no schema";
    }
    if (strcmp(each->name, "locale") == 0 && !check->locale) {
        return "localedef could not make a locale. On Debian: apt install libc-bin";
    }
    return NULL;
}

static bool is_due(const session *check, const probe *each) {
    bool has_run = false;
    for (size_t i = 0; i < check->run_count; i++) {
        has_run |= probe_takes_run(check, each, &check->runs[i]);
    }
    return has_run && is_asked(check, each);
}

static void watch(session *check, const probe *each, check_result *result) {
    result->status = CHECK_PASSED;
    for (const played_run *run = check->runs; run < check->runs + check->run_count; run++) {
        const trial *played =
            session_trial(check, &each->tried, run, probe_ticks(each, run), false, NULL);
        if (!(each->flags & NEEDS_DRAW)) {
            coverage_add(&check->code, played);
        }
        if (findings_report(check, each, run, played)) {
            result->status = CHECK_FAILED;
        }
    }
}

static void judge(session *check, const probe *each) {
    check_result result = {each->name, each->tried.condition,
                           .in_matrix = (each->flags & IN_MATRIX) && check->desc->matrix};
    result.reason = obstacle(check, each);
    if (!result.reason && probe_is_hidden(check, each)) {
        result.reason = "a leak above hides what it would show";
    }
    if (!result.reason) {
        probe_add_trials(check, each);
        session_play(check, "narrowing down");
        result.reason = probe_failure_to_run(check, each);
    }
    if (result.reason) {
        result.status = CHECK_SKIPPED;
    } else if (each->base.way) {
        probe_compare(check, each, &result);
    } else {
        watch(check, each, &result);
    }
    if (!(each->flags & IS_GROUP) || result.status == CHECK_FAILED ||
        is_named(check->desc, each->name)) {
        LIST_ADD(check->report->results, check->report->result_count) = result;
    }
}

static bool is_needed_to_narrow(session *check, const probe *each) {
    const probe *later = each->narrows ? probe_find(each->narrows) : NULL;
    return later && is_due(check, later) && !obstacle(check, later) &&
           probe_is_puzzling(check, later);
}

/* Crashes come last: a sanitizer, or a probe in which the game survives, tells more about one. */
static void report_crashes(session *check) {
    for (const probe *each = probes; each->name; each++) {
        bool is_watching = !each->base.way && each->tried.way == &variant_reference;
        if (!is_watching || !is_due(check, each) || obstacle(check, each)) {
            continue;
        }
        for (const played_run *run = check->runs; run < check->runs + check->run_count; run++) {
            const trial *played =
                session_trial(check, &each->tried, run, probe_ticks(each, run), false, NULL);
            if (!played->is_whole) {
                findings_report_crash(check, each, run, played);
            }
        }
    }
}

/* Groups are played first, and then those of their members that need no build of their own. */
static void play_together(session *check, bool members) {
    for (const probe *each = probes; each->name; each++) {
        bool is_member = each->group && check->desc->probes.count == 0;
        if (is_member == members && (!is_member || each->tried.way == &variant_reference) &&
            is_due(check, each) && !obstacle(check, each)) {
            probe_add_trials(check, each);
            workshop_wake_runner(&check->shop, each->tried.way);
        }
    }
    session_play(check, members ? "narrowing down" : "playing");
}

/* What was asked for by name or by --matrix is never left out in silence. */
static void note_if_wanted(session *check, const probe *each) {
    bool in_matrix = (each->flags & IN_MATRIX) && check->desc->matrix;
    if (is_named(check->desc, each->name) ||
        (in_matrix && check->is_wasm_only && check->desc->probes.count == 0)) {
        LIST_ADD(check->report->results, check->report->result_count) =
            (check_result){each->name, each->tried.condition, .status = CHECK_SKIPPED,
                           .reason = check->is_wasm_only ? "only the .wasm is played"
                                                         : "it does not apply to these runs",
                           .in_matrix = in_matrix};
    }
}

static void run_probes(session *check) {
    sides_prepare(check);
    play_together(check, false);
    play_together(check, true);
    for (const probe *each = probes; each->name; each++) {
        if (is_due(check, each) || is_needed_to_narrow(check, each)) {
            judge(check, each);
        } else {
            note_if_wanted(check, each);
        }
    }
    report_crashes(check);
    snapshots_compare(check);
}

static void note_agreeing_wasm(session *check) {
    check_leak *call = leaks_find(check, KIND(LIBM), false);
    for (size_t i = 0; call && i < check->report->result_count; i++) {
        const check_result *result = &check->report->results[i];
        if (strcmp(result->name, "wasm") == 0 && result->status == CHECK_PASSED) {
            leak_note(
                check, call, (check_place){0},
                "native and wasm agreed in these runs; other arguments or C libraries need not");
        }
    }
}

static void settle_warnings(const check_desc *desc, check_report *report) {
    size_t kept = 0;
    for (check_leak *leak = report->leaks; leak < report->leaks + report->leak_count; leak++) {
        if (!leak->is_warning || !leak->is_harmless_alone) {
            leak->is_warning =
                (desc->allowed >> leak->kind & 1) || (leak->is_warning && !desc->strict);
            report->leaks[kept++] = *leak;
        }
    }
    report->leak_count = kept;
}

static bool can_start(const check_desc *desc, sr_error *error) {
    for (size_t i = 0; i < desc->probes.count; i++) {
        if (!probe_find(desc->probes.items[i])) {
            return sr_fail(error, SR_ERROR_INVALID,
                           "there is no probe \"%s\"; `samerun check DIR --verbose` lists them",
                           desc->probes.items[i]);
        }
    }
    return process_exists("llvm-symbolizer") ||
           sr_fail(error, SR_ERROR_SYSTEM,
                   "the check needs llvm-symbolizer to name lines. On Debian: apt install llvm");
}

static void report_coverage(session *check) {
    if (!check->runs_natively) {
        check->report->coverage.reason = "the game runs only as wasm, which has no lines";
    } else if (check->is_wasm_only && check->desc->replays.count > 0) {
        check->report->coverage.reason = "the replays play only on the .wasm, which has no lines";
    } else {
        coverage_report(&check->code, check->report);
    }
}

bool check_game(const check_desc *desc, check_report *report, sr_error *error) {
    *report = (check_report){0};
    if (!can_start(desc, error)) {
        return false;
    }
    session check = {.desc = desc, .report = report};
    progress_show_in_logs();
    bool ok = workshop_open(&check.shop, desc->folder, desc->out, error) &&
              describe_game(&check, error) && runs_choose(&check, error);
    if (ok) {
        run_probes(&check);
        note_agreeing_wasm(&check);
        settle_warnings(desc, report);
        report_coverage(&check);
    }
    progress_clear();
    for (size_t i = 0; i < check.run_count; i++) {
        words_free(&check.runs[i].live);
    }
    free(check.runs);
    words_free(&check.pilots);
    code_map_free(&check.code);
    trials_free(&check.trials);
    workshop_close(&check.shop);
    return ok;
}

void check_report_free(check_report *report) {
    free(report->leaks);
    free(report->results);
    free(report->coverage.missed_lines);
    free(report->coverage.missed_functions);
    words_free(&report->texts);
    *report = (check_report){0};
}
