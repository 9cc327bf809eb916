/* `board list` and `board export`. */
#include "cli/board.h"
#include "common/json.h"
#include "server/boards/export.h"

static void print_boards(const json_t *boards) {
    if (json_array_size(boards) == 0) {
        printf("No boards yet. `samerun board add NAME GAME.wasm` makes one.\n");
        return;
    }
    printf("%-16s %-12s %5s  %-12s %-20s %8s %8s %8s\n", "BOARD", "GAME", "RULES", "PERIOD", "SEED",
           "ENTRIES", "PENDING", "FLAGGED");
    for (size_t i = 0; i < json_array_size(boards); i++) {
        const json_t *each = json_array_get(boards, i);
        printf("%-16s %-12s %5lld  %-12s %-20s %8lld %8lld %8lld\n", json_text_at(each, "name"),
               json_text_at(each, "game"), json_integer_at(each, "rules"),
               json_text_at(each, "period"), json_text_at(each, "seed"),
               json_integer_at(each, "total"), json_integer_at(each, "pending"),
               json_integer_at(each, "flagged"));
        if (json_object_get(each, "next_rules")) {
            printf("  rules %lld start with the next period\n",
                   json_integer_at(each, "next_rules"));
        }
    }
}

static int list_boards(const cli_args *args, store *db) {
    sr_error error;
    store_begin(db, STORE_READ);
    json_t *boards = export_boards(db, wall_clock_ms());
    if (!store_commit(db, &error)) {
        json_decref(boards);
        return cli_error(args, &error);
    }
    if (!cli_flag(args, "json")) {
        print_boards(boards);
    }
    return report_done(args, json_pack("{s:o}", "boards", boards), "%s", "");
}

static int export_board(const cli_args *args, store *db) {
    board_period played = {0};
    store_begin(db, STORE_READ);
    if (find_named_period(args, db, &played)) {
        export_entries(db, played.board.id, cli_value(args, "period"), cli_flag(args, "json"),
                       stdout);
    }
    board_period_free(&played);
    sr_error error;
    return store_commit(db, &error) ? EXIT_HOLDS : cli_error(args, &error);
}

static int list(const cli_args *args) {
    return with_store(args, list_boards);
}

static int export(const cli_args *args) {
    return with_store(args, export_board);
}

const cli_command board_list_command = {
    .name = "list",
    .summary = "list the boards",
    .details = "With --json, each comes with all its settings.",
    .example = "samerun board list",
    .options = db_options,
    .run = list,
};

const cli_command board_export_command = {
    .name = "export",
    .operands = "NAME",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "print a board's entries as CSV or JSON",
    .details = "In CSV, a name that a spreadsheet would take for a formula gets a ' before it.",
    .example = "samerun board export daily --period 2026-07-22 > scores.csv",
    .options = (const cli_option[]){DB_OPTION, PERIOD_OPTION, {0}},
    .run = export,
};
