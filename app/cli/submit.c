#include "cli/cli.h"
#include "client/entry.h"
#include "client/relay.h"
#include "common/base64.h"
#include "common/file.h"
#include "common/json.h"

#include <string.h>
#include <unistd.h>

/* A refusal keeps the service's reason. One about the run is a verdict against it. */
static int fail(const cli_args *args, const client *player, const sr_error *error) {
    const char *reason = client_refusal(player);
    if (!*reason) {
        return cli_error(args, error);
    }
    fprintf(stderr, "samerun submit: %s\n", error->message);
    if (cli_flag(args, "json")) {
        cli_print_json(json_of_failure(reason, error->message));
    }
    bool wrong_call = error->status == SR_ERROR_SYSTEM || strcmp(reason, "no_board") == 0 ||
                      strcmp(reason, "not_found") == 0 || strcmp(reason, "bad_name") == 0;
    return wrong_call ? EXIT_USAGE : EXIT_AGAINST;
}

static bool read_params(const cli_args *args, json_t *params) {
    for (int i = 0; cli_value_at(args, "param", i); i++) {
        const char *text = cli_value_at(args, "param", i);
        size_t length = strcspn(text, "=");
        if (!text[length] ||
            json_object_setn_new(params, text, length, json_string(text + length + 1))) {
            cli_usage(args, "--param takes NAME=VALUE, not \"%s\"", text);
            return false;
        }
    }
    return true;
}

/* The entry of the last ticket stays in memory until its run has been sent. NULL forgets it. */
static bool remember(client *player, const char *board, json_t *entry, sr_error *error) {
    client_memory *memory = client_get_memory(player);
    if (!memory_lock(memory, error)) {
        return false;
    }
    json_t *tickets = json_object_get(memory->player, "tickets");
    if (entry) {
        json_object_set(tickets, board, entry);
    } else {
        json_object_del(tickets, board);
    }
    return memory_unlock(memory, error);
}

static int take_ticket(const cli_args *args, client *player) {
    if (cli_flag(args, "reports")) {
        return cli_usage(args, "--reports needs the REPLAY that the program will write");
    }
    json_t *params = json_object();
    if (!read_params(args, params)) {
        json_decref(params);
        return EXIT_USAGE;
    }
    sr_error error;
    const char *board = cli_operand(args, 1);
    json_t *granted = entry_create(board, params, (sr_bytes){0});
    json_decref(params);
    if (!entry_take_ticket(player, granted, &error) || !remember(player, board, granted, &error)) {
        json_decref(granted);
        return fail(args, player, &error);
    }
    if (cli_flag(args, "json")) {
        json_object_set_new(granted, "ok", json_true());
        cli_print_json(granted);
    } else {
        printf("%s\n", json_text_at(granted, "seed"));
        json_decref(granted);
    }
    return EXIT_HOLDS;
}

static int print_run(const cli_args *args, json_t *run) {
    const char *status = json_text_at(run, "status");
    bool verified = strcmp(status, "verified") == 0;
    bool pending = strcmp(status, "pending") == 0;
    long long id = json_integer_at(run, "id");
    if (cli_flag(args, "json")) {
        json_object_set_new(run, "ok", json_boolean(verified));
        cli_print_json(json_incref(run));
    } else if (verified) {
        printf("Run %lld is verified: score %lld. %s has rank %lld in %s%s.\n", id,
               json_integer_at(run, "score"), json_text_at(run, "name"),
               json_integer_at(run, "rank"), json_text_at(run, "period"),
               json_is_true(json_object_get(run, "best")) ? "" : ", with a better run");
    } else {
        printf("Run %lld is %s. %s\n", id, status,
               pending ? "It is stored; send it again to see its verdict."
                       : json_text_at(run, "message"));
    }
    json_decref(run);
    if (pending) {
        return EXIT_USAGE;
    }
    return verified ? EXIT_HOLDS : EXIT_AGAINST;
}

static bool was_played_on(const json_t *granted, const sr_header *header) {
    uint64_t seed = 0;
    json_t *setup = json_of_base64(header->setup);
    bool same = seed_parse(json_text_at(granted, "seed"), &seed) && seed == header->seed &&
                json_equal(setup, json_object_get(granted, "setup"));
    json_decref(setup);
    for (uint32_t i = 0; same && i < header->param_count; i++) {
        const sr_param *param = &header->params[i];
        const json_t *json = json_object_get(json_object_get(granted, "params"), param->name);
        int64_t value = 0;
        same = param_of_json(json, param->kind, &value) && value == param->value;
    }
    return same;
}

