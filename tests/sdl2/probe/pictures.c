#include "scenes.h"

#define TEXTURES 3
#define SIDE 16
#define FRAMES 300

/* A renderer with textures and random numbers of its own, so that two can be given the same. */
typedef struct easel {
    SDL_Renderer *renderer;
    SDL_Texture *textures[TEXTURES];
    Uint32 random;
} easel;

static int below(easel *e, int limit) {
    e->random = e->random * 1664525u + 1013904223u;
    return (int)(e->random >> 8) % limit;
}

static SDL_Rect any_rect(easel *e) {
    return below(e, 4) == 0 ? (SDL_Rect){0, 0, WIDTH, HEIGHT}
                            : (SDL_Rect){below(e, WIDTH) - 8, below(e, HEIGHT) - 8,
                                         1 + below(e, 30), 1 + below(e, 30)};
}

static void update_texture(easel *e, SDL_Texture *texture) {
    Uint32 pixels[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        pixels[i] = (Uint32)below(e, 1 << 24) * 257;
    }
    SDL_UpdateTexture(texture, below(e, 2) ? NULL : &(SDL_Rect){2, 3, 5, 7}, pixels, SIDE * 4);
}

static void draw_anything(easel *e) {
    SDL_Renderer *renderer = e->renderer;
    SDL_Texture *texture = e->textures[below(e, TEXTURES)];
    SDL_Rect rect = any_rect(e);
    SDL_BlendMode blend = (SDL_BlendMode)below(e, 3);
    SDL_SetRenderDrawColor(renderer, (Uint8)below(e, 256), 90, 200, below(e, 2) ? 255 : 100);
    SDL_SetRenderDrawBlendMode(renderer, blend);
    SDL_SetTextureBlendMode(texture, blend);
    int choice = below(e, 9);
    if (choice == 0) {
        SDL_RenderClear(renderer);
    } else if (choice == 1) {
        SDL_RenderFillRect(renderer, &rect);
    } else if (choice == 2) {
        SDL_RenderDrawLine(renderer, rect.x, rect.y, rect.w, rect.h);
    } else if (choice == 3) {
        update_texture(e, texture);
    } else if (choice == 4) {
        SDL_SetRenderTarget(renderer, below(e, 2) ? texture : NULL);
    } else if (choice == 5) {
        SDL_RenderSetClipRect(renderer, below(e, 2) ? &rect : NULL);
    } else if (texture != SDL_GetRenderTarget(renderer)) {
        SDL_RenderCopyEx(renderer, texture, NULL, &rect, choice == 6 ? 30 : 0, NULL, SDL_FLIP_NONE);
    }
}

static void draw_frame(easel *e, Uint32 *pixels) {
    for (int i = below(e, 12); i > 0; i--) {
        draw_anything(e);
    }
    SDL_SetRenderTarget(e->renderer, NULL);
    if (below(e, 4) == 0) {
        SDL_RenderReadPixels(e->renderer, NULL, SDL_PIXELFORMAT_RGB24, pixels, WIDTH * 4);
    }
    SDL_RenderPresent(e->renderer);
}

/* Samerun's renderer puts painting off, and must still give what SDL's own does at once. */
void compare_renderers(void) {
    static Uint32 pixels[2][WIDTH * HEIGHT];
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 0, SDL_PIXELFORMAT_XRGB8888);
    SDL_SetHint(SDL_HINT_RENDER_LINE_METHOD, "2"); /* as a renderer without a window has it */
    easel easels[2] = {{SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED)},
                       {SDL_CreateSoftwareRenderer(surface)}};
    for (int i = 0; i < 2 * TEXTURES; i++) {
        easels[i % 2].textures[i / 2] = SDL_CreateTexture(
            easels[i % 2].renderer, i / 2 ? SDL_PIXELFORMAT_ARGB8888 : SDL_PIXELFORMAT_XRGB8888,
            SDL_TEXTUREACCESS_TARGET, SIDE, SIDE);
    }
    int equal = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        draw_frame(&easels[0], pixels[0]);
        draw_frame(&easels[1], pixels[1]);
        equal += SDL_memcmp(pixels[0], pixels[1], sizeof pixels[0]) == 0;
    }
    sr_program_report("equal_frames", equal);
    CHECK(pixels[0][0] != 0);
}

void stretch_a_texture(void) {
    SDL_Renderer *renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC);
    SDL_Texture *texture =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_XRGB8888, SDL_TEXTUREACCESS_STREAMING, 2, 1);
    for (Uint32 frame = 1; frame <= 100; frame++) {
        SDL_UpdateTexture(texture, NULL, (Uint32[]){0xff0000, frame}, 8);
        SDL_RenderCopy(renderer, texture, NULL, NULL);
        SDL_RenderPresent(renderer);
    }
}

/* It never waits, as on a display without vsync. */
void draw_on_the_surface(void) {
    for (Uint32 frame = 1; frame <= 100; frame++) {
        SDL_FillRect(SDL_GetWindowSurface(window), NULL, frame);
        SDL_UpdateWindowSurface(window);
    }
}
