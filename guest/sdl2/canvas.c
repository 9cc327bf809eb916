#include "canvas.h"

#include "base/wire.h"
#include "render/software/SDL_render_sw_c.h"

/* Past either, a canvas is painted at once: for a program that draws on and never presents. */
#define MAX_DEPTH 32
#define MAX_WAITING_BYTES (32u << 20)
/* A larger picture is thinned out, to fit a draw list. */
#define MAX_SHOWN_PIXELS (1920 * 1080)

struct sr_canvas {
    int holders;
    int width, height;
    Uint32 format;
    /* Outside `used` it is plain background, so an opaque stroke over `used` hides all before it.
     */
    SDL_Color background;
    SDL_Rect used;

    SDL_Surface *pixels; /* once painted; it then has none of the rest */
    sr_canvas *base;     /* what the strokes go over; without one, the background */
    sr_writer strokes, vertices;
    size_t waiting_bytes; /* that painting it would free, roughly */
    uint32_t depth;       /* of the unpainted canvases under it */
    uint32_t made_in_frame, seen_in_frame;
};

static uint32_t frame_number = 1;

static sr_stroke *strokes_of(const sr_canvas *canvas) {
    return (sr_stroke *)(void *)canvas->strokes.data;
}

static size_t stroke_count(const sr_canvas *canvas) {
    return canvas->strokes.size / sizeof(sr_stroke);
}

static SDL_Rect whole_of(const sr_canvas *canvas) {
    return (SDL_Rect){0, 0, canvas->width, canvas->height};
}

static bool contains(const SDL_Rect *outer, const SDL_Rect *inner) {
    SDL_Rect both;
    SDL_UnionRect(outer, inner, &both);
    return SDL_RectEmpty(inner) || SDL_RectEquals(&both, outer);
}

sr_canvas *sr_canvas_create(int width, int height, Uint32 format) {
    sr_canvas *canvas = SDL_malloc(sizeof *canvas);
    if (!canvas) {
        SDL_OutOfMemory();
        return NULL;
    }
    *canvas = (sr_canvas){1, width, height, format, .made_in_frame = frame_number};
    return canvas;
}

sr_canvas *sr_canvas_hold(sr_canvas *canvas) {
    if (canvas) {
        canvas->holders++;
    }
    return canvas;
}

static void drop_strokes(sr_canvas *canvas) {
    for (size_t i = 0; i < stroke_count(canvas); i++) {
        sr_canvas_release(strokes_of(canvas)[i].texture);
    }
    sr_canvas_release(canvas->base);
    sr_writer_free(&canvas->strokes);
    sr_writer_free(&canvas->vertices);
    canvas->strokes = canvas->vertices = (sr_writer){0};
    canvas->base = NULL;
    canvas->waiting_bytes = 0;
    canvas->depth = 0;
}

void sr_canvas_release(sr_canvas *canvas) {
    if (canvas && --canvas->holders == 0) {
        drop_strokes(canvas);
        SDL_FreeSurface(canvas->pixels);
        SDL_free(canvas);
    }
}

SDL_Point sr_canvas_size(const sr_canvas *canvas) {
    return (SDL_Point){canvas->width, canvas->height};
}

/* ---- Painting ---- */

/* Its pixels are not set. SDL would clear them, which costs as much as filling them. */
static SDL_Surface *create_surface(const sr_canvas *canvas) {
    int pitch = (canvas->width * (int)SDL_BYTESPERPIXEL(canvas->format) + 3) / 4 * 4;
    void *pixels = SDL_malloc(SDL_max((size_t)pitch * (size_t)canvas->height, 1));
    SDL_Surface *surface =
        pixels ? SDL_CreateRGBSurfaceWithFormatFrom(pixels, canvas->width, canvas->height, 0, pitch,
                                                    canvas->format)
               : NULL;
    if (!surface) {
        SDL_free(pixels);
        SDL_OutOfMemory();
        return NULL;
    }
    surface->flags &= ~(Uint32)SDL_PREALLOC;
    return surface;
}