/* The remembered entry if the replay was played on its terms, and otherwise a new one. */
static json_t *find_entry(client *player, const char *board, sr_bytes replay, sr_error *error) {
    sr_player *playback = sr_player_create(replay.data, replay.size, error);
    if (!playback) {
        return NULL;
    }
    const sr_header *header = sr_player_header(playback);
    json_t *tickets = json_object_get(client_get_memory(player)->player, "tickets");
    json_t *entry = NULL;
    if (sr_player_claim(playback)->truncated) {
        sr_error_set(error, SR_ERROR_TRUNCATED, "the replay is cut short, so it cannot rank");
    } else if (was_played_on(json_object_get(tickets, board), header)) {
        entry = json_copy(json_object_get(tickets, board));
    } else {
        json_t *params = json_of_params(header->params, header->param_count);
        entry = entry_create(board, params, header->setup);
        json_decref(params);
    }
    sr_player_destroy(playback);
    return entry;
}

/* Takes over `receipts`, which may be NULL. */
static json_t *send_entry(client *player, const char *board, sr_bytes replay, json_t *receipts,
                          sr_error *error) {
    json_t *entry = find_entry(player, board, replay, error);
    if (entry && receipts) {
        json_object_set(entry, "receipts", receipts);
        remember(player, board, entry, NULL);
    }
    json_t *run = entry ? entry_send(player, entry, replay, error) : NULL;
    /* Without a final answer the entry is kept, and the next try goes on from there. */
    if (entry) {
        bool is_final = run || error->status != SR_ERROR_SYSTEM;
        remember(player, board, is_final ? NULL : entry, NULL);
    }
    json_decref(entry);
    json_decref(receipts);
    return run;
}

static int send_replay(const cli_args *args, client *player) {
    if (cli_value_at(args, "param", 0)) {
        return cli_usage(args, "--param goes with taking a ticket: a replay has its own");
    }
    sr_error error;
    json_t *receipts = NULL;
    if (cli_flag(args, "reports") &&
        !(receipts = relay_reports(client_get_memory(player)->url, STDIN_FILENO, &error))) {
        return cli_error(args, &error);
    }
    sr_bytes replay;
    if (!file_read(cli_operand(args, 2), SR_MAX_REPLAY_BYTES, &replay, &error)) {
        json_decref(receipts);
        return cli_error(args, &error);
    }
    json_t *sent = send_entry(player, cli_operand(args, 1), replay, receipts, &error);
    json_t *run = sent ? client_wait(player, json_integer_at(sent, "id"), &error) : NULL;
    json_decref(sent);
    file_free(replay);
    return run ? print_run(args, run) : fail(args, player, &error);
}

static int submit(const cli_args *args) {
    int64_t patience_seconds = 0;
    if (!cli_integer(args, "wait-seconds", 1, INT32_MAX, &patience_seconds)) {
        return EXIT_USAGE;
    }
    client_desc desc = {
        .url = cli_operand(args, 0),
        .name = cli_value(args, "name"),
        .memory_path = cli_value(args, "players"),
        .patience_seconds = (uint32_t)patience_seconds,
    };
    sr_error error;
    client *player = client_open(&desc, &error);
    if (!player) {
        return cli_error(args, &error);
    }
    int status = cli_operand(args, 2) ? send_replay(args, player) : take_ticket(args, player);
    client_close(player);
    return status;
}

static const cli_option options[] = {
    {"name", "NAME", "the player; default: the last one used, or your login", 0, false},
    {"param", "NAME=VALUE", "propose a parameter for the ticket", 0, true},
    {"reports", NULL, "first pass on the progress reports that arrive on standard input", 0, false},
    {"players", "FILE", "where tokens and tickets are kept; default: in ~/.local/state/samerun", 0,
     false},
    {"wait-seconds", "N", "how long to wait for an answer, and for the verdict; default: 60", 0,
     false},
    {0},
};

const cli_command submit_command = {
    .name = "submit",
    .operands = "URL BOARD [REPLAY]",
    .min_operands = 2,
    .max_operands = 3,
    .summary = "put a run on a board",
    .details =
        "Without a REPLAY it takes a ticket, remembers it, and prints the seed to play. With "
        "one it sends the run and waits for its verdict. A board with timing on expects the "
        "run's own length to pass between the two, and little more. A program that prints its "
        "progress reports, one a line, is not held to that: pipe it into this command with "
        "--reports.",
    .example = "samerun submit http://127.0.0.1:8080 cave run.srr --name Ada",
    .options = options,
    .run = submit,
};
