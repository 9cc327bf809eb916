#include "play/play.h"

#include "base/sized.h"
#include "run/run.h"

#include <assert.h>
#include <stdlib.h>

#define NORMAL_PERCENT 100u
#define ENDING_SECONDS 0.7
#define SEEK_STRIDE_TICKS 30u
#define RUN_AHEAD_MIN_RATE 30u
/* A device whose frames are this far apart has no time for ticks that may be thrown away. */
#define SLOW_FRAME_NS INT64_C(50000000)

static void pass_on(void *user, int64_t time_ns, int channel, int value) {
    sr_play *play = user;
    if (play->phase != SR_PLAY_PLAYING || play->watching) {
        return;
    }
    if (sr_play_run(play)) {
        sr_run_input(sr_play_run(play), time_ns, channel, value);
    } else if (play->desc.sink) {
        play->desc.sink(play->desc.user, time_ns, channel, value);
    }
}

static bool set_up(sr_play *play, const sr_play_desc *desc, sr_error *error) {
    if (!sr_sized_copy(&play->desc, sizeof play->desc, sizeof play->desc, desc, error)) {
        return false;
    }
    if (!play->desc.game) {
        return sr_fail(error, SR_ERROR_INVALID, "a play needs a game");
    }
    play->frame = sr_frame_create();
    if (!play->frame) {
        return sr_fail_memory(error);
    }
    play->controls = sr_controls_create(play->desc.game, pass_on, play, error);
    return play->controls != NULL;
}

sr_play *sr_play_create(const sr_play_desc *desc, sr_error *error) {
    sr_play *play = malloc(sizeof *play);
    if (!play) {
        (void)sr_fail_memory(error);
        return NULL;
    }
    *play = (sr_play){.speed_percent = NORMAL_PERCENT,
                      .target_tick = SR_NO_TICK,
                      .now_ns = INT64_MIN,
                      .frame_ns = INT64_MIN};
    if (!set_up(play, desc, error)) {
        sr_play_destroy(play);
        return NULL;
    }
    return play;
}

void sr_play_destroy(sr_play *play) {
    if (play) {
        sr_ghost_free(&play->ghost);
        sr_controls_destroy(play->controls);
        sr_frame_destroy(play->frame);
        free(play);
    }
}

/* A frame's time can be earlier than that of an event before it, and a clock's must not go back. */
static void note_time(sr_play *play, int64_t time_ns) {
    play->now_ns = time_ns > play->now_ns ? time_ns : play->now_ns;
}

/* Enters a phase, or stays in it, and makes the run's clock agree. */
static void enter(sr_play *play, sr_play_state phase) {
    play->phase = phase;
    play->stale = true;
    if (phase < SR_PLAY_ENDING) {
        play->after_seconds = 0;
    }
    /* A live run's replay counts the pauses of its clock, so only a real one may stop that. */
    if (!play->run || play->match || phase == SR_PLAY_TITLE ||
        (phase >= SR_PLAY_ENDING && !play->watching)) {
        return;
    }
    sr_clock *clock = sr_run_clock(play->run);
    sr_clock_set_speed(clock, play->now_ns, play->speed_percent);
    if (phase == SR_PLAY_PLAYING && !sr_play_is_seeking(play)) {
        sr_clock_resume(clock, play->now_ns);
    } else {
        sr_clock_pause(clock, play->now_ns);
        sr_run_fall_back(play->run);
    }
}

static void put_on_show(sr_play *play, sr_run *run, bool watching, sr_bytes ghost) {
    assert(!run || (sr_run_claim(run) != NULL) == watching);
    play->run = run;
    play->match = NULL;
    play->watching = watching;
    play->target_tick = SR_NO_TICK;
    sr_ghost_set(&play->ghost, ghost);
}

void sr_play_show_title(sr_play *play, sr_run *run) {
    put_on_show(play, run, false, (sr_bytes){0});
    enter(play, SR_PLAY_TITLE);
}

void sr_play_start(sr_play *play, sr_run *run, sr_bytes ghost, int64_t now_ns) {
    note_time(play, now_ns);
    put_on_show(play, run, false, ghost);
    enter(play, SR_PLAY_PLAYING);
    play->frame_ns = play->now_ns;
    if (run) {
        sr_run_advance(run, play->now_ns);
    }
    sr_controls_resend(play->controls, play->now_ns);
}

