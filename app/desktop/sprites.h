/* A game's PNG assets as cairo surfaces, decoded and tinted when first needed. */
#ifndef APP_DESKTOP_SPRITES_H
#define APP_DESKTOP_SPRITES_H

#include "desktop/looks.h"

#define KEPT_SPRITES 256

typedef struct sprite {
    uint32_t asset, tint;
    cairo_surface_t *image;
} sprite;

/* All zeros but `assets` is an empty one. */
typedef struct sprites {
    const sr_asset *assets;
    uint32_t made; /* the oldest of those kept gives way */
    sprite kept[KEPT_SPRITES];
    look_images looks;
} sprites;

/* The asset with its colours multiplied by `tint`'s; NULL if it is no PNG. It lasts until the next
 * call. */
cairo_surface_t *sprites_get(sprites *all, uint32_t asset, sr_color tint);
void sprites_free(sprites *all);

/* A new image, with the colours multiplied by `tint`'s. */
cairo_surface_t *tinted_copy(cairo_surface_t *plain, uint32_t tint);

#endif
