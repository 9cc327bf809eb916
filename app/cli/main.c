#include "cli/cli.h"

#include <stdio.h>
#include <string.h>

/* In the order in which help lists them. Each is NAME_command, in NAME.c. */
/* clang-format off */
#define EACH_COMMAND(X) \
    X(new) \
    X(build) \
    X(play) \
    X(check) \
    X(record) \
    X(verify) \
    X(inspect) \
    X(diff) \
    X(trace) \
    X(sweep) \
    X(bake) \
    X(export) \
    X(board) \
    X(serve) \
    X(worker) \
    X(submit) \
    X(join) \
    X(doctor) \
    X(help)
/* clang-format on */

#define DECLARE(name) extern const cli_command name##_command;
#define ADDRESS(name) &name##_command,

EACH_COMMAND(DECLARE)

const cli_command samerun_command = {
    .name = "samerun",
    .summary = "game runs that play out bit for bit the same everywhere",
    .details = "A GAME is NAME.wasm, NAME.so or NAME-dev.so, or the folder that they are built "
               "from. Every command takes --help and --json. The exit status is 0 for success, 1 "
               "for a verdict against (a mismatch, a damaged replay, a leak), and 2 for a wrong "
               "call or a missing file. --version prints the version.",
    .example = "samerun new mygame && samerun play mygame",
    .subcommands = (const cli_command *const[]){EACH_COMMAND(ADDRESS) NULL},
};

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "--version") == 0) {
        puts("samerun " SR_VERSION);
        return EXIT_HOLDS;
    }
    return cli_main(&samerun_command, argc, argv);
}
