#include "desktop/stage.h"

#include "common/json.h"
#include "common/words.h"
#include "desktop/painter.h"
#include "desktop/panels.h"

#include <samerun/sound.h>

#include <stdarg.h>
#include <sys/stat.h>

#define FIELDS_A_PAGE 20
#define FIELDS_A_NOTCH 3
#define SMOOTHING 0.05
/* A long seek is spread over frames, so that the window stays alive. */
#define SEEK_BUDGET_NS 25000000

static const char shared_keys[] =
    "F1: these keys\n"
    "F2: the state's fields; Page Up, Page Down and the wheel scroll\n"
    "F3: frame, tick and sound times\n"
    "F4: sound on or off\n"
    "F11: full screen\n"
    "Ctrl+Q: quit";

const char *stage_option(const stage *s, const char *name, size_t index) {
    return json_string_value(json_array_get(json_object_get(s->call, name), index));
}

void stage_report(const stage *s, json_t *details, const char *format, ...) {
    if (json_is_true(json_object_get(s->call, "json"))) {
        json_dumpf(details, stdout, JSON_LINE);
    } else {
        va_list arguments;
        va_start(arguments, format);
        vprintf(format, arguments);
        va_end(arguments);
    }
    putchar('\n');
    fflush(stdout);
    json_decref(details);
}

static void unload(stage *s) {
    speaker_close(s->speaker);
    sprites_free(&s->sprites);
    sr_play_destroy(s->play);
    loader_close(s->loaded);
    s->play = NULL;
    s->speaker = NULL;
    s->list = (sr_bytes){0};
}

static bool load(stage *s, sr_error *error) {
    s->loaded = loader_open(s->path, error);
    s->game = s->loaded ? loader_game(s->loaded) : NULL;
    s->sprites.assets = s->game ? s->game->assets : NULL;
    s->play = s->game ? sr_play_create(&(sr_play_desc){.game = s->game}, error) : NULL;
    return s->play != NULL;
}

bool stage_open(stage *s, sr_error *error) {
    s->muted = stage_option(s, "mute", 0) != NULL;
    return load(s, error);
}

bool stage_reload(stage *s, sr_error *error) {
    unload(s);
    if (!load(s, error)) {
        return false;
    }
    s->speaker = speaker_open(s->game);
    return true;
}

/* From the watch's thread. The event owns a copy of the message of a failure. */
static void post_build(void *user, const sr_error *failure) {
    (void)user;
    SDL_Event event = {.type = SDL_USEREVENT};
    event.user.data1 = failure ? word_format("%s", failure->message) : NULL;
    SDL_PushEvent(&event);
}

bool stage_show(stage *s, sr_error *error) {
    if (!window_open(&s->window, stage_option(s, "fullscreen", 0) != NULL, error)) {
        return false;
    }
    s->speaker = speaker_open(s->game);
    struct stat status;
    if (!stage_option(s, "server", 0) && stat(s->path, &status) == 0 && S_ISDIR(status.st_mode)) {
        s->watch = watch_start(s->path, BUILD_DEV, post_build, NULL);
    }
    return true;
}

void stage_close(stage *s) {
    watch_stop(s->watch);
    unload(s);
    window_close(&s->window);
}

/* Returns whether the key is one of those that all activities share. */
static bool handle_key(stage *s, const SDL_Keysym *key) {
    switch (key->scancode) {
    case SDL_SCANCODE_F1:
        s->shows_keys = !s->shows_keys;
        return true;
    case SDL_SCANCODE_F2:
        s->shows_fields = !s->shows_fields;
        return true;
    case SDL_SCANCODE_F3:
        s->shows_diagnostics = !s->shows_diagnostics;
        return true;
    case SDL_SCANCODE_F4:
        s->muted = !s->muted;
        return true;
    case SDL_SCANCODE_F11:
        window_toggle_fullscreen(&s->window);
        return true;
    case SDL_SCANCODE_PAGEUP:
    case SDL_SCANCODE_PAGEDOWN:
        s->first_field += key->scancode == SDL_SCANCODE_PAGEUP ? -FIELDS_A_PAGE : FIELDS_A_PAGE;
        return s->shows_fields;
    default:
        return false;
    }
}

static bool handle_build(stage *s, const activity *doing, char *failure, sr_error *error) {
    snprintf(s->notice, sizeof s->notice, "%s", failure ? failure : "");
    if (!failure) {
        return doing->reload(doing->self, error);
    }
    stage_report(s, json_pack("{ss so}", "event", "broken", "message", json_of_text(failure)), "%s",
                 failure);
    free(failure);
    return true;
}