/* The surface that a canvas's strokes go on. */
static SDL_Surface *take_ground(sr_canvas *canvas) {
    SDL_Surface *base = canvas->base ? sr_canvas_paint(canvas->base) : NULL;
    if (canvas->base && (!base || canvas->base->holders == 1)) {
        canvas->base->pixels = NULL;
        return base;
    }
    SDL_Surface *surface = create_surface(canvas);
    SDL_Color color = canvas->background;
    if (surface && base) {
        SDL_memcpy(surface->pixels, base->pixels, (size_t)base->pitch * (size_t)base->h);
    } else if (surface) {
        SDL_FillRect(surface, NULL,
                     SDL_MapRGBA(surface->format, color.r, color.g, color.b, color.a));
    }
    return surface;
}

static void paint_stroke(SDL_Renderer *software, const sr_canvas *canvas, const sr_stroke *stroke) {
    SDL_Texture texture = {.scaleMode = stroke->scale_mode};
    SDL_RenderCommand draw = stroke->command;
    SDL_RenderCommand clip = {SDL_RENDERCMD_SETCLIPRECT, .data.cliprect = {SDL_TRUE, stroke->clip},
                              &draw};
    SDL_RenderCommand viewport = {SDL_RENDERCMD_SETVIEWPORT, .data.viewport.rect = stroke->viewport,
                                  &clip};
    draw.next = NULL;
    if (stroke->texture) {
        texture.driverdata = sr_canvas_paint(stroke->texture);
        draw.data.draw.texture = &texture;
    }
    if (!stroke->texture || texture.driverdata) {
        software->RunCommandQueue(software, &viewport, canvas->vertices.data,
                                  canvas->vertices.size);
    }
}

SDL_Surface *sr_canvas_paint(sr_canvas *canvas) {
    if (canvas->pixels) {
        return canvas->pixels;
    }
    canvas->pixels = take_ground(canvas);
    SDL_Renderer *software = stroke_count(canvas) > 0 && canvas->pixels
                                 ? SW_CreateRendererForSurface(canvas->pixels)
                                 : NULL;
    if (software) {
        for (size_t i = 0; i < stroke_count(canvas); i++) {
            paint_stroke(software, canvas, &strokes_of(canvas)[i]);
        }
        software->DestroyRenderer(software);
    }
    drop_strokes(canvas);
    return canvas->pixels;
}

static void paint_earlier_frames(sr_canvas *canvas) {
    if (!canvas || canvas->pixels || canvas->seen_in_frame == frame_number) {
        return;
    }
    canvas->seen_in_frame = frame_number;
    if (canvas->made_in_frame != frame_number) {
        sr_canvas_paint(canvas);
        return;
    }
    paint_earlier_frames(canvas->base);
    for (size_t i = 0; i < stroke_count(canvas); i++) {
        paint_earlier_frames(strokes_of(canvas)[i].texture);
    }
}

void sr_canvas_end_frame(sr_canvas *presented) {
    paint_earlier_frames(presented);
    frame_number++;
}

/* ---- Drawing ---- */

/* Gives the holder a new canvas, which has the old one's picture or only its background. */
static bool renew(sr_canvas **holder, bool keeps_picture) {
    sr_canvas *old = *holder;
    sr_canvas *canvas = sr_canvas_create(old->width, old->height, old->format);
    if (!canvas) {
        return false;
    }
    canvas->background = old->background;
    if (keeps_picture) {
        canvas->used = old->used;
        canvas->base = old;
        canvas->depth = old->depth + 1;
        canvas->waiting_bytes = old->waiting_bytes;
    } else {
        sr_canvas_release(old);
    }
    *holder = canvas;
    return true;
}

bool sr_canvas_clear(sr_canvas **holder, SDL_Color color) {
    if (!renew(holder, false)) {
        return false;
    }
    (*holder)->background = color;
    return true;
}

/* The rectangle that a copy or a single fill is for, on the canvas. */
static bool get_target(const sr_stroke *stroke, const uint8_t *vertices, SDL_Rect *target) {
    bool copies = stroke->command.command == SDL_RENDERCMD_COPY;
    if (!copies && (stroke->command.command != SDL_RENDERCMD_FILL_RECTS ||
                    stroke->command.data.draw.count != 1)) {
        return false;
    }
    SDL_memcpy(target, vertices + (copies ? sizeof *target : 0), sizeof *target);
    target->x += stroke->viewport.x;
    target->y += stroke->viewport.y;
    return true;
}