bool sr_play_take_over(sr_play *play, sr_run *run, sr_bytes replay, int64_t now_ns,
                       sr_error *error) {
    sr_player *player = sr_player_create(replay.data, replay.size, error);
    if (!player) {
        return false;
    }
    const sr_inputs *inputs = sr_player_next(player);
    while (inputs && sr_run_step_with(run, inputs)) {
        inputs = sr_player_next(player);
    }
    sr_player_destroy(player);
    for (sr_cue cue; sr_run_take_cue(run, &cue);) {
    }
    /* The replay's last inputs still hold, and their keys may have been let go since. */
    for (int channel = 0; channel < SR_PLAYER(SR_MAX_PLAYERS, 0); channel++) {
        sr_run_input(run, SR_NOW, channel, 0);
    }
    sr_play_start(play, run, (sr_bytes){0}, now_ns);
    return true;
}

void sr_play_watch(sr_play *play, sr_run *playback, int64_t now_ns) {
    assert(playback);
    note_time(play, now_ns);
    put_on_show(play, playback, true, (sr_bytes){0});
    enter(play, SR_PLAY_PAUSED);
    sr_run_advance(playback, play->now_ns);
}

void sr_play_follow(sr_play *play, sr_match *match, sr_run *backdrop) {
    sr_play_show_title(play, backdrop);
    play->match = match;
    play->match_id = 0;
}

sr_controls *sr_play_controls(sr_play *play) {
    return play->controls;
}

static bool means_go(const char *control) {
    static const char *const names[] = {"Space", "Enter", "NumpadEnter", "Pointer", "PadA"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (strcmp(control, names[i]) == 0) {
            return true;
        }
    }
    return false;
}

static bool means_pause(const sr_play *play, const char *control) {
    bool is_usual = strcmp(control, "Escape") == 0 || strcmp(control, "PadStart") == 0;
    return strcmp(control, "Pause") == 0 || (is_usual && !sr_controls_are_raw(play->controls));
}

sr_press sr_play_press(sr_play *play, int64_t time_ns, const char *control) {
    if (play->watching) {
        return SR_PRESS_PASSES;
    }
    bool pauses = means_pause(play, control);
    if (play->phase == SR_PLAY_PAUSED && (pauses || means_go(control))) {
        sr_play_resume(play, time_ns);
        return SR_PRESS_TAKEN;
    }
    if (play->phase == SR_PLAY_PLAYING && pauses && !play->match) {
        sr_play_pause(play, time_ns);
        return SR_PRESS_TAKEN;
    }
    bool waits = play->phase == SR_PLAY_TITLE || play->phase == SR_PLAY_OVER;
    return waits && means_go(control) ? SR_PRESS_STARTS : SR_PRESS_PASSES;
}

void sr_play_pause(sr_play *play, int64_t now_ns) {
    note_time(play, now_ns);
    if (play->phase == SR_PLAY_PLAYING) {
        sr_controls_release(play->controls, play->now_ns);
        enter(play, play->match ? SR_PLAY_PLAYING : SR_PLAY_PAUSED);
    }
}

void sr_play_resume(sr_play *play, int64_t now_ns) {
    note_time(play, now_ns);
    if (play->watching && play->phase == SR_PLAY_OVER && sr_run_restart(play->run, NULL)) {
        enter(play, SR_PLAY_PAUSED);
    }
    if (play->phase == SR_PLAY_PAUSED) {
        enter(play, SR_PLAY_PLAYING);
        sr_controls_resend(play->controls, play->now_ns);
    }
}

void sr_play_set_speed(sr_play *play, int64_t now_ns, uint32_t percent) {
    note_time(play, now_ns);
    play->speed_percent = sr_clock_nearest_speed(percent);
    enter(play, play->phase);
}

void sr_play_end(sr_play *play, int64_t now_ns) {
    note_time(play, now_ns);
    if (play->phase == SR_PLAY_PLAYING || play->phase == SR_PLAY_PAUSED) {
        play->frame_ns = play->now_ns;
        enter(play, play->watching ? SR_PLAY_OVER : SR_PLAY_ENDING);
    }
}

