#include "desktop/looks.h"

#include "desktop/sprites.h"

#include <math.h>
#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define WHITE 0xFFFFFFu
/* When images hold more than this, all are dropped and made again as needed. */
#define MAX_KEPT_PIXELS 16000000
/* These two are in docs/draw-list.md. */
#define MAX_SIDE_PX 1020
#define SMALL_PX 96

look look_of(const sr_shape *shape) {
    uint64_t box_hash = XXH3_64bits(&shape->box, sizeof shape->box);
    return (look){*shape, XXH3_64bits_withSeed(shape->text.data, shape->text.size, box_hash)};
}

void look_images_free(look_images *all) {
    for (size_t i = 0; all->slots && i < LOOK_SLOTS; i++) {
        cairo_surface_destroy(all->slots[i].surface);
    }
    free(all->slots);
    *all = (look_images){0};
}

/* Returns the slot of that image, or the empty one in which it belongs. */
static look_image *find(look_images *all, const look *wanted, int columns, int rows,
                        uint32_t tint) {
    const uint32_t parts[] = {(uint32_t)columns, (uint32_t)rows, tint};
    uint64_t key = XXH3_64bits_withSeed(parts, sizeof parts, wanted->hash);
    size_t slot = key % LOOK_SLOTS;
    while (all->slots[slot].surface && all->slots[slot].key != key) {
        slot = (slot + 1) % LOOK_SLOTS;
    }
    all->slots[slot].key = key;
    return &all->slots[slot];
}

static void keep(look_images *all, look_image *slot, cairo_surface_t *surface) {
    slot->surface = surface;
    all->count++;
    all->pixels += (size_t)cairo_image_surface_get_width(surface) *
                   (size_t)cairo_image_surface_get_height(surface);
}

static cairo_surface_t *painted(const sr_shape *shape, int columns, int rows, look_painter paint,
                                const void *user) {
    cairo_surface_t *surface = cairo_image_surface_create(
        CAIRO_FORMAT_ARGB32, columns + 2 * LOOK_BORDER_PX, rows + 2 * LOOK_BORDER_PX);
    float across = (float)columns / shape->box.width;
    float down = (float)rows / shape->box.height;
    paint(user, surface, shape,
          (sr_affine){across, 0, 0, down, LOOK_BORDER_PX - across * shape->box.x,
                      LOOK_BORDER_PX - down * shape->box.y});
    return surface;
}

cairo_surface_t *look_images_get(look_images *all, const look *wanted, float px_a_unit,
                                 sr_color tint, look_painter paint, const void *user) {
    if (all->count > LOOK_SLOTS / 2 || all->pixels > MAX_KEPT_PIXELS) {
        look_images_free(all);
    }
    const sr_rect box = wanted->shape.box;
    if (!(box.width > 0 && box.height > 0 && px_a_unit > 0) ||
        (!all->slots && !(all->slots = calloc(LOOK_SLOTS, sizeof *all->slots)))) {
        return NULL;
    }
    bool small = fmaxf(box.width, box.height) * px_a_unit < SMALL_PX;
    double density = exp2((ceil(2 * log2((double)px_a_unit)) + small) / 2);
    int columns = (int)fmin(ceil(box.width * density), MAX_SIDE_PX);
    int rows = (int)fmin(ceil(box.height * density), MAX_SIDE_PX);

    look_image *plain = find(all, wanted, columns, rows, WHITE);
    if (!plain->surface) {
        keep(all, plain, painted(&wanted->shape, columns, rows, paint, user));
    }
    look_image *image = find(all, wanted, columns, rows, tint & WHITE);
    if (!image->surface) {
        keep(all, image, tinted_copy(plain->surface, tint));
    }
    return image->surface;
}
