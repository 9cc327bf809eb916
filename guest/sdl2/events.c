/* Turns the run's raw input into SDL's events. */
#include "base/utf8.h"
#include "drivers.h"
#include "events/SDL_events_c.h"

#define TOUCH_SCREEN 1

static sr_raw_state raw;
static sr_sdl_queue waiting;

void sr_sdl_queue_add(sr_sdl_queue *queue, const sr_raw_event *event) {
    queue->events[queue->added++ % SR_SDL_QUEUE_EVENTS] = *event;
    queue->taken += queue->added - queue->taken > SR_SDL_QUEUE_EVENTS;
}

bool sr_sdl_queue_take(sr_sdl_queue *queue, sr_raw_event *event) {
    if (queue->taken == queue->added) {
        return false;
    }
    *event = queue->events[queue->taken++ % SR_SDL_QUEUE_EVENTS];
    return true;
}

static void keep(void *unused, const sr_raw_event *event) {
    (void)unused;
    if (event->kind == SR_RAW_PAD_BUTTON || event->kind == SR_RAW_STICK) {
        sr_sdl_queue_pad_event(event);
    } else {
        sr_sdl_queue_add(&waiting, event);
    }
}

void sr_sdl_take_inputs(const sr_inputs *inputs) {
    sr_raw_read(&raw, inputs, sr_sdl_rate(), keep, NULL);
}

static void send_text(uint32_t character) {
    char text[SR_UTF8_SIZE];
    if (character != 0) {
        SDL_SendKeyboardText(sr_utf8_of(character, text));
    }
}

/* The keymap learns the player's layout from the Latin letters that keys type. */
static void learn_layout(SDL_Scancode key, uint32_t character) {
    SDL_Keycode letter = character < SDLK_DELETE ? SDL_tolower((int)character) : 0;
    if (letter >= SDLK_a && letter <= SDLK_z) {
        SDL_SetKeymap((int)key, &letter, 1, SDL_TRUE);
    }
}

static void send_key(const sr_raw_event *event) {
    SDL_Scancode key = (SDL_Scancode)event->index;
    SDL_Keymod held = SDL_GetModState();
    /* AltGr is the right Alt, which Windows reports with Ctrl. */
    bool types = (held & KMOD_RALT) || !(held & (KMOD_CTRL | KMOD_LALT | KMOD_GUI));
    if (event->down && !(held & KMOD_ALT)) {
        learn_layout(key, event->character);
    }
    SDL_SendKeyboardKey(event->down ? SDL_PRESSED : SDL_RELEASED, key);
    if (event->down && types) {
        send_text(event->character);
    }
}

/* The touch screen appears with its first touch, as programs lay themselves out for one. */
static void send_touch(SDL_Window *window, const sr_raw_event *event) {
    float x = SDL_clamp(((float)event->x + 0.5f) / (float)window->w, 0, 1);
    float y = SDL_clamp(((float)event->y + 0.5f) / (float)window->h, 0, 1);
    SDL_AddTouch(TOUCH_SCREEN, SDL_TOUCH_DEVICE_DIRECT, "Touch screen");
    if (event->kind == SR_RAW_MOVE) {
        SDL_SendTouchMotion(TOUCH_SCREEN, event->index, window, x, y, 1);
    } else {
        SDL_SendTouch(TOUCH_SCREEN, event->index, window, event->down, x, y, 1);
    }
}

/* A program that holds the mouse wants only its moves, also before the host has captured it. */
static void send_mouse_move(SDL_Window *window, const sr_raw_event *event) {
    static SDL_Point last;
    static bool has_last;
    if (!SDL_GetRelativeMouseMode()) {
        SDL_SendMouseMotion(window, 0, false, event->x, event->y);
    } else if (has_last) {
        SDL_SendMouseMotion(window, 0, true, event->x - last.x, event->y - last.y);
    }
    last = (SDL_Point){event->x, event->y};
    has_last = true;
}

static void send(SDL_Window *window, const sr_raw_event *event) {
    if (event->kind == SR_RAW_KEY) {
        send_key(event);
    } else if (event->kind == SR_RAW_TEXT) {
        send_text(event->character);
    } else if (!window) {
        return;
    } else if (event->kind == SR_RAW_MOUSE_BUTTON) {
        SDL_SendMouseButton(window, 0, event->down ? SDL_PRESSED : SDL_RELEASED,
                            (Uint8)(SDL_BUTTON_LEFT + event->index));
    } else if (event->kind == SR_RAW_WHEEL) {
        SDL_SendMouseWheel(window, 0, (float)event->x, (float)-event->y, SDL_MOUSEWHEEL_NORMAL);
    } else if (event->kind == SR_RAW_MOTION) {
        SDL_SendMouseMotion(window, 0, true, event->x, event->y);
    } else if (event->kind == SR_RAW_MOVE && event->index == 0) {
        send_mouse_move(window, event);
    } else {
        send_touch(window, event);
    }
}

void sr_sdl_pump_events(SDL_Window *window) {
    for (sr_raw_event event; sr_sdl_queue_take(&waiting, &event);) {
        send(window, &event);
    }
}