static SDL_Rect clip_on_canvas(const sr_canvas *canvas, const sr_stroke *stroke) {
    SDL_Rect clip = {stroke->viewport.x + stroke->clip.x, stroke->viewport.y + stroke->clip.y,
                     stroke->clip.w, stroke->clip.h};
    SDL_Rect whole = whole_of(canvas);
    bool any = SDL_IntersectRect(&clip, &stroke->viewport, &clip) &&
               SDL_IntersectRect(&clip, &whole, &clip);
    return any ? clip : (SDL_Rect){0};
}

static bool is_opaque(const sr_stroke *stroke) {
    bool has_alpha = stroke->texture && SDL_ISPIXELFORMAT_ALPHA(stroke->texture->format);
    SDL_BlendMode blend = stroke->command.data.draw.blend;
    return blend == SDL_BLENDMODE_NONE || (blend == SDL_BLENDMODE_BLEND && !has_alpha &&
                                           stroke->command.data.draw.a == SDL_ALPHA_OPAQUE);
}

static void append(sr_canvas *canvas, const sr_stroke *stroke, sr_bytes vertices) {
    sr_stroke kept = *stroke;
    const sr_canvas *texture = sr_canvas_hold(stroke->texture);
    if (texture) {
        canvas->depth = SDL_max(canvas->depth, texture->depth + 1);
    }
    /* A new texture that nothing else reads is kept alive by this stroke alone, once it changes. */
    if (texture && texture->made_in_frame == frame_number && texture->holders == 2) {
        canvas->waiting_bytes += (size_t)texture->width * (size_t)texture->height * sizeof(Uint32);
    }
    canvas->waiting_bytes += sizeof kept + vertices.size;
    kept.command.data.draw.first = canvas->vertices.size;
    sr_put_raw(&canvas->vertices, vertices.data, vertices.size);
    sr_put_raw(&canvas->strokes, &kept, sizeof kept);
}

bool sr_canvas_add(sr_canvas **holder, const sr_stroke *stroke, sr_bytes vertices) {
    SDL_Rect area = clip_on_canvas(*holder, stroke);
    SDL_Rect target;
    bool has_target = get_target(stroke, vertices.data, &target);
    /* A stretched copy that is clipped may leave out a row of its area. */
    bool fills = has_target && (!stroke->texture || contains(&area, &target));
    if (SDL_RectEmpty(&area) || (has_target && !SDL_IntersectRect(&area, &target, &area))) {
        return true;
    }
    bool hides_all = fills && is_opaque(stroke) && contains(&area, &(*holder)->used);
    /* A texture that is drawn on itself keeps its old picture as the new one's base. */
    bool reads_itself = stroke->texture == *holder;
    if ((hides_all || reads_itself || (*holder)->holders > 1 || (*holder)->pixels) &&
        !renew(holder, reads_itself || !hides_all)) {
        return false;
    }
    sr_canvas *canvas = *holder;
    if (!sr_writer_reserve(&canvas->strokes, sizeof *stroke) ||
        !sr_writer_reserve(&canvas->vertices, vertices.size)) {
        SDL_OutOfMemory();
        return false;
    }
    append(canvas, stroke, vertices);
    SDL_UnionRect(&canvas->used, &area, &canvas->used);
    return (canvas->depth <= MAX_DEPTH && canvas->waiting_bytes <= MAX_WAITING_BYTES) ||
           sr_canvas_paint(canvas);
}

bool sr_canvas_update(sr_canvas **holder, const SDL_Rect *rect, const void *pixels, int pitch) {
    SDL_Rect whole = whole_of(*holder);
    bool is_whole = SDL_RectEquals(rect, &whole);
    bool is_own = (*holder)->holders == 1 && ((*holder)->pixels || !is_whole);
    if (!is_own && !renew(holder, !is_whole)) {
        return false;
    }
    sr_canvas *canvas = *holder;
    if (is_whole && !canvas->pixels) {
        canvas->pixels = create_surface(canvas);
    }
    SDL_Surface *surface = sr_canvas_paint(canvas);
    if (!surface) {
        return false;
    }
    int bytes = surface->format->BytesPerPixel;
    for (int row = 0; row < rect->h; row++) {
        SDL_memcpy((uint8_t *)surface->pixels + (rect->y + row) * surface->pitch + rect->x * bytes,
                   (const uint8_t *)pixels + row * pitch, (size_t)rect->w * (size_t)bytes);
    }
    canvas->used = whole;
    return true;
}

