/* The looks of stamps as cairo surfaces, which are kept from frame to frame. */
#ifndef APP_DESKTOP_LOOKS_H
#define APP_DESKTOP_LOOKS_H

#include <cairo.h>
#include <samerun/picture.h>

/* Clear pixels round a look's image, which smooth its edges when it is turned. */
#define LOOK_BORDER_PX 2
#define LOOK_SLOTS 8192

/* One of a list's looks. */
typedef struct look {
    sr_shape shape;
    uint64_t hash; /* of its box and commands, by which a later frame knows it again */
} look;

typedef struct look_image {
    uint64_t key;
    cairo_surface_t *surface;
} look_image;

/* All zeros is an empty one. */
typedef struct look_images {
    size_t count, pixels;
    look_image *slots; /* LOOK_SLOTS of them */
} look_images;

/* Paints a look's shapes, under a transform from its units to pixels. */
typedef void (*look_painter)(const void *user, cairo_surface_t *surface, const sr_shape *shape,
                             sr_affine outer);

look look_of(const sr_shape *shape);

/* An image of the look's box and a border, fine enough for so many pixels a unit, with its colours
 * multiplied by `tint`'s; NULL if it is empty. It lasts until the next call. */
cairo_surface_t *look_images_get(look_images *all, const look *wanted, float px_a_unit,
                                 sr_color tint, look_painter paint, const void *user);
void look_images_free(look_images *all);

#endif
