/* The window, the surface that is painted for it, and the time. */
#ifndef APP_DESKTOP_WINDOW_H
#define APP_DESKTOP_WINDOW_H

#include <SDL.h>
#include <cairo.h>
#include <samerun/error.h>

typedef struct window {
    SDL_Window *handle;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    cairo_surface_t *surface;
    int width, height;     /* of the surface, in pixels */
    float pixels_per_unit; /* from the units of SDL's mouse events to the surface's pixels */
    /* Of the screen's pixels across, the share that is painted. It falls while painting is slow. */
    double sharpness;
    double paint_ms, frame_ms; /* recent averages */
    int64_t begun_ns, shown_ns, adjusted_ns;
} window;

/* `view` starts as zeros; close it either way. */
bool window_open(window *view, bool fullscreen, sr_error *error);
void window_close(window *view);

void window_toggle_fullscreen(window *view);

/* Waits for an event until the next frame must begin, and then returns false. SDL stamps an event
 * as it takes it from the system, so this is where the player spends its spare time. */
bool window_wait_event(window *view, SDL_Event *event);

/* Fits `surface` to the window. Paint it, then show it. */
bool window_begin_frame(window *view, sr_error *error);
void window_show_frame(window *view);

/* The present, and an event's time, on one clock. */
int64_t now_ns(void);
int64_t event_time_ns(const SDL_Event *event);

#endif
