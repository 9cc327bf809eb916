/* Playing: title, run, pause, result, retry. */
#include "desktop/activities.h"

#include "common/json.h"
#include "common/words.h"
#include "desktop/devices.h"
#include "desktop/keeper.h"
#include "desktop/panels.h"

/* A crash is seen before the result, and a late tap does not start another run. */
#define ENDING_SECONDS 0.7

typedef enum phase {
    TITLE,
    PLAYING,
    PAUSED,
    ENDING,
    OVER
} phase;

typedef struct session {
    stage *stage;
    plan plan;
    keeper keeper;
    devices devices;
    sr_controls *controls;
    phase phase;
    sr_run *run; /* on the title, one that has not begun */
    sr_run *ghost;
} session;

static void pass_on(void *user, int64_t time_ns, int channel, int value) {
    session *s = user;
    if (s->phase == PLAYING) {
        sr_run_input(s->run, time_ns, channel, value);
    }
}

static void drop_runs(session *s) {
    sr_run_destroy(s->run);
    sr_run_destroy(s->ghost);
    s->run = s->ghost = NULL;
}

static bool show_title(session *s, sr_error *error) {
    keeper_end(&s->keeper, s->run);
    drop_runs(s);
    s->phase = TITLE;
    s->run = plan_start(&s->plan, s->stage, error);
    return s->run != NULL;
}

static bool start(session *s, int64_t time_ns, sr_error *error) {
    if (!show_title(s, error)) {
        return false;
    }
    const sr_writer *best = &s->keeper.best;
    s->ghost = best->size > 0 ? sr_run_open(s->stage->game, best->data, best->size, NULL) : NULL;
    s->phase = PLAYING;
    sr_run_advance(s->run, time_ns);
    sr_controls_resend(s->controls, time_ns);
    keeper_begin(&s->keeper, s->run);
    /* The click that started it looks for regions in this run's picture, not the last one's. */
    stage_paint(s->stage, s->run, NULL, true);
    return true;
}

static void pause_run(session *s, int64_t time_ns) {
    if (s->phase == PLAYING) {
        sr_controls_release(s->controls, time_ns);
        sr_clock_pause(sr_run_clock(s->run), time_ns);
        s->phase = PAUSED;
    }
}

static void resume_run(session *s, int64_t time_ns) {
    sr_clock_resume(sr_run_clock(s->run), time_ns);
    s->phase = PLAYING;
    sr_controls_resend(s->controls, time_ns);
}

static bool is_key(const SDL_Event *event, SDL_Scancode key) {
    return event->type == SDL_KEYDOWN && !event->key.repeat && event->key.keysym.scancode == key;
}

static bool is_pad(const SDL_Event *event, SDL_GameControllerButton button) {
    return event->type == SDL_CONTROLLERBUTTONDOWN && event->cbutton.button == button;
}

static bool means_go(const SDL_Event *event) {
    return is_key(event, SDL_SCANCODE_SPACE) || is_key(event, SDL_SCANCODE_RETURN) ||
           is_pad(event, SDL_CONTROLLER_BUTTON_A) || event->type == SDL_MOUSEBUTTONDOWN ||
           event->type == SDL_FINGERDOWN;
}

static bool handle(void *self, const SDL_Event *event, sr_error *error) {
    session *s = self;
    const window *view = &s->stage->window;
    int64_t time_ns = event_time_ns(event);
    bool pauses = is_key(event, SDL_SCANCODE_ESCAPE) || is_pad(event, SDL_CONTROLLER_BUTTON_START);
    bool leaves =
        event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_LOST;

    /* The press that starts a run goes on to the game. One that ends a pause does not. */
    if (s->phase == PAUSED && (pauses || means_go(event))) {
        resume_run(s, time_ns);
        return true;
    }
    bool starts = (s->phase == TITLE || s->phase == OVER) && means_go(event);
    if ((starts || is_key(event, SDL_SCANCODE_F5)) && !start(s, time_ns, error)) {
        return false;
    }
    if (pauses || leaves) {
        pause_run(s, time_ns);
    }
    pointer_space space = {s->stage->list, (float)view->width, (float)view->height,
                           view->pixels_per_unit};
    devices_handle(&s->devices, event, time_ns, s->controls, &space);
    return true;
}

static void paint_result(session *s) {
    sr_result result;
    sr_error text = {0};
    sr_run_result(s->run, &result);
    for (uint32_t i = 0; i < result.stat_count; i++) {
        sr_error_append(&text, "%s %lld%s", result.stats[i].name, (long long)result.stats[i].value,
                        i + 1 < result.stat_count ? "     " : "\n");
    }
    for (char *c = strchr(text.message, '_'); c; c = strchr(c, '_')) {
        *c = ' ';
    }
    char *score = word_format("%lld", (long long)result.score);
    char *body =
        word_format("%s%s\n\nSpace or a click plays again", text.message, s->keeper.standing);
    panel_card(s->stage->window.surface, score, body);
    free(score);
    free(body);
}