void sr_play_seek(sr_play *play, int64_t now_ns, uint32_t tick) {
    note_time(play, now_ns);
    if (play->watching) {
        uint32_t end = sr_run_claim(play->run)->ticks;
        play->target_tick = tick < end ? tick : end;
        enter(play, play->phase == SR_PLAY_OVER ? SR_PLAY_PAUSED : play->phase);
    }
}

/* A failure stays with the run, which is then over. */
static void seek_some(sr_play *play) {
    bool moved = sr_run_seek_towards(play->run, play->target_tick, SEEK_STRIDE_TICKS, NULL);
    if (!moved || sr_run_tick(play->run) == play->target_tick || sr_run_is_over(play->run)) {
        play->target_tick = SR_NO_TICK;
    }
    enter(play, play->phase);
}

bool sr_play_wants_run_ahead(const sr_play *play) {
    sr_run_ahead_mode mode = play->desc.run_ahead;
    bool chosen = mode == SR_RUN_AHEAD_ON ||
                  (mode == SR_RUN_AHEAD_DEFAULT && play->desc.game->rate >= RUN_AHEAD_MIN_RATE);
    bool spectates = play->match && sr_match_get_info(play->match)->player < 0;
    return chosen && !spectates && sr_run_can_run_ahead(sr_play_run(play));
}

/* The match keeps its own clock, and only the server can say that it is over. */
static uint32_t advance_match(sr_play *play, bool has_time) {
    const sr_match_info *info = sr_match_get_info(play->match);
    if (info->id != play->match_id) {
        play->match_id = info->id;
        enter(play, SR_PLAY_PLAYING);
        sr_controls_resend(play->controls, play->now_ns);
    }
    uint32_t ticks = sr_match_advance(play->match, play->now_ns);
    sr_run *run = sr_play_run(play);
    if (info->phase >= SR_MATCH_OVER) {
        sr_play_end(play, play->now_ns);
    } else if (info->phase == SR_MATCH_PLAYING && has_time && !sr_run_is_over(run) &&
               sr_play_wants_run_ahead(play)) {
        sr_run_ahead(run);
    }
    return ticks;
}

uint32_t sr_play_advance(sr_play *play, int64_t now_ns) {
    note_time(play, now_ns);
    uint64_t gap_ns = (uint64_t)play->now_ns - (uint64_t)play->frame_ns;
    play->frame_ns = play->now_ns;
    if (play->phase >= SR_PLAY_ENDING) {
        play->after_seconds += (double)gap_ns / 1e9 * play->speed_percent / NORMAL_PERCENT;
        if (play->phase == SR_PLAY_ENDING && play->after_seconds >= ENDING_SECONDS) {
            enter(play, SR_PLAY_OVER);
        }
    }
    if (play->match) {
        return advance_match(play, gap_ns <= SLOW_FRAME_NS);
    }
    if (!play->run || play->phase == SR_PLAY_TITLE || play->phase >= SR_PLAY_ENDING) {
        return 0;
    }

    bool plays = play->phase == SR_PLAY_PLAYING && !sr_play_is_seeking(play);
    uint32_t ticks = plays ? sr_run_advance(play->run, play->now_ns) : 0;
    if (sr_play_is_seeking(play)) {
        seek_some(play);
    }
    if (sr_run_is_over(play->run) && !sr_play_is_seeking(play)) {
        sr_play_end(play, now_ns);
    } else if (plays && gap_ns <= SLOW_FRAME_NS && sr_play_wants_run_ahead(play)) {
        sr_run_ahead(play->run);
    }
    return ticks;
}

sr_play_state sr_play_phase(const sr_play *play) {
    return play->phase;
}

sr_run *sr_play_run(const sr_play *play) {
    return play->match && sr_match_run(play->match) ? sr_match_run(play->match) : play->run;
}

uint32_t sr_play_speed(const sr_play *play) {
    return play->speed_percent;
}

bool sr_play_is_seeking(const sr_play *play) {
    return play->target_tick != SR_NO_TICK;
}

uint32_t sr_play_tick(const sr_play *play) {
    if (sr_play_is_seeking(play)) {
        return play->target_tick;
    }
    return sr_play_run(play) ? sr_run_tick(sr_play_run(play)) : 0;
}
