#include "build/javascript.h"
#include "cli/cli.h"
#include "common/json.h"
#include "export/site.h"
#include "server/boards/board.h"

#include <stdio.h>

static int run(const cli_args *args) {
    site_desc desc = {
        .game = cli_operand(args, 0),
        .folder = cli_value(args, "output"),
        .server = cli_value(args, "server"),
        .board = cli_value(args, "board"),
        .replay = cli_value(args, "replay"),
    };
    if (!desc.folder || !*desc.folder) {
        return cli_usage(args, "name the folder to write with -o DIR");
    }
    if (desc.board && !board_name_is_valid(desc.board)) {
        return cli_usage(args,
                         "\"%s\" cannot name a board: a name is 1 to %d of A-Z, a-z, 0-9, _ and -",
                         desc.board, BOARD_NAME_SIZE - 1);
    }
    if (javascript_is_game(desc.game)) {
        return cli_run_javascript(args, "export");
    }
    sr_error error;
    if (!site_write(&desc, &error)) {
        return cli_error(args, &error);
    }
    if (cli_flag(args, "json")) {
        cli_print_json(json_pack("{sbso}", "ok", true, "folder", json_of_text(desc.folder)));
        return EXIT_HOLDS;
    }
    printf("Wrote %s. Put it on any web host: browsers do not run it from a file.\n", desc.folder);
    if (desc.server && desc.server[0] != '/') {
        puts("The server must allow that host's origin: see --cors in `samerun serve --help`.");
    }
    return EXIT_HOLDS;
}

const cli_command export_command = {
    .name = "export",
    .operands = "GAME",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "write a game as a static folder for any web host",
    .details = "GAME is a game's folder or its .wasm. Without --server the game is unranked, and "
               "everyone who plays on one UTC day gets the same world.",
    .example = "samerun export mygame -o site --server https://scores.example.com",
    .options =
        (const cli_option[]){
            {"output", "DIR", "a new or empty folder, or an earlier export", 'o', false},
            {"server", "URL", "the leaderboard service that ranks its runs", 0, false},
            {"board", "NAME", "the board there (default: the game's name)", 0, false},
            {"replay", "FILE", "make the first page a viewer of this replay", 0, false},
            {0},
        },
    .run = run,
};
