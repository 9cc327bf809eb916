/* One check of one game, as the files of this folder share it. */
#ifndef APP_CHECK_LEAKS_SESSION_H
#define APP_CHECK_LEAKS_SESSION_H

#include "check/leaks/probes.h"
#include "check/leaks/symbols.h"

typedef struct played_run {
    const char *replay; /* absolute */
    const char *shown;  /* as the user would write it */
    const char *label;
    words live; /* the settings that recorded it; none for a replay that was given */
    bool has_pilot, has_ended;
    uint32_t ticks;
} played_run;

typedef struct session {
    const check_desc *desc;
    check_report *report;
    workshop shop;
    trial_list trials;
    uint64_t abilities; /* SR_PROBE_DRAWS and the rest */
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
    trial *sides[2]; /* stopped after that tick, with their values */
    value_pair *pairs;
    size_t pair_count;
} mismatch;

/* A string that lasts as long as the report. */
#define session_text(check, ...) words_add(&(check)->report->texts, __VA_ARGS__)

/* ---- runs.c ---- */

/* Records runs, or takes the given replays. */
bool runs_choose(session *check, sr_error *error);

/* The ticks after which the snapshots $early and $late are taken, and their files. */
uint32_t run_snapshot_tick(const played_run *run, bool is_late);
const char *run_snapshot_path(session *check, const played_run *run, const char *name);

/* Adds the trial of a side, which stops after `ticks`. `more` is one more setting, or NULL. */
trial *session_trial(session *check, const side *how, const played_run *run, uint32_t ticks,
                     bool is_traced, const char *more);
void session_play(session *check, const char *doing);

/* ---- leaks.c ---- */

/* A leak that is not in the report yet. */
check_leak leak_start(const probe *by, const played_run *run, leak_kind kind, int32_t tick);
void leak_note(session *check, check_leak *leak, check_place place, const char *text);

/* The same place, with strings that last as long as the report. */
check_place place_keep(session *check, check_place place);
bool place_is_same_line(check_place a, check_place b);

/* The report's first leak of one of those kinds, or NULL. */
check_leak *leaks_find(const session *check, leak_kinds kinds, bool with_warnings);

/* The report's leak of one of those kinds at that line, or NULL. */
check_leak *leaks_at(const session *check, leak_kinds kinds, check_place place);

check_leak *leaks_add(session *check, const check_leak *leak);

/* ---- findings.c ---- */

/* Reports what a watching probe's trial saw. Returns whether it saw a leak. */
bool findings_report(session *check, const probe *by, const played_run *run, const trial *played);

/* Reports a trial that broke off, unless something has been reported that explains it. */
void findings_report_crash(session *check, const probe *by, const played_run *run,
                           const trial *played);

/* ---- compare.c ---- */

bool probe_takes_run(const session *check, const probe *by, const played_run *run);
uint32_t probe_ticks(const session *check, const probe *by, const played_run *run);

/* Adds a probe's trials, which session_play then runs. */
void probe_add_trials(session *check, const probe *by);

/* Whether a probe that has been played shows a difference that nothing explains yet. */
bool probe_is_puzzling(session *check, const probe *by);

/* Fills in the result of a probe that has been played, and reports a leak if it shows a new one. */
void probe_compare(session *check, const probe *by, check_result *result);

/* ---- snapshots.c ---- */

/* Whether snapshots pass both ways between the reference and the matrix's rows that agree with it.
 */
void snapshots_compare(session *check);

/* ---- unset.c ---- */

/* Adds a note for each local that the compiler thinks may be read before it is set. */
void unset_locals_note(session *check, check_leak *leak);

/* ---- locate.c ---- */

/* Sets the leak's place and field, adds notes, and may sharpen its kind. Without `is_thorough` only
 * the base is traced, which names the field's writer. */
void locate_mismatch(session *check, const mismatch *parted, bool is_thorough, check_leak *leak);

/* Plays one side up to and with that tick, tracing it. */
trial *locate_trace(session *check, const side *how, const played_run *run, int32_t tick);

#endif
