#include "cli/cli.h"
#include "common/process.h"
#include "loader/loader.h"
#include "sweep/report.h"

#include <math.h>
#include <stdlib.h>

enum {
    DEFAULT_RUNS = 1000,
    MAX_JOBS = 1024
};

#define LARGEST_VALUE 1e19

static bool read_numbers(const cli_args *args, sweep *s, expectation *expected) {
    int64_t runs = DEFAULT_RUNS;
    int64_t ticks = 0;
    int64_t jobs = process_cpu_count();
    double tolerance_percent = 0;
    bool ok = cli_integer(args, "runs", 1, SWEEP_MAX_RUNS, &runs) &&
              cli_integer(args, "ticks", 1, SR_MAX_TICKS, &ticks) &&
              cli_integer(args, "jobs", 1, MAX_JOBS, &jobs) &&
              cli_seed(args, "seed", &s->first_seed) &&
              cli_real(args, "expect", -LARGEST_VALUE, LARGEST_VALUE, &expected->mean) &&
              cli_real(args, "tolerance", 0, 100, &tolerance_percent) &&
              cli_real(args, "max", -LARGEST_VALUE, LARGEST_VALUE, &s->max_value);
    s->runs = (size_t)runs;
    s->ticks = (uint32_t)ticks;
    s->threads = (unsigned)jobs;
    expected->tolerance = tolerance_percent / 100;
    return ok;
}

static bool read_lists(const cli_args *args, sweep *s, sr_error *error) {
    bool ok =
        sweep_plan(s, cli_value(args, "pilot"), words_array(cli_values(args, "param")), error);
    for (int i = 0; ok && cli_value_at(args, "where", i); i++) {
        ok = sweep_add_filter(s, cli_value_at(args, "where", i), error);
    }
    for (int i = 0; ok && cli_value_at(args, "reach", i); i++) {
        ok = sweep_add_marks(s, cli_value_at(args, "reach", i), error);
    }
    return ok;
}

/* A chart that cannot be written does not cost the figures, which may have taken hours. */
static int report(const cli_args *args, const sweep *s, expectation *expected) {
    sr_error error;
    if (expected) {
        expect_judge(s, expected);
    }
    const char *svg = cli_value(args, "svg");
    bool written = !svg || sweep_write_svg(s, expected, svg, &error);
    if (cli_flag(args, "json")) {
        cli_print_json(sweep_json(s, expected));
    } else {
        sweep_print(s, expected);
    }
    if (!written) {
        fprintf(stderr, "samerun sweep: %s\n", error.message);
        return EXIT_USAGE;
    }
    return expected && expected->verdict != EXPECT_HOLDS ? EXIT_AGAINST : EXIT_HOLDS;
}

static int run(const cli_args *args) {
    const char *measure = cli_value(args, "measure");
    sweep s = {.first_seed = 1, .measure = measure ? measure : "score", .max_value = -INFINITY};
    expectation expected = {0};
    bool expects = cli_value(args, "expect") != NULL;
    if (!read_numbers(args, &s, &expected)) {
        return EXIT_USAGE;
    }
    if (!expects && (cli_value(args, "tolerance") || cli_value(args, "max"))) {
        return cli_usage(args, "--tolerance and --max say how to judge; give --expect MEAN too");
    }
    if (expected.tolerance > 0 && expected.mean == 0) {
        return cli_usage(args, "--tolerance is a share of --expect, which is 0; leave it out");
    }
    sr_error error;
    loaded_game *loaded = loader_open_plain(cli_operand(args, 0), &error);
    if (!loaded) {
        return cli_error(args, &error);
    }
    s.game = loader_game(loaded);
    int status = read_lists(args, &s, &error) && sweep_run(&s, &error)
                     ? report(args, &s, expects ? &expected : NULL)
                     : cli_error(args, &error);
    sweep_free(&s);
    loader_close(loaded);
    return status;
}

static const cli_option options[] = {
    {"runs", "N", "seeds to play for each row (default 1000)", .letter = 'n'},
    {"pilot", "NAME[,NAME...]", "who plays: random, or a development build's (default: no input)",
     0, false},
    {"param", "K=V[,V...]", "a parameter; several values make a row each", .repeats = true},
    {"seed", "N", "the first seed (default 1)", 0, false},
    {"ticks", "N", "cut each run after this many ticks", 0, false},
    {"measure", "NAME", "score (the default), ticks, seconds, a stat or a field", 0, false},
    {"where", "TEST", "count only the runs that pass, such as 'gems>=3'", .repeats = true},
    {"reach", "X[,X...]", "show the share of runs whose measure is at least X", .repeats = true},
    {"expect", "MEAN", "fail unless every row has this mean", 0, false},
    {"tolerance", "PERCENT", "how far from --expect a mean may be", 0, false},
    {"max", "VALUE", "the largest prize, for judging a row that won none", 0, false},
    {"svg", "FILE", "write a chart", 0, false},
    {"jobs", "N", "threads to use (default: all cores)", .letter = 'j'},
    {0}};

const cli_command sweep_command = {
    .name = "sweep",
    .operands = "GAME",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "play many seeds and show the mean and spread of the score",
    .details =
        "Each mix of pilot and parameters is a row, and every row plays the same seeds. With "
        "--expect the exit status is 1 if a mean is off target, if it depends on the "
        "strategy, or if the runs are too few to tell.",
    .example = "samerun sweep games/cave --pilot novice,expert --measure metres --reach 1000,2000",
    .options = options,
    .run = run};
