#include "cli/board.h"
#include "common/base64.h"
#include "common/file.h"
#include "common/json.h"
#include "common/words.h"
#include "internal.h"
#include "server/boards/install.h"

#define SECONDS_A_WEEK (7 * 24 * 3600)

/* `board set` takes all but the first ADD_ONLY_OPTIONS. */
#define ADD_ONLY_OPTIONS 6
static const cli_option options[] = {
    {"period", "daily|weekly|all", "how often the board starts afresh, in UTC; default: daily", 0,
     false},
    {"order", "higher|lower", "which scores are better; default: higher", 0, false},
    {"verifier", "PROGRAM", "verify with your own program in place of a .wasm", 0, false},
    {"game", "NAME", "with --verifier: the game that replays must name", 0, false},
    {"rules", "N", "with --verifier: the rules version that replays must have", 0, false},
    {"rate", "N", "with --verifier: the game's ticks a second; default with timing on: 60", 0,
     false},
    DB_OPTION,
    {"title", "TEXT", "what players see; default: the game's title", 0, false},
    {"timing", "on|off", "whether a run must be played at its true speed; default: on", 0, false},
    {"replays", "after|public",
     "when others can watch a run: once its period has closed (the default), or at once", 0, false},
    {"attempts", "N", "runs that a player may start in a period; default: 0, for any number", 0,
     false},
    {"param", "NAME=VALUE|MIN..MAX", "fix or bound a parameter; default: the game's own range", 0,
     true},
    {"setup", "FILE", "the setup of a run; default: none", 0, false},
    {"max-setup-bytes", "N", "let players bring a setup of up to this size; default: 0", 0, false},
    {"max-seconds", "N", "the longest run; default: 3600", 0, false},
    {"grace-seconds", "N", "how long after its period a run may end; default: 1800", 0, false},
    {"max-pause-seconds", "N", "flag a run that is paused for longer in all; default: 300", 0,
     false},
    {"pauses-per-minute", "N", "flag a run with more pauses, on top of 5; default: 6", 0, false},
    {"early-seconds", "N", "reject a run that ends more than this too soon; default: 3", 0, false},
    {"late-percent", "N", "flag play that takes more than this share of its length; default: 105",
     0, false},
    {"late-seconds", "N", "time that is allowed on top of that; default: 3", 0, false},
    {"verify-seconds", "N",
     "CPU time to verify a run; default: from a trial of the game. For a verifier, wall "
     "time: 30",
     0, false},
    {"confine", "on|off",
     "keep a verifier from the network, the database and writing files; default: on", 0, false},
    {"verify-memory-mib", "N", "memory to verify a run; default: 512, and 2048 for a verifier", 0,
     false},
    {0},
};

static bool read_numbers(const cli_args *args, json_t *settings) {
    static const struct {
        const char *name;
        int64_t min, max;
    } numbers[] = {
        {"max-setup-bytes", 0, SR_MAX_SETUP_BYTES},
        {"max-seconds", 1, SR_MAX_TICKS},
        {"grace-seconds", 0, SECONDS_A_WEEK},
        {"max-pause-seconds", 0, SECONDS_A_WEEK},
        {"early-seconds", 0, SECONDS_A_WEEK},
        {"late-percent", 100, 10000},
        {"late-seconds", 0, SECONDS_A_WEEK},
        {"verify-seconds", 1, 3600},
        {"verify-memory-mib", 1, INT32_MAX},
        {"attempts", 0, INT32_MAX},
        {"pauses-per-minute", 0, 60000},
    };
    for (size_t i = 0; i < sizeof numbers / sizeof numbers[0]; i++) {
        int64_t value = -1;
        if (!cli_integer(args, numbers[i].name, numbers[i].min, numbers[i].max, &value)) {
            return false;
        }
        if (value >= 0) {
            json_object_set_new(settings, numbers[i].name, json_integer(value));
        }
    }
    return true;
}

static bool read_choice(const cli_args *args, const char *name, const char *const *choices,
                        json_t *settings) {
    int index = -1;
    bool valid = cli_choice(args, name, choices, &index);
    if (index >= 0) {
        json_object_set_new(settings, name, json_string(choices[index]));
    }
    return valid;
}

static bool read_settings(const cli_args *args, json_t *settings) {
    const char *title = cli_value(args, "title");
    if (title) {
        json_object_set_new(settings, "title", json_of_text(title));
    }
    return read_numbers(args, settings) &&
           read_choice(args, "confine", (const char *const[]){"on", "off", NULL}, settings) &&
           read_choice(args, "timing", (const char *const[]){"on", "off", NULL}, settings) &&
           read_choice(args, "replays", (const char *const[]){"public", "after", NULL}, settings);
}

static bool read_setup(const char *path, json_t *settings, sr_error *error) {
    sr_bytes setup;
    if (!path || !file_read(path, SR_MAX_SETUP_BYTES, &setup, error)) {
        return !path;
    }
    json_object_set_new(settings, "setup", json_of_base64(setup));
    file_free(setup);
    return true;
}

