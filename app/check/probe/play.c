/* Plays the game in the way that the settings ask:
 *
 *   replay=FILE         what to play; without it, a live run (record.c) that is saved to write=FILE
 *   ticks=N values=1    where to stop, and whether to list the state there
 *   fps=N screen=WxH    draw, at that rate and size; jitter=PERCENT makes the frames uneven
 *   title=1             first start another run and draw it once, as a title screen does
 *   before=FILE         first play another replay, to its end
 *   retry=1             first play this one, to its end
 *   beside=FILE         play another replay too, tick by tick
 *   feed=1              take only the replay's inputs, which may be another build's
 *   rollback=1          run each tick, take it back and run it again
 *   guess=FILE          with that, run it first on the inputs of another replay
 *   resave=1            save and restore before each tick
 *   restore=FILE        start from that snapshot
 *   save=FILE           take a snapshot where the run stops
 *   hide=1 listen=1     say that nobody watches, as a server does; take the sound
 *   judge=1             say whether the replay is verified
 *   describe=1          play nothing, and say what the game is like */
#include "probe.h"

#include <samerun/frame.h>

#include <stdio.h>
#include <stdlib.h>

#define NS_A_SECOND INT64_C(1000000000)
#define SOUND_RATE 8000
#define SOUND_FRAMES 8000 /* more than any tick has */

typedef struct playing {
    sr_run *run, *beside;
    sr_player *feeder, *guesser; /* of a live run that follows a replay */
    const sr_inputs *inputs;
    uint32_t last_tick;
    bool is_live, resaves, rolls_back, listens;
} playing;

void (*sr_probe_instead)(const sr_game *game);

static sr_error error;

static void insist(bool holds) {
    if (!holds) {
        sr_probe_refuse(&error);
    }
}

static void insist_on_file(bool holds, const char *path) {
    if (!holds) {
        error.status = SR_ERROR_SYSTEM;
        snprintf(error.message, sizeof error.message, "the probe cannot use the file %s", path);
        sr_probe_refuse(&error);
    }
}

static sr_bytes read_file(const char *path) {
    FILE *file = fopen(path, "rb");
    long size = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    uint8_t *data = size > 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)size) : NULL;
    insist_on_file(data && fread(data, (size_t)size, 1, file) == 1, path);
    fclose(file);
    return (sr_bytes){data, (size_t)size};
}

static void write_file(const char *path, sr_bytes bytes) {
    insist(bytes.size > 0);
    FILE *file = fopen(path, "wb");
    insist_on_file(file && fwrite(bytes.data, bytes.size, 1, file) == 1 && fclose(file) == 0, path);
}

static sr_run *open_replay(const sr_game *game, const char *path) {
    sr_bytes replay = read_file(path);
    sr_run *run = sr_run_open(game, replay.data, replay.size, &error);
    free((void *)replay.data);
    insist(run);
    return run;
}

static void step_aside(sr_run *run) {
    sr_probe.aside = true;
    sr_run_step(run);
    sr_probe.aside = false;
}

static sr_player *open_player(const char *path) {
    sr_bytes replay = read_file(path);
    sr_player *player = sr_player_create(replay.data, replay.size, &error);
    free((void *)replay.data);
    insist(player);
    return player;
}

/* A live run that is fed the replay's inputs can roll back, and go on past the replay's end. */
static sr_run *follow_replay(playing *play, const sr_game *game, const char *path) {
    play->feeder = open_player(path);
    play->guesser = sr_probe_setting("guess") ? open_player(sr_probe_setting("guess")) : NULL;
    const sr_header *header = sr_player_header(play->feeder);
    sr_run_desc desc = {.game = game,
                        .seed = header->seed,
                        .params = header->params,
                        .param_count = header->param_count,
                        .setup = header->setup,
                        .rollback_ticks = play->rolls_back};
    sr_run *run = sr_run_create(&desc, &error);
    insist(run);
    return run;
}

static void step_fed(playing *play) {
    const sr_inputs *next = sr_player_next(play->feeder);
    play->inputs = next ? next : play->inputs;
    if (play->rolls_back) {
        const sr_inputs *guess = play->guesser ? sr_player_next(play->guesser) : NULL;
        sr_probe.aside = true;
        bool has_run = sr_run_step_with(play->run, guess ? guess : play->inputs);
        sr_probe.aside = false;
        insist(!has_run || sr_run_rollback(play->run, 1, &error));
    }
    sr_run_step_with(play->run, play->inputs);
}

