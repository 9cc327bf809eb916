/* Watching a replay: pause, step, seek and speed. */
#include "desktop/activities.h"

#include "common/file.h"
#include "common/json.h"
#include "common/words.h"
#include "desktop/panels.h"

#define JUMP_SECONDS 5

typedef struct viewer {
    stage *stage;
    sr_bytes replay;
    sr_run *run;
    bool scrubbing;
    bool plays_after_scrubbing;
    bool judged;
} viewer;

static bool open_replay(viewer *v, sr_error *error) {
    v->run = sr_run_open(v->stage->game, v->replay.data, v->replay.size, error);
    if (v->run) {
        sr_play_watch(v->stage->play, v->run, now_ns());
    }
    return v->run != NULL;
}

static bool is_playing(const viewer *v) {
    return sr_play_phase(v->stage->play) == SR_PLAY_PLAYING;
}

static void set_playing(viewer *v, bool playing) {
    (playing ? sr_play_resume : sr_play_pause)(v->stage->play, now_ns());
}

/* A game that fails on the way says so when it is painted. */
static void seek(viewer *v, int64_t tick) {
    sr_play_seek(v->stage->play, now_ns(), (uint32_t)SDL_clamp(tick, 0, SR_MAX_TICKS));
}

static void handle_key(viewer *v, SDL_Scancode key) {
    sr_play *play = v->stage->play;
    int64_t tick = sr_play_tick(play);
    int64_t jump = (int64_t)JUMP_SECONDS * v->stage->game->rate;
    switch (key) {
    case SDL_SCANCODE_SPACE:
        set_playing(v, !is_playing(v));
        break;
    case SDL_SCANCODE_HOME:
    case SDL_SCANCODE_END:
        seek(v, key == SDL_SCANCODE_HOME ? 0 : SR_MAX_TICKS);
        break;
    case SDL_SCANCODE_COMMA:
    case SDL_SCANCODE_PERIOD:
        set_playing(v, false);
        seek(v, tick + (key == SDL_SCANCODE_COMMA ? -1 : 1));
        break;
    case SDL_SCANCODE_LEFT:
    case SDL_SCANCODE_RIGHT:
        seek(v, tick + (key == SDL_SCANCODE_LEFT ? -jump : jump));
        break;
    case SDL_SCANCODE_UP:
        sr_play_set_speed(play, now_ns(), sr_play_speed(play) * 2);
        break;
    case SDL_SCANCODE_DOWN:
        sr_play_set_speed(play, now_ns(), sr_play_speed(play) / 2);
        break;
    default:
        break;
    }
}

/* The replay stands still while its bar is held. */
static void set_scrubbing(viewer *v, bool scrubbing) {
    if (scrubbing && !v->scrubbing) {
        v->plays_after_scrubbing = is_playing(v);
        set_playing(v, false);
    } else if (!scrubbing && v->scrubbing && sr_play_phase(v->stage->play) == SR_PLAY_PAUSED) {
        set_playing(v, v->plays_after_scrubbing);
    }
    v->scrubbing = scrubbing;
}

static void handle_mouse(viewer *v, const SDL_Event *event) {
    const window *view = &v->stage->window;
    bool moves = event->type == SDL_MOUSEMOTION;
    float scale = view->pixels_per_unit;
    sr_point at = {(float)(moves ? event->motion.x : event->button.x) * scale,
                   (float)(moves ? event->motion.y : event->button.y) * scale};
    double share;
    bool on_bar = panel_bar_at(view->surface, at, &share);
    if (!moves) {
        set_scrubbing(v, on_bar && event->type == SDL_MOUSEBUTTONDOWN);
    }
    if (v->scrubbing) {
        seek(v, (int64_t)(share * sr_run_claim(v->run)->ticks + 0.5));
    }
}

static bool handle(void *self, const SDL_Event *event, sr_error *error) {
    viewer *v = self;
    (void)error;
    if (event->type == SDL_KEYDOWN) {
        handle_key(v, event->key.keysym.scancode);
    }
    if (event->type >= SDL_MOUSEMOTION && event->type <= SDL_MOUSEBUTTONUP) {
        handle_mouse(v, event);
    }
    return true;
}

static void judge(viewer *v) {
    sr_verdict verdict;
    bool verified = sr_run_judge(v->run, &verdict);
    json_t *details = json_of_verdict(&verdict);
    json_object_set_new(details, "event", json_string("end"));
    snprintf(v->stage->notice, sizeof v->stage->notice, "%s", verdict.error.message);
    stage_report(v->stage, details, "score %lld: %s", (long long)verdict.result.score,
                 verified ? "verified" : verdict.error.message);
}

static bool frame(void *self, sr_error *error) {
    viewer *v = self;
    (void)error;
    stage_advance(v->stage, v->run);
    sr_play_state phase = sr_play_phase(v->stage->play);
    if (phase == SR_PLAY_OVER && !v->judged) {
        judge(v);
    }
    v->judged = phase == SR_PLAY_OVER;
    stage_paint(v->stage, v->run);

    uint32_t tick = sr_run_tick(v->run);
    uint32_t ticks = sr_run_claim(v->run)->ticks;
    uint32_t seconds = tick / v->stage->game->rate;
    const char *doing = phase == SR_PLAY_OVER ? "ended" : is_playing(v) ? "playing" : "paused";
    double speed = sr_play_speed(v->stage->play) / 100.0;
    char *label = word_format("%-7s  %u:%02u  tick %u of %u  %gx  score %lld", doing, seconds / 60,
                              seconds % 60, tick, ticks, speed, (long long)sr_run_score(v->run));
    panel_bar(v->stage->window.surface, ticks > 0 ? (double)tick / ticks : 1, label);
    free(label);
    if (phase == SR_PLAY_PAUSED) {
        stage_set_title(v->stage, "replay, paused at tick %u", tick);
    } else {
        stage_set_title(v->stage, "replay, %s at %gx", doing, speed);
    }
    return true;
}

static bool reload(void *self, sr_error *error) {
    viewer *v = self;
    uint32_t tick = sr_play_tick(v->stage->play);
    uint32_t speed_percent = sr_play_speed(v->stage->play);
    bool playing = is_playing(v);
    sr_run_destroy(v->run);
    v->run = NULL;
    v->judged = false;
    if (!stage_reload(v->stage, error) || !open_replay(v, error)) {
        return false;
    }
    sr_play_set_speed(v->stage->play, now_ns(), speed_percent);
    set_playing(v, playing);
    seek(v, tick);
    return true;
}

bool view_replay(stage *on, const char *path, sr_error *error) {
    viewer v = {.stage = on};
    activity watching = {&v,
                         "Space: pause\n"
                         ", and .: a tick back, a tick on\n"
                         "Left, Right: five seconds back, on; or drag the bar\n"
                         "Home, End: the start, the end\n"
                         "Up, Down: faster, slower",
                         handle, frame, reload};
    bool ok = file_read(path, SR_MAX_REPLAY_BYTES, &v.replay, error) && open_replay(&v, error) &&
              stage_show(on, error);
    if (ok) {
        set_playing(&v, true);
        ok = stage_loop(on, &watching, error);
    }
    sr_run_destroy(v.run);
    file_free(v.replay);
    return ok;
}
