/* The commands of `board` that deal with single runs and players. */
#include "cli/board.h"
#include "common/file.h"
#include "common/json.h"
#include "server/boards/moderate.h"
#include "server/store/runs.h"

/* Nothing is done unless every operand is an id. */
static int apply_to_ids(const cli_args *args, moderation apply, const char *kind,
                        const char *done) {
    uint64_t id = 0;
    for (int i = 0; i < cli_operand_count(args); i++) {
        if (!seed_parse(cli_operand(args, i), &id) || id > INT64_MAX) {
            return cli_usage(
                args, "\"%s\" is not the id of a %s; `board export` and `board players` show ids",
                cli_operand(args, i), kind);
        }
    }
    sr_error error;
    store *db = store_open(db_address(args), false, &error);
    bool applied = db != NULL;
    for (int i = 0; applied && i < cli_operand_count(args); i++) {
        applied = seed_parse(cli_operand(args, i), &id) && apply(db, (int64_t)id, &error);
        if (applied && !cli_flag(args, "json")) {
            printf("%s %s %s.\n", done, kind, cli_operand(args, i));
        }
    }
    store_close(db);
    return applied ? report_done(args, NULL, "%s", "") : cli_error(args, &error);
}

static int approve(const cli_args *args) {
    return apply_to_ids(args, moderate_approve, "run", "Approved");
}

static int remove_runs(const cli_args *args) {
    return apply_to_ids(args, moderate_remove, "run", "Removed");
}

static int ban(const cli_args *args) {
    return apply_to_ids(args, moderate_ban, "player", "Banned");
}

static int unban(const cli_args *args) {
    return apply_to_ids(args, moderate_unban, "player", "Unbanned");
}

static int erase(const cli_args *args) {
    return apply_to_ids(args, moderate_erase, "player", "Erased");
}

static void print_flagged(const json_t *runs) {
    for (size_t i = 0; i < json_array_size(runs); i++) {
        const json_t *each = json_array_get(runs, i);
        printf("run %lld on %s, %s: score %lld by player %lld, %s\n  %s: %s\n",
               json_integer_at(each, "id"), json_text_at(each, "board"),
               json_text_at(each, "period"), json_integer_at(each, "score"),
               json_integer_at(each, "player"), json_text_at(each, "name"),
               json_text_at(each, "reason"), json_text_at(each, "message"));
    }
}

static int list_flagged(const cli_args *args, store *db) {
    sr_error error;
    board named = {0};
    store_begin(db, STORE_READ);
    if (cli_operand(args, 0)) {
        find_named_board(args, db, &named);
        board_free(&named);
    }
    json_t *runs = store_commit(db, &error) ? moderate_list_flagged(db, named.id, &error) : NULL;
    if (!runs) {
        return cli_error(args, &error);
    }
    if (!cli_flag(args, "json")) {
        print_flagged(runs);
    }
    const char *advice = json_array_size(runs) ? "`board replay RUN -o FILE` saves one to watch; "
                                                 "`board approve` or `board remove` settles it."
                                               : "No runs are flagged.";
    return report_done(args, json_pack("{s:o}", "runs", runs), "%s\n", advice);
}

static int review(const cli_args *args) {
    return with_store(args, list_flagged);
}

static int save_replay(const cli_args *args, store *db) {
    const char *path = cli_value(args, "output");
    uint64_t id = 0;
    if (!path || !seed_parse(cli_operand(args, 0), &id)) {
        return cli_usage(args, "give the id of a run, and -o FILE");
    }
    sr_error error;
    store_begin(db, STORE_READ);
    sr_bytes replay = run_load_replay(db, (int64_t)id);
    bool saved = store_commit(db, &error) && file_write(path, replay, &error);
    file_free(replay);
    return saved ? report_done(args, NULL, "Saved %s.\n", path) : cli_error(args, &error);
}

static int replay(const cli_args *args) {
    return with_store(args, save_replay);
}

static int find_players(const cli_args *args, store *db) {
    sr_error error;
    json_t *wanted = json_of_text(cli_operand(args, 0));
    json_t *players = moderate_find_players(db, json_string_value(wanted), &error);
    json_decref(wanted);
    if (!players) {
        return cli_error(args, &error);
    }
    for (size_t i = 0; i < json_array_size(players) && !cli_flag(args, "json"); i++) {
        const json_t *each = json_array_get(players, i);
        printf("player %lld%s: %s\n", json_integer_at(each, "id"),
               json_is_true(json_object_get(each, "banned")) ? ", banned" : "",
               json_text_at(each, "name"));
    }
    const char *none = json_array_size(players) ? "" : "No player has that name or account.\n";
    return report_done(args, json_pack("{s:o}", "players", players), "%s", none);
}

static int players(const cli_args *args) {
    return with_store(args, find_players);
}

#define COMMAND_ON_IDS(word, ids, function, text)                                                  \
    {                                                                                              \
        .name = (word), .operands = ids "...", .min_operands = 1, .max_operands = CLI_ANY_NUMBER,  \
        .summary = (text), .example = "samerun board " word " 42", .options = db_options,          \
        .run = (function),                                                                         \
    }

const cli_command board_approve_command =
    COMMAND_ON_IDS("approve", "RUN", approve, "let flagged runs rank, or bring removed ones back");
const cli_command board_remove_command =
    COMMAND_ON_IDS("remove", "RUN", remove_runs, "take runs off their board");
const cli_command board_ban_command =
    COMMAND_ON_IDS("ban", "PLAYER", ban, "take players off every board, and refuse their runs");
const cli_command board_unban_command =
    COMMAND_ON_IDS("unban", "PLAYER", unban, "undo a ban, and put the entries back");
const cli_command board_erase_command =
    COMMAND_ON_IDS("erase", "PLAYER", erase, "delete players and their runs for good");

const cli_command board_review_command = {
    .name = "review",
    .operands = "[NAME]",
    .max_operands = 1,
    .summary = "list flagged runs",
    .example = "samerun board review daily",
    .options = db_options,
    .run = review,
};

const cli_command board_replay_command = {
    .name = "replay",
    .operands = "RUN",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "save any run's replay, to watch it",
    .example = "samerun board replay 42 -o flagged.srr",
    .options =
        (const cli_option[]){DB_OPTION, {"output", "FILE", "where to save it", 'o', false}, {0}},
    .run = replay,
};

const cli_command board_players_command = {
    .name = "players",
    .operands = "NAME|ACCOUNT",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "find players' ids by name or by a studio's account",
    .example = "samerun board players Ada",
    .options = db_options,
    .run = players,
};
