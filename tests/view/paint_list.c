/* paint_list LIST GHOST PNG: prints the window's picture of a list, as 0xRRGGBB words. The PNG is
 * the game's first asset. */
#include "common/file.h"
#include "desktop/painter.h"

#include <stdio.h>

int main(int argc, char **argv) {
    sr_bytes files[3] = {0};
    sr_error error;
    for (int i = 0; i < 3; i++) {
        if (i + 1 >= argc || !file_read(argv[i + 1], SIZE_MAX, &files[i], &error)) {
            return 1;
        }
    }
    sr_picture picture;
    if (!sr_picture_open(&picture, files[0])) {
        return 1;
    }
    cairo_surface_t *surface = cairo_image_surface_create(
        CAIRO_FORMAT_RGB24, (int)picture.screen_width, (int)picture.screen_height);
    sprites images = {.assets = (sr_asset[]){{"first.png", files[2].data, files[2].size}, {0}}};
    /* The second time, all images come from those that were kept. */
    paint_list(surface, files[0], files[1], &images);
    paint_list(surface, files[0], files[1], &images);
    cairo_surface_flush(surface);
    fwrite(cairo_image_surface_get_data(surface), sizeof(uint32_t) * picture.screen_width,
           picture.screen_height, stdout);
    sprites_free(&images);
    cairo_surface_destroy(surface);
    for (int i = 0; i < 3; i++) {
        file_free(files[i]);
    }
    return 0;
}
