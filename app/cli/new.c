#include "cli/cli.h"

#include "build/starter.h"
#include "common/json.h"
#include "common/words.h"

static void print_next_steps(const char *folder, const char *name) {
    words texts = {0};
    const char *word = words_quoted(&texts, folder);
    printf("Made the game %s. Its source is %s.c, and test.sh checks its stored run. Next:\n\n",
           name, name);
    printf("  samerun play %s   # saving the source rebuilds it as you play\n", word);
    printf("  samerun check %s  # hunts for leaks\n", word);
    words_free(&texts);
}

static int run(const cli_args *args) {
    const char *folder = cli_operand(args, 0);
    const char *name = cli_value(args, "name");
    char derived[SR_NAME_SIZE];
    sr_error error;
    if (!*folder) {
        return cli_usage(args, "DIR is empty; name a folder, such as mygame");
    }
    if (cli_flag(args, "kind")) {
        return cli_run_javascript(args, "new");
    }
    if (!name && !starter_name_of(folder, derived, &error)) {
        return cli_error(args, &error);
    }
    name = name ? name : derived;
    if (!starter_write(folder, name, &error)) {
        return cli_error(args, &error);
    }
    if (!starter_record(folder, &error)) {
        sr_error_append(&error,
                        "\nThe game is written. Once it builds, record its test's run there: "
                        "samerun record . --seed 1 --pilot expert -o " STARTER_REPLAY);
        return cli_error(args, &error);
    }
    if (cli_flag(args, "json")) {
        cli_print_json(
            json_pack("{sbssso}", "ok", true, "name", name, "folder", json_of_text(folder)));
    } else {
        print_next_steps(folder, name);
    }
    return EXIT_HOLDS;
}

static const cli_option options[] = {
    {.name = "name", .value = "NAME", .help = "what to call the game (default: after the folder)"},
    {.name = "kind", .value = "javascript", .help = "start a web game in TypeScript instead"},
    {0}};

const cli_command new_command = {
    .name = "new",
    .operands = "DIR",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "start a game: one C file that plays, with pilots and a golden-replay test",
    .details = "DIR is made if need be. No file in it is ever replaced.",
    .example = "samerun new mygame",
    .options = options,
    .run = run};
