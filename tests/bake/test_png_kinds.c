/* One outline, saved as every kind of PNG. */
#include "bake/heightmap.h"
#include "test.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    WIDTH = 19,
    HEIGHT = 13,
    EMPTY_COLUMN = 5,
    MOST_PIXEL_BYTES = 8,
    SOLID = 128,
    SKY = 127
};

typedef struct kind {
    int color_type, depth, interlace;
    bool opaque; /* leaves out the chunk that makes one colour transparent */
} kind;

static char path[] = "/tmp/samerun-bake-XXXXXX";

static int top_of(int x) {
    return x == EMPTY_COLUMN ? SR_HEIGHTMAP_EMPTY : x * 7 % HEIGHT;
}

/* There is a cave under the surface, which must not count. */
static bool is_solid(int x, int y) {
    return x != EMPTY_COLUMN && y >= top_of(x) && y != top_of(x) + 2;
}

/* A byte a sample, or two at depth 16. Colour 0 is the sky; alpha lies either side of the default
 * threshold. */
static void fill_row(uint8_t *row, int y, int channels, kind as) {
    bool has_alpha = (as.color_type & PNG_COLOR_MASK_ALPHA) != 0;
    size_t bytes = as.depth == 16 ? 2 : 1;
    for (int sample = 0; sample < WIDTH * channels; sample++) {
        bool solid = is_solid(sample / channels, y);
        bool is_alpha = has_alpha && sample % channels == channels - 1;
        memset(row + sample * bytes, is_alpha ? (solid ? SOLID : SKY) : solid, bytes);
    }
}

static png_structp begin_png(FILE *file, png_infop *info, uint32_t width, uint32_t height,
                             kind as) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    *info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, *info, width, height, as.depth, as.color_type, as.interlace,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_gAMA(png, *info, 0.3);
    if (as.color_type == PNG_COLOR_TYPE_PALETTE) {
        png_set_PLTE(png, *info, (png_color[]){{9, 9, 9}, {0, 99, 0}}, 2);
    }
    if ((as.color_type & PNG_COLOR_MASK_ALPHA) == 0 && !as.opaque) {
        png_set_tRNS(png, *info, (png_byte[]){SKY, SOLID}, 2, &(png_color_16){0});
    }
    png_write_info(png, *info);
    return png;
}

static void save(kind as) {
    FILE *file = fopen(path, "wb");
    png_infop info;
    png_structp png = begin_png(file, &info, WIDTH, HEIGHT, as);
    png_set_packing(png);
    for (int left = png_set_interlace_handling(png) * HEIGHT, y = 0; left > 0; left--, y++) {
        uint8_t row[WIDTH * MOST_PIXEL_BYTES];
        fill_row(row, y % HEIGHT, png_get_channels(png, info), as);
        png_write_row(png, row);
    }
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
}

/* A header that promises a picture of that size, and no pixels. */
static void save_header(uint32_t width, uint32_t height) {
    FILE *file = fopen(path, "wb");
    png_infop info;
    png_structp png = begin_png(file, &info, width, height, (kind){PNG_COLOR_TYPE_RGBA, 8});
    png_write_chunk(png, (png_const_bytep) "IDAT", NULL, 0);
    png_destroy_write_struct(&png, &info);
    fclose(file);
}

static void assert_refused(const char *words) {
    sr_heightmap map;
    sr_error error;
    assert_false(heightmap_read_png(path, SKY, &map, &error));
    assert_non_null(strstr(error.message, path));
    if (strstr(error.message, words) == NULL) {
        fail_msg("\"%s\" lacks \"%s\"", error.message, words);
    }
}

TEST(every_kind_gives_the_same_heights) {
    const kind kinds[] = {
        {PNG_COLOR_TYPE_RGBA, 8},    {PNG_COLOR_TYPE_RGBA, 16},   {PNG_COLOR_TYPE_GA, 8},
        {PNG_COLOR_TYPE_GA, 16},     {PNG_COLOR_TYPE_PALETTE, 1}, {PNG_COLOR_TYPE_PALETTE, 2},
        {PNG_COLOR_TYPE_PALETTE, 4}, {PNG_COLOR_TYPE_PALETTE, 8}, {PNG_COLOR_TYPE_RGB, 8},
        {PNG_COLOR_TYPE_RGB, 16},    {PNG_COLOR_TYPE_GRAY, 1},    {PNG_COLOR_TYPE_GRAY, 2},
        {PNG_COLOR_TYPE_GRAY, 4},    {PNG_COLOR_TYPE_GRAY, 8},    {PNG_COLOR_TYPE_GRAY, 16},
    };
    for (size_t i = 0; i < 2 * COUNT_OF(kinds); i++) {
        kind as = kinds[i / 2];
        as.interlace = i % 2 == 0 ? PNG_INTERLACE_NONE : PNG_INTERLACE_ADAM7;
        save(as);
        sr_heightmap map;
        assert_true(heightmap_read_png(path, HEIGHTMAP_DEFAULT_THRESHOLD, &map, NULL));
        assert_true(map.width == WIDTH && map.height == HEIGHT);
        for (int x = 0; x < WIDTH; x++) {
            assert_int_equal(map.rows[x], top_of(x));
        }
        heightmap_free(map);
    }
}

TEST(only_alpha_above_the_threshold_is_solid) {
    save((kind){PNG_COLOR_TYPE_GA, 16});
    sr_heightmap map;
    assert_true(heightmap_read_png(path, SKY - 1, &map, NULL));
    assert_int_equal(map.rows[1], 0);
    heightmap_free(map);
    assert_true(heightmap_read_png(path, SOLID, &map, NULL));
    assert_int_equal(map.rows[1], SR_HEIGHTMAP_EMPTY);
    heightmap_free(map);
}

TEST(a_picture_without_transparency_is_refused) {
    save((kind){PNG_COLOR_TYPE_RGB, 8, .opaque = true});
    assert_refused("has no transparency");
    save((kind){PNG_COLOR_TYPE_PALETTE, 4, PNG_INTERLACE_ADAM7, .opaque = true});
    assert_refused("has no transparency");
}

TEST(a_picture_past_the_limit_is_refused_before_its_pixels_are_read) {
    save_header(32768, 1);
    assert_refused("is 32768 x 1 pixels, and the limit is 32767 a side");
    save_header(20000, 20000);
    assert_refused("is 20000 x 20000 pixels");
}

TEST(a_file_that_is_cut_anywhere_is_refused) {
    save((kind){PNG_COLOR_TYPE_RGBA, 8, PNG_INTERLACE_ADAM7});
    FILE *file = fopen(path, "rb");
    fseek(file, 0, SEEK_END);
    for (long size = ftell(file) - 1; size >= 0; size--) {
        assert_int_equal(truncate(path, size), 0);
        assert_refused(size < 8 ? "is not a PNG" : "cut short");
    }
    fclose(file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_gives_the_same_heights),
        cmocka_unit_test(only_alpha_above_the_threshold_is_solid),
        cmocka_unit_test(a_picture_without_transparency_is_refused),
        cmocka_unit_test(a_picture_past_the_limit_is_refused_before_its_pixels_are_read),
        cmocka_unit_test(a_file_that_is_cut_anywhere_is_refused),
    };
    close(mkstemp(path));
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    unlink(path);
    return failed;
}
