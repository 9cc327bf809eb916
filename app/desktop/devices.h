/* Passes SDL's keys, pointers and gamepads on to a game's controls, each at its own time. */
#ifndef APP_DESKTOP_DEVICES_H
#define APP_DESKTOP_DEVICES_H

#include <SDL.h>
#include <samerun/controls.h>
#include <samerun/picture.h>

/* All zeros is one without gamepads. Gamepad n is player n's. */
typedef struct devices {
    SDL_GameController *controllers[SR_MAX_PLAYERS];
    sr_pad pads[SR_MAX_PLAYERS];
} devices;

/* What the player sees: the draw list, its size in pixels, and how SDL's units map to those. */
typedef struct pointer_space {
    sr_bytes list;
    float width_px, height_px, pixels_per_unit;
} pointer_space;

/* The name of the control that an event presses, for sr_play_press; empty for any other event. */
const char *devices_pressed(const SDL_Event *event);

void devices_handle(devices *all, const SDL_Event *event, int64_t time_ns, sr_controls *controls,
                    const pointer_space *space);
/* Shows, hides or captures the mouse. */
void devices_set_mouse(sr_mouse_mode mode);

void devices_close(devices *all);

#endif