/* ---- Showing ---- */

typedef struct stretch {
    sr_canvas *source;
    SDL_Rect from, to;
    bool smooth;
} stretch;

/* Whether all that the canvas has over its background is a part of one texture, as it is. */
static bool get_stretch(const sr_canvas *canvas, stretch *found) {
    if (canvas->base || stroke_count(canvas) != 1) {
        return false;
    }
    const sr_stroke *stroke = strokes_of(canvas);
    const SDL_RenderCommand *command = &stroke->command;
    if (command->command != SDL_RENDERCMD_COPY || !is_opaque(stroke) ||
        (command->data.draw.r & command->data.draw.g & command->data.draw.b) != UINT8_MAX) {
        return false;
    }
    *found = (stretch){stroke->texture, .smooth = stroke->scale_mode != SDL_ScaleModeNearest};
    SDL_memcpy(&found->from, canvas->vertices.data, sizeof found->from);
    return get_target(stroke, canvas->vertices.data, &found->to) &&
           SDL_RectEquals(&found->to, &canvas->used);
}

/* Many programs compute a small picture and stretch it over the window, some in two steps. A host
 * does that faster, and at its screen's resolution. */
static stretch find_source(sr_canvas *canvas) {
    stretch shown = {canvas, whole_of(canvas), whole_of(canvas), false};
    stretch inner;
    if (get_stretch(canvas, &inner)) {
        shown = inner;
    }
    while (shown.source != canvas && get_stretch(shown.source, &inner) &&
           SDL_RectEquals(&inner.to, &shown.from)) {
        shown = (stretch){inner.source, inner.from, shown.to, shown.smooth && inner.smooth};
    }
    return shown;
}

/* A part of a surface as 0x..RRGGBB, small enough for a draw list. */
static SDL_Surface *copy_for_list(SDL_Surface *surface, SDL_Rect from) {
    double scale = SDL_min(1, SDL_sqrt((double)MAX_SHOWN_PIXELS / from.w / from.h));
    SDL_Surface *copy = SDL_CreateRGBSurfaceWithFormat(
        0, (int)(from.w * scale), (int)(from.h * scale), 0, SDL_PIXELFORMAT_XRGB8888);
    SDL_SetSurfaceBlendMode(surface, SDL_BLENDMODE_NONE);
    SDL_SetSurfaceColorMod(surface, UINT8_MAX, UINT8_MAX, UINT8_MAX);
    SDL_BlitScaled(surface, &from, copy, NULL);
    return copy;
}

void sr_canvas_draw(sr_canvas *canvas, sr_frame *frame) {
    SDL_Color color = canvas->background;
    sr_frame_view(frame, (float)canvas->width, (float)canvas->height,
                  (sr_color)(color.r << 16 | color.g << 8 | color.b));
    stretch shown = find_source(canvas);
    SDL_Surface *surface = sr_canvas_paint(shown.source);
    SDL_Surface *copy = NULL;
    Uint32 format = shown.source->format;
    if (surface && (shown.from.w * shown.from.h > MAX_SHOWN_PIXELS ||
                    (format != SDL_PIXELFORMAT_XRGB8888 && format != SDL_PIXELFORMAT_ARGB8888))) {
        surface = copy = copy_for_list(surface, shown.from);
        shown.from = copy ? copy->clip_rect : shown.from;
    }
    if (surface) {
        uint32_t stride = (uint32_t)surface->pitch / sizeof(sr_color);
        const sr_color *first = surface->pixels;
        sr_pixels pixels = {first + (size_t)shown.from.y * stride + shown.from.x,
                            (uint32_t)shown.from.w,
                            (uint32_t)shown.from.h,
                            stride,
                            .opaque = true,
                            .smooth = shown.smooth};
        sr_draw_pixels(
            frame, &pixels,
            (sr_rect){(float)shown.to.x, (float)shown.to.y, (float)shown.to.w, (float)shown.to.h});
    }
    SDL_FreeSurface(copy);
}
