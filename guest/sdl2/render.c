/* The render driver. It takes its commands from SDL's software renderer, and keeps them in canvases
 * for that renderer to run when a picture is wanted. */
#include "drivers.h"
#include "render/software/SDL_render_sw_c.h"

#define MAX_TEXTURE_SIDE 16384

typedef struct texture_data {
    sr_canvas *canvas;
    uint8_t *locked; /* stays the same, as programs that keep the pointer expect */
    SDL_Rect locked_rect;
} texture_data;

typedef struct renderer_data {
    sr_canvas *window;
} renderer_data;

static int status_of(bool ok) {
    return ok ? 0 : -1;
}

static int create_texture(SDL_Renderer *renderer, SDL_Texture *texture) {
    (void)renderer;
    texture_data *data = texture->driverdata = SDL_calloc(1, sizeof *data);
    if (!data) {
        return SDL_OutOfMemory();
    }
    data->canvas = sr_canvas_create(texture->w, texture->h, texture->format);
    return status_of(data->canvas);
}

static void destroy_texture(SDL_Renderer *renderer, SDL_Texture *texture) {
    (void)renderer;
    texture_data *data = texture->driverdata;
    if (data) {
        sr_canvas_release(data->canvas);
        SDL_free(data->locked);
        SDL_free(data);
    }
}

static int update_texture(SDL_Renderer *renderer, SDL_Texture *texture, const SDL_Rect *rect,
                          const void *pixels, int pitch) {
    texture_data *data = texture->driverdata;
    /* SDL has flushed what reads the texture, but not what draws on it. */
    if (renderer->target == texture) {
        SDL_RenderFlush(renderer);
    }
    return status_of(sr_canvas_update(&data->canvas, rect, pixels, pitch));
}

static int locked_pitch(const SDL_Texture *texture) {
    return texture->w * (int)SDL_BYTESPERPIXEL(texture->format);
}

static uint8_t *locked_pixels(const SDL_Texture *texture) {
    const texture_data *data = texture->driverdata;
    return data->locked + data->locked_rect.y * locked_pitch(texture) +
           data->locked_rect.x * (int)SDL_BYTESPERPIXEL(texture->format);
}

static int lock_texture(SDL_Renderer *renderer, SDL_Texture *texture, const SDL_Rect *rect,
                        void **pixels, int *pitch) {
    (void)renderer;
    texture_data *data = texture->driverdata;
    if (!data->locked) {
        data->locked = SDL_calloc((size_t)texture->h, (size_t)SDL_max(locked_pitch(texture), 1));
    }
    if (!data->locked) {
        return SDL_OutOfMemory();
    }
    data->locked_rect = *rect;
    *pixels = locked_pixels(texture);
    *pitch = locked_pitch(texture);
    return 0;
}

static void unlock_texture(SDL_Renderer *renderer, SDL_Texture *texture) {
    texture_data *data = texture->driverdata;
    SDL_Rect whole = {0, 0, texture->w, texture->h};
    if (data->locked && SDL_IntersectRect(&data->locked_rect, &whole, &data->locked_rect)) {
        update_texture(renderer, texture, &data->locked_rect, locked_pixels(texture),
                       locked_pitch(texture));
    }
}

/* NULL when out of memory. */
static sr_canvas **window_canvas(SDL_Renderer *renderer) {
    renderer_data *data = renderer->driverdata;
    SDL_Point size;
    SDL_GetWindowSize(renderer->window, &size.x, &size.y);
    SDL_Point had = data->window ? sr_canvas_size(data->window) : (SDL_Point){0};
    if (had.x != size.x || had.y != size.y) {
        sr_canvas_release(data->window);
        data->window = sr_canvas_create(size.x, size.y, SDL_PIXELFORMAT_XRGB8888);
    }
    return data->window ? &data->window : NULL;
}

static sr_canvas **target_canvas(SDL_Renderer *renderer) {
    return renderer->target ? &((texture_data *)renderer->target->driverdata)->canvas
                            : window_canvas(renderer);
}

static int set_target(SDL_Renderer *renderer, SDL_Texture *texture) {
    (void)renderer;
    (void)texture;
    return 0;
}

static bool draws(const SDL_RenderCommand *command) {
    return command->command > SDL_RENDERCMD_CLEAR;
}

/* A command's vertices end where the next one's begin. */
static sr_bytes vertices_of(const SDL_RenderCommand *command, const uint8_t *all, size_t size) {
    const SDL_RenderCommand *next = command->next;
    while (next && !draws(next)) {
        next = next->next;
    }
    size_t first = command->data.draw.first;
    return (sr_bytes){all + first, (next ? next->data.draw.first : size) - first};
}

