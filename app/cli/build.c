#include "cli/cli.h"

#include "common/json.h"
#include "loader/build.h"

static void print_result(const cli_args *args, const build_result *result) {
    char *const *paths = result->paths;
    if (cli_flag(args, "json")) {
        cli_print_json(
            json_pack("{sb so so so so sb}", "ok", true, "name", json_of_text(result->name), "wasm",
                      json_of_text(paths[BUILD_WASM]), "native", json_of_text(paths[BUILD_NATIVE]),
                      "dev", json_of_text(paths[BUILD_DEV]), "changed", result->changed));
    } else if (!cli_flag(args, "quiet")) {
        printf("%s %s:\n", result->changed ? "Built" : "Nothing to do for", result->name);
        printf("  %s (to ship, and for boards)\n", paths[BUILD_WASM]);
        printf("  %s (native)\n", paths[BUILD_NATIVE]);
        printf("  %s (with pilots, cheats and tracing)\n", paths[BUILD_DEV]);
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
        "stale is built again. An optional DIR/samerun.json lists other sources, include "
        "folders, defines and data. CC and CXX choose the native compilers; the .wasm always "
        "comes from clang.",
    .example = "samerun build mygame",
    .options = options,
    .run = run_build};
