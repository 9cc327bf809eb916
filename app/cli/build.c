#include "cli/cli.h"

#include "build/build.h"
#include "common/json.h"

static json_t *json_of_path(const char *path) {
    return path ? json_of_text(path) : json_null();
}

static void print_file(const char *path, const char *purpose) {
    if (path) {
        printf("  %s (%s)\n", path, purpose);
    }
}

static void print_result(const cli_args *args, const build_result *result) {
    char *const *paths = result->paths;
    if (cli_flag(args, "json")) {
        cli_print_json(
            json_pack("{sb so so so so sb}", "ok", true, "name", json_of_text(result->name), "wasm",
                      json_of_path(paths[BUILD_WASM]), "native", json_of_path(paths[BUILD_NATIVE]),
                      "dev", json_of_path(paths[BUILD_DEV]), "changed", result->changed));
    } else if (!cli_flag(args, "quiet")) {
        printf("%s %s:\n", result->changed ? "Built" : "Nothing to do for", result->name);
        print_file(paths[BUILD_WASM], "to ship, and for boards");
        print_file(paths[BUILD_NATIVE], "native");
        print_file(paths[BUILD_DEV], result->is_wasm_only ? "with pilots, cheats and printing"
                                                          : "with pilots, cheats and tracing");
    }
}

static int run_build(const cli_args *args) {
    build_desc desc = {.folder = cli_operand(args, 0), .out = cli_value(args, "output")};
    if (desc.out && !*desc.out) {
        return cli_usage(args, "--output needs the name of a folder");
    }
    build_result result;
    sr_error error;
    bool ok = build_game(&desc, &result, &error);
    if (ok) {
        print_result(args, &result);
    }
    build_result_free(&result);
    return ok ? EXIT_HOLDS : cli_error(args, &error);
}

static const cli_option options[] = {
    {.name = "output", .letter = 'o', .value = "OUT", .help = "the folder to write to (DIR/build)"},
    {.name = "quiet", .letter = 'q', .help = "print only warnings and errors"},
    {0}};

const cli_command build_command = {
    .name = "build",
    .operands = "DIR",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "build a game's folder into NAME.wasm, NAME.so and NAME-dev.so",
    .details =
        "Compiles the C and C++ files in DIR and embeds the files in DIR/assets. Only what is "
        "stale is built again. A memory game gets NAME.wasm and NAME-dev.wasm instead. An "
        "optional DIR/samerun.json gives other sources, include folders, defines, flags, data, "
        "files and the kind of game. CC and CXX choose the native compilers.",
    .example = "samerun build mygame",
    .options = options,
    .run = run_build};
