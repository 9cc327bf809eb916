/* Chooses the runs that every probe plays, and turns a probe's side into a trial of one. */
#include "check/leaks/session.h"
#include "check/list.h"
#include "common/file.h"
#include "common/process.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

/* Each pilot, and random input, first makes one long run with the default parameters. Short ones
 * with other parameters follow. See probe/record.c for work. */
#define LONG_TICKS 18000
#define LONG_WORK 12000000
#define SHORT_TICKS 1800
#define SHORT_WORK 1500000
#define USUAL_RUNS 6

/* A game whose runs end soon gets more of them. */
#define ENOUGH_TICKS 6000
#define MOST_RUNS 18

/* A prime, to fall between whatever a game does every N ticks. */
#define EARLY_SNAPSHOT_LIMIT 1021

static trial *add_reference_trial(session *check, const words *settings) {
    words copy = {0};
    words_add_all(&copy, settings);
    return trials_add(&check->trials, workshop_program(&check->shop, &variant_reference, false),
                      copy);
}

static bool describe(session *check, sr_error *error) {
    words settings = {0};
    words_add(&settings, "describe=1");
    const trial *described = add_reference_trial(check, &settings);
    words_free(&settings);
    session_play(check, "describing the game");
    if (!described->is_whole) {
        fputs(described->built->log ? described->built->log : "", stderr);
        bool is_source = described->failure.status == SR_ERROR_BAD_GAME;
        return is_source ? sr_fail(error, SR_ERROR_BAD_GAME, "could not build the game in %s",
                                   check->shop.game.folder)
                         : sr_fail(error, SR_ERROR_SYSTEM, "cannot check %s: %s",
                                   check->shop.game.folder, described->failure.message);
    }
    for (const record *each = described->records; each->tag != SR_PROBE_DONE; each++) {
        if (each->tag == SR_PROBE_GAME) {
            check->report->game = session_text(check, "%s", each->name);
            check->abilities = each->bits;
        } else if (each->tag == SR_PROBE_PILOT) {
            words_add(&check->pilots, "%s", each->name);
        }
    }
    return true;
}

static void plan_run(session *check) {
    size_t index = check->run_count;
    size_t players = check->pilots.count + 1;
    bool is_first = index < players;
    uint64_t seed = check->desc->first_seed + index;
    played_run run = {.has_pilot = index % players < check->pilots.count};
    const char *pilot = run.has_pilot ? check->pilots.items[index % players] : "";
    run.replay = session_text(check, "%s/../../check/seed-%" PRIu64 ".srr", check->shop.work, seed);
    run.shown = session_text(check, "%s/check/seed-%" PRIu64 ".srr", check->shop.out, seed);
    run.label = session_text(check, "seed %" PRIu64 ", %s%s", seed,
                             run.has_pilot ? "pilot " : "random input", pilot);
    words_add(&run.live, "seed=%" PRIu64, seed);
    if (run.has_pilot) {
        words_add(&run.live, "pilot=%s", pilot);
    }
    if (!is_first) {
        words_add(&run.live, "vary=1");
    }
    if (check->desc->ticks == 0) {
        words_add(&run.live, "work=%d", is_first ? LONG_WORK : SHORT_WORK);
    }
    run.ticks = check->desc->ticks ? check->desc->ticks : is_first ? LONG_TICKS : SHORT_TICKS;
    LIST_ADD(check->runs, check->run_count) = run;
}

/* A game that crashes writes no replay. It is recorded again with that tick left out, which gives
 * the inputs that lead into the crash. */
static trial *add_recording(session *check, const played_run *run, const trial *crashed) {
    words settings = {0};
    words_add_all(&settings, &run->live);
    words_add(&settings, "write=%s", run->replay);
    words_add(&settings, "ticks=%d", crashed ? trial_end_tick(crashed) + 1 : (int32_t)run->ticks);
    if (crashed) {
        words_add(&settings, "skip=%d", trial_end_tick(crashed));
    }
    trial *added = add_reference_trial(check, &settings);
    words_free(&settings);
    return added;
}

static bool record_runs(session *check, size_t count, sr_error *error) {
    size_t first = check->run_count;
    while (check->run_count < count) {
        plan_run(check);
        add_recording(check, &check->runs[check->run_count - 1], NULL);
    }
    session_play(check, "recording runs");
    for (played_run *run = check->runs + first; run < check->runs + count; run++) {
        const trial *recorded = add_recording(check, run, NULL);
        if (!recorded->is_whole) {
            recorded = add_recording(check, run, recorded);
            session_play(check, "recording runs");
        }
        if (!recorded->is_whole) {
            return sr_fail(error, SR_ERROR_BAD_GAME, "cannot play %s (%s): %s",
                           check->shop.game.folder, run->label, recorded->failure.message);
        }
        run->ticks = (uint32_t)trial_end_tick(recorded);
        run->has_ended = trial_record(recorded, SR_PROBE_ENDED_RUN);
        check->report->ticks += run->ticks;
    }
    return true;
}

static bool record_enough_runs(session *check, sr_error *error) {
    char *folder = word_format("%s/check", check->shop.out);
    bool ok = file_make_folders(folder, error);
    free(folder);
    size_t count = check->pilots.count + 2 > USUAL_RUNS ? check->pilots.count + 2 : USUAL_RUNS;
    ok = ok && record_runs(check, check->desc->runs ? check->desc->runs : count, error);
    while (ok && !check->desc->runs && check->report->ticks < ENOUGH_TICKS &&
           check->run_count < MOST_RUNS) {
        ok = record_runs(check, check->run_count + USUAL_RUNS, error);
    }
    return ok;
}

