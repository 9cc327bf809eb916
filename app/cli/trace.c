#include "cli/cli.h"
#include "common/file.h"
#include "trace/report.h"

#include <stdlib.h>
#include <string.h>

enum {
    GAME,
    REPLAY,
    FIRST_FIELD
};

/* Fields may follow one --field, each have their own, or be joined by commas. */
static void read_names(const cli_args *args, words *names) {
    for (int i = 0; cli_value_at(args, "field", i); i++) {
        words_split(names, cli_value_at(args, "field", i), ',');
    }
    for (int i = FIRST_FIELD; cli_operand(args, i); i++) {
        words_split(names, cli_operand(args, i), ',');
    }
}

/* Without a file to write, standard output is the CSV, so the steps go to standard error. */
static int report(const cli_args *args, const trace *t) {
    const char *csv = cli_value(args, "csv");
    const char *svg = cli_value(args, "svg");
    sr_error error;
    if ((csv && !trace_write_csv(t, csv, &error)) ||
        (svg && !trace_write_svg(t, basename(cli_operand(args, REPLAY)), svg, &error))) {
        return cli_error(args, &error);
    }
    bool verified = t->verdict.error.status == SR_OK;
    if (cli_flag(args, "json")) {
        cli_print_json(trace_json(t));
        return verified ? EXIT_HOLDS : EXIT_AGAINST;
    }
    if (!csv && !svg) {
        trace_print_csv(t, stdout);
        fflush(stdout);
    }
    trace_print_steps(t, csv || svg ? stdout : stderr);
    if (!verified) {
        fprintf(stderr, "This is the run as played here, and the replay does not verify: %s\n",
                t->verdict.error.message);
    }
    return verified ? EXIT_HOLDS : EXIT_AGAINST;
}

static int run(const cli_args *args) {
    int64_t from = 0;
    int64_t to = SR_MAX_TICKS;
    if (!cli_integer(args, "from", 0, SR_MAX_TICKS, &from) ||
        !cli_integer(args, "to", from, SR_MAX_TICKS, &to)) {
        return EXIT_USAGE;
    }
    if (!cli_value(args, "field") && !cli_operand(args, FIRST_FIELD)) {
        return cli_usage(args, "name a value to trace, such as --field score");
    }
    sr_error error;
    sr_bytes replay = {0};
    if (!file_read(cli_operand(args, REPLAY), SR_MAX_REPLAY_BYTES, &replay, &error)) {
        return cli_error(args, &error);
    }
    words names = {0};
    read_names(args, &names);
    trace t = {.first_tick = (uint32_t)from, .last_tick = (uint32_t)to};
    loaded_game *loaded = loader_open_plain(cli_operand(args, GAME), &error);
    int status = loaded && trace_record(&t, loaded, replay, &names, &error)
                     ? report(args, &t)
                     : cli_error(args, &error);
    trace_free(&t);
    loader_close(loaded);
    words_free(&names);
    file_free(replay);
    return status;
}

static const cli_option options[] = {
    {"field", "PATH", "a value such as ship.y or walls[2].gap, a whole struct, score or input.NAME",
     'f', true},
    {"from", "TICK", "start after this many ticks (default 0)", 0, false},
    {"to", "TICK", "stop after this many ticks (default: the end)", 0, false},
    {"csv", "FILE", "write the table there, not to standard output", 0, false},
    {"svg", "FILE", "write a plot", 0, false},
    {0}};

const cli_command trace_command = {
    .name = "trace",
    .operands = "GAME REPLAY [PATH...]",
    .min_operands = 2,
    .max_operands = CLI_ANY_NUMBER,
    .summary = "show values over time, and find the steps in their rates",
    .details = "With a development build, or a game's folder, each step comes with the clamps that "
               "the value reaches, rides or leaves there, by file and line.",
    .example = "samerun trace games/cave run.srr --field y.velocity --svg run.svg",
    .options = options,
    .run = run};
