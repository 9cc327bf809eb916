/* Playing: title, run, pause, result, retry. */
#include "desktop/activities.h"

#include "common/json.h"
#include "common/words.h"
#include "desktop/devices.h"
#include "desktop/keeper.h"
#include "desktop/panels.h"

typedef struct session {
    stage *stage;
    plan plan;
    keeper keeper;
    devices devices;
    sr_run *run; /* on the title, one that has not begun */
} session;

/* Gives up any run, and shows the title over the next one. */
static bool show_title(session *s, sr_error *error) {
    keeper_end(&s->keeper, s->run);
    sr_run_destroy(s->run);
    s->run = plan_start(&s->plan, s->stage, NULL, error);
    sr_play_show_title(s->stage->play, s->run);
    return s->run != NULL;
}

static bool start(session *s, int64_t time_ns, sr_error *error) {
    if (!show_title(s, error)) {
        return false;
    }
    sr_play_start(s->stage->play, s->run, sr_writer_bytes(&s->keeper.best), time_ns);
    keeper_begin(&s->keeper, s->run);
    /* The click that started it looks for regions in this run's picture, not the last one's. */
    stage_paint(s->stage, s->run);
    return true;
}

static bool handle(void *self, const SDL_Event *event, sr_error *error) {
    session *s = self;
    sr_play *play = s->stage->play;
    int64_t time_ns = event_time_ns(event);
    if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
        sr_play_pause(play, time_ns);
    }
    const char *pressed = devices_pressed(event);
    sr_press press = sr_play_press(play, time_ns, pressed);
    if ((press == SR_PRESS_STARTS || strcmp(pressed, "F5") == 0) && !start(s, time_ns, error)) {
        return false;
    }
    if (press != SR_PRESS_TAKEN) {
        pointer_space space = stage_pointer_space(s->stage);
        devices_handle(&s->devices, event, time_ns, sr_play_controls(play), &space);
    }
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
    sr_play_state phase = sr_play_phase(s->stage->play);
    sr_drag_stick stick;
    if (phase == SR_PLAY_TITLE) {
        char *body =
            word_format("%s\n\nSpace or a click starts. F1 lists the keys.", s->stage->game->help);
        panel_card(surface, s->stage->game->title, body);
        free(body);
    } else if (phase == SR_PLAY_PAUSED && !s->stage->watch && !s->stage->shows_fields) {
        panel_card(surface, "Paused", "Space goes on. F5 starts again.");
    } else if (phase == SR_PLAY_PAUSED) {
        /* A developer pauses to look at the picture, or at what a change of source does to it. */
        panel_note(surface, "Paused. Space goes on. F5 starts again.");
    } else if (phase == SR_PLAY_OVER && !s->stage->shows_fields) {
        paint_result(s);
    } else if (sr_controls_drag_stick(sr_play_controls(s->stage->play), &stick)) {
        panel_stick(surface, &stick);
    }
    stage_set_title(s->stage, "%s", phase_names[phase]);
}

static bool frame(void *self, sr_error *error) {
    session *s = self;
    (void)error;
    stage_advance(s->stage, s->run);
    if (sr_play_phase(s->stage->play) >= SR_PLAY_ENDING) {
        keeper_end(&s->keeper, s->run);
    }
    keeper_frame(&s->keeper, s->run);
    stage_paint(s->stage, s->run);
    stage_set_mouse(s->stage);
    paint_panels(s);
    return true;
}

/* Goes on where the old build's run left off: paused, unless that was playing. */
static bool take_over(session *s, sr_bytes replay, sr_play_state before, sr_error *error) {
    sr_play *play = s->stage->play;
    sr_player *old = sr_player_create(replay.data, replay.size, error);
    s->run = old ? plan_start(&s->plan, s->stage, sr_player_header(old), error) : NULL;
    sr_player_destroy(old);
    if (before == SR_PLAY_TITLE || !s->run) {
        sr_play_show_title(play, s->run);
        return s->run != NULL;
    }
    if (!sr_play_take_over(play, s->run, replay, now_ns(), error)) {
        return false;
    }
    if (!s->keeper.playing) {
        keeper_begin(&s->keeper, s->run);
    }
    s->keeper.written = 0;
    if (before != SR_PLAY_PLAYING) {
        sr_play_pause(play, now_ns());
    }
    return true;
}

static bool reload(void *self, sr_error *error) {
    session *s = self;
    sr_play_state before = sr_play_phase(s->stage->play);
    /* A run that has failed cannot be finished, but its inputs up to a checkpoint are there. */
    sr_run_finish(s->run, NULL);
    sr_writer replay = {0};
    sr_put_raw(&replay, sr_run_replay(s->run).data, sr_run_replay(s->run).size);
    sr_run_destroy(s->run);
    s->run = NULL;
    sr_writer_clear(&s->keeper.best);
    bool ok =
        stage_reload(s->stage, error) && take_over(s, sr_writer_bytes(&replay), before, error);
    sr_writer_free(&replay);
    if (ok) {
        uint32_t tick = sr_run_tick(s->run);
        stage_report(s->stage, json_pack("{ss sI}", "event", "reloaded", "ticks", (json_int_t)tick),
                     "built again, and replayed %u ticks", tick);
    }
    return ok;
}

bool play_game(stage *on, sr_error *error) {
    session s = {.stage = on, .keeper = {.stage = on, .plan = &s.plan}};
    activity playing = {&s, "Escape: pause\nF5: start again", handle, frame, reload};
    /* The first title finds a wrong call; the second has the window's shape. */
    bool ok = plan_read(&s.plan, on, error) && show_title(&s, error) && stage_show(on, error) &&
              show_title(&s, error) && stage_loop(on, &playing, error);
    if (s.run) {
        keeper_end(&s.keeper, s.run);
    }
    if (on->window.handle) {
        SDL_HideWindow(on->window.handle);
    }
    keeper_close(&s.keeper);
    sr_run_destroy(s.run);
    devices_close(&s.devices);
    plan_free(&s.plan);
    return ok;
}
