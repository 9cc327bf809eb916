/* Turns a probe's side into a trial of one run, and makes the files that sides use. */
#include "check/session.h"
#include "common/file.h"
#include "common/process.h"

#include <string.h>
#include <unistd.h>

/* A prime, to fall between whatever a game does every N ticks. */
#define EARLY_SNAPSHOT_LIMIT 1021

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

void sides_prepare(session *check) {
    if (check->is_wasm_only) {
        return;
    }
    if (check->abilities & SR_PROBE_SAVES) {
        take_snapshots(check);
    }
    make_locale(check);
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

const played_run *run_other(const session *check, const played_run *run) {
    return &check->runs[(size_t)(run - check->runs + 1) % check->run_count];
}

static const char *file_for(session *check, const played_run *run, const char *name) {
    if (strcmp(name, "other") == 0) {
        return run_other(check, run)->replay;
    }
    return strcmp(name, "locale") == 0 ? (check->locale ? check->locale : "")
                                       : run_snapshot_path(check, run, name);
}

trial *session_trial(session *check, const probe_side *how, const played_run *run, uint32_t ticks,
                     bool is_traced, const char *more) {
    words written = {0};
    words settings = {0};
    const variant *way = how->way;
    bool is_live = strcmp(how->settings, "$live") == 0;
    bool is_stand_in = check->is_wasm_only && way != &variant_reference;
    if (check->is_wasm_only && !is_stand_in) {
        way = is_live ? run->recorder : &variant_wasm_tracked;
    } else if (way == &variant_wasm && check->desc->matrix) {
        way = &variant_wasm_tracked;
    }
    /* The replay of a run that traps ends before that tick. */
    if (is_live || (is_stand_in && run->live.count > 0)) {
        words_add_all(&settings, &run->live);
    } else {
        words_add(&settings, "replay=%s", run->replay);
        words_add_split(&settings, is_stand_in ? "feed=1" : NULL);
    }
    words_add_split(&written, is_live ? NULL : how->settings);
    for (size_t i = 0; i < written.count; i++) {
        const char *word = written.items[i];
        const char *dollar = strchrnul(word, '$');
        words_add(&settings, "%.*s%s", (int)(dollar - word), word,
                  *dollar ? file_for(check, run, dollar + 1) : "");
    }
    words_free(&written);
    words_add(&settings, "ticks=%u", ticks);
    if (more) {
        words_split(&settings, more, '\n');
    }
    return trials_add(&check->trials, workshop_program(&check->shop, way, is_traced), settings);
}

void session_play(session *check, const char *doing) {
    trials_run(&check->trials, &check->shop, doing);
}
