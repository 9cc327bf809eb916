/* It shows only numbers, in strokes of its own, so that a server needs no fonts. Names, which may
 * be of any script, stand in the link's title. */
#include "server/routes/score_card.h"

#include "common/list.h"

#include <math.h>
#include <png.h>
#include <stdio.h>

#define SHADES 16 /* of each ink, from the background to its full colour */
#define MARGIN_PX 80.0
#define MAX_ARCS 4
#define DEGREES_A_SEGMENT 10

/* A glyph is 6 units wide and 10 high. */
#define GLYPH_HEIGHT 10.0
#define GLYPH_ADVANCE 8.6
#define STROKE_RADIUS 0.8

typedef enum ink {
    INK_TEXT,
    INK_ACCENT,
    INK_GOOD,
    INK_COUNT
} ink;

/* The colours of web/pages/base.css. */
static const uint8_t background[3] = {0x11, 0x15, 0x25};
static const uint8_t inks[INK_COUNT][3] = {
    {0xee, 0xf1, 0xfb}, {0xff, 0xc2, 0x4b}, {0x5e, 0xea, 0xd4}};

/* Part of an ellipse, clockwise from its right end in degrees. Without radii it is a point. */
typedef struct arc {
    double x, y, radius_x, radius_y;
    int from, to;
} arc;

#define AT(x, y)                                                                                   \
    { x, y, 0, 0, 0, 1 }

/* Each is one stroke through its arcs. A glyph of several strokes has several rows. */
static const struct glyph {
    char character;
    arc path[MAX_ARCS];
} glyphs[] = {
    {'0', {{3, 5, 3, 5, 0, 360}}},
    {'1', {AT(1, 2), AT(3.8, 0), AT(3.8, 10)}},
    {'2', {{3, 2.8, 2.8, 2.8, -170, 35}, AT(0.2, 10), AT(6, 10)}},
    {'3', {{3, 2.4, 2.6, 2.4, -160, 95}, {3, 7.4, 3, 2.6, -95, 160}}},
    {'4', {AT(4.6, 10), AT(4.6, 0), AT(0, 7.2), AT(6.2, 7.2)}},
    {'5', {AT(5.4, 0), AT(1, 0), {2.9, 6.9, 3.1, 3.1, -140, 150}}},
    {'6', {AT(4, 0), {3, 7, 3, 3, 212, -160}}},
    {'7', {AT(0, 0), AT(6, 0), AT(2, 10)}},
    {'8', {{3, 2.3, 2.5, 2.3, 90, 450}, {3, 7.3, 3, 2.7, -90, 270}}},
    {'9', {AT(2, 10), {3, 3, 3, 3, 32, -340}}},
    {'-', {AT(1, 5.5), AT(5, 5.5)}},
    {'#', {AT(2, 1), AT(1, 9)}},
    {'#', {AT(5.2, 1), AT(4.2, 9)}},
    {'#', {AT(0, 3.4), AT(6.4, 3.4)}},
    {'#', {AT(-0.2, 6.6), AT(6.2, 6.6)}},
};

typedef struct point {
    double x, y;
} point;

typedef struct pen {
    uint8_t *pixels;
    ink colour;
    point origin_px;
    double unit_px;
    bool is_down;
    point at_px;
} pen;

static int clamp(double value, int most) {
    return (int)fmin(fmax(value, 0), most);
}

static double distance_to_segment(point p, point a, point b) {
    point along = {b.x - a.x, b.y - a.y};
    double reach = (p.x - a.x) * along.x + (p.y - a.y) * along.y;
    double t = reach > 0 ? fmin(1, reach / (along.x * along.x + along.y * along.y)) : 0;
    return hypot(p.x - a.x - t * along.x, p.y - a.y - t * along.y);
}

static void line_to(pen *p, double x, double y) {
    point to = {p->origin_px.x + x * p->unit_px, p->origin_px.y + y * p->unit_px};
    point from = p->is_down ? p->at_px : to;
    double radius = STROKE_RADIUS * p->unit_px + 1;
    int left = clamp(fmin(from.x, to.x) - radius, SCORE_CARD_WIDTH);
    int right = clamp(fmax(from.x, to.x) + radius + 1, SCORE_CARD_WIDTH);
    int top = clamp(fmin(from.y, to.y) - radius, SCORE_CARD_HEIGHT);
    int bottom = clamp(fmax(from.y, to.y) + radius + 1, SCORE_CARD_HEIGHT);
    for (int row = top; row < bottom; row++) {
        for (int column = left; column < right; column++) {
            double cover = radius - distance_to_segment((point){column, row}, from, to);
            int shade = clamp(cover * SHADES, SHADES - 1);
            uint8_t *pixel = &p->pixels[row * SCORE_CARD_WIDTH + column];
            if (shade > *pixel % SHADES) {
                *pixel = (uint8_t)((int)p->colour * SHADES + shade);
            }
        }
    }
    p->at_px = to;
    p->is_down = true;
}

