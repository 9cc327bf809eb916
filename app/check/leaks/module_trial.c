/* The shipped .wasm has no probe inside, so its trials are played here, through the loader. They
 * know the settings of probe/play.c that need nothing but the runner. */
#include "check/leaks/trials.h"
#include "check/list.h"
#include "common/file.h"

#include <string.h>

static const char *setting(const trial *play, const char *prefix) {
    for (size_t i = play->settings.count; i > 0; i--) {
        if (strncmp(play->settings.items[i - 1], prefix, strlen(prefix)) == 0) {
            return play->settings.items[i - 1] + strlen(prefix);
        }
    }
    return NULL;
}

static sr_run *open_run(trial *play) {
    sr_bytes replay = {0};
    sr_run *run = NULL;
    if (file_read(setting(play, "replay="), SR_MAX_REPLAY_BYTES, &replay, &play->failure)) {
        run =
            sr_run_open(loader_game(play->built->loaded), replay.data, replay.size, &play->failure);
    }
    file_free(replay);
    return run;
}

static bool restore(trial *play, sr_run *run, const char *path) {
    sr_bytes snapshot = {0};
    bool ok = file_read(path, 2 * (size_t)SR_MAX_STATE_BYTES, &snapshot, &play->failure) &&
              sr_run_restore(run, snapshot.data, snapshot.size, &play->failure);
    play->first_digest = sr_run_tick(run);
    file_free(snapshot);
    return ok;
}

static bool save(trial *play, sr_run *run, const char *path) {
    sr_bytes snapshot = sr_run_save(run, &play->failure);
    return snapshot.size > 0 && file_write(path, snapshot, &play->failure);
}

static bool play_on(trial *play, sr_run *run) {
    unsigned long last_tick = strtoul(setting(play, "ticks="), NULL, 10);
    do {
        LIST_ADD(play->digests, play->digest_count) = sr_run_digest(run);
    } while (sr_run_tick(run) < last_tick && sr_run_step(run));
    if (sr_run_error(run)) {
        play->failure = *sr_run_error(run);
        return false;
    }
    if (setting(play, "values=")) {
        value_list_add_run(&play->values, run);
    }
    return true;
}

void trial_play_module(trial *play) {
    sr_run *run = open_run(play);
    if (!run) {
        return;
    }
    const char *from = setting(play, "restore=");
    const char *to = setting(play, "save=");
    play->is_whole =
        (!from || restore(play, run, from)) && play_on(play, run) && (!to || save(play, run, to));
    sr_run_destroy(run);
}
