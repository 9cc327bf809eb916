/* `board desyncs`. */
#include "cli/board.h"
#include "common/json.h"
#include "server/store/desyncs.h"

/* Returns a run of the group that has a replay, or 0. */
static long long print_group(const json_t *group) {
    long long desyncs = json_integer_at(group, "desyncs");
    long long runs = json_integer_at(group, "runs");
    long long players = json_integer_at(group, "players");
    const char *build = json_text_at(group, "build");
    const char *client = json_text_at(group, "client");
    printf("%s, rules %lld%s%.8s, %s\n  %lld of %lld runs (%.3g%%) diverged, from %lld player%s\n",
           json_text_at(group, "board"), json_integer_at(group, "rules"), *build ? ", build " : "",
           build, *client ? client : "an unknown client", desyncs, runs,
           100.0 * (double)desyncs / (double)runs, players, players == 1 ? "" : "s");
    long long example = 0;
    const json_t *ranges = json_object_get(group, "diverged");
    for (size_t i = 0; i < json_array_size(ranges); i++) {
        const json_t *each = json_array_get(ranges, i);
        long long id = json_integer_at(each, "run");
        printf("    %lld %s", json_integer_at(each, "desyncs"), json_text_at(each, "when"));
        if (id) {
            printf(", such as run %lld", id);
        }
        printf("\n");
        example = example ? example : id;
    }
    return example;
}

static void print_groups(const json_t *groups) {
    long long example = 0;
    for (size_t i = 0; i < json_array_size(groups); i++) {
        long long id = print_group(json_array_get(groups, i));
        example = example ? example : id;
    }
    if (example) {
        printf("\nTo find the cause, with the source of that build:\n"
               "  samerun board replay %lld -o desync.srr\n"
               "  samerun check GAME --replay desync.srr\n",
               example);
    }
}

static int list_desyncs(const cli_args *args, store *db) {
    int64_t latest_runs = DEFAULT_DESYNC_RUNS;
    if (!cli_integer(args, "runs", 1, INT64_MAX, &latest_runs)) {
        return EXIT_USAGE;
    }
    board named = {0};
    store_begin(db, STORE_READ);
    if (cli_operand(args, 0)) {
        find_named_board(args, db, &named);
        board_free(&named);
    }
    json_t *groups = desyncs_list(db, named.id, latest_runs);
    sr_error error;
    if (!store_commit(db, &error)) {
        json_decref(groups);
        return cli_error(args, &error);
    }
    if (!cli_flag(args, "json")) {
        print_groups(groups);
    }
    const char *none = json_array_size(groups) ? "" : "None of the latest runs was a desync.\n";
    return report_done(args, json_pack("{s:o}", "groups", groups), "%s", none);
}

static int desyncs(const cli_args *args) {
    return with_store(args, list_desyncs);
}

const cli_command board_desyncs_command = {
    .name = "desyncs",
    .operands = "[NAME]",
    .max_operands = 1,
    .summary = "list players' desyncs by build, client and first tick",
    .example = "samerun board desyncs daily",
    .options =
        (const cli_option[]){DB_OPTION,
                             {"runs", "N",
                              "how many of the service's latest runs to count; default: 100000", 0,
                              false},
                             {0}},
    .run = desyncs,
};