static int print_report(const cli_args *args, const install_report *report) {
    static const char *const outcomes[] = {"added", "settings", "same_rules", "new_rules"};
    const char *name = cli_operand(args, 0);
    long long rules = report->rules_version;
    json_t *json = json_pack("{s:s, s:s, s:I}", "board", name, "outcome", outcomes[report->outcome],
                             "rules", rules);
    if (report->outcome == INSTALL_SAME_RULES) {
        json_object_set_new(json, "reproduced", json_integer(report->runs_reproduced));
    }
    if (report->cpu_ms_a_second > 0) {
        json_object_set_new(json, "cpu_ms_a_second", json_integer(report->cpu_ms_a_second));
        fprintf(stderr, "Verifying this game takes about %lld ms of CPU for each second of play.\n",
                (long long)report->cpu_ms_a_second);
    }
    if (report->withdrawn_rules) {
        json_object_set_new(json, "withdrawn", json_integer(report->withdrawn_rules));
        return report_done(args, json,
                           "Board %s keeps rules %lld, as given here. Rules %lld, which had not "
                           "begun, are withdrawn.\n",
                           name, rules, (long long)report->withdrawn_rules);
    }
    if (report->later_rules) {
        return report_done(args, json,
                           "Board %s has the new verifier for its runs of rules %lld, and goes on "
                           "with rules %lld.\n",
                           name, rules, (long long)report->later_rules);
    }
    switch (report->outcome) {
    case INSTALL_ADDED:
        return report_done(args, json, "Added board %s. `samerun serve` serves it.\n", name);
    case INSTALL_SAME_RULES:
        return report_done(args, json,
                           "Board %s has the new build, which reproduced its %lld runs.\n", name,
                           (long long)report->runs_reproduced);
    case INSTALL_NEW_RULES:
        json_object_set_new(json, "period", json_string(report->first_period.name));
        return report_done(args, json, "Board %s plays rules %lld from period %s, which %s.\n",
                           name, rules, report->first_period.name,
                           report->waits ? "is the next" : "starts now");
    default:
        return report_done(args, json, "Board %s is up to date.\n", name);
    }
}

static int install(const cli_args *args, install_desc *desc) {
    desc->name = cli_operand(args, 0);
    desc->rules = words_array(cli_values(args, "param"));
    desc->clock_ms = wall_clock_ms;

    sr_error error;
    install_report report;
    store *db = NULL;
    bool installed =
        read_setup(cli_value(args, "setup"), desc->settings, &error) &&
        (db = store_open(db_address(args), desc->wasm_path || desc->verifier, &error)) &&
        board_install(db, desc, &report, &error);
    store_close(db);

    return installed ? print_report(args, &report) : cli_error(args, &error);
}

static bool read_game(const cli_args *args, install_desc *desc) {
    desc->wasm_path = cli_operand(args, 1);
    desc->verifier = cli_value(args, "verifier");
    desc->game = cli_value(args, "game");
    if (!cli_integer(args, "rules", 1, UINT32_MAX, &desc->rules_version) ||
        !cli_integer(args, "rate", 1, SR_MAX_RATE, &desc->rate)) {
        return false;
    }
    const char *fault = NULL;
    if (!desc->wasm_path == !desc->verifier) {
        fault = "give either a GAME.wasm or --verifier PROGRAM";
    } else if (desc->wasm_path && (desc->game || desc->rules_version || desc->rate)) {
        fault = "--game, --rules and --rate go with --verifier: a .wasm states its own";
    } else if (desc->game && !sr_is_name(desc->game)) {
        fault = "a game's name is " SR_NAME_RULE;
    }
    if (fault) {
        cli_usage(args, "%s", fault);
    }
    return !fault;
}

static int add(const cli_args *args) {
    install_desc desc = {.settings = json_object()};
    bool valid =
        read_game(args, &desc) && read_settings(args, desc.settings) &&
        read_choice(args, "period", cycle_names, desc.settings) &&
        read_choice(args, "order", (const char *const[]){"higher", "lower", NULL}, desc.settings);
    int status = valid ? install(args, &desc) : EXIT_USAGE;
    json_decref(desc.settings);
    return status;
}

static int set(const cli_args *args) {
    install_desc desc = {.settings = json_object()};
    int status = read_settings(args, desc.settings) ? install(args, &desc) : EXIT_USAGE;
    json_decref(desc.settings);
    return status;
}

const cli_command board_add_command = {
    .name = "add",
    .operands = "NAME [GAME.wasm]",
    .min_operands = 1,
    .max_operands = 2,
    .summary = "add a board, or give one a new build",
    .details = "On a board that exists, settings that are not given stay. A build with the same "
               "rules version must first reproduce the stored runs; one with a new rules version "
               "starts with the next period.",
    .example = "samerun board add daily build/flap.wasm --period daily",
    .options = options,
    .run = add,
};

const cli_command board_set_command = {
    .name = "set",
    .operands = "NAME",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "change a board's settings",
    .example = "samerun board set daily --max-pause-seconds 60",
    .options = options + ADD_ONLY_OPTIONS,
    .run = set,
};
