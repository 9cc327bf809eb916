/* The video driver: one display, the same for every player, that refreshes once a tick. The host
 * fits the window that was last presented to its screen. */
#include "drivers.h"
#include "events/SDL_events_c.h"
#include "fibers.h"
#include "video/SDL_sysvideo.h"

#define SMALL_UPDATE_NS (SR_NS_PER_MS / 2)

/* The desktop's is the first. */
static const SDL_Point display_sizes[] = {{1280, 720}, {1920, 1080}, {1280, 1024}, {1280, 800},
                                          {1024, 768}, {800, 600},   {640, 480},   {320, 240}};

typedef struct framebuffer {
    SDL_Surface *back;
    sr_canvas *front;
} framebuffer;

static sr_canvas *shown;
static SDL_Point unpresented_size = {1280, 720};
static uint64_t presented_ns; /* when the last present returned */

void sr_sdl_present(sr_canvas *canvas, bool vsync) {
    sr_canvas_hold(canvas);
    sr_canvas_release(shown);
    shown = canvas;
    sr_canvas_end_frame(canvas);

    uint64_t now_ns = sr_fiber_now_ns();
    uint64_t next_tick_ns = sr_sdl_tick_ns(now_ns * sr_sdl_rate() / SR_NS_PER_SECOND + 1);
    /* Without vsync, the time that the program has slept counts towards the tick, so that one which
     * sleeps 20 ms a frame gets 50 frames a second and not 30. */
    presented_ns = vsync ? next_tick_ns : SDL_max(now_ns, presented_ns + sr_sdl_tick_ns(1));
    sr_fiber_wait(NULL, presented_ns);
}

SDL_Point sr_sdl_draw_window(sr_frame *frame) {
    if (!shown) {
        sr_frame_view(frame, (float)unpresented_size.x, (float)unpresented_size.y, 0x000000);
        return unpresented_size;
    }
    sr_canvas_draw(shown, frame);
    return sr_canvas_size(shown);
}

static int init_video(SDL_VideoDevice *device) {
    for (size_t i = 0; i < SDL_arraysize(display_sizes); i++) {
        SDL_DisplayMode mode = {SDL_PIXELFORMAT_XRGB8888, display_sizes[i].x, display_sizes[i].y,
                                (int)sr_sdl_rate(), NULL};
        if (i == 0 && SDL_AddBasicVideoDisplay(&mode) < 0) {
            return -1;
        }
        SDL_AddDisplayMode(&device->displays[0], &mode);
    }
    sr_sdl_init_mouse();
    return 0;
}

static void quit_video(SDL_VideoDevice *device) {
    (void)device;
}

static int set_display_mode(SDL_VideoDevice *device, SDL_VideoDisplay *display,
                            SDL_DisplayMode *mode) {
    (void)device;
    (void)display;
    (void)mode;
    return 0;
}

static void focus_window(SDL_VideoDevice *device, SDL_Window *window) {
    (void)device;
    unpresented_size = (SDL_Point){window->w, window->h};
    SDL_SetKeyboardFocus(window);
    SDL_SetMouseFocus(window);
    SDL_SendWindowEvent(window, SDL_WINDOWEVENT_EXPOSED, 0, 0);
}

static void hide_window(SDL_VideoDevice *device, SDL_Window *window) {
    for (SDL_Window *other = device->windows; other; other = other->next) {
        if (other != window && (other->flags & SDL_WINDOW_SHOWN)) {
            focus_window(device, other);
            return;
        }
    }
}

/* A window that leaves the full screen gets its old size from the window manager. */
static void set_fullscreen(SDL_VideoDevice *device, SDL_Window *window, SDL_VideoDisplay *display,
                           SDL_bool fullscreen) {
    (void)device;
    (void)display;
    if (!fullscreen) {
        SDL_SendWindowEvent(window, SDL_WINDOWEVENT_RESIZED, window->windowed.w,
                            window->windowed.h);
    }
}

static void pump_events(SDL_VideoDevice *device) {
    (void)device;
    sr_sdl_await_first_tick();
    sr_sdl_pump_events(SDL_GetKeyboardFocus());
}

