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
    uint32_t speed_percent;
    bool paused, scrubbing, judged;
} viewer;

static void set_pace(viewer *v) {
    sr_clock *clock = sr_run_clock(v->run);
    sr_clock_set_speed(clock, now_ns(), v->speed_percent);
    if (v->paused || v->scrubbing) {
        sr_clock_pause(clock, now_ns());
    } else {
        sr_clock_resume(clock, now_ns());
    }
}

/* A new playback has all its cues to give again. */
static bool open_replay(viewer *v, sr_error *error) {
    sr_run_destroy(v->run);
    v->run = sr_run_open(v->stage->game, v->replay.data, v->replay.size, error);
    v->judged = false;
    if (v->run) {
        set_pace(v);
    }
    return v->run != NULL;
}

/* A game that fails on the way says so when it is painted. */
static void seek(viewer *v, int64_t tick) {
    sr_run_seek(v->run, (uint32_t)SDL_clamp(tick, 0, SR_MAX_TICKS), NULL);
}

static bool handle_key(viewer *v, SDL_Scancode key, sr_error *error) {
    int64_t tick = sr_run_tick(v->run);
    int64_t jump = (int64_t)JUMP_SECONDS * v->stage->game->rate;
    switch (key) {
    case SDL_SCANCODE_SPACE:
        v->paused = !v->paused && !sr_run_is_over(v->run);
        return !sr_run_is_over(v->run) || open_replay(v, error);
    case SDL_SCANCODE_HOME:
        return open_replay(v, error);
    case SDL_SCANCODE_END:
        seek(v, SR_MAX_TICKS);
        break;
    case SDL_SCANCODE_COMMA:
    case SDL_SCANCODE_PERIOD:
        v->paused = true;
        seek(v, tick + (key == SDL_SCANCODE_COMMA ? -1 : 1));
        break;
    case SDL_SCANCODE_LEFT:
    case SDL_SCANCODE_RIGHT:
        seek(v, tick + (key == SDL_SCANCODE_LEFT ? -jump : jump));
        break;
    case SDL_SCANCODE_UP:
        v->speed_percent = SDL_min(v->speed_percent * 2, SR_MAX_SPEED_PERCENT);
        break;
    case SDL_SCANCODE_DOWN:
        v->speed_percent = SDL_max(v->speed_percent / 2, SR_MIN_SPEED_PERCENT);
        break;
    default:
        break;
    }
    return true;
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
        v->scrubbing = on_bar && event->type == SDL_MOUSEBUTTONDOWN;
    }
    if (v->scrubbing) {
        seek(v, (int64_t)(share * sr_run_claim(v->run)->ticks + 0.5));
    }
}

static bool handle(void *self, const SDL_Event *event, sr_error *error) {
    viewer *v = self;
    if (event->type == SDL_KEYDOWN && !handle_key(v, event->key.keysym.scancode, error)) {
        return false;
    }
    if (event->type >= SDL_MOUSEMOTION && event->type <= SDL_MOUSEBUTTONUP) {
        handle_mouse(v, event);
    }
    set_pace(v);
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
    v->judged = true;
}

static bool frame(void *self, sr_error *error) {
    viewer *v = self;
    (void)error;
    stage_advance(v->stage, v->run);
    if (sr_run_is_over(v->run) && !v->judged) {
        judge(v);
    }
    stage_paint(v->stage, v->run, NULL, v->paused || v->scrubbing);

    uint32_t tick = sr_run_tick(v->run);
    uint32_t ticks = sr_run_claim(v->run)->ticks;
    uint32_t seconds = tick / v->stage->game->rate;
    const char *doing = sr_run_is_over(v->run) ? "ended" : v->paused ? "paused" : "playing";
    char *label = word_format("%-7s  %u:%02u  tick %u of %u  %gx  score %lld", doing, seconds / 60,
                              seconds % 60, tick, ticks, v->speed_percent / 100.0,
                              (long long)sr_run_score(v->run));
    panel_bar(v->stage->window.surface, ticks > 0 ? (double)tick / ticks : 1, label);
    free(label);
    if (v->paused) {
        stage_set_title(v->stage, "replay, paused at tick %u", tick);
    } else {
        stage_set_title(v->stage, "replay, %s at %gx", doing, v->speed_percent / 100.0);
    }
    return true;
}

static bool reload(void *self, sr_error *error) {
    viewer *v = self;
    uint32_t tick = sr_run_tick(v->run);
    sr_run_destroy(v->run);
    v->run = NULL;
    if (!stage_reload(v->stage, error) || !open_replay(v, error)) {
        return false;
    }
    seek(v, tick);
    return true;
}

bool view_replay(stage *on, const char *path, sr_error *error) {
    viewer v = {.stage = on, .speed_percent = 100};
    activity watching = {&v,
                         "Space: pause\n"
                         ", and .: a tick back, a tick on\n"
                         "Left, Right: five seconds back, on; or drag the bar\n"
                         "Home, End: the start, the end\n"
                         "Up, Down: faster, slower",
                         handle, frame, reload};
    bool ok = file_read(path, SR_MAX_REPLAY_BYTES, &v.replay, error) && open_replay(&v, error) &&
              stage_show(on, error) && stage_loop(on, &watching, error);
    sr_run_destroy(v.run);
    file_free(v.replay);
    return ok;
}