static void draw_path(pen p, const arc *path) {
    for (const arc *a = path; a < path + MAX_ARCS && a->from != a->to; a++) {
        int segments = abs(a->to - a->from) / DEGREES_A_SEGMENT + 1;
        for (int i = 0; i <= segments; i++) {
            double angle = (a->from + (double)(a->to - a->from) * i / segments) * M_PI / 180;
            line_to(&p, a->x + a->radius_x * cos(angle), a->y + a->radius_y * sin(angle));
        }
    }
}

static void draw_text(pen p, const char *text) {
    for (; *text; text++, p.origin_px.x += GLYPH_ADVANCE * p.unit_px) {
        for (size_t i = 0; i < sizeof glyphs / sizeof glyphs[0]; i++) {
            if (glyphs[i].character == *text) {
                draw_path(p, glyphs[i].path);
            }
        }
    }
}

/* Two equal waves, as in the pages' icon. */
static void draw_logo(pen p) {
    for (int wave = 0; wave < 2; wave++) {
        p.colour = wave ? INK_ACCENT : INK_GOOD;
        p.is_down = false;
        for (int degrees = 0; degrees <= 360; degrees += DEGREES_A_SEGMENT) {
            line_to(&p, degrees / 36.0 - 5, 4.4 * wave - 2.2 - 1.6 * sin(degrees * M_PI / 180));
        }
    }
}

static void draw_rows(pen p, const score_card *card) {
    char ranks[SCORE_CARD_ROWS][24] = {""};
    char scores[SCORE_CARD_ROWS][24];
    double widest = 0;
    for (size_t i = 0; i < card->count; i++) {
        if (card->rows[i].rank) {
            snprintf(ranks[i], sizeof ranks[i], "#%lld ", (long long)card->rows[i].rank);
        }
        snprintf(scores[i], sizeof scores[i], "%lld", (long long)card->rows[i].score);
        widest = fmax(widest, (double)(strlen(ranks[i]) + strlen(scores[i])) * GLYPH_ADVANCE - 2);
    }
    double row_height = 1.6 * GLYPH_HEIGHT;
    double height = (double)(card->count - 1) * row_height + GLYPH_HEIGHT;
    p.unit_px = fmin(fmin((SCORE_CARD_WIDTH - 2 * MARGIN_PX) / widest, 320 / height), 20);
    for (size_t i = 0; i < card->count; i++) {
        p.origin_px = (point){(SCORE_CARD_WIDTH - widest * p.unit_px) / 2,
                              385 + ((double)i * row_height - height / 2) * p.unit_px};
        p.colour = card->rows[i].rank == 1 ? INK_ACCENT : INK_GOOD;
        draw_text(p, ranks[i]);
        p.origin_px.x += (double)strlen(ranks[i]) * GLYPH_ADVANCE * p.unit_px;
        p.colour = INK_TEXT;
        draw_text(p, scores[i]);
    }
}

static sr_bytes encode(const uint8_t *pixels) {
    uint8_t palette[INK_COUNT * SHADES][3];
    for (int i = 0; i < INK_COUNT * SHADES; i++) {
        for (int channel = 0; channel < 3; channel++) {
            int range = inks[i / SHADES][channel] - background[channel];
            palette[i][channel] =
                (uint8_t)(background[channel] + range * (i % SHADES) / (SHADES - 1));
        }
    }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = SCORE_CARD_WIDTH,
                       .height = SCORE_CARD_HEIGHT,
                       .format = PNG_FORMAT_RGB_COLORMAP,
                       .flags = PNG_IMAGE_FLAG_FAST,
                       .colormap_entries = INK_COUNT * SHADES};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    uint8_t *png = list_allocate(size, 1);
    if (!png_image_write_to_memory(&image, png, &size, 0, pixels, 0, palette)) {
        free(png);
        return (sr_bytes){0};
    }
    return (sr_bytes){png, size};
}

sr_bytes score_card_draw(const score_card *card) {
    pen p = {.pixels = list_allocate(SCORE_CARD_WIDTH, SCORE_CARD_HEIGHT)};
    p.origin_px = (point){SCORE_CARD_WIDTH / 2.0, card->count ? 110 : SCORE_CARD_HEIGHT / 2.0};
    p.unit_px = card->count ? 11 : 40;
    if (card->count) {
        draw_rows(p, card);
    }
    draw_logo(p);
    sr_bytes png = encode(p.pixels);
    free(p.pixels);
    return png;
}
