#include "bake/heightmap.h"
#include "common/words.h"

#include <ctype.h>
#include <string.h>

#define ROWS_A_LINE 16

char *heightmap_name_for(const char *path) {
    const char *file = basename(path);
    const char *dot = strrchr(file, '.');
    int length = (int)(dot != NULL ? (size_t)(dot - file) : strlen(file));
    const char *prefix = isalpha((unsigned char)file[0]) ? "" : "map_";
    char *name = word_format("%s%.*s_heightmap", prefix, length, file);
    for (char *at = name; *at != '\0'; at++) {
        *at = (char)(isalnum((unsigned char)*at) ? tolower((unsigned char)*at) : '_');
    }
    return name;
}

void heightmap_write_c(FILE *out, const sr_heightmap *map, const char *name, int threshold) {
    fprintf(out,
            "/* Made by `samerun bake heightmap --threshold %d`. Bake it again; do not edit. */\n"
            "#ifndef BAKED_%s\n#define BAKED_%s\n\n#include <samerun/terrain.h>\n\n"
            "/* clang-format off */\nstatic const int16_t %s_rows[%d] = {",
            threshold, name, name, name, map->width);
    for (int32_t x = 0; x < map->width; x++) {
        fprintf(out, "%s%d,", x % ROWS_A_LINE == 0 ? "\n    " : " ", map->rows[x]);
    }
    fprintf(out,
            "\n};\nSR_MAYBE_UNUSED static const sr_heightmap %s = {%s_rows, %d, %d};\n"
            "/* clang-format on */\n\n#endif\n",
            name, name, map->width, map->height);
}
