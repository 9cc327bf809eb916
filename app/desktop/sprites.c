#include "desktop/sprites.h"

#include "internal.h"

#define WHITE 0xFFFFFFu

static cairo_status_t read_bytes(void *reader, unsigned char *to, unsigned size) {
    sr_bytes bytes = sr_get_raw(reader, size);
    if (bytes.size != size) {
        return CAIRO_STATUS_READ_ERROR;
    }
    memcpy(to, bytes.data, size);
    return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *decode(const sr_asset *assets, uint32_t index) {
    sr_reader in = {0};
    for (uint32_t i = 0; assets && assets[i].name && i <= index; i++) {
        in =
            sr_reader_over(i == index ? (sr_bytes){assets[i].data, assets[i].size} : (sr_bytes){0});
    }
    return cairo_image_surface_create_from_png_stream(read_bytes, &in);
}

cairo_surface_t *tinted_copy(cairo_surface_t *plain, uint32_t tint) {
    int width = cairo_image_surface_get_width(plain);
    int height = cairo_image_surface_get_height(plain);
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    cairo_t *pen = cairo_create(image);
    cairo_set_source_surface(pen, plain, 0, 0);
    cairo_paint(pen);
    cairo_destroy(pen);
    cairo_surface_flush(image);
    /* Rows of 32-bit pixels have no padding. */
    uint32_t *pixels = (uint32_t *)cairo_image_surface_get_data(image);
    for (size_t i = 0; pixels && i < (size_t)width * (size_t)height; i++) {
        uint32_t pixel = pixels[i] & ~WHITE;
        for (int shift = 0; shift < 24; shift += 8) {
            pixel |= (pixels[i] >> shift & 0xFF) * (tint >> shift & 0xFF) / 0xFF << shift;
        }
        pixels[i] = pixel;
    }
    cairo_surface_mark_dirty(image);
    return image;
}

static cairo_surface_t *find(sprites *all, uint32_t asset, uint32_t tint) {
    for (uint32_t i = 0; i < all->made && i < KEPT_SPRITES; i++) {
        if (all->kept[i].asset == asset && all->kept[i].tint == tint) {
            return all->kept[i].image;
        }
    }
    cairo_surface_t *image =
        tint == WHITE ? decode(all->assets, asset) : tinted_copy(find(all, asset, WHITE), tint);
    sprite *slot = &all->kept[all->made++ % KEPT_SPRITES];
    cairo_surface_destroy(slot->image);
    *slot = (sprite){asset, tint, image};
    return image;
}

cairo_surface_t *sprites_get(sprites *all, uint32_t asset, sr_color tint) {
    bool decodes = cairo_surface_status(find(all, asset, WHITE)) == CAIRO_STATUS_SUCCESS;
    return decodes ? find(all, asset, tint & WHITE) : NULL;
}

void sprites_free(sprites *all) {
    for (size_t i = 0; i < KEPT_SPRITES; i++) {
        cairo_surface_destroy(all->kept[i].image);
    }
    look_images_free(&all->looks);
    *all = (sprites){0};
}
