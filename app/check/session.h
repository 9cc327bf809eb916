/* One check of one game, as the files of this folder share it. */
#ifndef APP_CHECK_SESSION_H
#define APP_CHECK_SESSION_H

#include "check/coverage.h"
#include "check/probes.h"
#include "check/symbols.h"

typedef struct played_run {
    const char *replay; /* absolute */
    const char *shown;  /* as the user would write it */
    const char *label;
    words live; /* the settings that recorded it; none for a replay that was given */
    const variant *recorder;
    bool has_pilot, has_ended;
    uint32_t ticks;
    uint32_t work; /* that its recording may take, or 0 for any */
} played_run;

typedef struct session {
    const check_desc *desc;
    check_report *report;
    workshop shop;
    trial_list trials;
    uint64_t abilities; /* SR_PROBE_DRAWS and the rest */
    bool is_wasm_only;  /* then the shipped .wasm is the reference */
    bool runs_natively;
    code_map code;
    words pilots;
    played_run *runs;
    size_t run_count;
    const char *locale; /* the folder of one with a decimal comma, or NULL */
} session;

/* Where a probe's two sides part. Index 0 is its base. */
typedef struct mismatch {
    const probe *by;
    const played_run *run;
    int32_t tick;
    bool is_in_decisions; /* and not in the state */
    trial *sides[2];      /* stopped after that tick, with their values */
    value_pair *pairs;
    size_t pair_count;
} mismatch;

/* A string that lasts as long as the report. */
#define session_text(check, ...) words_add(&(check)->report->texts, __VA_ARGS__)

/* ---- describe.c ---- */

/* Learns what the game can do, and in which builds. */
bool describe_game(session *check, sr_error *error);

/* ---- runs.c ---- */

/* Records runs, or takes the given replays. */
bool runs_choose(session *check, sr_error *error);

/* ---- sides.c ---- */

/* Makes the files that the probes' settings stand for. */
void sides_prepare(session *check);

/* The ticks after which the snapshots $early and $late are taken, and their files. */
uint32_t run_snapshot_tick(const played_run *run, bool is_late);
const char *run_snapshot_path(session *check, const played_run *run, const char *name);

/* The run that a probe's settings call "$other". */
const played_run *run_other(const session *check, const played_run *run);

/* Adds the trial of a side, which stops after `ticks`. `more` has a setting a line, or is NULL. */
trial *session_trial(session *check, const probe_side *how, const played_run *run, uint32_t ticks,
                     bool is_traced, const char *more);
void session_play(session *check, const char *doing);

/* ---- leaks.c ---- */

/* A leak that is not in the report yet. */
check_leak leak_start(const probe *by, const played_run *run, leak_kind kind, int32_t tick);
void leak_note(session *check, check_leak *leak, check_place place, const char *text);

/* Notes the calls that lead to the stack's frame `from`. */
void leak_note_callers(session *check, check_leak *leak, const frames *stack, size_t from);

/* The same place, with strings that last as long as the report. */
check_place place_keep(session *check, check_place place);
bool place_is_same_line(check_place a, check_place b);

/* The report's first leak of one of those kinds, or NULL. */
check_leak *leaks_find(const session *check, leak_kinds kinds, bool with_warnings);

/* Whether one has been found that is neither a warning nor allowed. */
bool leaks_fail_the_check(const session *check);

/* The report's leak of one of those kinds at that line, or NULL. */
check_leak *leaks_at(const session *check, leak_kinds kinds, check_place place);

check_leak *leaks_add(session *check, const check_leak *leak);

/* ---- findings.c ---- */

/* Reports what a watching probe's trial saw. Returns whether it saw a leak. */
bool findings_report(session *check, const probe *by, const played_run *run, const trial *played);

/* Reports a trial that broke off, unless something has been reported that explains it. */
void findings_report_crash(session *check, const probe *by, const played_run *run,
                           const trial *played);

/* Reports a module's trap in a run that is being recorded. */
void findings_report_trap(session *check, const played_run *run, const trial *played);

/* ---- compare.c ---- */

bool probe_takes_run(const session *check, const probe *by, const played_run *run);
uint32_t probe_ticks(const probe *by, const played_run *run);

/* Whether it is due, but a leak that has been found hides what it would show. */
bool probe_is_hidden(session *check, const probe *by);

/* Adds a probe's trials, which session_play then runs. */
void probe_add_trials(session *check, const probe *by);

/* Why a probe whose trials have been played could not run, or NULL. */
const char *probe_failure_to_run(session *check, const probe *by);

/* Whether a probe that has been played shows a difference that nothing explains yet. */
bool probe_is_puzzling(session *check, const probe *by);

/* Fills in the result of a probe that has been played, and reports a leak if it shows a new one. */
void probe_compare(session *check, const probe *by, check_result *result);

/* ---- snapshots.c ---- */

/* Whether snapshots pass both ways between the reference and the matrix's rows that agree with it.
 */
void snapshots_compare(session *check);

/* ---- locate.c ---- */

/* Sets the leak's place and field, adds notes, and may sharpen its kind. Returns false if the probe
 * has a choice, and none that was varied is the cause. */
bool locate_mismatch(session *check, const mismatch *parted, check_leak *leak);

/* For a module that has trapped: a native build gives the line, and may sharpen the kind. */
void locate_trap(session *check, const played_run *run, const trial *trapped, check_leak *leak);

/* ---- bisect.c ---- */

/* Finds the one choice that changes the run, and makes its line the leak's. */
bool bisect_choices(session *check, const mismatch *parted, check_leak *leak);

#endif