static void paint_panels(session *s) {
    static const char *const phase_names[] = {"ready", "playing", "paused", "playing", "over"};
    cairo_surface_t *surface = s->stage->window.surface;
    sr_drag_stick stick;
    if (s->phase == TITLE) {
        char *body =
            word_format("%s\n\nSpace or a click starts. F1 lists the keys.", s->stage->game->help);
        panel_card(surface, s->stage->game->title, body);
        free(body);
    } else if (s->phase == PAUSED && !s->stage->watch && !s->stage->shows_fields) {
        panel_card(surface, "Paused", "Space goes on. F5 starts again.");
    } else if (s->phase == PAUSED) {
        /* A developer pauses to look at the picture, or at what a change of source does to it. */
        panel_note(surface, "Paused. Space goes on. F5 starts again.");
    } else if (s->phase == OVER && !s->stage->shows_fields) {
        paint_result(s);
    } else if (sr_controls_drag_stick(s->controls, &stick)) {
        panel_stick(surface, &stick);
    }
    stage_set_title(s->stage, "%s", phase_names[s->phase]);
}

static bool frame(void *self, sr_error *error) {
    session *s = self;
    (void)error;
    if (s->phase == PLAYING) {
        stage_advance(s->stage, s->run);
    }
    if (s->phase == PLAYING && sr_run_is_over(s->run)) {
        keeper_end(&s->keeper, s->run);
        s->phase = ENDING;
    }
    keeper_frame(&s->keeper, s->run);
    stage_paint(s->stage, s->run, s->ghost, s->phase != PLAYING);
    if (s->phase == ENDING && stage_seconds_over(s->stage) >= ENDING_SECONDS) {
        s->phase = OVER;
    }
    paint_panels(s);
    return true;
}

static bool take_up_game(session *s, sr_error *error) {
    sr_controls_destroy(s->controls);
    s->controls = sr_controls_create(s->stage->game, pass_on, s, error);
    return s->controls != NULL;
}

/* Goes on from the replayed inputs: paused unless it was playing, and with every key let go. */
static void go_on(session *s, phase before) {
    int64_t time_ns = now_ns();
    for (int channel = 0; channel < SR_PLAYER(SR_MAX_PLAYERS, 0); channel++) {
        sr_run_input(s->run, SR_NOW, channel, 0);
    }
    if (!s->keeper.playing) {
        keeper_begin(&s->keeper, s->run);
    }
    s->keeper.written = 0;
    s->phase = PLAYING;
    sr_run_advance(s->run, time_ns);
    if (before != PLAYING && !sr_run_is_over(s->run)) {
        pause_run(s, time_ns);
    }
}

static bool reload(void *self, sr_error *error) {
    session *s = self;
    /* A run that has failed cannot be finished, but its inputs up to a checkpoint are there. */
    sr_run_finish(s->run, NULL);
    sr_writer replay = {0};
    sr_put_raw(&replay, sr_run_replay(s->run).data, sr_run_replay(s->run).size);
    drop_runs(s);
    sr_writer_clear(&s->keeper.best);
    if (stage_reload(s->stage, error) && take_up_game(s, error)) {
        s->run = plan_follow(&s->plan, s->stage, sr_writer_bytes(&replay), error);
    }
    sr_writer_free(&replay);
    if (!s->run) {
        return false;
    }
    uint32_t tick = sr_run_tick(s->run);
    stage_report(s->stage, json_pack("{ss sI}", "event", "reloaded", "ticks", (json_int_t)tick),
                 "built again, and replayed %u ticks", tick);
    if (s->phase != TITLE) {
        go_on(s, s->phase);
    }
    return true;
}

bool play_game(stage *on, sr_error *error) {
    session s = {.stage = on, .keeper = {.stage = on, .plan = &s.plan}};
    activity playing = {&s, "Escape: pause\nF5: start again", handle, frame, reload};
    /* The first title finds a wrong call; the second has the window's shape. */
    bool ok = plan_read(&s.plan, on, error) && take_up_game(&s, error) && show_title(&s, error) &&
              stage_show(on, error) && show_title(&s, error) && stage_loop(on, &playing, error);
    if (s.run) {
        keeper_end(&s.keeper, s.run);
    }
    if (on->window.handle) {
        SDL_HideWindow(on->window.handle);
    }
    keeper_close(&s.keeper);
    drop_runs(&s);
    sr_controls_destroy(s.controls);
    devices_close(&s.devices);
    plan_free(&s.plan);
    return ok;
}
