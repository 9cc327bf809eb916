/* samerun bake: turns art into C tables that `step` may read. */
#include "bake/heightmap.h"
#include "cli/cli.h"
#include "common/file.h"

#include <stdlib.h>

static json_t *json_of_heightmap(const sr_heightmap *map) {
    json_t *heights = json_array();
    for (int32_t x = 0; x < map->width; x++) {
        bool empty = map->rows[x] == SR_HEIGHTMAP_EMPTY;
        json_array_append_new(heights, empty ? json_null() : json_integer(map->rows[x]));
    }
    return json_pack("{s:b, s:i, s:i, s:o}", "ok", true, "width", map->width, "height", map->height,
                     "heights", heights);
}

static bool save_table(const char *path, const sr_heightmap *map, const char *name, int threshold,
                       sr_error *error) {
    file_draft draft;
    if (!file_draft_open(&draft, error)) {
        return false;
    }
    heightmap_write_c(draft.stream, map, name, threshold);
    return file_draft_write(&draft, path, error);
}

static int bake_as(const cli_args *args, const char *name, int threshold) {
    sr_error error;
    sr_heightmap map;
    if (!heightmap_read_png(cli_operand(args, 0), threshold, &map, &error)) {
        return cli_error(args, &error);
    }
    int status = EXIT_HOLDS;
    const char *output = cli_value(args, "output");
    if (output != NULL && !save_table(output, &map, name, threshold, &error)) {
        status = cli_error(args, &error);
    } else if (cli_flag(args, "json")) {
        cli_print_json(json_of_heightmap(&map));
    } else if (output == NULL) {
        heightmap_write_c(stdout, &map, name, threshold);
    }
    heightmap_free(map);
    return status;
}

static int run_heightmap(const cli_args *args) {
    int64_t threshold = HEIGHTMAP_DEFAULT_THRESHOLD;
    if (!cli_integer(args, "threshold", 0, UINT8_MAX - 1, &threshold)) {
        return EXIT_USAGE;
    }
    const char *name = cli_value(args, "name");
    if (name != NULL && !word_is_identifier(name)) {
        return cli_usage(args, "--name takes a C name, such as far_hills, not \"%s\"", name);
    }
    char *own_name = heightmap_name_for(cli_operand(args, 0));
    int status = bake_as(args, name != NULL ? name : own_name, (int)threshold);
    free(own_name);
    return status;
}

static const cli_command heightmap_command = {
    .name = "heightmap",
    .operands = "PNG",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "turn the outline of a picture into a C table for terrain.h",
    .details =
        "For each column, the table holds the first row from the top whose alpha is above "
        "the threshold. The picture may be up to 32767 pixels a side and 268 million in all.",
    .example = "samerun bake heightmap assets/hills.png -o hills_heightmap.h",
    .options =
        (const cli_option[]){
            {"threshold", "ALPHA", "alpha above this is solid, 0 to 254 (default 127)", 0, false},
            {"name", "NAME", "what C calls the table (default: hills_heightmap for hills.png)", 0,
             false},
            {"output", "FILE", "write the table here, not to standard output", 'o', false},
            {0},
        },
    .run = run_heightmap,
};

const cli_command bake_command = {
    .name = "bake",
    .summary = "turn art into C tables",
    .example = "samerun bake heightmap assets/hills.png -o hills_heightmap.h",
    .subcommands = (const cli_command *const[]){&heightmap_command, NULL},
};
