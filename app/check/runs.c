/* Chooses the runs that every probe plays. */
#include "check/session.h"
#include "common/file.h"
#include "common/list.h"

#include <inttypes.h>
#include <string.h>

/* Each pilot, and random input, first makes one long run with the default parameters. Short ones
 * with other parameters follow. See probe/record.c for work. */
#define LONG_TICKS 18000
#define LONG_WORK 16000000
#define LEAST_LONG_TICKS 600
#define SHORT_TICKS 1800
#define SHORT_WORK 1500000
#define USUAL_RUNS 6

/* A game whose runs end soon gets more of them. */
#define ENOUGH_TICKS 6000
#define MOST_RUNS 18

/* The search for inputs that reach the rest of the code, and how far a run goes on from there. */
#define STEERING_WORK 150000000
#define AFTER_ROUTE_TICKS 600

/* The work of a game that has no native build is unknown, and may be a whole engine's. */
#define MODULE_TICKS_DIVISOR 10

static played_run *add_run(session *check, uint64_t seed, const char *name, const char *player) {
    played_run run = {.recorder = &variant_reference};
    run.replay = session_text(check, "%s/../../check/%s.srr", check->shop.work, name);
    run.shown = session_text(check, "%s/check/%s.srr", check->shop.out, name);
    run.label = session_text(check, "seed %" PRIu64 ", %s", seed, player);
    LIST_ADD(check->runs, check->run_count) = run;
    return &check->runs[check->run_count - 1];
}

static void plan_run(session *check) {
    size_t index = check->run_count;
    size_t players = check->pilots.count + 1;
    bool is_first = index < players;
    uint64_t seed = check->desc->first_seed + index;
    size_t turn = index % players; /* NOLINT(clang-analyzer-core.DivideZero): it is 1 or more */
    const char *pilot = turn < check->pilots.count ? check->pilots.items[turn] : NULL;
    played_run *run = add_run(check, seed, session_text(check, "seed-%" PRIu64, seed),
                              pilot ? session_text(check, "pilot %s", pilot) : "random input");
    run->has_pilot = pilot;
    words_add(&run->live, "seed=%" PRIu64, seed);
    if (pilot) {
        words_add(&run->live, "pilot=%s", pilot);
    }
    if (!is_first) {
        words_add(&run->live, "params=1");
    }
    run->ticks =
        (is_first ? LONG_TICKS : SHORT_TICKS) / (check->runs_natively ? 1u : MODULE_TICKS_DIVISOR);
    run->ticks = check->desc->ticks ? check->desc->ticks : run->ticks;
    run->work = check->desc->ticks ? 0 : is_first ? LONG_WORK : SHORT_WORK;
}

/* A game that crashes writes no replay. It is recorded again with that tick left out, which gives
 * the inputs that lead into the crash; a module's replay can only end before it. */
static trial *add_recording(session *check, const played_run *run, const trial *crashed) {
    bool is_native = run->recorder == &variant_reference;
    words settings = {0};
    words_add_all(&settings, &run->live);
    words_add(&settings, "write=%s", run->replay);
    words_add(&settings, "watch=1");
    words_add(&settings, "ticks=%d",
              crashed ? trial_end_tick(crashed) + is_native : (int32_t)run->ticks);
    if (crashed) {
        words_add(&settings, "skip=%d", trial_end_tick(crashed));
    } else if (run->work > 0 && is_native) {
        words_add(&settings, "work=%u", run->work);
        words_add(&settings, "least-ticks=%d", run->work == LONG_WORK ? LEAST_LONG_TICKS : 0);
    }
    return trials_add(&check->trials, workshop_program(&check->shop, run->recorder, false),
                      settings);
}

static bool finish_recording(session *check, played_run *run, sr_error *error) {
    const trial *recorded = add_recording(check, run, NULL);
    bool is_native = run->recorder == &variant_reference;
    if (!recorded->is_whole && (is_native || trial_end_tick(recorded) >= 0)) {
        if (!is_native) {
            findings_report_trap(check, run, recorded);
        }
        recorded = add_recording(check, run, recorded);
        session_play(check, "recording runs");
    }
    if (!recorded->is_whole) {
        return sr_fail(error, SR_ERROR_BAD_GAME, "cannot play %s (%s): %s", check->shop.game.folder,
                       run->label, recorded->failure.message);
    }
    coverage_add(&check->code, recorded);
    run->ticks = (uint32_t)trial_end_tick(recorded);
    run->has_ended = trial_record(recorded, SR_PROBE_ENDED_RUN);
    return true;
}

