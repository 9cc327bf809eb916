#include "cli/cli.h"

#include "build/javascript.h"
#include "cli/check_print.h"

#include <string.h>
#include <unistd.h>

static bool read_allowed(const cli_args *args, leak_kinds *allowed) {
    const char *name;
    for (int i = 0; (name = cli_value_at(args, "allow", i)); i++) {
        leak_kind kind;
        if (!leak_kind_parse(name, &kind)) {
            sr_error kinds = {0};
            for (kind = 0; kind < LEAK_KIND_COUNT; kind++) {
                sr_error_append(&kinds, "%s %s", kind ? "," : "", leak_kind_name(kind));
            }
            cli_usage(args, "--allow %s: the kinds are%s", name, kinds.message);
            return false;
        }
        *allowed |= (leak_kinds)1 << kind;
    }
    return true;
}

static int check(const cli_args *args, const check_desc *desc) {
    check_report report;
    sr_error error;
    int status = EXIT_HOLDS;
    if (!check_game(desc, &report, &error)) {
        status = cli_error(args, &error);
    } else {
        if (cli_flag(args, "sarif")) {
            cli_print_json(check_sarif(desc, &report));
            dup2(STDERR_FILENO, STDOUT_FILENO); /* for whoever reads the log */
            check_print(desc, &report, cli_flag(args, "verbose"));
        } else if (cli_flag(args, "json")) {
            cli_print_json(check_json(desc, &report));
        } else {
            check_print(desc, &report, cli_flag(args, "verbose"));
        }
        status = check_count(&report, false) > 0 ? EXIT_AGAINST : EXIT_HOLDS;
    }
    check_report_free(&report);
    return status;
}

static int run(const cli_args *args) {
    if (javascript_is_game(cli_operand(args, 0))) {
        return cli_run_javascript(args, "check");
    }
    check_desc desc = {.folder = cli_operand(args, 0),
                       .out = cli_value(args, "output"),
                       .matrix = cli_flag(args, "matrix"),
                       .strict = cli_flag(args, "strict")};
    int64_t runs = 0;
    int64_t ticks = 0;
    if (!cli_seed(args, "seed", &desc.first_seed) ||
        !cli_integer(args, "runs", 1, CHECK_MAX_RUNS, &runs) ||
        !cli_integer(args, "ticks", 1, CHECK_MAX_TICKS, &ticks) ||
        !read_allowed(args, &desc.allowed)) {
        return EXIT_USAGE;
    }
    if (cli_value(args, "replay") && (cli_value(args, "seed") || runs > 0)) {
        return cli_usage(
            args, "--replay takes the place of new runs, so --seed and --runs do not go with it");
    }
    desc.runs = (uint32_t)runs;
    desc.ticks = (uint32_t)ticks;
    desc.replays = *cli_values(args, "replay");
    desc.probes = *cli_values(args, "probe");
    return check(args, &desc);
}

const cli_command check_command = {
    .name = "check",
    .operands = "DIR",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "find whatever would make a run differ between devices",
    .details =
        "Builds the game in DIR, or takes a .wasm. Records runs with its pilots, with random input "
        "and with input steered to the code that those missed, and plays them again "
        "with one thing changed at a time: screen, frame rate, history, memory, clock, compiler, "
        "wasm. Each leak is given with its file and line, kind, tick, field, both values, its "
        "usual fix, and a command that shows it again. With --json: ok, leaks and warnings (each "
        "with kind, tick, field, file, line and message), coverage, skipped, probes and, if asked "
        "for, "
        "matrix.",
    .example = "samerun check games/cave",
    .options =
        (const cli_option[]){
            {.name = "matrix", .help = "also run on other compilers, CPUs and systems"},
            {.name = "seed", .value = "N", .help = "of the first run (default 0)"},
            {.name = "runs",
             .value = "N",
             .help = "how many runs to record (default 6, or more if they are short)"},
            {.name = "ticks",
             .value = "N",
             .help = "play every run this far in every probe, unless it ends"},
            {.name = "replay",
             .value = "FILE",
             .help = "play this in place of new runs",
             .repeats = true},
            {.name = "probe", .value = "NAME", .help = "run only this probe", .repeats = true},
            {.name = "allow",
             .value = "KIND",
             .help = "only warn of leaks of this kind",
             .repeats = true},
            {.name = "browser",
             .value = "PROGRAM",
             .help = "for a JavaScript game: where to play it (default: the first found)"},
            {.name = "strict", .help = "count warnings as leaks"},
            {.name = "sarif", .help = "print SARIF, and the usual report on standard error"},
            {.name = "verbose", .letter = 'v', .help = "list every probe"},
            {.name = "output",
             .letter = 'o',
             .value = "OUT",
             .help = "the folder for builds and replays (default DIR/build)"},
            {0},
        },
    .run = run,
};
