#include "desktop/window.h"

#include "internal.h"

#include <math.h>

#define FIRST_WIDTH 1280
#define FIRST_HEIGHT 720
#define NS_PER_MS 1000000
#define USUAL_HERTZ 60
#define SPARE_MS 2.0
#define SMOOTHING 0.1

/* Painting gets most of a 60 Hz frame before the picture is made coarser. */
#define SLOW_PAINT_MS 13.0
#define QUICK_PAINT_MS 7.0
#define SHARPNESS_STEP 0.85
#define MIN_HEIGHT_PX 480
#define ADJUST_EVERY_NS (500 * NS_PER_MS)

int64_t now_ns(void) {
    /* SDL_GetTicks64 alone is too coarse to blend by, but events are on its scale. */
    static double origin_ns;
    double counted_ns =
        (double)SDL_GetPerformanceCounter() * 1e9 / (double)SDL_GetPerformanceFrequency();
    if (origin_ns == 0) {
        origin_ns = counted_ns - (double)SDL_GetTicks64() * NS_PER_MS;
    }
    return (int64_t)(counted_ns - origin_ns);
}

int64_t event_time_ns(const SDL_Event *event) {
    uint64_t now_ms = SDL_GetTicks64();
    uint32_t age_ms = (uint32_t)now_ms - event->common.timestamp;
    return ((int64_t)now_ms - age_ms) * NS_PER_MS;
}

static bool sdl_failed(const char *what, sr_error *error) {
    return sr_fail(error, SR_ERROR_SYSTEM, "cannot %s: %s; try `samerun play --web`", what,
                   SDL_GetError());
}

/* Without a display SDL falls back on a driver that shows nothing. */
static bool has_display(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    return SDL_getenv("SDL_VIDEODRIVER") ||
           (strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0);
}

bool window_open(window *view, bool fullscreen, sr_error *error) {
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    /* A button is named by its place, as in a browser, whatever a Nintendo pad has printed on it.
     */
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    if (SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER) != 0) {
        return sdl_failed("open a window", error);
    }
    if (!has_display()) {
        SDL_SetError("there is no display");
        return sdl_failed("open a window", error);
    }
    uint32_t flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                     (fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0u);
    view->handle = SDL_CreateWindow("Samerun", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                    FIRST_WIDTH, FIRST_HEIGHT, flags);
    if (view->handle) {
        view->renderer = SDL_CreateRenderer(view->handle, -1, SDL_RENDERER_PRESENTVSYNC);
    }
    /* Or an input method would take the keys. */
    SDL_StopTextInput();
    view->sharpness = 1;
    return view->renderer ? window_begin_frame(view, error) : sdl_failed("open a window", error);
}

static void free_surface(window *view) {
    if (view->texture) {
        SDL_DestroyTexture(view->texture);
    }
    cairo_surface_destroy(view->surface);
}

void window_close(window *view) {
    free_surface(view);
    if (view->renderer) {
        SDL_DestroyRenderer(view->renderer);
    }
    if (view->handle) {
        SDL_DestroyWindow(view->handle);
    }
    SDL_Quit();
}

void window_toggle_fullscreen(window *view) {
    bool full = SDL_GetWindowFlags(view->handle) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(view->handle, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

static double ms_since(int64_t then_ns) {
    return (double)(now_ns() - then_ns) / NS_PER_MS;
}

bool window_wait_event(window *view, SDL_Event *event) {
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(view->handle), &mode);
    double period_ms = 1000.0 / (mode.refresh_rate > 0 ? mode.refresh_rate : USUAL_HERTZ);
    double left_ms = period_ms - ms_since(view->shown_ns) - view->paint_ms - SPARE_MS;
    return left_ms >= 1 ? SDL_WaitEventTimeout(event, (int)left_ms) : SDL_PollEvent(event);
}

static void adjust_sharpness(window *view) {
    if (view->begun_ns - view->adjusted_ns < ADJUST_EVERY_NS) {
        return;
    }
    view->adjusted_ns = view->begun_ns;
    if (view->paint_ms > SLOW_PAINT_MS && view->height * SHARPNESS_STEP >= MIN_HEIGHT_PX) {
        view->sharpness *= SHARPNESS_STEP;
    } else if (view->paint_ms < QUICK_PAINT_MS) {
        view->sharpness = fmin(1, view->sharpness / SHARPNESS_STEP);
    }
}

bool window_begin_frame(window *view, sr_error *error) {
    int width = 1;
    int height = 1;
    int width_units = 1;
    view->begun_ns = now_ns();
    adjust_sharpness(view);
    SDL_GetRendererOutputSize(view->renderer, &width, &height);
    width = (int)fmax(1, round(width * view->sharpness));
    height = (int)fmax(1, round(height * view->sharpness));
    SDL_GetWindowSize(view->handle, &width_units, NULL);
    view->pixels_per_unit = (float)width / (float)width_units;
    if (width == view->width && height == view->height) {
        return true;
    }
    free_surface(view);
    view->width = width;
    view->height = height;
    view->surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    view->texture = SDL_CreateTexture(view->renderer, SDL_PIXELFORMAT_XRGB8888,
                                      SDL_TEXTUREACCESS_STREAMING, width, height);
    if (cairo_surface_status(view->surface) != CAIRO_STATUS_SUCCESS) {
        return sr_fail_memory(error);
    }
    return view->texture || sdl_failed("paint the window", error);
}

void window_show_frame(window *view) {
    cairo_surface_flush(view->surface);
    SDL_UpdateTexture(view->texture, NULL, cairo_image_surface_get_data(view->surface),
                      cairo_image_surface_get_stride(view->surface));
    view->paint_ms += (ms_since(view->begun_ns) - view->paint_ms) * SMOOTHING;
    /* Events that came while painting get their stamps before the wait for the screen. */
    SDL_PumpEvents();
    SDL_RenderCopy(view->renderer, view->texture, NULL, NULL);
    SDL_RenderPresent(view->renderer);
    view->frame_ms += (ms_since(view->shown_ns) - view->frame_ms) * SMOOTHING;
    view->shown_ns = now_ns();
}
