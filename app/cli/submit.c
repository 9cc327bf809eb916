#include "cli/cli.h"
#include "client/client.h"
#include "common/file.h"
#include "common/json.h"

#include <string.h>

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

static int take_ticket(const cli_args *args, client *player) {
    json_t *params = json_object();
    if (!read_params(args, params)) {
        json_decref(params);
        return EXIT_USAGE;
    }
    sr_error error;
    json_t *granted = client_ticket(player, cli_operand(args, 1), params, (sr_bytes){0}, &error);
    json_decref(params);
    if (!granted) {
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

static int send_replay(const cli_args *args, client *player) {
    if (cli_value_at(args, "param", 0)) {
        return cli_usage(args, "--param goes with taking a ticket: a replay has its own");
    }
    sr_error error;
    sr_bytes replay;
    if (!file_read(cli_operand(args, 2), SR_MAX_REPLAY_BYTES, &replay, &error)) {
        return cli_error(args, &error);
    }
    json_t *sent = client_submit(player, cli_operand(args, 1), replay, &error);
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
        "run's own length to pass between the two.",
    .example = "samerun submit http://127.0.0.1:8080 cave run.srr --name Ada",
    .options = options,
    .run = submit,
};