static bool handle(stage *s, const activity *doing, const SDL_Event *event, sr_error *error) {
    if (event->type == SDL_USEREVENT) {
        return handle_build(s, doing, event->user.data1, error);
    }
    if (event->type == SDL_MOUSEWHEEL) {
        s->first_field -= event->wheel.y * FIELDS_A_NOTCH;
    }
    return (event->type == SDL_KEYDOWN && handle_key(s, &event->key.keysym)) ||
           doing->handle(doing->self, event, error);
}

static char *add_match_figures(char *text, const sr_match_info *info) {
    char *longer =
        word_format("%s\nping  %6u ms, %u of %u inputs late\nback  %6u rollbacks, %u ticks", text,
                    info->ping_ms, info->inputs_late, info->inputs_sent, info->rollbacks,
                    info->rolled_back_ticks);
    free(text);
    return longer;
}

static void paint_notes(stage *s, const activity *doing) {
    const window *view = &s->window;
    char *text = NULL;
    if (s->shows_keys) {
        text = word_format("%s\n%s", doing->keys, shared_keys);
    } else if (s->notice[0]) {
        text = word_format("%s", s->notice);
    } else if (s->shows_diagnostics) {
        double latency_ms = speaker_latency_ms(s->speaker);
        text = word_format(
            "frame %6.2f ms\npaint %6.2f ms at %d x %d\ntick  %6.3f ms\n"
            "sound %6.2f ms, %s",
            view->frame_ms, view->paint_ms, view->width, view->height, s->tick_ms, latency_ms,
            s->speaker ? sr_latency_name(sr_sound_latency((float)latency_ms)) : "none");
        text = s->match ? add_match_figures(text, sr_match_get_info(s->match)) : text;
    }
    if (text) {
        panel_note(view->surface, text);
    }
    free(text);
}

static bool is_quit(const SDL_Event *event) {
    return event->type == SDL_QUIT ||
           (event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_q &&
            (event->key.keysym.mod & KMOD_CTRL));
}

bool stage_loop(stage *s, const activity *doing, sr_error *error) {
    for (;;) {
        for (SDL_Event event; window_wait_event(&s->window, &event);) {
            if (is_quit(&event)) {
                return true;
            }
            if (!handle(s, doing, &event, error)) {
                return false;
            }
        }
        if (!window_begin_frame(&s->window, error) || !doing->frame(doing->self, error)) {
            return false;
        }
        paint_notes(s, doing);
        window_show_frame(&s->window);
    }
}

void stage_advance(stage *s, sr_run *run) {
    int64_t start_ns = now_ns();
    uint32_t ticks = sr_play_advance(s->play, start_ns);
    while (sr_play_is_seeking(s->play) && now_ns() - start_ns < SEEK_BUDGET_NS) {
        sr_play_advance(s->play, start_ns);
    }
    if (ticks > 0) {
        s->tick_ms += ((double)(now_ns() - start_ns) / 1e6 / ticks - s->tick_ms) * SMOOTHING;
    }
    speaker_play(s->speaker, run, s->muted);
}

void stage_paint(stage *s, sr_run *run) {
    sr_play_picture picture;
    sr_error error;
    if (!sr_play_draw(s->play, (uint32_t)s->window.width, (uint32_t)s->window.height, &picture,
                      &error)) {
        snprintf(s->notice, sizeof s->notice, "%s", error.message);
    }
    s->list = picture.list;
    paint_list(s->window.surface, s->list, picture.ghost, &s->sprites);
    speaker_play_music(s->speaker, s->list, s->muted);
    if (s->shows_fields) {
        panel_fields(s->window.surface, run, &s->first_field);
    }
}

void stage_set_mouse(const stage *s) {
    bool is_playing = sr_play_phase(s->play) == SR_PLAY_PLAYING;
    devices_set_mouse(is_playing ? sr_picture_mouse(s->list) : SR_MOUSE_SHOWN);
}

pointer_space stage_pointer_space(const stage *s) {
    const window *view = &s->window;
    return (pointer_space){s->list, (float)view->width, (float)view->height, view->pixels_per_unit};
}

void stage_set_title(stage *s, const char *format, ...) {
    char title[2 * SR_MESSAGE_SIZE];
    size_t used = (size_t)snprintf(title, sizeof title, "%s: ", s->game->title);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(title + used, sizeof title - used, format, arguments);
    va_end(arguments);
    if (strcmp(title, SDL_GetWindowTitle(s->window.handle)) != 0) {
        SDL_SetWindowTitle(s->window.handle, title);
    }
}
