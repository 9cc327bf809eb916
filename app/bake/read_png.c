#include "bake/heightmap.h"

#include "internal.h"

#include <errno.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

#define SIGNATURE_BYTES 8
#define RGBA_BYTES 4
#define OPAQUE 255

typedef struct reader {
    const char *path;
    FILE *file;
    sr_error *error;
    png_structp png;
    png_infop info;
    uint8_t *pixels; /* one row */
    int16_t *rows;
    int32_t width, height;
    int64_t opaque_count;
} reader;

static void on_error(png_structp png, png_const_charp message) {
    reader *from = png_get_error_ptr(png);
    sr_error_set(from->error, SR_ERROR_INVALID, "%s is a damaged PNG (%s). Export it again",
                 from->path, feof(from->file) ? "it is cut short" : message);
    png_longjmp(png, 1);
}

/* Art programs write colour profiles that libpng frowns on, and none of them bears on alpha. */
static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static bool read_size(reader *from) {
    png_init_io(from->png, from->file);
    png_set_sig_bytes(from->png, SIGNATURE_BYTES);
    png_set_user_limits(from->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(from->png, from->info);
    from->width = (int32_t)png_get_image_width(from->png, from->info);
    from->height = (int32_t)png_get_image_height(from->png, from->info);
    if (from->width > HEIGHTMAP_MAX_SIDE || from->height > HEIGHTMAP_MAX_SIDE ||
        (int64_t)from->width * from->height > HEIGHTMAP_MAX_PIXELS) {
        return sr_fail(from->error, SR_ERROR_INVALID,
                       "%s is %d x %d pixels, and the limit is %d a side and %d in all. Scale it "
                       "down, or cut it into tiles",
                       from->path, from->width, from->height, HEIGHTMAP_MAX_SIDE,
                       HEIGHTMAP_MAX_PIXELS);
    }
    return true;
}

/* A pass over an interlaced picture writes only its own pixels; the rest stay transparent. */
static void read_row(reader *from, int16_t row, int threshold) {
    memset(from->pixels, 0, (size_t)from->width * RGBA_BYTES);
    png_read_row(from->png, from->pixels, NULL);
    for (int32_t x = 0; x < from->width; x++) {
        int alpha = from->pixels[x * RGBA_BYTES + RGBA_BYTES - 1];
        from->opaque_count += alpha == OPAQUE;
        if (alpha > threshold && (from->rows[x] == SR_HEIGHTMAP_EMPTY || row < from->rows[x])) {
            from->rows[x] = row;
        }
    }
}

static bool read_rows(reader *from, int threshold) {
    png_set_expand(from->png);
    png_set_scale_16(from->png);
    png_set_gray_to_rgb(from->png);
    png_set_add_alpha(from->png, OPAQUE, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(from->png);
    png_read_update_info(from->png, from->info);

    from->pixels = calloc((size_t)from->width, RGBA_BYTES);
    from->rows = calloc((size_t)from->width, sizeof *from->rows);
    if (from->pixels == NULL || from->rows == NULL) {
        return sr_fail_memory(from->error);
    }
    for (int32_t x = 0; x < from->width; x++) {
        from->rows[x] = SR_HEIGHTMAP_EMPTY;
    }
    for (int pass = 0; pass < passes; pass++) {
        for (int32_t row = 0; row < from->height; row++) {
            read_row(from, (int16_t)row, threshold);
        }
    }
    png_read_end(from->png, NULL);
    if (from->opaque_count == (int64_t)from->width * from->height) {
        return sr_fail(from->error, SR_ERROR_INVALID,
                       "%s has no transparency, so the ground has no outline. Erase the sky and "
                       "export it with an alpha channel",
                       from->path);
    }
    return true;
}

static bool read_file(reader *from, int threshold) {
    uint8_t signature[SIGNATURE_BYTES] = {0};
    if (fread(signature, sizeof signature, 1, from->file) != 1 && ferror(from->file)) {
        return sr_fail(from->error, SR_ERROR_SYSTEM, "cannot read %s: %s", from->path,
                       strerror(errno));
    }
    if (png_sig_cmp(signature, 0, sizeof signature) != 0) {
        return sr_fail(from->error, SR_ERROR_INVALID,
                       "%s is not a PNG. Export the picture as one, with transparency", from->path);
    }
    from->png = png_create_read_struct(PNG_LIBPNG_VER_STRING, from, on_error, on_warning);
    from->info = png_create_info_struct(from->png);
    if (from->info == NULL) {
        return sr_fail_memory(from->error);
    }
    if (setjmp(png_jmpbuf(from->png))) {
        return false;
    }
    return read_size(from) && read_rows(from, threshold);
}

bool heightmap_read_png(const char *path, int threshold, sr_heightmap *map, sr_error *error) {
    reader from = {.path = path, .file = fopen(path, "rb"), .error = error};
    if (from.file == NULL) {
        return sr_fail(error, SR_ERROR_SYSTEM, "cannot read %s: %s", path, strerror(errno));
    }
    bool read = read_file(&from, threshold);
    png_destroy_read_struct(&from.png, &from.info, NULL);
    fclose(from.file);
    free(from.pixels);
    if (!read) {
        free(from.rows);
        return false;
    }
    *map = (sr_heightmap){from.rows, from.width, from.height};
    return true;
}

void heightmap_free(sr_heightmap map) {
    free((void *)map.rows);
}