static void resave(sr_run *run) {
    sr_bytes snapshot = sr_run_save(run, &error);
    insist(snapshot.size > 0 && sr_run_restore(run, snapshot.data, snapshot.size, &error));
}

static bool is_over(const playing *play) {
    return sr_run_is_over(play->run) || sr_run_tick(play->run) >= play->last_tick;
}

static void report_tick(sr_run *run) {
    if (sr_run_error(run)) {
        sr_probe_refuse(sr_run_error(run));
    }
    sr_probe_put_digest(sr_run_digest(run));
    sr_probe_ticked(run);
}

static void play_tick(playing *play) {
    if (play->is_live && !sr_probe_live_next(play->run)) {
        play->last_tick = 0;
        return;
    }
    if (play->beside) {
        step_aside(play->beside);
    }
    if (play->listens) {
        static float samples[2 * SOUND_FRAMES];
        sr_run_take_sound(play->run, SOUND_RATE, samples, SOUND_FRAMES);
    }
    if (play->resaves) {
        resave(play->run);
    }
    if (play->feeder) {
        step_fed(play);
    } else {
        sr_run_step(play->run);
    }
    report_tick(play->run);
}

static void draw(sr_run *run) {
    static sr_frame *frame;
    static sr_screen screen;
    if (!frame) {
        char *height;
        screen.width = (uint32_t)strtoul(sr_probe_setting("screen"), &height, 10);
        screen.height = (uint32_t)strtoul(height + 1, NULL, 10);
        frame = sr_frame_create();
    }
    screen.blend = sr_clock_blend(sr_run_clock(run));
    /* A picture that fails, as one with too many shapes does, is not a matter for this check. */
    sr_frame_draw(frame, run, &screen, NULL);
}

/* The clock says how many ticks are due, as in sr_run_advance; here each is reported. */
static void play_in_frames(playing *play, int64_t fps) {
    int64_t frame_ns = NS_A_SECOND / fps;
    int64_t jitter_ns = frame_ns * sr_probe_number("jitter", 0) / 100;
    sr_rng dice = sr_rng_stream(0, "jitter");
    for (int64_t now_ns = 0; !is_over(play);) {
        uint32_t due = sr_clock_advance(sr_run_clock(play->run), now_ns);
        for (; due > 0 && !is_over(play); due--) {
            play_tick(play);
        }
        if (!is_over(play)) {
            draw(play->run);
        }
        now_ns += frame_ns + sr_rng_range64(&dice, -jitter_ns, jitter_ns);
    }
}

static void play_aside(const sr_game *game, const char *path) {
    sr_run *run = open_replay(game, path);
    while (sr_run_step(run)) {
    }
    sr_run_destroy(run);
}

static void play_earlier_runs(const sr_game *game) {
    sr_probe.aside = true;
    if (sr_probe_setting("title")) {
        sr_run *title = open_replay(game, sr_probe_setting("replay"));
        if (sr_probe_setting("fps")) {
            draw(title);
        }
        sr_run_destroy(title);
    }
    if (sr_probe_setting("before")) {
        play_aside(game, sr_probe_setting("before"));
    }
    if (sr_probe_setting("retry")) {
        play_aside(game, sr_probe_setting("replay"));
    }
    sr_probe.aside = false;
}

static bool put_value(void *user, const sr_value *value) {
    (void)user;
    sr_probe_put(&(sr_probe_record){
        .tag = SR_PROBE_VALUE, .name = value->path, .type = value->type, .bits = value->bits});
    return true;
}

static void finish(sr_run *run) {
    sr_result result;
    sr_run_result(run, &result);
    if (result.ended) {
        sr_probe_put(&(sr_probe_record){.tag = SR_PROBE_ENDED_RUN});
    }
    if (sr_probe_setting("values")) {
        sr_run_values(run, put_value, NULL);
        put_value(NULL, &(sr_value){SR_PROBE_SCORE, SR_TYPE_I64, (uint64_t)result.score});
        put_value(NULL, &(sr_value){SR_PROBE_ENDED, SR_TYPE_BOOL, result.ended});
    }
    if (sr_probe_setting("save")) {
        write_file(sr_probe_setting("save"), sr_run_save(run, &error));
    }
    if (sr_probe_setting("write")) {
        write_file(sr_probe_setting("write"), sr_run_finish(run, &error));
    }
    sr_verdict verdict;
    if (sr_probe_setting("judge") && !sr_run_judge(run, &verdict) &&
        (verdict.error.status == SR_ERROR_DESYNC ||
         verdict.error.status == SR_ERROR_WRONG_RESULT)) {
        sr_probe.tick =
            verdict.error.status == SR_ERROR_DESYNC ? verdict.parted_from : sr_probe.tick;
        sr_probe_put(&(sr_probe_record){.tag = SR_PROBE_UNVERIFIED, .text = verdict.error.message});
    }
}

