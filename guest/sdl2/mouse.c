/* Cursors and capture. A cursor of the program's own is drawn into the picture, so a replay shows
 * it too; for each of the system's, the host shows its arrow. */
#include "drivers.h"
#include "events/SDL_mouse_c.h"

typedef struct drawn_cursor {
    SDL_Point hot, size;
    sr_color colors[];
} drawn_cursor;

static SDL_Cursor *create_system_cursor(SDL_SystemCursor id) {
    (void)id;
    return SDL_calloc(1, sizeof(SDL_Cursor));
}

/* SDL has converted the surface to ARGB8888. */
static SDL_Cursor *create_cursor(SDL_Surface *surface, int hot_x, int hot_y) {
    size_t count = (size_t)surface->w * (size_t)surface->h;
    SDL_Cursor *cursor = create_system_cursor(SDL_SYSTEM_CURSOR_ARROW);
    drawn_cursor *drawn = SDL_malloc(sizeof *drawn + count * sizeof(sr_color));
    if (!cursor || !drawn) {
        SDL_free(cursor);
        SDL_free(drawn);
        SDL_OutOfMemory();
        return NULL;
    }
    *drawn = (drawn_cursor){{hot_x, hot_y}, {surface->w, surface->h}};
    for (int i = 0; i < (int)count; i++) {
        const Uint32 *row = (void *)((char *)surface->pixels + i / surface->w * surface->pitch);
        drawn->colors[i] = row[i % surface->w] ^ 0xff000000u;
    }
    cursor->driverdata = drawn;
    return cursor;
}

static void free_cursor(SDL_Cursor *cursor) {
    SDL_free(cursor->driverdata);
    SDL_free(cursor);
}

static int set_relative_mode(SDL_bool enabled) {
    (void)enabled;
    return 0;
}

/* A browser can't move the real pointer, so only the program's idea of it moves. */
static void warp_mouse(SDL_Window *window, int x, int y) {
    SDL_SendMouseMotion(window, 0, false, x, y);
}

void sr_sdl_init_mouse(void) {
    SDL_Mouse *mouse = SDL_GetMouse();
    mouse->CreateCursor = create_cursor;
    mouse->CreateSystemCursor = create_system_cursor;
    mouse->FreeCursor = free_cursor;
    mouse->SetRelativeMouseMode = set_relative_mode;
    mouse->WarpMouse = warp_mouse;
    SDL_SetDefaultCursor(create_system_cursor(SDL_SYSTEM_CURSOR_ARROW));
} // NOLINT(clang-analyzer-unix.Malloc): SDL frees the cursor

void sr_sdl_draw_cursor(sr_frame *frame) {
    const SDL_Mouse *mouse = SDL_GetMouse();
    const drawn_cursor *drawn = mouse->cur_cursor ? mouse->cur_cursor->driverdata : NULL;
    if (!mouse->cur_cursor) {
        return;
    }
    /* Hiding and grabbing it is the older way to ask for its moves. */
    if (mouse->relative_mode || (SDL_GetGrabbedWindow() && !mouse->cursor_shown)) {
        sr_frame_mouse(frame, SR_MOUSE_CAPTURED);
        return;
    }
    sr_frame_mouse(frame, drawn || !mouse->cursor_shown ? SR_MOUSE_HIDDEN : SR_MOUSE_SHOWN);
    if (drawn && mouse->cursor_shown && mouse->has_position) {
        sr_pixels pixels = {.colors = drawn->colors,
                            .columns = (uint32_t)drawn->size.x,
                            .rows = (uint32_t)drawn->size.y};
        sr_draw_pixels(frame, &pixels,
                       (sr_rect){(float)(mouse->x - drawn->hot.x), (float)(mouse->y - drawn->hot.y),
                                 (float)drawn->size.x, (float)drawn->size.y});
    }
}