static bool record_from(session *check, size_t first, sr_error *error) {
    for (size_t i = first; i < check->run_count; i++) {
        add_recording(check, &check->runs[i], NULL);
    }
    session_play(check, "recording runs");
    bool ok = true;
    for (size_t i = first; ok && i < check->run_count; i++) {
        ok = finish_recording(check, &check->runs[i], error);
    }
    return ok;
}

static uint64_t count_ticks(const session *check) {
    uint64_t ticks = 0;
    for (size_t i = 0; i < check->run_count; i++) {
        ticks += check->runs[i].ticks;
    }
    return ticks;
}

static bool record_more(session *check, size_t count, sr_error *error) {
    size_t first = check->run_count;
    while (check->run_count < count) {
        plan_run(check);
    }
    return !check->runs_natively || record_from(check, first, error);
}

static bool record_steered_runs(session *check, sr_error *error) {
    words settings = {0};
    const char *path = session_text(check, "%s/reached", check->shop.work);
    words_add(&settings, "steer=%s", path);
    words_add(&settings, "seed=%" PRIu64, check->desc->first_seed);
    words_add(&settings, "work=%d", STEERING_WORK);
    const trial *search = trials_add(
        &check->trials, workshop_program(&check->shop, &variant_reference, false), settings);
    if (!coverage_write(&check->code, path, error)) {
        return false;
    }
    session_play(check, "searching for inputs that reach more code");
    size_t first = check->run_count;
    for (const record *each = search->records; each < search->records + search->record_count;
         each++) {
        if (each->tag == SR_PROBE_ROUTE) {
            played_run *run = add_run(check, strtoull(each->text + strlen("seed="), NULL, 10),
                                      session_text(check, "steered-%zu", check->run_count - first),
                                      "steered input");
            words_add_split(&run->live, each->text);
            run->ticks = (uint32_t)each->bits + AFTER_ROUTE_TICKS;
            run->work = SHORT_WORK;
        }
    }
    return record_from(check, first, error);
}

/* The native build of a game that runs only as wasm has found the runs, and how long they may be.
 */
static bool record_in_module(session *check, sr_error *error) {
    for (played_run *run = check->runs; run < check->runs + check->run_count; run++) {
        run->recorder =
            run->has_pilot && check->runs_natively ? &variant_wasm_dev : &variant_wasm_tracked;
    }
    return record_from(check, 0, error);
}

static bool record_runs(session *check, sr_error *error) {
    const check_desc *desc = check->desc;
    size_t count = check->pilots.count + 2 > USUAL_RUNS ? check->pilots.count + 2 : USUAL_RUNS;
    bool ok = file_make_folders(session_text(check, "%s/check", check->shop.out), error) &&
              record_more(check, desc->runs ? desc->runs : count, error);
    /* Runs that their work has cut short are enough, however few their ticks. */
    while (ok && !desc->runs && check->runs[check->run_count - 1].has_ended &&
           count_ticks(check) < ENOUGH_TICKS && check->run_count < MOST_RUNS) {
        ok = record_more(check, check->run_count + USUAL_RUNS, error);
    }
    if (ok && !desc->runs && check->runs_natively && !coverage_is_whole(&check->code)) {
        ok = record_steered_runs(check, error);
    }
    return ok && (!check->is_wasm_only || record_in_module(check, error));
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

    const trial *opened = session_trial(check, &side_reference, &run, 0, false, NULL);
    session_play(check, "opening replays");
    return !trial_record(opened, SR_PROBE_REFUSED) ||
           sr_fail(error, opened->failure.status, "%s: %s", path, opened->failure.message);
}

bool runs_choose(session *check, sr_error *error) {
    const words *given = &check->desc->replays;
    bool ok = given->count > 0 || record_runs(check, error);
    for (size_t i = 0; ok && i < given->count; i++) {
        ok = take_replay(check, given->items[i], error);
    }
    check->report->runs = (uint32_t)check->run_count;
    check->report->ticks = count_ticks(check);
    for (const played_run *run = check->runs; run < check->runs + check->run_count; run++) {
        check->report->ended_runs += run->has_ended;
        if (run->ticks > check->report->longest_ticks) {
            check->report->longest_ticks = run->ticks;
        }
    }
    return ok;
}
