/* The commands of `board` that deal with a whole board or database. */
#include "cli/board.h"
#include "common/json.h"
#include "server/boards/moderate.h"
#include "server/store/players.h"
#include "server/verify/recheck.h"

#include <unistd.h>

static void print_skipped(const json_t *skipped) {
    for (size_t i = 0; i < json_array_size(skipped); i++) {
        const json_t *each = json_array_get(skipped, i);
        printf("run %lld: skipped, as its verifier now answers %s\n", json_integer_at(each, "run"),
               json_text_at(each, "reason"));
    }
    if (json_array_size(skipped) > 0) {
        printf(
            "Skipped %zu runs, which stay as they are. To check them, give their rules a verifier "
            "of their own: `board add NAME --verifier PROGRAM --rules N`.\n",
            json_array_size(skipped));
    }
}

static int print_recheck(const cli_args *args, json_t *report) {
    const json_t *failed = json_object_get(report, "failed");
    size_t failures = json_array_size(failed);
    for (size_t i = 0; i < failures && !cli_flag(args, "json"); i++) {
        const json_t *each = json_array_get(failed, i);
        printf("run %lld: %s\n", json_integer_at(each, "run"), json_text_at(each, "message"));
    }
    if (!cli_flag(args, "json")) {
        print_skipped(json_object_get(report, "skipped"));
    }
    json_object_set_new(report, "ok", json_boolean(failures == 0));
    report_done(args, report, "Played %lld runs again: %zu rejected, %zu back in the queue.%s\n",
                json_integer_at(report, "checked"), failures,
                json_array_size(json_object_get(report, "requeued")),
                cli_flag(args, "dry-run") ? " This was a dry run: nothing has changed." : "");
    return failures ? EXIT_AGAINST : EXIT_HOLDS;
}

static int verify_board(const cli_args *args, store *db) {
    recheck_desc desc = {cli_value(args, "period"), cli_flag(args, "dry-run"), wall_clock_ms()};
    board_period played = {0};
    sr_error error;
    store_begin(db, STORE_READ);
    find_named_period(args, db, &played);
    json_t *report =
        store_commit(db, &error) ? recheck_board(db, &played.board, &desc, &error) : NULL;
    board_period_free(&played);
    return report ? print_recheck(args, report) : cli_error(args, &error);
}

static int delete_board(const cli_args *args, store *db) {
    const char *name = cli_operand(args, 0);
    sr_error error;
    return moderate_delete_board(db, name, cli_flag(args, "with-runs"), &error)
               ? report_done(args, NULL, "Deleted board %s.\n", name)
               : cli_error(args, &error);
}

static int change_key(const cli_args *args, store *db) {
    const char *name = cli_operand(args, 0);
    if (!board_name_is_valid(name)) {
        return cli_usage(args, "a key's name is 1 to %d of A-Z, a-z, 0-9, _ and -",
                         BOARD_NAME_SIZE - 1);
    }
    bool revokes = cli_flag(args, "revoke");
    char key[TOKEN_TEXT_SIZE] = "";
    sr_error error;
    store_begin(db, STORE_WRITE);
    if (!revokes) {
        key_add(db, name, cli_flag(args, "operator") ? KEY_OPERATOR : KEY_STUDIO, key);
    } else if (!key_remove(db, name)) {
        store_fail(db, "there is no key \"%s\"", name);
    }
    if (!store_commit(db, &error)) {
        return cli_error(args, &error);
    }
    return revokes ? report_done(args, NULL, "Revoked key %s.\n", name)
                   : report_done(args, json_pack("{s:s}", "key", key), "%s\n", key);
}

static int copy_database(const cli_args *args, store *db) {
    const char *target = cli_operand(args, 0);
    bool is_file = !store_address_is_postgres(target);
    if (is_file && access(target, F_OK) == 0) {
        return cli_usage(args, "%s exists: name a new file", target);
    }
    sr_error error;
    int64_t rows = 0;
    store *copy = store_open(target, true, &error);
    bool copied = copy && store_copy_all(db, copy, &rows, &error);
    store_close(copy);
    if (!copied) {
        if (is_file) {
            unlink(target); /* so that it is not taken for a backup */
        }
        return cli_error(args, &error);
    }
    return report_done(args, json_pack("{s:I}", "rows", (json_int_t)rows),
                       "Copied %lld rows. The copy can be served as it is, with --db.\n",
                       (long long)rows);
}

static int verify(const cli_args *args) {
    return with_store(args, verify_board);
}

static int discard(const cli_args *args) {
    return with_store(args, delete_board);
}

static int key(const cli_args *args) {
    return with_store(args, change_key);
}

static int copy(const cli_args *args) {
    return with_store(args, copy_database);
}

const cli_command board_verify_command = {
    .name = "verify",
    .operands = "NAME",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "play a board's runs again",
    .details =
        "A run that fails is rejected. One that was rejected for a crash or a limit, and now "
        "passes, goes back in the queue.",
    .example = "samerun board verify daily --dry-run",
    .options =
        (const cli_option[]){
            DB_OPTION, PERIOD_OPTION, {"dry-run", NULL, "change nothing", 0, false}, {0}},
    .run = verify,
};

const cli_command board_delete_command = {
    .name = "delete",
    .operands = "NAME",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "delete a board for good",
    .details = "A board that has runs is refused without --with-runs. Players and builds stay.",
    .example = "samerun board delete dialy",
    .options =
        (const cli_option[]){
            DB_OPTION, {"with-runs", NULL, "delete its runs and replays too", 0, false}, {0}},
    .run = discard,
};

const cli_command board_key_command = {
    .name = "key",
    .operands = "NAME",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "make a key for a studio's backend, or for the operator's page",
    .details = "The key is printed this once, and replaces any of that name.",
    .example = "samerun board key backend",
    .options = (const cli_option[]){DB_OPTION,
                                    {"operator", NULL,
                                     "make it open /operator.html, and nothing else", 0, false},
                                    {"revoke", NULL, "end the key instead", 0, false},
                                    {0}},
    .run = key,
};

const cli_command board_backup_command = {
    .name = "backup",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "copy the database to a new SQLite file, while it serves",
    .example = "samerun board backup monday.db",
    .options = db_options,
    .run = copy,
};

const cli_command board_move_command = {
    .name = "move",
    .operands = "URL",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "copy the database into an empty PostgreSQL one",
    .details = "Stop the service first: what it stores after the copy has begun stays behind. "
               "Tokens, tickets and seeds stay valid, and the old database is left as it is.",
    .example = "samerun board move postgres:///samerun --db samerun.db",
    .options = db_options,
    .run = copy,
};