static void destroy_framebuffer(SDL_VideoDevice *device, SDL_Window *window) {
    (void)device;
    framebuffer *buffer = window->driverdata;
    if (buffer) {
        SDL_FreeSurface(buffer->back);
        sr_canvas_release(buffer->front);
        SDL_free(buffer);
    }
    window->driverdata = NULL;
}

static int create_framebuffer(SDL_VideoDevice *device, SDL_Window *window, Uint32 *format,
                              void **pixels, int *pitch) {
    destroy_framebuffer(device, window);
    *format = SDL_PIXELFORMAT_XRGB8888;
    framebuffer *buffer = window->driverdata = SDL_malloc(sizeof *buffer);
    if (buffer) {
        buffer->back = SDL_CreateRGBSurfaceWithFormat(0, window->w, window->h, 0, *format);
        buffer->front = sr_canvas_create(window->w, window->h, *format);
    }
    if (!buffer || !buffer->back || !buffer->front) {
        destroy_framebuffer(device, window);
        return SDL_OutOfMemory();
    }
    *pixels = buffer->back->pixels;
    *pitch = buffer->back->pitch;
    return 0;
}

static int update_framebuffer(SDL_VideoDevice *device, SDL_Window *window, const SDL_Rect *rects,
                              int count) {
    (void)device;
    framebuffer *buffer = window->driverdata;
    const SDL_Surface *back = buffer->back;
    /* The front is about to be shown again, and can be changed in place if nothing else holds it.
     */
    sr_canvas_release(shown);
    shown = NULL;
    for (int i = 0; i < count; i++) {
        SDL_Rect rect;
        if (SDL_IntersectRect(&rects[i], &(SDL_Rect){0, 0, back->w, back->h}, &rect)) {
            const Uint32 *row = (const void *)((const char *)back->pixels + rect.y * back->pitch);
            if (!sr_canvas_update(&buffer->front, &rect, row + rect.x, back->pitch)) {
                return -1;
            }
        }
    }
    /* Ports from SDL 1.2 update each sprite's place by itself, and that is not a frame. */
    if (count == 1 && (int64_t)rects->w * rects->h < back->w * back->h / 2) {
        shown = sr_canvas_hold(buffer->front);
        sr_fiber_wait(NULL, sr_fiber_now_ns() + SMALL_UPDATE_NS);
    } else {
        sr_sdl_present(buffer->front, false);
    }
    return 0;
}

/* Nobody can answer, so it is shown as a notice, and its default button is taken. */
static int show_message(SDL_VideoDevice *device, const SDL_MessageBoxData *box, int *button) {
    (void)device;
    sr_sdl_notify(box->message);
    *button = -1;
    for (int i = 0; i < box->numbuttons; i++) {
        if (box->buttons[i].flags & SDL_MESSAGEBOX_BUTTON_RETURNKEY_DEFAULT) {
            *button = box->buttons[i].buttonid;
        }
    }
    return 0;
}

static void free_device(SDL_VideoDevice *device) {
    SDL_free(device);
}

static SDL_VideoDevice *create_device(void) {
    SDL_VideoDevice *device = SDL_malloc(sizeof *device);
    if (!device) {
        SDL_OutOfMemory();
        return NULL;
    }
    *device = (SDL_VideoDevice){.is_dummy = SDL_TRUE, /* so that a window's surface needs no GPU */
                                .VideoInit = init_video,
                                .VideoQuit = quit_video,
                                .SetDisplayMode = set_display_mode,
                                .ShowWindow = focus_window,
                                .RaiseWindow = focus_window,
                                .HideWindow = hide_window,
                                .SetWindowFullscreen = set_fullscreen,
                                .PumpEvents = pump_events,
                                .CreateWindowFramebuffer = create_framebuffer,
                                .UpdateWindowFramebuffer = update_framebuffer,
                                .DestroyWindowFramebuffer = destroy_framebuffer,
                                .ShowMessageBox = show_message,
                                .free = free_device};
    return device;
}

VideoBootStrap DUMMY_bootstrap = {"samerun", "Samerun's video driver", create_device};