static int run_commands(SDL_Renderer *renderer, SDL_RenderCommand *command, void *vertices,
                        size_t size) {
    sr_canvas **target = target_canvas(renderer);
    sr_stroke stroke = {0};
    const SDL_Rect *clip = NULL;
    bool ok = target != NULL;
    for (; ok && command; command = command->next) {
        if (command->command == SDL_RENDERCMD_SETVIEWPORT) {
            stroke.viewport = command->data.viewport.rect;
        } else if (command->command == SDL_RENDERCMD_SETCLIPRECT) {
            clip = command->data.cliprect.enabled ? &command->data.cliprect.rect : NULL;
        } else if (command->command == SDL_RENDERCMD_CLEAR) {
            ok = sr_canvas_clear(target, (SDL_Color){command->data.color.r, command->data.color.g,
                                                     command->data.color.b, command->data.color.a});
        } else if (draws(command)) {
            const SDL_Texture *texture = command->data.draw.texture;
            stroke.command = *command;
            stroke.clip = clip ? *clip : (SDL_Rect){0, 0, stroke.viewport.w, stroke.viewport.h};
            stroke.texture = texture ? ((texture_data *)texture->driverdata)->canvas : NULL;
            stroke.scale_mode = texture ? texture->scaleMode : SDL_ScaleModeNearest;
            ok = sr_canvas_add(target, &stroke, vertices_of(command, vertices, size));
        }
    }
    return status_of(ok);
}

static int read_pixels(SDL_Renderer *renderer, const SDL_Rect *rect, Uint32 format, void *pixels,
                       int pitch) {
    sr_canvas **target = target_canvas(renderer);
    SDL_Surface *surface = target ? sr_canvas_paint(*target) : NULL;
    SDL_Renderer *software = surface ? SW_CreateRendererForSurface(surface) : NULL;
    if (!software) {
        return -1;
    }
    int status = software->RenderReadPixels(software, rect, format, pixels, pitch);
    software->DestroyRenderer(software);
    return status;
}

static int present(SDL_Renderer *renderer) {
    sr_canvas **canvas = window_canvas(renderer);
    if (canvas) {
        sr_sdl_present(*canvas, renderer->wanted_vsync);
    }
    return status_of(canvas);
}

/* SDL keeps the wish, which `present` reads. */
static int set_vsync(SDL_Renderer *renderer, int vsync) {
    (void)renderer;
    (void)vsync;
    return 0;
}

static void destroy_renderer(SDL_Renderer *renderer) {
    renderer_data *data = renderer->driverdata;
    sr_canvas_release(data->window);
    SDL_free(data);
    SDL_free(renderer);
}

static SDL_Renderer *create_renderer(SDL_Window *window, Uint32 flags) {
    (void)window;
    (void)flags;
    SDL_Surface unused = {0};
    SDL_Renderer *renderer = SW_CreateRendererForSurface(&unused);
    renderer_data *data = SDL_calloc(1, sizeof *data);
    if (!renderer || !data) {
        if (renderer) {
            renderer->DestroyRenderer(renderer);
        }
        SDL_free(data);
        SDL_OutOfMemory();
        return NULL;
    }
    /* The functions that stay only turn calls into vertices, and need no driver's data. */
    SDL_free(renderer->driverdata);
    renderer->driverdata = data;
    renderer->WindowEvent = NULL;
    renderer->GetOutputSize = NULL;
    renderer->CreateTexture = create_texture;
    renderer->UpdateTexture = update_texture;
    renderer->LockTexture = lock_texture;
    renderer->UnlockTexture = unlock_texture;
    renderer->DestroyTexture = destroy_texture;
    renderer->SetRenderTarget = set_target;
    renderer->RunCommandQueue = run_commands;
    renderer->RenderReadPixels = read_pixels;
    renderer->RenderPresent = present;
    renderer->SetVSync = set_vsync;
    renderer->DestroyRenderer = destroy_renderer;
    renderer->info = SW_RenderDriver.info;
    renderer->always_batch = SDL_TRUE;
    return renderer;
}

/* It claims every ability, so that it is found whichever a program asks for. */
SDL_RenderDriver SW_RenderDriver = {
    create_renderer,
    {.name = "software",
     .flags = SDL_RENDERER_SOFTWARE | SDL_RENDERER_ACCELERATED | SDL_RENDERER_PRESENTVSYNC |
              SDL_RENDERER_TARGETTEXTURE,
     .num_texture_formats = 8,
     .texture_formats = {SDL_PIXELFORMAT_ARGB8888, SDL_PIXELFORMAT_ABGR8888,
                         SDL_PIXELFORMAT_RGBA8888, SDL_PIXELFORMAT_BGRA8888,
                         SDL_PIXELFORMAT_XRGB8888, SDL_PIXELFORMAT_XBGR8888, SDL_PIXELFORMAT_RGB565,
                         SDL_PIXELFORMAT_RGB555},
     .max_texture_width = MAX_TEXTURE_SIDE,
     .max_texture_height = MAX_TEXTURE_SIDE}};