static void play_once(const sr_game *game) {
    play_earlier_runs(game);
    const char *replay = sr_probe_setting("replay");
#ifndef SR_PROBE_PORTABLE
    if (sr_probe_setting("match")) {
        sr_probe_play_match(game, sr_player_header(open_player(replay)));
        return;
    }
#endif
    playing play = {
        .last_tick = (uint32_t)sr_probe_number("ticks", SR_MAX_TICKS),
        .is_live = !replay,
        .listens = sr_probe_setting("listen"),
        .resaves = sr_probe_setting("resave"),
        .rolls_back = sr_probe_setting("rollback"),
    };
    if (replay && (play.rolls_back || sr_probe_setting("fps") || sr_probe_setting("feed"))) {
        play.run = follow_replay(&play, game, replay);
    } else {
        play.run = replay ? open_replay(game, replay)
                          : sr_probe_live_run(game, strtoull(sr_probe_setting("seed"), NULL, 10),
                                              sr_probe_setting("params"));
    }
    if (sr_probe_setting("hide")) {
        sr_run_hide(play.run);
    }
    if (sr_probe_setting("beside")) {
        sr_probe.aside = true;
        play.beside = open_replay(game, sr_probe_setting("beside"));
        sr_probe.aside = false;
    }
    if (sr_probe_setting("restore")) {
        sr_bytes snapshot = read_file(sr_probe_setting("restore"));
        insist(sr_run_restore(play.run, snapshot.data, snapshot.size, &error));
        free((void *)snapshot.data);
        sr_probe_put(&(sr_probe_record){.tag = SR_PROBE_RESTORED, .bits = sr_run_tick(play.run)});
    }
    report_tick(play.run);
    if (sr_probe_setting("fps")) {
        play_in_frames(&play, sr_probe_number("fps", 0));
    }
    while (!is_over(&play)) {
        play_tick(&play);
    }
    finish(play.run);
}

static void describe(const sr_game *game) {
    uint64_t abilities = game->draw ? SR_PROBE_DRAWS : 0;
    if (game->schema) {
        abilities |= SR_PROBE_HAS_SCHEMA | SR_PROBE_SAVES;
    } else if (!game->digest) {
        abilities |= SR_PROBE_IS_MEMORY;
    } else if (game->save && game->load) {
        abilities |= SR_PROBE_SAVES;
    }
    abilities |= game->players > 1 || game->chance ? SR_PROBE_IS_NETWORKED : 0;
    sr_probe_put(&(sr_probe_record){.tag = SR_PROBE_GAME, .name = game->name, .bits = abilities});
    for (int i = 0; i < SR_MAX_PILOTS && game->pilots[i].name; i++) {
        sr_probe_put(&(sr_probe_record){.tag = SR_PROBE_PILOT, .name = game->pilots[i].name});
    }
}

int sr_probe_main(const sr_game *game, char **argv) {
    sr_probe_settings_take(argv);
    const char *out = sr_probe_setting("out");
    if (!out || !sr_probe_output_open(out)) {
        return 2;
    }
    sr_probe.stack_top = __builtin_frame_address(0);
    if (sr_probe_setting("describe")) {
        describe(game);
    } else {
        /* Moves everything below it on the stack. */
        volatile char shift[sr_probe_setting_has("vary", "addresses") ? 4112 : 1];
        shift[0] = 0;
        const sr_game *hooked = sr_probe_hook(game);
        (sr_probe_instead ? sr_probe_instead : play_once)(hooked);
        sr_probe_finish();
        (void)shift[0];
    }
    sr_probe_put(&(sr_probe_record){.tag = SR_PROBE_DONE, .bits = sr_probe.choices});
    sr_probe_output_flush();
    return 0;
}
