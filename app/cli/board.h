/* What `board`, `serve` and `worker` share. */
#ifndef APP_CLI_BOARD_H
#define APP_CLI_BOARD_H

#include "cli/cli.h"
#include "server/service.h"

#define DB_OPTION                                                                                  \
    {                                                                                              \
        "db", "FILE|URL",                                                                          \
            "a SQLite file or a postgres:// URL; default: $SAMERUN_DB, or samerun.db", 0, false    \
    }

#define PERIOD_OPTION                                                                              \
    { "period", "PERIOD", "such as 2026-07-22 or 2026-W30; default: all of them", 0, false }

/* The options that `serve` and `worker` both take. */
#define SERVICE_OPTIONS                                                                            \
    DB_OPTION, {"host", "ADDRESS", "where to listen; default: 127.0.0.1", 0, false},               \
        {"workers", "N", "runs to verify at once; default: one more than the CPUs", 0, false},     \
        {"lease-seconds", "N", "how soon the runs of a killed process are taken up; default: 10",  \
         0, false},                                                                                \
        {"keep-rejected-days", "N", "how long the replay of a rejected run is kept; default: 7",   \
         0, false},                                                                                \
        {"keep-rejected-mib", "N", "past this much of them, the largest go sooner; default: 256",  \
         0, false},                                                                                \
    {                                                                                              \
        "verbose", NULL, "log every request and verdict", 0, false                                 \
    }

extern const cli_option db_options[];

extern const cli_command board_add_command, board_set_command, board_list_command,
    board_export_command, board_review_command, board_approve_command, board_remove_command,
    board_replay_command, board_players_command, board_ban_command, board_unban_command,
    board_erase_command, board_verify_command, board_key_command, board_backup_command,
    board_move_command, board_delete_command, board_desyncs_command;

const char *db_address(const cli_args *args);

/* Opens the database, which must exist, for `work`, and returns the exit status. */
int with_store(const cli_args *args, int (*work)(const cli_args *args, store *db));

/* In a transaction: finds the board that the first operand names, or fails the transaction. */
bool find_named_board(const cli_args *args, store *db, board *found);

/* The same, and with PERIOD_OPTION given, that period of it. */
bool find_named_period(const cli_args *args, store *db, board_period *found);

/* Ends a command that went well: prints `json` with "ok" added, or else the line. Frees `json`. */
int report_done(const cli_args *args, json_t *json, const char *format, ...) SR_PRINTF(3);

/* Reads SERVICE_OPTIONS and --port. */
bool read_service_options(const cli_args *args, service_config *config);

/* Serves until a signal, and returns the exit status. */
int run_service(const cli_args *args, const service_config *config);

#endif
