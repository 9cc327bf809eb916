#include "cli/board.h"
#include "common/process.h"
#include "server/store/boards.h"

#include <stdarg.h>
#include <stdlib.h>

const cli_option db_options[] = {DB_OPTION, {0}};

const char *db_address(const cli_args *args) {
    const char *given = cli_value(args, "db");
    const char *set = process_setting("SAMERUN_DB");
    if (given) {
        return given;
    }
    return set ? set : "samerun.db";
}

int with_store(const cli_args *args, int (*work)(const cli_args *args, store *db)) {
    sr_error error;
    store *db = store_open(db_address(args), false, &error);
    int status = db ? work(args, db) : cli_error(args, &error);
    store_close(db);
    return status;
}

bool find_named_board(const cli_args *args, store *db, board *found) {
    return board_require(db, cli_operand(args, 0), found);
}

bool find_named_period(const cli_args *args, store *db, board_period *found) {
    const char *wanted = cli_value(args, "period");
    int64_t now_ms = wall_clock_ms();
    return find_named_board(args, db, &found->board) &&
           (!wanted || board_period_find_named(db, wanted, now_ms, found) ||
            store_fail(db, "board %s has had no period \"%s\"; its periods are named like %s",
                       found->board.name, wanted, period_at(found->board.cycle, now_ms).name));
}

int report_done(const cli_args *args, json_t *json, const char *format, ...) {
    if (cli_flag(args, "json")) {
        json_t *line = json_pack("{s:b}", "ok", true);
        json_object_update_new(line, json);
        cli_print_json(line);
        return EXIT_HOLDS;
    }
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    json_decref(json);
    return EXIT_HOLDS;
}

const cli_command board_command = {
    .name = "board",
    .summary = "manage leaderboards",
    .details = "These work on the database directly, while the service runs or not.",
    .example = "samerun board add daily build/flap.wasm",
    .subcommands =
        (const cli_command *const[]){
            &board_add_command,
            &board_set_command,
            &board_delete_command,
            &board_list_command,
            &board_export_command,
            &board_review_command,
            &board_desyncs_command,
            &board_replay_command,
            &board_approve_command,
            &board_remove_command,
            &board_players_command,
            &board_ban_command,
            &board_unban_command,
            &board_erase_command,
            &board_verify_command,
            &board_key_command,
            &board_backup_command,
            &board_move_command,
            NULL,
        },
};