/* A copy, since the user's file may be a pipe, and wine may not reach it by its name. */
static bool take_replay(session *check, const char *path, sr_error *error) {
    played_run run = {.shown = session_text(check, "%s", path)};
    run.replay = session_text(check, "%s/given-%zu.srr", check->shop.work, check->run_count);
    sr_bytes bytes = {0};
    sr_error why = {0};
    bool ok =
        file_read(path, SR_MAX_REPLAY_BYTES, &bytes, error) && file_write(run.replay, bytes, error);
    sr_player *player = ok ? sr_player_create(bytes.data, bytes.size, &why) : NULL;
    file_free(bytes);
    if (!player) {
        return ok && sr_fail(error, why.status, "%s: %s", path, why.message);
    }
    uint32_t ticks = sr_player_claim(player)->ticks;
    run.ticks = check->desc->ticks && check->desc->ticks < ticks ? check->desc->ticks : ticks;
    run.has_ended = run.ticks == ticks && sr_player_claim(player)->result.ended;
    run.label = session_text(check, "seed %" PRIu64, sr_player_header(player)->seed);
    sr_player_destroy(player);
    LIST_ADD(check->runs, check->run_count) = run;
    check->report->ticks += run.ticks;

    const trial *opened = session_trial(check, &side_reference, &run, 0, false, NULL);
    session_play(check, "opening replays");
    return !trial_record(opened, SR_PROBE_REFUSED) ||
           sr_fail(error, opened->failure.status, "%s: %s", path, opened->failure.message);
}

/* Few machines have such a locale installed, so the check makes its own. */
static void make_locale(session *check) {
    static const char *const files[][2] = {
        {"ascii", "<code_set_name> ASCII\nCHARMAP\n<U0000>..<U007F> \\x00\nEND CHARMAP\n"},
        {"numbers", "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\n"
                    "END LC_NUMERIC\n"}};
    for (size_t i = 0; i < sizeof files / sizeof files[0]; i++) {
        file_write(session_text(check, "%s/%s", check->shop.work, files[i][0]),
                   bytes_of_text(files[i][1]), NULL);
    }
    const char *const argv[] = {"localedef", "-c",        "-f",      "./ascii",
                                "-i",        "./numbers", "./comma", NULL};
    process_result result; /* it complains of the missing categories, so its status means nothing */
    process_run(&(process_desc){.argv = argv, .folder = check->shop.work}, &result, NULL);
    process_result_free(&result);
    if (access(session_text(check, "%s/comma/LC_NUMERIC", check->shop.work), R_OK) == 0) {
        check->locale = check->shop.work;
    }
}

static void take_snapshots(session *check) {
    for (const played_run *run = check->runs; run < check->runs + check->run_count; run++) {
        for (int late = 0; late < 2; late++) {
            const char *path = run_snapshot_path(check, run, late ? "late" : "early");
            unlink(path);
            session_trial(check, &side_reference, run, run_snapshot_tick(run, late), false,
                          session_text(check, "save=%s", path));
        }
    }
    session_play(check, "taking snapshots");
}

bool runs_choose(session *check, sr_error *error) {
    const words *given = &check->desc->replays;
    bool ok = describe(check, error) && (given->count > 0 || record_enough_runs(check, error));
    for (size_t i = 0; ok && i < given->count; i++) {
        ok = take_replay(check, given->items[i], error);
    }
    if (ok && (check->abilities & SR_PROBE_SAVES)) {
        take_snapshots(check);
    }
    if (ok) {
        make_locale(check);
    }
    check->report->runs = (uint32_t)check->run_count;
    return ok;
}

uint32_t run_snapshot_tick(const played_run *run, bool is_late) {
    uint32_t third = run->ticks / 3;
    uint32_t tick = is_late                        ? 2 * third
                    : third < EARLY_SNAPSHOT_LIMIT ? third
                                                   : EARLY_SNAPSHOT_LIMIT;
    return third > 0 ? tick | 1 : 0;
}

const char *run_snapshot_path(session *check, const played_run *run, const char *name) {
    return session_text(check, "%s/%s-%td.snapshot", check->shop.work, name, run - check->runs);
}

static const char *file_for(session *check, const played_run *run, const char *name) {
    if (strcmp(name, "other") == 0) {
        return check->runs[(size_t)(run - check->runs + 1) % check->run_count].replay;
    }
    return strcmp(name, "locale") == 0 ? check->locale : run_snapshot_path(check, run, name);
}

trial *session_trial(session *check, const side *how, const played_run *run, uint32_t ticks,
                     bool is_traced, const char *more) {
    words written = {0};
    words settings = {0};
    if (strcmp(how->settings, "$live") == 0) {
        words_add_all(&settings, &run->live);
    } else {
        words_add(&settings, "replay=%s", run->replay);
        words_add_split(&written, how->settings);
    }
    for (size_t i = 0; i < written.count; i++) {
        const char *word = written.items[i];
        const char *dollar = strchrnul(word, '$');
        words_add(&settings, "%.*s%s", (int)(dollar - word), word,
                  *dollar ? file_for(check, run, dollar + 1) : "");
    }
    words_free(&written);
    words_add(&settings, "ticks=%u", ticks);
    if (more) {
        words_add(&settings, "%s", more);
    }
    return trials_add(&check->trials, workshop_program(&check->shop, how->way, is_traced),
                      settings);
}

void session_play(session *check, const char *doing) {
    trials_run(&check->trials, &check->shop, doing);
}
